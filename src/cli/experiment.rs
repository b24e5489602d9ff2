//! `hmmtag experiment`.

use std::fs;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::tag::ReadArgs;
use super::{note, print};
use crate::corpus::Source;
use crate::eval::TagMap;
use crate::output::{check_outputs, write_bytes};
use crate::report::{EXPERIMENT_FILES, Origin, experiment_files, experiment_text};
use crate::tasks::experiment::Experiment;
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Tagged text, which is divided into seed, raw text and test text
    #[arg(required = true)]
    corpus: Vec<Source>,

    /// The folder for results.csv, results.json, report.html and plots.svg
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Dictionaries in the corpus's tagset, in place of one made from the corpus
    #[arg(long, value_name = "FILE", num_args = 1..)]
    dict: Vec<Source>,

    /// More raw text to re-estimate on
    #[arg(long, value_name = "FILE", num_args = 1..)]
    reestimate: Vec<Source>,

    /// Add learning curves at these seed sizes, as in 1k,2k,5k,10k
    #[arg(long, value_name = "TOKENS", value_delimiter = ',', value_parser = token_count)]
    seed_sizes: Vec<usize>,

    /// Random seeds to draw at each size
    #[arg(long, value_name = "N", default_value_t = 5, requires = "seed_sizes")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000))]
    draws: u16,

    /// Iterations of each of the paper's runs [default: as in the paper: 10, 40 or 100]
    #[arg(long, value_name = "N")]
    iterations: Option<usize>,

    /// Collapse the tags with a built-in map or a file
    #[arg(long, value_name = "NAME|FILE")]
    tag_map: Option<PathBuf>,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    fs::create_dir_all(&args.out).map_err(|source| Error::io(args.out.display(), source))?;
    let paths = EXPERIMENT_FILES.map(|name| args.out.join(name));
    let sources = args.corpus.iter().chain(&args.dict).chain(&args.reestimate);
    let inputs = sources.filter_map(Source::path).chain(args.tag_map.as_deref());
    check_outputs(paths.iter().map(PathBuf::as_path), inputs)?;
    let origin = Origin::of_this_command()
        .with("corpus", args.corpus.iter().map(Source::name))
        .with("dictionary", args.dict.iter().map(Source::name))
        .with("raw text", args.reestimate.iter().map(Source::name))
        .with("tag map", args.tag_map.iter().map(|path| path.display()));

    args.seed_sizes.sort_unstable();
    args.seed_sizes.dedup();
    let experiment = Experiment {
        corpus: args.corpus,
        dictionaries: args.dict,
        reestimate: args.reestimate,
        seed_sizes: args.seed_sizes,
        draws: args.draws.into(),
        iterations: args.iterations,
        tag_map: args.tag_map.map(TagMap::load).transpose()?,
        read: args.read.options(),
    };
    let style = ProgressStyle::with_template("{bar:24} {elapsed} runs done: {pos}");
    let bar = ProgressBar::new(1).with_style(style.expect("a valid template"));
    bar.tick();
    let results = experiment.run(|total| {
        bar.set_length(total as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    let results = results?;

    results.warnings.iter().for_each(|warning| note(format_args!("Warning: {warning}.")));
    for (path, bytes) in paths.iter().zip(experiment_files(&results, &origin)) {
        write_bytes(path, &bytes)?;
    }
    print(experiment_text(&results))?;
    note(format_args!("Wrote {} in {}.", EXPERIMENT_FILES.join(", "), args.out.display()));
    Ok(())
}

/// Reads `500`, `2k` or `2.5k`.
fn token_count(text: &str) -> Result<usize, &'static str> {
    let text = text.trim();
    let count = match text.strip_suffix(['k', 'K']) {
        Some(thousands) => thousands.parse().ok().map(|count: f64| (count * 1e3).round() as usize),
        None => text.parse().ok(),
    };
    // A leading zero is what "1,000" leaves once it is split at the comma.
    let count = count.filter(|&count| count > 0 && !text.starts_with("00"));
    count.ok_or(
        "write each size as a number of tokens, such as 500 or 2k, with commas only between sizes",
    )
}
