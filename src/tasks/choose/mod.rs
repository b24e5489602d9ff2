//! Which of a few words a context calls for, after Melero, Aikawa and Schwartz.

mod classifier;
mod surroundings;
mod targets;

use std::path::Path;

use serde::{Deserialize, Serialize};

use classifier::Classifier;
pub use classifier::Learner;
use targets::{Target, fill, read_targets};

use super::lexicon::ClassScores;
use crate::corpus::{Encoding, Source, nfc};
use crate::learn::examples::{Class, Examples, Row, Sample, Schema, Verdict};
use crate::learn::selection::cross_validate;
use crate::lexicon::Vocabulary;
use crate::model::Envelope;

use crate::{Error, Result};

const FILE: Envelope = Envelope { magic: b"hmmtagCH", version: 1, kind: "word-choice model" };
const MAX_CHOICES: usize = 100;
pub const FOLDS: usize = 10;

/// The targets of some CoNLL-U files, ready to learn from.
pub struct Training {
    between: Vec<String>,
    lemmas: bool,
    parsed: bool,
    examples: Examples,
    rows: Vec<Row>,
    labels: Vec<Class>,
    choices: Vec<String>,
}

/// A trained model.
#[derive(Serialize, Deserialize)]
pub struct Chooser {
    /// The lemmas or forms that are targets; if there are none, targets are marked.
    between: Vec<String>,
    lemmas: bool,
    /// Whether it learnt from dependency trees.
    parsed: bool,
    schema: Schema,
    choices: Vec<String>,
    labels: Vec<Class>,
    classifier: Classifier,
}

/// What the model makes of one target.
#[derive(Serialize)]
pub struct Decision {
    pub file: String,
    pub line: u64,
    pub context: String,
    /// What the text has there.
    pub written: Option<String>,
    pub prediction: String,
    /// From 0 to 1.
    pub confidence: f32,
    pub reason: String,
    /// What the tree alone would choose.
    #[serde(skip)]
    by_tree: String,
}

fn normalised(words: &[String]) -> Vec<String> {
    words
        .iter()
        .map(|word| nfc(word.trim()).to_lowercase())
        .filter(|word| !word.is_empty())
        .collect()
}

impl Training {
    pub fn read(
        sources: &[Source],
        encoding: Option<Encoding>,
        between: &[String],
        lemmas: bool,
    ) -> Result<Self> {
        let between = normalised(between);
        let mut targets = read_targets(sources, encoding, &between, lemmas)?;
        targets.retain(|target| target.choice.is_some());
        let mut choices = Vocabulary::default();
        let labels: Vec<Class> = targets
            .iter()
            .flat_map(|target| &target.choice)
            .map(|choice| choices.intern(choice))
            .collect();
        if let Some(absent) = between.iter().find(|word| choices.id(word).is_none()) {
            return Err(Error::invalid(format!(
                "no word in the training text has the lemma or form \"{absent}\""
            )));
        }
        if !(2..=MAX_CHOICES).contains(&choices.len()) {
            return Err(Error::invalid(format!(
                "there must be from 2 to {MAX_CHOICES} words to choose from, and the training text has {}",
                choices.len()
            )));
        }
        Ok(Self {
            between,
            lemmas,
            parsed: targets.iter().any(|target| target.has_head),
            examples: fill(Examples::new(targets.len()), &targets),
            rows: (0..targets.len() as Row).collect(),
            labels,
            choices: choices.iter().map(str::to_owned).collect(),
        })
    }

    fn sample<'a>(&'a self, rows: &'a [Row]) -> Sample<'a> {
        Sample { examples: &self.examples, rows, labels: &self.labels, classes: self.choices.len() }
    }

    /// Scores `learner` on the training text.
    pub fn cross_validate(&self, learner: Learner) -> ClassScores {
        let answers =
            cross_validate(&[learner], &self.rows, &self.labels, FOLDS, |learner, train, test| {
                let classifier = Classifier::fit(self.sample(train), learner);
                test.iter().map(|&row| classifier.predict(&self.examples, row).class).collect()
            });
        let name = |class: Class| &self.choices[class as usize][..];
        let answers =
            answers.into_iter().map(|(row, class)| (name(self.labels[row as usize]), name(class)));
        ClassScores::new(answers, self.labels.iter().copied().map(name))
    }

    pub fn fit(&self, learner: Learner) -> Chooser {
        Chooser {
            between: self.between.clone(),
            lemmas: self.lemmas,
            parsed: self.parsed,
            schema: self.examples.schema.clone(),
            choices: self.choices.clone(),
            labels: self.labels.clone(),
            classifier: Classifier::fit(self.sample(&self.rows), learner),
        }
    }
}

impl Chooser {
    pub fn save(&self, path: &Path) -> Result<()> {
        FILE.save(path, self)
    }

    /// Loads a model. If `between` lists any words, they are the targets from now on.
    pub fn load(path: &Path, between: &[String]) -> Result<Self> {
        let name = path.display().to_string();
        let mut chooser: Self = FILE.open(&name, &FILE.read(path)?)?;
        let (schema, choices) = (&chooser.schema, chooser.choices.len());
        let sound = chooser.labels.iter().all(|&class| (class as usize) < choices)
            && schema.numeric.is_empty()
            && schema.values.iter().all(|&(feature, _)| (feature as usize) < schema.features.len())
            && chooser.classifier.fits(schema, choices);
        if !sound {
            return Err(FILE.damaged(&name));
        }
        if !between.is_empty() {
            chooser.between = normalised(between);
        }
        Ok(chooser)
    }

    pub fn learner(&self) -> Learner {
        self.classifier.learner
    }

    /// The tree as text.
    pub fn rules(&self) -> String {
        self.classifier.tree.rules(&self.schema, &self.choices)
    }

    /// Chooses a word for every target in `sources`.
    pub fn decide(&self, sources: &[Source], encoding: Option<Encoding>) -> Result<Vec<Decision>> {
        let targets = read_targets(sources, encoding, &self.between, self.lemmas)?;
        if self.parsed && !targets.iter().any(|target| target.has_head) {
            let message = "this text has no HEAD and DEPREL, which the model learnt from; parse it first, or train on text without them";
            return Err(Error::line(&targets[0].file, targets[0].line, message));
        }
        let examples = fill(Examples::continuing(&self.schema, targets.len()), &targets);
        let name = |verdict: Verdict| self.choices[verdict.class as usize].clone();
        let decide = |(target, row): (Target, Row)| {
            let (verdict, by_tree) = (
                self.classifier.predict(&examples, row),
                self.classifier.tree.predict(&examples, row),
            );
            let reason = self.classifier.explain(&examples, row, verdict);
            let Target { file, line, context, choice: written, .. } = target;
            Decision {
                file,
                line,
                context,
                written,
                prediction: name(verdict),
                confidence: verdict.confidence,
                reason,
                by_tree: name(by_tree),
            }
        };
        Ok(targets.into_iter().zip(0..).map(decide).collect())
    }

    /// The model's scores on `sources`, and the accuracy of its tree alone.
    pub fn test(
        &self,
        sources: &[Source],
        encoding: Option<Encoding>,
    ) -> Result<(ClassScores, f64)> {
        let decisions = self.decide(sources, encoding)?;
        if !decisions
            .iter()
            .filter_map(|decision| decision.written.as_ref())
            .any(|written| self.choices.contains(written))
        {
            let message = format!(
                "no target here is marked with one of the model's choices ({}); --apply takes text whose choices are open",
                self.choices.join(", ")
            );
            return Err(Error::file(&decisions[0].file, message));
        }
        let score = |answer: fn(&Decision) -> &str| {
            let answers = decisions
                .iter()
                .filter_map(|decision| Some((decision.written.as_deref()?, answer(decision))));
            ClassScores::new(
                answers,
                self.labels.iter().map(|&class| &self.choices[class as usize][..]),
            )
        };
        Ok((score(|decision| &decision.prediction), score(|decision| &decision.by_tree).accuracy))
    }
}
