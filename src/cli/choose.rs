//! `hmmtag choose`.

use std::path::PathBuf;

use serde::Serialize;

use super::lexicon::{name_of, scores_text};
use super::print;
use crate::Result;
use crate::corpus::{Encoding, Source};
use crate::output::check_outputs;
use crate::report::{Table, to_json};
use crate::tasks::choose::{Chooser, Decision, FOLDS, Learner, Training};
use crate::tasks::lexicon::ClassScores;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// CoNLL-U to learn from
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "model")]
    train: Vec<Source>,

    /// CoNLL-U to score on [default: cross-validate the training text]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    test: Vec<Source>,

    /// CoNLL-U in which to choose; Choice=? in MISC marks an open place
    #[arg(long, value_name = "FILE", num_args = 1..)]
    apply: Vec<Source>,

    /// The lemmas or forms to choose between [default: the words marked Choice= in MISC]
    #[arg(long, value_name = "WORD,WORD", value_delimiter = ',')]
    between: Vec<String>,

    /// What makes the choice
    #[arg(long, default_value = "both")]
    learner: Learner,

    /// Learn from tags and relations alone
    #[arg(long)]
    no_lemmas: bool,

    /// Save the model here
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,

    /// Use a saved model
    #[arg(short, long, conflicts_with_all = ["train", "learner", "no_lemmas", "output"])]
    model: Option<PathBuf>,

    /// The files' encoding [default: UTF-8]
    #[arg(long)]
    encoding: Option<Encoding>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Outcome {
    learner: Learner,
    #[serde(flatten)]
    scores: Option<ClassScores>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree_accuracy: Option<f64>,
    tree: String,
    predictions: Vec<Decision>,
}

pub fn run(args: Args) -> Result<()> {
    check_outputs(
        args.output.as_deref(),
        args.train.iter().chain(&args.test).chain(&args.apply).filter_map(Source::path),
    )?;
    let mut scored = None;
    let chooser = match &args.model {
        Some(path) => Chooser::load(path, &args.between)?,
        None => {
            let training =
                Training::read(&args.train, args.encoding, &args.between, !args.no_lemmas)?;
            if args.test.is_empty() {
                scored = Some((
                    training.cross_validate(args.learner),
                    training.cross_validate(Learner::Tree).accuracy,
                ));
            }
            training.fit(args.learner)
        }
    };
    if !args.test.is_empty() {
        scored = Some(chooser.test(&args.test, args.encoding)?);
    }
    let predictions = if args.apply.is_empty() {
        Vec::new()
    } else {
        chooser.decide(&args.apply, args.encoding)?
    };
    if let Some(path) = &args.output {
        chooser.save(path)?;
    }
    let (scores, tree_accuracy) = scored.unzip();
    let outcome = Outcome {
        learner: chooser.learner(),
        scores,
        tree_accuracy,
        tree: chooser.rules(),
        predictions,
    };
    print(if args.json { to_json(&outcome) } else { summary(&outcome, args.test.is_empty()) })
}

fn summary(outcome: &Outcome, cross_validated: bool) -> String {
    let mut parts = Vec::new();
    if outcome.scores.is_some() || outcome.predictions.is_empty() {
        parts.push(outcome.tree.clone());
    }
    if let Some((scores, tree_accuracy)) = outcome.scores.as_ref().zip(outcome.tree_accuracy) {
        let targets = if cross_validated {
            format!("training targets, in {FOLDS} folds")
        } else {
            "test targets".to_owned()
        };
        let aside = if outcome.learner == Learner::Tree {
            String::new()
        } else {
            format!(" (the tree above gets {tree_accuracy:.2} alone)")
        };
        parts.push(format!(
            "{} {targets}\nlearner: {}{aside}\n",
            scores.scored,
            name_of(outcome.learner)
        ));
        parts.push(scores_text(scores));
    }
    if !outcome.predictions.is_empty() {
        let mut table =
            Table::new(["place", "written", "choice", ">confidence", "context", "reason"]);
        for decision in &outcome.predictions {
            let (place, confidence) = (
                format!("{}:{}", decision.file, decision.line),
                format!("{:.3}", decision.confidence),
            );
            table.row([
                &place,
                decision.written.as_deref().unwrap_or("?"),
                &decision.prediction,
                &confidence,
                &decision.context,
                &decision.reason,
            ]);
        }
        parts.push(table.to_string());
    }
    parts.join("\n")
}
