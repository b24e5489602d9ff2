//! `hmmtag train`.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::note;
use super::tag::ReadArgs;
use crate::model::MODEL_FILE;
use crate::report::{self, CurveFormat, CurveTable};
use crate::{
    Decoder, Keep, Progress, Recipe, Result, Source, TagMap, Trainer, Training, Weighting, output,
};

#[derive(Debug, clap::Args)]
#[command(arg_required_else_help = true)]
pub struct Args {
    /// Tagged text to start from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    seed: Vec<Source>,
    /// Raw text to re-estimate on
    #[arg(long, value_name = "FILE", num_args = 1..)]
    reestimate: Vec<Source>,
    /// Dictionaries, in the seed's tagset or any other
    #[arg(long, value_name = "FILE", num_args = 1..)]
    dict: Vec<Source>,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL", default_value = "model.hmm")]
    output: PathBuf,
    /// The model's decoder [default: the most accurate that it has]
    #[arg(long)]
    decode: Option<Decoder>,
    /// Collapse the tags with a built-in map or a file
    #[arg(long, value_name = "NAME|FILE")]
    tag_map: Option<PathBuf>,
    /// Keep to the tags that the raw text gives
    #[arg(long)]
    keep_tags: bool,

    /// Gold text to report accuracy on; it has no effect on the model
    #[arg(long, value_name = "GOLD", num_args = 1.., help_heading = "Iterations")]
    eval: Vec<Source>,
    /// Gold text that chooses the iteration, in place of cross-validation
    #[arg(long, value_name = "GOLD", num_args = 1.., help_heading = "Iterations")]
    dev: Vec<Source>,
    /// Run exactly this many [default: until they stop helping]
    #[arg(long, value_name = "N", help_heading = "Iterations")]
    iterations: Option<usize>,
    /// Which iteration to keep
    #[arg(long, default_value = "best", help_heading = "Iterations")]
    keep: Keep,
    /// Write the curve as .csv, .json or .svg; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Iterations")]
    curve: Vec<PathBuf>,
    /// Write a self-contained page about the run
    #[arg(long, value_name = "FILE.html", help_heading = "Iterations")]
    report: Option<PathBuf>,

    /// The method
    #[arg(long, help_heading = "The 1994 method")]
    recipe: Option<Recipe>,
    /// What a dictionary's entries count for; implies --recipe paper [default: equiprobable]
    #[arg(long, help_heading = "The 1994 method")]
    weighting: Option<Weighting>,
    /// The tags of unknown words, split by commas or spaces; implies --recipe paper [default: those of the seed's rare words]
    #[arg(long, value_name = "TAGS", num_args = 1.., help_heading = "The 1994 method")]
    open_tags: Vec<String>,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let curve_formats: Vec<CurveFormat> =
        args.curve.iter().map(|path| CurveFormat::of(path)).collect::<Result<_>>()?;
    let inputs = [
        ("seed", &args.seed),
        ("raw text", &args.reestimate),
        ("dictionary", &args.dict),
        ("development text", &args.dev),
        ("evaluation text", &args.eval),
    ];
    let inputs: Vec<(&str, &Source)> = inputs
        .iter()
        .flat_map(|&(role, sources)| sources.iter().map(move |source| (role, source)))
        .collect();
    let outputs =
        [&args.output].into_iter().chain(&args.curve).chain(&args.report).map(PathBuf::as_path);
    output::check_outputs(
        outputs,
        inputs.iter().filter_map(|(_, source)| source.path()).chain(args.tag_map.as_deref()),
    )?;

    MODEL_FILE.check_replaceable(&args.output)?;
    super::check_report(args.report.as_deref())?;

    let training = train_in_view(&args.trainer()?)?;
    training.tagger.save(&args.output)?;
    for (path, format) in args.curve.iter().zip(curve_formats) {
        output::write_bytes(path, &format.render(&training.curve))?;
    }
    if let Some(path) = &args.report {
        let command = report::Origin::of_this_command();
        let origin = inputs
            .iter()
            .fold(command, |origin, (role, source)| origin.with(role, [source.name()]));
        let origin = origin.with("tag map", args.tag_map.iter().map(|path| path.display()));
        output::write_bytes(path, report::training_page(&training, &origin)?.as_bytes())?;
    }
    if let Some(plot) =
        report::terminal_plot(&training.curve).filter(|_| io::stderr().is_terminal())
    {
        note(plot);
    }
    note(format_args!("Wrote {}.", args.output.display()));
    Ok(())
}

impl Args {
    fn trainer(&self) -> Result<Trainer> {
        Ok(Trainer {
            seed: self.seed.clone(),
            reestimate: self.reestimate.clone(),
            dictionaries: self.dict.clone(),
            eval: self.eval.clone(),
            dev: self.dev.clone(),
            recipe: self.recipe,
            weighting: self.weighting,
            open_tags: self
                .open_tags
                .iter()
                .flat_map(|tags| tags.split_whitespace())
                .map(String::from)
                .collect(),
            decode: self.decode,
            iterations: self.iterations,
            keep: self.keep,
            tag_map: self.tag_map.as_ref().map(TagMap::load).transpose()?,
            read: crate::ReadOptions { keep_tags: self.keep_tags, ..self.read.options() },
        })
    }
}

/// Trains with notes and table rows on standard error, above a progress bar if that is a terminal.
pub(super) fn train_in_view(trainer: &Trainer) -> Result<Training> {
    let (bar, template) = match trainer.iterations {
        Some(count) => (ProgressBar::new(count as u64 + 1), "{bar:24} {elapsed} {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {elapsed} {wide_msg}"),
    };
    bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    let mut table = CurveTable::default();
    let training = trainer.train_with(|progress| {
        match progress {
            Progress::Stage(stage) => bar.set_message(stage.to_owned()),
            Progress::Note(text) => bar.suspend(|| note(text)),
            Progress::Iteration(iteration) => {
                bar.inc(1);
                bar.suspend(|| note(table.row(iteration).trim_end()));
            }
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    training
}
