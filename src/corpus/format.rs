//! The names of file formats, of CoNLL-U's tag columns and of encodings.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A kind of corpus or dictionary file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// Running text (.txt)
    Text,
    /// One untokenised sentence a line
    Lines,
    /// One tokenised sentence a line (.tok)
    Tokens,
    /// One sentence a line, as word/TAG
    Slash,
    /// One sentence a line, as word_TAG
    Underscore,
    /// One token a line: word, tab, tag (.vrt, .tt)
    Vertical,
    /// One token a row, saved from a spreadsheet (.csv)
    Csv,
    /// The same with tabs (.tsv)
    Tsv,
    /// Universal Dependencies (.conllu)
    #[value(alias = "conll-u", alias = "conll")]
    Conllu,
    /// An Apertium stream or list of analyses (.apertium)
    Apertium,
    /// One sentence a line, with offsets and probabilities; output only (.json, .jsonl)
    #[value(alias = "jsonl")]
    Json,
    /// Dictionary: word, then its tags, as in a HunPos table (.dict)
    #[value(alias = "hunpos")]
    Dict,
    /// Dictionary: word, then pairs of tag and lemma
    Treetagger,
    /// Dictionary: word, then pairs of lemma and tag
    Freeling,
    /// Dictionary: lemma, word, features (.unimorph)
    Unimorph,
    /// Dictionary: the output of hfst-lookup or flookup (.hfst)
    #[value(alias = "hfst-lookup", alias = "flookup", alias = "foma")]
    Hfst,
}

impl Format {
    /// The format that a file's extension names, if it names just one.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
            "txt" => Some(Self::Text),
            "tok" => Some(Self::Tokens),
            "vrt" | "vert" | "tt" | "tts" | "t" => Some(Self::Vertical),
            // Vertical files are called .conll too.
            "conll" => None,
            extension => extension.parse().ok(),
        }
    }

    /// Whether tagged sentences can be written in this format.
    pub fn holds_tags(self) -> bool {
        !matches!(self, Self::Text | Self::Lines | Self::Tokens) && !self.is_dictionary()
    }

    /// Whether this format lists words instead of sentences.
    pub fn is_dictionary(self) -> bool {
        matches!(self, Self::Dict | Self::Treetagger | Self::Freeling | Self::Unimorph | Self::Hfst)
    }

    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::Vertical | Self::Csv | Self::Tsv)
    }
}

/// The part of a CoNLL-U row that is the tag.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Column {
    /// The universal part of speech
    #[default]
    Upos,
    /// The treebank's own tag
    Xpos,
    /// The universal part of speech with its features, as NOUN|Number=Sing
    #[value(name = "upos+feats")]
    UposFeats,
}

/// Gives a choice the same names in messages and in the library as on the command line.
macro_rules! named_as_on_the_command_line {
    ($choice:ty, $noun:literal) => {
        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
            }
        }

        impl FromStr for $choice {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {
                <Self as ValueEnum>::from_str(name, true).map_err(|_| {
                    let names: Vec<_> =
                        Self::value_variants().iter().map(Self::to_string).collect();
                    let names = names.join(", ");
                    Error::invalid(format!("there is no {} {name:?}; choose from {names}", $noun))
                })
            }
        }
    };
}
named_as_on_the_command_line!(Format, "format");
named_as_on_the_command_line!(Column, "column");

/// A character encoding, parsed from a label such as `latin1` or `koi8-r`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let find = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // Python spells it latin-1.
        find(label).or_else(|| find(&label.replace(['-', '_'], ""))).map(Self).ok_or_else(|| {
            Error::invalid(format!(
                "there is no encoding {label:?}; try latin1, windows-1251, utf-16le or shift_jis"
            ))
        })
    }
}
