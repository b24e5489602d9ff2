//! Learning one column of a lexicon from spelling, the other columns, an ontology and usage.

mod analogy;
mod entries;
mod features;
mod model;
mod ontology;
mod patterns;
mod syllables;

use rayon::prelude::*;
use serde::Serialize;

use analogy::Endings;
use entries::Entries;
use features::Evidence;
pub use features::Group;
use model::Setup;

use super::ClassScores;
use crate::corpus::{ReadOptions, Source};
use crate::learn::examples::{Class, Row};
use crate::learn::ib1::Metric;
use crate::learn::selection::{best_learner, cross_validate};
use crate::{Error, Result};

/// Every fold trains a model.
const MAX_FOLDS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Learner {
    /// A softmax over all the features
    Softmax,
    /// C4.5, printed as rules
    Tree,
    /// Nearest neighbours, weighted by gain ratio
    Ib1,
    /// A tree with one feature a level, in order of gain ratio
    Igtree,
}

/// What to learn, and from what.
pub struct Job {
    pub table: Source,
    pub target: String,
    pub word_column: String,
    /// Columns not to learn from.
    pub ignore: Vec<String>,
    pub apply: Option<Source>,
    pub ontology: Option<Source>,
    pub corpus: Vec<Source>,
    pub patterns: Option<Source>,
    pub read: ReadOptions,
    /// Without one, the best is chosen.
    pub learner: Option<Learner>,
    /// As many as there are rows, or more, leaves one out at a time.
    pub folds: usize,
    /// If empty, each learner's usual groups.
    pub features: Vec<Group>,
    pub without: Vec<Group>,
    pub letters: usize,
    pub vowels: Option<String>,
    pub metric: Metric,
    pub neighbours: usize,
}

/// A new entry's predicted value.
#[derive(Debug, Serialize)]
pub struct Prediction {
    pub word: String,
    pub prediction: String,
    /// From 0 to 1.
    pub confidence: f32,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub target: String,
    /// The one that was asked for, or that is best on the whole table.
    pub learner: Learner,
    /// Whether each fold chose its learner.
    pub chosen: bool,
    pub folds: usize,
    #[serde(flatten)]
    pub scores: ClassScores,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    pub predictions: Vec<Prediction>,
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Job {
    pub fn run(&self) -> Result<Outcome> {
        let entries = &Entries::read(self)?;
        let (rows, labels) = (&entries.labelled, &entries.labels);
        let folds = self.folds.min(labels.len());
        let mut notes = entries.notes.clone();
        let learners = self.learners(folds, labels.len(), &mut notes)?;
        let evidence = Evidence::gather(self, entries, &learners)?;
        let set_up = |&learner: &Learner| {
            let endings = self.uses(learner, Group::Analogy).then(|| Endings::new(&entries.words));
            Setup { learner, examples: evidence.examples(learner), endings, job: self, entries }
        };
        let setups: Vec<Setup> =
            learners.par_iter().map(set_up).filter(Setup::has_features).collect();
        if setups.is_empty() {
            return Err(Error::invalid(
                "no feature is left to learn from; see --features, --without, --ontology and --corpus",
            ));
        }
        notes.extend(evidence.notes);

        let setups: Vec<&Setup> = setups.iter().collect();
        let predict = |setup: &Setup, train: &[Row], test: &[Row]| -> Vec<Class> {
            let model = setup.fit(train);
            test.par_iter().with_min_len(256).map(|&row| model.predict(row).class).collect()
        };
        let answers = if folds > MAX_FOLDS {
            // IB1 never takes a row for its own neighbour, and one row in so many hardly moves the weights.
            rows.iter().copied().zip(predict(setups[0], rows, rows)).collect()
        } else {
            cross_validate(&setups, rows, labels, folds, predict)
        };
        if answers.is_empty() {
            return Err(Error::file(
                &entries.table.name,
                "all the rows to learn from fall in one fold; choose another number of --folds",
            ));
        }
        let class_of = |row: Row| entries.classes.word(labels[row as usize]);
        let answers =
            answers.iter().map(|&(row, class)| (class_of(row), entries.classes.word(class)));
        let scores = ClassScores::new(answers, rows.iter().map(|&row| class_of(row)));

        let setup = best_learner(&setups, rows, labels, predict);
        let model = setup.fit(rows);
        let fill_in = |row: Row| {
            let verdict = model.predict(row);
            Prediction {
                word: entries.spellings[row as usize].clone(),
                prediction: entries.classes.word(verdict.class).to_owned(),
                confidence: verdict.confidence,
                reason: model.explain(row, verdict),
            }
        };
        let open = entries.open_rows(&self.target);
        if open.is_empty() && self.apply.is_some() {
            notes.push(format!(
                "every row of --apply has its {} already; only empty cells are filled in",
                self.target
            ));
        }
        let predictions = open.into_par_iter().map(fill_in).collect();
        let (target, learner, chosen) = (self.target.clone(), setup.learner, setups.len() > 1);
        Ok(Outcome {
            target,
            learner,
            chosen,
            folds,
            scores,
            rules: model.rules(),
            predictions,
            notes,
        })
    }

    /// The learners to choose from, the favourite first.
    fn learners(&self, folds: usize, rows: usize, notes: &mut Vec<String>) -> Result<Vec<Learner>> {
        if folds <= MAX_FOLDS {
            let all = [Learner::Softmax, Learner::Tree, Learner::Ib1, Learner::Igtree];
            return Ok(self.learner.map_or(all.to_vec(), |learner| vec![learner]));
        }
        if folds < rows
            || self.metric != Metric::Overlap
            || self.learner.is_some_and(|learner| learner != Learner::Ib1)
        {
            return Err(Error::invalid(format!(
                "{folds} folds are more than the limit of {MAX_FOLDS}; use --folds 10, or --folds loo with --learner ib1 and the overlap metric, which has no limit"
            )));
        }
        if self.learner.is_none() {
            notes.push(format!("past {MAX_FOLDS} rows only ib1 can leave one out at a time; --folds 10 tries every learner"));
        }
        Ok(vec![Learner::Ib1])
    }
}
