//! `hmmtag lexicon`.

mod cluster;
mod extend;
mod predict;

use std::fmt::Write;

use crate::Result;
use crate::report::{Table, figure};
use crate::tasks::lexicon::ClassScores;

const CONFUSIONS_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Learn a column of a lexicon, and fill it in for new words
    Predict(predict::Args),
    /// Write a dictionary of the new words in raw text, with their possible tags
    Extend(extend::Args),
    /// Group words into classes by their contexts in raw text
    Cluster(cluster::Args),
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Predict(args) => predict::run(args),
        Command::Extend(args) => extend::run(args),
        Command::Cluster(args) => cluster::run(args),
    }
}

/// What the command line calls `value`.
pub(super) fn name_of(value: impl clap::ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// Accuracy and baseline, then a table of the classes and one of the commonest confusions.
pub(super) fn scores_text(scores: &ClassScores) -> String {
    let mut classes = Table::new(["class", ">count", ">precision", ">recall", ">f1"]);
    for class in &scores.classes {
        classes.row([
            class.tag.clone(),
            class.gold.to_string(),
            figure(class.precision),
            figure(class.recall),
            figure(class.f1),
        ]);
    }
    let mut text = format!(
        "accuracy           {:6.2}\nmajority baseline  {:6.2}\n\n{classes}",
        scores.accuracy, scores.baseline
    );
    if !scores.confusions.is_empty() {
        let mut confusions = Table::new(["class", "taken for", ">count"]);
        for confusion in scores.confusions.iter().take(CONFUSIONS_SHOWN) {
            confusions.row([&confusion.gold, &confusion.predicted, &confusion.count.to_string()]);
        }
        let _ = write!(text, "\n{confusions}");
    }
    text
}
