//! Training from start to finish.

use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;

use super::anchored::Anchored;
use super::changes::{self, Change};
use super::estimate::Estimator;
use super::finish::{closing_summary, learn_from_folds};
use super::folds::{Fold, folds, hash_of};
use super::inputs::Inputs;
use super::material::{Material, count_seed};
use super::paper::{self, Paper};
use super::progress::{Progress, Watcher, counted};
use super::reestimate::Reestimation;
use super::run::Run;
use super::sample::Sample;
use super::trust::Verdict;
use super::{Curve, Keep, Recipe, Trainer};
use crate::Result;
use crate::corpus::{Sentence, Token};
use crate::lexicon::{Words, total};
use crate::model::{Decoder, Provenance};
use crate::tagger::Tagger;

/// Each fold re-estimates on about this much of the raw text.
const FOLD_SAMPLE_TOKENS: u64 = 300_000;

/// A trained tagger, and what was found on the way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Training {
    /// The model of the kept iteration.
    pub tagger: Tagger,
    /// The HMM's perplexity and accuracy at each iteration.
    pub curve: Curve,
    /// The findings, warnings and decisions, a sentence or two each.
    pub notes: Vec<String>,
    /// The words whose tags re-estimation changed most.
    pub changes: Vec<Change>,
    /// Where `trials` come from, as in "accuracy in cross-validation".
    pub(crate) tried_on: &'static str,
    /// Gold sentences, each set with a tagger that has not learnt from it.
    pub(crate) trials: Vec<(Tagger, Vec<Sentence>)>,
}

impl Trainer {
    /// Trains on the threads of the current rayon pool. The result does not depend on their number.
    ///
    /// # Errors
    /// If a file cannot be read or is wrong, or the settings contradict each other.
    pub fn train(&self) -> Result<Training> {
        self.train_with(|_| ControlFlow::Continue(()))
    }

    /// As [`Self::train`], telling `callback` of the progress. If it breaks, training ends with
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use hmmtag::{Error, Progress, Trainer};
    ///
    /// let trainer = Trainer::new("corpora/en/seed.tagged").reestimate("corpora/en/raw.txt");
    /// let outcome = trainer.train_with(|progress| match progress {
    ///     Progress::Iteration(row) if row.cv_accuracy < Some(99.0) => ControlFlow::Break(()),
    ///     _ => ControlFlow::Continue(()),
    /// });
    /// assert!(matches!(outcome, Err(Error::Cancelled)));
    /// ```
    pub fn train_with(
        &self,
        mut callback: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) -> Result<Training> {
        self.train_watched(Watcher { callback: &mut callback, notes: Vec::new() })
    }

    fn train_watched(&self, mut watcher: Watcher) -> Result<Training> {
        let recipe = self.chosen_recipe()?;
        let inputs = Inputs::read(self, recipe, &mut watcher)?;
        watcher.stage("studying the words")?;
        let mut material = Material::new(&inputs, self, recipe)?;
        let seed_tokens = material.words.seed.iter().map(|row| total(row) as u64).sum();
        watcher.note(summary_of_inputs(&inputs, seed_tokens))?;
        let verdict = self.weigh_dictionary(&inputs, &mut material, recipe, &mut watcher)?;

        watcher.stage("fitting the seed")?;
        let folds = if self.keep == Keep::Best { folds(&inputs.seed) } else { Vec::new() };
        let whole = Sample::draw(&material, u64::MAX)?;
        let part = if folds.is_empty() {
            None
        } else {
            Some(Sample::draw(&material, FOLD_SAMPLE_TOKENS)?)
        };
        let start = |fold: Option<&Fold>| -> Result<Run> {
            let all: Vec<&[Token]> = inputs.seed.iter().map(Vec::as_slice).collect();
            let (words, seed, sample) = match fold.zip(part.as_ref()) {
                Some((fold, part)) => {
                    (words_of_fold(&material.words, fold, &verdict), &fold.training, part)
                }
                None => (material.words.clone(), &all, &whole),
            };
            let estimator: Box<dyn Estimator> = match recipe {
                Recipe::Default => Box::new(Anchored::new(words, seed, sample)),
                Recipe::Paper => Box::new(Paper::new(self, &material, words, seed, sample)?),
            };
            Ok(Run::start(&material, sample, estimator))
        };
        let mut runs: Vec<Run> = (0..folds.len() + 1)
            .into_par_iter()
            .map(|run| start(run.checked_sub(1).map(|fold| &folds[fold])))
            .collect::<Result<_>>()?;

        let first = runs[0].parameters();
        let decoder = self
            .decode
            .filter(|&decoder| decoder != Decoder::Refined)
            .unwrap_or(Decoder::Posterior);
        let (curve, kept) = Reestimation {
            trainer: self,
            inputs: &inputs,
            folds: &folds,
            runs: &mut runs,
            decoder,
        }
        .run(&mut watcher)?;
        let mut models =
            runs.iter().zip(&kept).map(|(run, parameters)| run.model(parameters, decoder));
        let mut model = models.next().expect("the whole seed has a run");
        let fold_models: Vec<_> = models.map(Arc::new).collect();
        let changes = changes::largest(&material, &model.states, &first, &kept[0]);
        drop(runs);

        let cv_accuracy = curve.iterations[curve.kept].cv_accuracy;
        model.provenance = Provenance {
            seed_tokens,
            raw_tokens: inputs.raw.tokens,
            iteration: curve.kept,
            cv_accuracy,
        };
        watcher.stage("learning from the folds")?;
        learn_from_folds(&mut model, &fold_models, &folds, self.decode, &mut watcher)?;
        model.seed_sentences = inputs.seed.iter().map(|sentence| hash_of(sentence)).collect();
        model.seed_sentences.sort_unstable();
        model.lemmas = material.lemmas;
        model.tokeniser = inputs.tokeniser;
        model.column = self.read.column;
        let tagger = Tagger { model: Arc::new(model) };
        watcher.stage("measuring")?;
        closing_summary(&tagger, &inputs.dev, &inputs.eval)?
            .map_or(Ok(()), |summary| watcher.note(summary))?;
        let held_out = fold_models.into_iter().zip(&folds).map(|(model, fold)| {
            (Tagger { model }, fold.held_out.iter().map(|piece| piece.to_vec()).collect())
        });
        let (tried_on, trials) = match () {
            _ if !inputs.eval.is_empty() => {
                ("on the evaluation text", vec![(tagger.clone(), inputs.eval)])
            }
            _ if !inputs.dev.is_empty() => {
                ("on the development text", vec![(tagger.clone(), inputs.dev)])
            }
            _ => ("in cross-validation", held_out.collect()),
        };
        watcher.stage("done")?;
        Ok(Training { tagger, curve, notes: watcher.notes, changes, tried_on, trials })
    }

    fn weigh_dictionary(
        &self,
        inputs: &Inputs,
        material: &mut Material,
        recipe: Recipe,
        watcher: &mut Watcher,
    ) -> Result<Verdict> {
        let mut verdict = Verdict::default();
        if !inputs.dictionaries.is_empty() {
            verdict = Verdict::of(material, inputs.dictionaries.iter().any(|(_, native)| *native));
            if recipe == Recipe::Default {
                watcher.note(format!("{} {}", verdict.coverage, verdict.case))?;
                let dictionary = Arc::make_mut(&mut material.words.dictionary);
                dictionary.trust = verdict.trust;
                verdict.copied.iter().for_each(|&word| dictionary.remove(word));
            } else {
                watcher.note(verdict.coverage.clone())?;
            }
        }
        if recipe == Recipe::Paper {
            let names = material.words.tags.names();
            let open: Vec<&str> = paper::open_tags(self, &material.words)?
                .into_iter()
                .map(|tag| names[tag].as_str())
                .collect();
            watcher.note(format!(
                "Unknown words may take {}: {}",
                counted(open.len(), "open tag"),
                open.join(" ")
            ))?;
        }
        if inputs.seed.is_empty() {
            for twins in paper::twin_tags(&material.words).iter().take(5) {
                let (first, others) = (twins[0], twins[1..].join(" or "));
                watcher.note(format!("Warning: nothing separates {first} from {others}, which the dictionary gives to the same words; a few tagged sentences (--seed) would."))?;
            }
        }
        Ok(verdict)
    }
}

fn summary_of_inputs(inputs: &Inputs, seed_tokens: u64) -> String {
    format!(
        "Read {}, {} and {}.",
        counted(seed_tokens, "tagged token"),
        counted(inputs.tags.len(), "tag"),
        counted(inputs.raw.tokens, "raw token")
    )
}

/// What a fold may know: none of its held-out tags, be it through the seed or the dictionary.
fn words_of_fold(all: &Words, fold: &Fold, verdict: &Verdict) -> Words {
    let mut words =
        Words { seed: Arc::new(count_seed(all, fold.training.iter().copied())), ..all.clone() };
    verdict.hidden.iter().for_each(|&word| Arc::make_mut(&mut words.dictionary).remove(word));
    words
}
