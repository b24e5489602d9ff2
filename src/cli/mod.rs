//! The command line: arguments, paths, printing and exit codes.

mod choose;
mod completions;
mod eval;
mod experiment;
mod inspect;
mod lexicon;
mod suggest;
mod tag;
mod tagsets;
mod train;
mod vocab;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use clap::{Parser, Subcommand};

use crate::{Error, Result, output};

/// The name that messages give to standard output.
const STDOUT: &str = "standard output";

/// Trains a part-of-speech tagger from a few tagged words and plenty of raw text.
#[derive(Debug, Parser)]
#[command(name = "hmmtag", bin_name = "hmmtag", version, max_term_width = 100)]
struct Cli {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// In an Apertium stream, answer and flush at each NUL
    #[arg(short = 'z', long, global = true)]
    null_flush: bool,

    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Train a model from a tagged seed, raw text and dictionaries
    Train(train::Args),
    /// Tag text with a model
    Tag(tag::Args),
    /// Score a model, or another tagger's output, against gold text
    Eval(eval::Args),
    /// Describe a model, a word's candidates or a tag's transitions
    Inspect(inspect::Args),
    /// Pick the sentences most worth tagging next
    Suggest(suggest::Args),
    /// List the words of a corpus, ready to pipe through an analyser
    Vocab(vocab::Args),
    /// Run the 1994 re-estimation study on a tagged corpus
    Experiment(experiment::Args),
    /// List the built-in tagsets and tag maps
    Tagsets(tagsets::Args),
    /// Predict what a dictionary lacks, extend it, or find word classes
    Lexicon(lexicon::Args),
    /// Learn which of a few words a context calls for
    Choose(choose::Args),
    /// Print shell completions or the man page
    Completions(completions::Args),
}

/// Runs the command line on `arguments`, the program's name first, and returns its exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    match run(cli) {
        Ok(()) => 0,
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            note(format_args!("hmmtag: {error}"));
            1
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.map_or(0, usize::from))
        .build()
        .map_err(|error| Error::invalid(format!("cannot start threads: {error}")))?
        .install(|| match cli.command {
            Command::Train(args) => train::run(args),
            Command::Tag(args) => tag::run(args, cli.null_flush),
            Command::Eval(args) => eval::run(args),
            Command::Inspect(args) => inspect::run(args),
            Command::Suggest(args) => suggest::run(args),
            Command::Vocab(args) => vocab::run(args),
            Command::Experiment(args) => experiment::run(args),
            Command::Tagsets(args) => tagsets::run(args),
            Command::Lexicon(args) => lexicon::run(args),
            Command::Choose(args) => choose::run(args),
            Command::Completions(args) => completions::run(args),
        })
}

/// A `--report` whose name was left out takes the next argument, which may be a corpus.
fn check_report(path: Option<&Path>) -> Result<()> {
    let is_page = |path: &&Path| path.extension().is_some_and(|end| end == "html" || end == "htm");
    path.filter(|path| !is_page(path))
        .map_or(Ok(()), |path| output::check_replaces_only(path, "page", b"<!"))
}

/// Writes a result to standard output. Unlike `print!`, it does not panic on a closed pipe.
fn print(text: impl std::fmt::Display) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write!(out, "{text}").and_then(|()| out.flush()).map_err(|source| Error::io(STDOUT, source))
}

/// Writes a line to standard error. A closed standard error must not end the job.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
