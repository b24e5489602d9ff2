//! `hmmtag tag`.

mod read_args;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

pub use read_args::{ReadArgs, formats};
use same_file::Handle;

use super::{STDOUT, note};
use crate::corpus::{Format, Source, UnitStyle};
use crate::tasks::stream::TagJob;
use crate::{Decoder, Error, Result, TagMap, TagOptions, Tagger, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files or folders to tag [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    /// The model
    #[arg(short, long, value_name = "MODEL", default_value = "model.hmm")]
    model: PathBuf,

    /// How to choose tags [default: the model's best]
    #[arg(long)]
    decode: Option<Decoder>,

    /// Keep to the tag, or set of tags, that the input gives a word
    #[arg(long)]
    keep_tags: bool,

    /// Add a dictionary's entries to the model for this run
    #[arg(long, value_name = "FILE")]
    dict: Vec<Source>,

    #[command(flatten)]
    read: ReadArgs,

    /// Write to this file, whose extension may name the format [default: standard output]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Format to write [default: the input's if it can hold tags, else vertical]
    #[arg(long, value_name = "FORMAT", value_parser = formats(Format::holds_tags), help_heading = "Output")]
    to: Option<Format>,

    /// Write each word's lemma, from the seed or a dictionary
    #[arg(long, help_heading = "Output")]
    lemma: bool,

    /// Write the probability of each tag
    #[arg(long, help_heading = "Output")]
    probabilities: bool,

    /// Write every tag whose probability is at least P times the best one's
    #[arg(long, value_name = "P", help_heading = "Output")]
    threshold: Option<f32>,

    /// Write coarser tags, by a built-in map or a file
    #[arg(long, value_name = "NAME|FILE", help_heading = "Output")]
    tag_map: Option<PathBuf>,

    /// In an Apertium stream, keep each unit's surface form
    #[arg(short = 'p', long, help_heading = "Output")]
    show_superficial: bool,

    /// In an Apertium stream, keep the surface form and all readings, the chosen one first
    #[arg(short, long, help_heading = "Output")]
    first: bool,
}

pub fn run(args: Args, null_flush: bool) -> Result<()> {
    let inputs = args.files.iter().chain(&args.dict).filter_map(Source::path);
    let inputs: Vec<&Path> = inputs.chain([&*args.model]).chain(args.tag_map.as_deref()).collect();
    output::check_outputs(args.output.as_deref(), inputs.iter().copied())?;

    let mut tagger = Tagger::load(&args.model)?;
    let mut read = args.read.options_for(tagger.column(), tagger.tokeniser());
    tagger.add_dictionaries(&args.dict, &read)?;
    read.keep_tags = args.keep_tags;
    // A NUL is always answered at once, so all that -z has left to say is that this is a stream.
    if null_flush || args.show_superficial || args.first {
        read.format = read.format.or(Some(Format::Apertium));
    }
    if args.lemma && !tagger.has_lemmas() && read.format != Some(Format::Apertium) {
        note(
            "hmmtag: this model knows no lemmas; train it with a seed or a dictionary that has them",
        );
    }
    let tag_map = args.tag_map.as_ref().map(TagMap::load).transpose()?;
    let job = TagJob {
        tagger: &tagger,
        read,
        tagging: TagOptions {
            decode: args.decode,
            probabilities: args.probabilities,
            threshold: args.threshold,
        },
        to: args.to,
        lemmas: args.lemma,
        tag_map: tag_map.as_ref(),
        unit_style: match (args.first, args.show_superficial) {
            (true, _) => UnitStyle::WithAll,
            (_, true) => UnitStyle::WithSurface,
            _ => UnitStyle::Reading,
        },
    };
    let sources = or_stdin(args.files.clone());
    match &args.output {
        Some(path) => job.write_file(&sources, path, &|| Ok(())),
        None => {
            refuse_appending_to(&inputs).and_then(|()| job.run(&sources, &mut io::stdout(), STDOUT))
        }
    }
}

/// Standard input where no file was named.
pub(super) fn or_stdin(files: Vec<Source>) -> Vec<Source> {
    if !files.is_empty() {
        return files;
    }
    if io::stdin().is_terminal() {
        note("hmmtag: reading standard input; end it with Ctrl-D");
    }
    vec![Source::stdin()]
}

/// `tag a.txt >> a.txt` would read its own output until the disk is full.
fn refuse_appending_to(inputs: &[&Path]) -> Result<()> {
    let Ok(stdout) = Handle::stdout() else { return Ok(()) };
    let is_output = |input: &&&Path| {
        input.is_file() && Handle::from_path(input).is_ok_and(|input| input == stdout)
    };
    inputs.iter().find(is_output).map_or(Ok(()), |input| {
        Err(Error::file(input.display(), "the output goes to this file, which is also an input"))
    })
}
