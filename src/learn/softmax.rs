//! A softmax classifier over binary and dense features, fitted by averaged AdaGrad.
//!
//! A label's score is the sum of its *units*: one of its own, and one for each part that it shares
//! with other labels. A binary feature has weights only for the units that it was seen with, which
//! keeps the model small however many labels there are.

use serde::{Deserialize, Serialize};

use super::dense::{add_scaled, dot, scale, soften, vectorised};
use super::scorer::Scorer;
use crate::rows::{Accumulator, Entry, Rows, flat};

/// A smaller error moves no weight, which skips most of the labels.
const NEGLIGIBLE: f32 = 2e-3;

/// The labels, and the parts through which they share weights.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Labels {
    /// Each label's shared units. They are numbered after the labels' own.
    shared: Rows<u32>,
    units: usize,
}

impl Labels {
    /// Labels that share nothing.
    pub fn plain(count: usize) -> Self {
        Self::sharing(&(0..count).map(|_| []).collect())
    }

    /// A label for each row of `parts`, which numbers the parts from 0.
    pub fn sharing(parts: &Rows<u32>) -> Self {
        let count = parts.len() as u32;
        let shared: Rows<u32> =
            parts.iter().map(|row| row.iter().map(|part| part + count)).collect();
        let units = shared.items().iter().max().map_or(count, |last| last + 1) as usize;
        Self { shared, units }
    }

    pub fn len(&self) -> usize {
        self.shared.len()
    }

    pub(super) fn is_sound(&self, labels: usize) -> bool {
        self.shared.is_sound()
            && self.len() == labels
            && (labels..=labels + self.shared.items().len()).contains(&self.units)
            && self.shared.items().iter().all(|&unit| (unit as usize) < self.units)
    }

    #[inline(always)]
    pub(super) fn units_of(&self, label: usize) -> impl Iterator<Item = usize> {
        std::iter::once(label).chain(self.shared[label].iter().map(|&unit| unit as usize))
    }
}

/// What a classifier is asked about.
#[derive(Debug, Default, Clone, Copy)]
pub struct Input<'a> {
    /// The numbers of the binary features that hold. Include a constant one for a bias.
    pub features: &'a [u32],
    /// Of the same width in every input.
    pub dense: &'a [f32],
    /// Fixed additions to the scores of some labels.
    pub offsets: &'a [Entry],
    /// Whether the labels in `offsets` are the only choices.
    pub closed: bool,
}

/// Inputs with their right answers.
#[derive(Debug, Default)]
pub struct Examples {
    features: Rows<u32>,
    dense: Rows<f32>,
    offsets: Rows<Entry>,
    closed: Vec<bool>,
    targets: Rows<Entry>,
}

impl Examples {
    /// `targets` are the right labels. Their values add up to the example's weight.
    pub fn push(&mut self, input: Input, targets: impl IntoIterator<Item = Entry>) {
        self.features.push(input.features.iter().copied());
        self.dense.push(input.dense.iter().copied());
        self.offsets.push(input.offsets.iter().copied());
        self.closed.push(input.closed);
        self.targets.push(targets);
    }

    pub fn len(&self) -> usize {
        self.closed.len()
    }

    #[inline(always)]
    pub fn input(&self, example: usize) -> Input<'_> {
        Input {
            features: &self.features[example],
            dense: &self.dense[example],
            offsets: &self.offsets[example],
            closed: self.closed[example],
        }
    }
}

/// How to fit. Few epochs, small steps and dropout all guard against overfitting.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub epochs: usize,
    /// Step size of the binary features' weights.
    pub rate: f32,
    /// Step size of the dense weights, relative to inputs of unit length.
    pub dense_rate: f32,
    /// The chance that a binary feature is hidden from one step.
    pub dropout: f32,
    /// Added to each sum of squared gradients: the larger, the gentler a rare feature's steps.
    pub damping: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { epochs: 10, rate: 0.3, dense_rate: 2.0, dropout: 0.2, damping: 1.0 }
    }
}

/// A fitted classifier.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Softmax {
    labels: Labels,
    /// A row for each binary feature: its units and their weights.
    sparse: Rows<Entry>,
    /// `width` weights for each unit.
    #[serde(with = "flat")]
    dense: Vec<f32>,
    width: usize,
}

impl Softmax {
    /// Fits the examples whose numbers are `chosen`. The result is the same on every run.
    pub fn fit(
        examples: &Examples,
        chosen: impl IntoIterator<Item = usize>,
        labels: &Labels,
        settings: Settings,
    ) -> Self {
        let mut order: Vec<usize> = chosen.into_iter().collect();
        let width = examples.dense.or_empty(0).len();
        let sparse = supported_weights(examples, &order, labels);
        let mut mean =
            Self { labels: labels.clone(), sparse, dense: vec![0.0; labels.units * width], width };
        let mut descent = Descent::new(mean.clone(), settings);
        let averaged = settings.epochs.div_ceil(2);
        for remaining in (0..settings.epochs).rev() {
            descent.random.shuffle(&mut order);
            vectorised(
                #[inline(always)]
                || {
                    for &example in &order {
                        descent.step(examples.input(example), &examples.targets[example]);
                    }
                },
            );
            if remaining < averaged {
                let share = 1.0 / averaged as f32;
                add_scaled(&mut mean.dense, share, &descent.model.dense);
                for (mean, now) in
                    mean.sparse.items_mut().iter_mut().zip(descent.model.sparse.items())
                {
                    mean.value += share * (1.0 - settings.dropout) * now.value;
                }
            }
        }
        mean
    }

    /// Replaces `probabilities` with one for each label.
    pub fn predict(&self, input: Input, probabilities: &mut Vec<f32>) {
        vectorised(
            #[inline(always)]
            || {
                self.score(input, probabilities);
                soften(probabilities);
            },
        );
    }

    /// Replaces `scores` with one for each label: its log probability, up to a constant.
    #[inline(always)]
    pub fn score(&self, input: Input, scores: &mut Vec<f32>) {
        let labels = self.labels.len();
        scores.clear();
        scores.resize(labels + self.labels.units, 0.0);
        let (totals, units) = scores.split_at_mut(labels);
        for &feature in input.features {
            for weight in self.sparse.or_empty(feature as usize) {
                units[weight.at()] += weight.value;
            }
        }
        if input.closed {
            totals.fill(f32::NEG_INFINITY);
            for choice in input.offsets {
                totals[choice.at()] = choice.value;
                for unit in self.labels.units_of(choice.at()) {
                    totals[choice.at()] += units[unit] + dot(self.dense_weights(unit), input.dense);
                }
            }
        } else {
            if !input.dense.is_empty() {
                for (unit, score) in units.iter_mut().enumerate() {
                    *score += dot(self.dense_weights(unit), input.dense);
                }
            }
            totals.copy_from_slice(&units[..labels]);
            if self.labels.units > labels {
                for (total, shared) in totals.iter_mut().zip(self.labels.shared.iter()) {
                    *total += shared.iter().map(|&unit| units[unit as usize]).sum::<f32>();
                }
            }
            input.offsets.iter().for_each(|offset| totals[offset.at()] += offset.value);
        }
        scores.truncate(labels);
    }

    /// The same classifier for features named by `hashes`, one for each feature number.
    pub fn scorer(&self, hashes: &[u64]) -> Scorer {
        let mut dense = vec![0.0; self.labels.len() * self.width];
        for (label, sums) in dense.chunks_exact_mut(self.width.max(1)).enumerate() {
            self.labels
                .units_of(label)
                .for_each(|unit| add_scaled(sums, 1.0, self.dense_weights(unit)));
        }
        let sparse = (0..self.sparse.len()).flat_map(|feature| {
            self.sparse[feature].iter().map(move |&weight| (hashes[feature], weight))
        });
        Scorer::new(self.labels.clone(), sparse, dense, self.width)
    }

    /// Whether a classifier read from a file fits `labels` labels and `width` dense features.
    pub fn is_sound(&self, labels: usize, width: usize) -> bool {
        let units = self.labels.units;
        self.sparse.is_sound()
            && self.labels.is_sound(labels)
            && self.width == width
            && self.dense.len() == units * width
            && self.sparse.items().iter().all(|weight| weight.at() < units)
    }

    #[inline(always)]
    fn dense_weights(&self, unit: usize) -> &[f32] {
        &self.dense[unit * self.width..][..self.width]
    }
}

/// A zero weight for each feature and each unit that is right, or on offer, where the feature holds.
fn supported_weights(examples: &Examples, chosen: &[usize], labels: &Labels) -> Rows<Entry> {
    let features = examples.features.items().iter().max().map_or(0, |&last| last as usize + 1);
    let occurrences = chosen.iter().flat_map(|&example| {
        examples.features[example].iter().map(move |&feature| (feature as usize, example as u32))
    });
    let (mut seen_labels, mut seen_units) =
        (Accumulator::new(labels.len()), Accumulator::new(labels.units));
    let mut weights = Rows::default();
    for holders in Rows::grouped(features, occurrences).iter() {
        for &example in holders {
            for label in
                examples.targets[example as usize].iter().chain(&examples.offsets[example as usize])
            {
                seen_labels.add(label.at(), 1.0);
            }
        }
        seen_labels
            .drain()
            .flat_map(|label| labels.units_of(label.at()))
            .for_each(|unit| seen_units.add(unit, 1.0));
        weights.push(seen_units.drain().map(|unit| Entry { value: 0.0, ..unit }));
    }
    weights
}

/// The state of stochastic gradient descent.
struct Descent {
    model: Softmax,
    settings: Settings,
    random: fastrand::Rng,
    /// Sums of squared gradients: one a sparse weight, and one for all of a unit's dense weights.
    sparse_history: Vec<f32>,
    dense_history: Vec<f32>,
    kept_features: Vec<u32>,
    errors: Vec<f32>,
    unit_errors: Vec<f32>,
    wrong_units: Vec<usize>,
}

impl Descent {
    fn new(model: Softmax, settings: Settings) -> Self {
        Self {
            random: fastrand::Rng::with_seed(1),
            sparse_history: vec![settings.damping; model.sparse.items().len()],
            dense_history: vec![settings.damping; model.labels.units],
            kept_features: Vec::new(),
            errors: Vec::new(),
            unit_errors: vec![0.0; model.labels.units],
            wrong_units: Vec::new(),
            model,
            settings,
        }
    }

    #[inline(always)]
    fn step(&mut self, input: Input, targets: &[Entry]) {
        let Self { model, settings, errors, unit_errors, wrong_units, kept_features, .. } = self;
        kept_features.clear();
        kept_features.extend_from_slice(input.features);
        let mut kept = 0;
        for &feature in input.features {
            kept_features[kept] = feature;
            kept += usize::from(self.random.f32() >= settings.dropout);
        }
        kept_features.truncate(kept);

        model.score(Input { features: kept_features, ..input }, errors);
        soften(errors);
        scale(errors, targets.iter().map(|target| target.value).sum());
        targets.iter().for_each(|target| errors[target.at()] -= target.value);
        for (label, &error) in
            errors.iter().enumerate().filter(|(_, error)| error.abs() > NEGLIGIBLE)
        {
            for unit in model.labels.units_of(label) {
                if unit_errors[unit] == 0.0 {
                    wrong_units.push(unit);
                }
                unit_errors[unit] += error;
            }
        }
        if wrong_units.is_empty() {
            return;
        }

        for &feature in kept_features.iter() {
            let history = &mut self.sparse_history[model.sparse.span(feature as usize)];
            for (weight, history) in model.sparse.row_mut(feature as usize).iter_mut().zip(history)
            {
                let error = unit_errors[weight.at()];
                if error != 0.0 {
                    *history += error * error;
                    weight.value -= settings.rate * error / history.sqrt();
                }
            }
        }
        for unit in wrong_units.drain(..) {
            let error = std::mem::take(&mut unit_errors[unit]);
            self.dense_history[unit] += error * error;
            let step = settings.dense_rate * error / self.dense_history[unit].sqrt();
            add_scaled(&mut model.dense[unit * model.width..][..model.width], -step, input.dense);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_feature_learns_the_labels_relative_frequencies() {
        let mut examples = Examples::default();
        let input = Input { features: &[0], ..Input::default() };
        (0..400).for_each(|number| {
            examples.push(input, [Entry::new(usize::from(number % 4 == 0), 1.0)])
        });
        let settings = Settings { dropout: 0.0, ..Settings::default() };
        let mut probabilities = Vec::new();
        Softmax::fit(&examples, 0..400, &Labels::plain(2), settings)
            .predict(input, &mut probabilities);
        assert!((probabilities[1] - 0.25).abs() < 0.02, "{probabilities:?}");
    }

    #[test]
    fn a_label_never_seen_is_predicted_from_its_parts() {
        // The labels are the four pairs of a part from {0, 1} and a part from {2, 3}.
        let parts: Rows<u32> = [[0, 2], [0, 3], [1, 2], [1, 3]].into_iter().collect();
        let mut examples = Examples::default();
        for label in (0..60).map(|number| number % 3) {
            examples.push(
                Input { features: &parts[label], ..Input::default() },
                [Entry::new(label, 1.0)],
            );
        }
        let model = Softmax::fit(&examples, 0..60, &Labels::sharing(&parts), Settings::default());
        let choices = [Entry::new(0, 0.0), Entry::new(3, 0.0)];
        let mut probabilities = Vec::new();
        model.predict(
            Input { features: &parts[3], offsets: &choices, closed: true, dense: &[] },
            &mut probabilities,
        );
        assert!(
            probabilities[3] > 2.0 * probabilities[0] && probabilities[1] < 1e-9,
            "{probabilities:?}"
        );
    }
}
