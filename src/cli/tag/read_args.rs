//! The flags of every command that reads corpora.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::corpus::{Column, Encoding, Format, ReadOptions, Tokeniser};

#[derive(Debug, Default, Clone, clap::Args)]
pub struct ReadArgs {
    /// Format of the corpora; FORMAT:path sets it for one file [default: by name and content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    #[arg(value_parser = formats(|format| !format.is_dictionary() && format != Format::Json))]
    pub from: Option<Format>,

    /// Encoding of the input, such as latin1; ENCODING:path sets it for one file [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub encoding: Option<Encoding>,

    /// The CoNLL-U column that holds the tag [default: the model's, or upos]
    #[arg(long, help_heading = "Input")]
    pub column: Option<Column>,

    /// The tag that ends a sentence in a vertical file [default: SENT]
    #[arg(long, value_name = "TAG", help_heading = "Input")]
    pub sentence_tag: Option<String>,
}

impl ReadArgs {
    /// The options where there is no model yet.
    pub fn options(&self) -> ReadOptions {
        self.options_for(Column::default(), &Tokeniser::default())
    }

    /// The options for a model that has `column` and `tokeniser`.
    pub fn options_for(&self, column: Column, tokeniser: &Tokeniser) -> ReadOptions {
        ReadOptions {
            format: self.from,
            encoding: self.encoding,
            column: self.column.unwrap_or(column),
            sentence_tag: self.sentence_tag.clone(),
            tokeniser: tokeniser.clone(),
            ..ReadOptions::default()
        }
    }
}

/// A parser for the names of the formats that are `wanted`.
pub fn formats(wanted: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let formats = Format::value_variants().iter().filter(|&&format| wanted(format));
    PossibleValuesParser::new(formats.filter_map(Format::to_possible_value))
        .try_map(|name| name.parse())
}
