//! `hmmtag suggest`.

use std::path::PathBuf;

use super::tag::{ReadArgs, formats, or_stdin};
use super::{note, print};
use crate::corpus::write_sentences;
use crate::tasks::suggest::suggest;
use crate::train::counted;
use crate::{Error, Format, Result, Source, Tagger, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Raw text to pick from [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,
    /// The model
    #[arg(short, long, value_name = "MODEL", default_value = "model.hmm")]
    model: PathBuf,
    /// How many tokens to pick, at most
    #[arg(long, value_name = "N", default_value_t = 1000)]
    tokens: usize,
    /// Write to this new file, whose extension may name the format [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Format to write [default: vertical]
    #[arg(long, value_name = "FORMAT", value_parser = formats(is_for_seeds))]
    to: Option<Format>,
    #[command(flatten)]
    read: ReadArgs,
}

fn is_for_seeds(format: Format) -> bool {
    format.holds_tags() && format != Format::Json
}

pub fn run(args: Args) -> Result<()> {
    output::check_outputs(args.output.as_deref(), args.files.iter().filter_map(Source::path))?;
    args.output.as_deref().map_or(Ok(()), output::check_is_new)?;
    let tagger = Tagger::load(&args.model)?;
    let options = args.read.options_for(tagger.column(), tagger.tokeniser());
    let sentences = suggest(&tagger, &or_stdin(args.files), &options, args.tokens)?;
    if sentences.is_empty() {
        return Err(Error::invalid(format!(
            "the text has no new sentence of {} tokens or fewer",
            args.tokens
        )));
    }
    let named =
        args.output.as_deref().and_then(Format::of_path).filter(|&format| is_for_seeds(format));
    let format = args.to.or(named).unwrap_or(Format::Vertical);
    let bytes = write_sentences(&sentences, format, options.column)?;
    // Without a byte order mark, Excel garbles all but ASCII.
    let needs_mark = matches!(format, Format::Csv | Format::Tsv) && !bytes.is_ascii();
    let mark = if needs_mark { "\u{FEFF}" } else { "" };
    match &args.output {
        Some(path) => output::write_bytes(path, &[mark.as_bytes(), &bytes].concat())?,
        None => print(String::from_utf8_lossy(&bytes))?,
    }
    let tokens: usize = sentences.iter().map(Vec::len).sum();
    note(format_args!(
        "Picked {} in {}. Correct their tags, then add the file to --seed.",
        counted(tokens, "token"),
        counted(sentences.len(), "sentence")
    ));
    Ok(())
}
