//! `hmmtag lexicon extend`.

use std::path::PathBuf;

use serde_json::json;

use crate::Result;
use crate::cli::tag::ReadArgs;
use crate::cli::train::train_in_view;
use crate::cli::{note, print};
use crate::corpus::{Source, write_dictionary};
use crate::output::{check_is_new, check_outputs, write_bytes};
use crate::report::to_json;
use crate::tasks::lexicon::extend::Job;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Tagged text
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "dict")]
    seed: Vec<Source>,

    /// The dictionary so far
    #[arg(long, value_name = "FILE", num_args = 1..)]
    dict: Vec<Source>,

    /// Raw text in which to find new words
    #[arg(long, visible_alias = "reestimate", value_name = "FILE", num_args = 1.., required = true)]
    corpus: Vec<Source>,

    /// Write the dictionary to this new file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// List only the words seen this often
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,

    /// List every tag within this share of a word's best
    #[arg(long, value_name = "P", default_value_t = 0.2, value_parser = parse_share)]
    threshold: f32,

    /// Print JSON, with counts and probabilities
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

fn parse_share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

pub fn run(args: Args) -> Result<()> {
    check_outputs(
        args.output.as_deref(),
        args.seed.iter().chain(&args.dict).chain(&args.corpus).filter_map(Source::path),
    )?;
    args.output.as_deref().map_or(Ok(()), check_is_new)?;
    let Args { seed, dict: dictionaries, corpus, min_count, threshold, .. } = args;
    let job = Job { seed, dictionaries, corpus, read: args.read.options(), min_count, threshold };
    let trainer = job.trainer()?;
    // Without a seed there is no curve to watch.
    let training = if job.seed.is_empty() { trainer.train()? } else { train_in_view(&trainer)? };
    let words = job.new_words(&training.tagger)?;
    let dictionary = write_dictionary(words.iter().map(|new| (&new.word, &new.tags)));
    if let Some(path) = &args.output {
        write_bytes(path, dictionary.as_bytes())?;
    }
    let ambiguous = words.iter().filter(|new| new.tags.len() > 1).count();
    note(format_args!(
        "New words: {}, the commonest first; {ambiguous} with several tags, the likeliest first.",
        words.len()
    ));
    match (args.json, &args.output) {
        (true, _) => print(to_json(&json!({ "words": words }))),
        (false, None) => print(dictionary),
        (false, Some(_)) => Ok(()),
    }
}
