//! `hmmtag vocab`.

use std::path::PathBuf;

use super::print;
use super::tag::{ReadArgs, or_stdin};
use crate::corpus::{Source, Tokeniser, escape_for_apertium, read_tagged};
use crate::tasks::stream::count_words;
use crate::{Result, Tagger};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Corpora, tagged or not [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    /// Split running text as this tagged corpus is split, and list its words too
    #[arg(long, value_name = "FILE", conflicts_with = "model")]
    seed: Vec<Source>,

    /// Split running text as this model does
    #[arg(short, long, value_name = "MODEL")]
    model: Option<PathBuf>,

    /// Leave out the words that occur fewer than N times
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,

    /// Write a tab and its count after each word
    #[arg(long)]
    counts: bool,

    /// Escape the words and end each with a NUL, for `lt-proc -z`
    #[arg(long, conflicts_with = "counts")]
    apertium: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let mut options = args.read.options();
    let mut sources = if args.seed.is_empty() { or_stdin(args.files) } else { args.files };
    if let Some(model) = &args.model {
        options.tokeniser = Tagger::load(model)?.tokeniser().clone();
    } else if !args.seed.is_empty() {
        let seed = read_tagged(&args.seed, &options)?.sentences;
        options.tokeniser = Tokeniser::learn(&seed);
        sources.push(Source::from_sentences(seed));
    }
    let mut list = String::new();
    for (word, count) in count_words(&sources, &options)? {
        match (args.counts, args.apertium) {
            _ if count < args.min_count => break,
            (true, _) => list.extend([&word, "\t", itoa::Buffer::new().format(count), "\n"]),
            (_, true) => list.extend([&escape_for_apertium(&word), "\n\0"]),
            _ => list.extend([&word, "\n"]),
        }
    }
    print(list)
}
