//! Fitting the second look to the folds' held-out tokens, and measuring it on the same folds.

use rayon::prelude::*;

use super::held_out::{LEAST_POSTERIOR, Outcome, calibration};
use crate::learn::dense::largest;
use crate::learn::logit::{Decisions, probabilities_of};
use crate::learn::softmax::{Examples, Input, Settings, Softmax};
use crate::lexicon::Tagset;
use crate::lexicon::features::FeatureIds;
use crate::model::SecondLook;
use crate::rows::{Entry, Rows};
use crate::tagger::Glimpse;

const SETTINGS: Settings =
    Settings { epochs: 6, rate: 0.08, dense_rate: 1.0, dropout: 0.2, damping: 1.0 };
/// Before fitting, the HMM and the classifier have an equal say.
const EVEN_BLEND: [f32; 3] = [0.5, 0.5, 0.0];

/// An example for each ambiguous held-out token.
#[derive(Default)]
pub(super) struct Lessons {
    features: FeatureIds,
    examples: Examples,
    priors: Rows<Entry>,
    /// Each example's place among the outcomes.
    outcome_of: Vec<usize>,
}

impl Lessons {
    pub fn add(&mut self, place: usize, outcome: &Outcome, glimpse: Glimpse) {
        let features: Vec<u32> =
            glimpse.hashes.iter().map(|&hash| self.features.intern(hash)).collect();
        let choices: Vec<Entry> =
            glimpse.prior.iter().map(|tag| Entry { value: 0.0, ..*tag }).collect();
        let target = outcome.right.map(|right| Entry { value: 1.0, ..choices[right] });
        self.examples.push(
            Input { features: &features, dense: glimpse.dense, offsets: &choices, closed: true },
            target,
        );
        self.priors.push(glimpse.prior.iter().copied());
        self.outcome_of.push(place);
    }

    /// The second look, and `outcomes` as it revises them when it has not learnt from their fold.
    pub fn fit(&self, tags: &Tagset, outcomes: &[Outcome]) -> Option<(SecondLook, Vec<Outcome>)> {
        let outcome = |example: usize| &outcomes[self.outcome_of[example]];
        let (labels, folds) =
            (tags.labels(), outcome(self.examples.len().checked_sub(1)?).fold + 1);
        let without = |fold: usize| {
            let chosen = (0..self.examples.len()).filter(|&example| {
                outcome(example).fold != fold && outcome(example).right.is_some()
            });
            Softmax::fit(&self.examples, chosen, &labels, SETTINGS)
        };
        // The last leaves out a fold that does not exist, and so learns from all.
        let classifiers: Vec<Softmax> = (0..folds + 1).into_par_iter().map(without).collect();

        let is_uncertain = |outcome: &Outcome| largest(&outcome.probabilities) < SecondLook::SURE;
        let uncertain: Vec<usize> =
            (0..self.examples.len()).filter(|&example| is_uncertain(outcome(example))).collect();
        let measurements = Rows::build(uncertain.len(), Vec::new, |scores, at, row| {
            let (example, outcome) = (uncertain[at], outcome(uncertain[at]));
            classifiers[outcome.fold].score(self.examples.input(example), scores);
            let candidates = self.priors[example].iter().zip(&outcome.probabilities);
            row.extend(candidates.map(|(tag, posterior)| {
                [posterior.max(LEAST_POSTERIOR).ln(), scores[tag.at()], tag.value.ln()]
            }));
        });
        let cases =
            || uncertain.iter().map(|&example| self.outcome_of[example]).zip(measurements.iter());
        let blends = [false, true].map(|known| {
            let group = cases().filter(|&(place, _)| outcomes[place].known == known);
            Decisions::new(
                group
                    .filter_map(|(place, row)| Some((row.iter().copied(), outcomes[place].right?))),
            )
            .fit(EVEN_BLEND)
        });

        let mut revised = outcomes.to_vec();
        for (place, row) in cases() {
            let (before, after) = (&outcomes[place], &mut revised[place]);
            probabilities_of(row, &blends[usize::from(before.known)], &mut after.probabilities);
            after.rule_out_hopeless(before);
        }
        let second_look = SecondLook {
            scorer: classifiers[folds].scorer(&self.features.hashes()),
            blends,
            sure_calibration: calibration(outcomes.iter().filter(|outcome| !is_uncertain(outcome))),
            revised_calibration: calibration(cases().map(|(place, _)| &revised[place])),
        };
        Some((second_look, revised))
    }
}
