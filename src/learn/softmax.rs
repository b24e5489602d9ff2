//! A softmax classifier over binary and dense features, fitted by averaged AdaGrad.
//!
//! A label's score is the sum of its *units*: one of its own, and one for each part that it shares
//! with other labels. A binary feature has weights only for the units that it was seen with, which
//! keeps the model small however many labels there are.

use serde::{Deserialize, Serialize};

use super::dense::{LANES, add_scaled, dot, scale, soften, vectorised};
use super::scorer::Scorer;
use crate::rows::{Accumulator, Entry, Rows, flat};

/// A smaller error moves no weight, which skips most of the labels.
const NEGLIGIBLE: f32 = 2e-3;
/// A full row costs vector instructions about as much as a row this many times shorter costs scalar ones.
const FULL_ROW_RATIO: usize = 8;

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

    /// The units, with spare ones to make whole vectors.
    fn full_row(&self) -> usize {
        self.units.next_multiple_of(LANES)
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
    /// For each binary feature, the units that it has weights for. A *full* row has all, in order.
    supports: Rows<u16>,
    /// One for each item of `supports`.
    #[serde(with = "flat")]
    sparse: Vec<f32>,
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
        let supports = supports(examples, &order, labels);
        let sparse = vec![0.0; supports.items().len()];
        let mut mean = Self {
            labels: labels.clone(),
            supports,
            sparse,
            dense: vec![0.0; labels.units * width],
            width,
        };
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
                add_scaled(
                    &mut mean.sparse,
                    share * (1.0 - settings.dropout),
                    &descent.model.sparse,
                );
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
        scores.resize(labels + self.labels.full_row(), 0.0);
        let (totals, units) = scores.split_at_mut(labels);
        for &feature in
            input.features.iter().filter(|&&feature| (feature as usize) < self.supports.len())
        {
            let span = self.supports.span(feature as usize);
            let weights = &self.sparse[span.clone()];
            if weights.len() == units.len() {
                for (sums, weights) in
                    units.as_chunks_mut::<LANES>().0.iter_mut().zip(weights.as_chunks::<LANES>().0)
                {
                    *sums = std::array::from_fn(|lane| sums[lane] + weights[lane]);
                }
            } else {
                for (&unit, weight) in self.supports.items()[span].iter().zip(weights) {
                    units[usize::from(unit)] += weight;
                }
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
                for (score, weights) in
                    units.iter_mut().zip(self.dense.chunks_exact(input.dense.len()))
                {
                    *score += dot(weights, input.dense);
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
        let weight =
            |item: usize| Entry::new(self.supports.items()[item].into(), self.sparse[item]);
        let sparse = (0..self.supports.len()).flat_map(|feature| {
            self.supports.span(feature).map(move |item| (hashes[feature], weight(item)))
        });
        Scorer::new(self.labels.clone(), sparse, dense, self.width)
    }

    /// Whether a classifier read from a file fits `labels` labels and `width` dense features.
    pub fn is_sound(&self, labels: usize, width: usize) -> bool {
        let units = self.labels.units;
        self.supports.is_sound()
            && self.sparse.len() == self.supports.items().len()
            && self.labels.is_sound(labels)
            && self.width == width
            && self.dense.len() == units * width
            && self.supports.items().iter().all(|&unit| usize::from(unit) < self.labels.full_row())
            && self.sparse.iter().chain(&self.dense).all(|weight| weight.abs() < 1e3)
    }

    #[inline(always)]
    fn dense_weights(&self, unit: usize) -> &[f32] {
        &self.dense[unit * self.width..][..self.width]
    }
}

/// For each feature, the units that are right, or on offer, where it holds; or all, if those are many.
fn supports(examples: &Examples, chosen: &[usize], labels: &Labels) -> Rows<u16> {
    let features = examples.features.items().iter().max().map_or(0, |&last| last as usize + 1);
    let occurrences = chosen.iter().flat_map(|&example| {
        examples.features[example].iter().map(move |&feature| (feature as usize, example as u32))
    });
    let (mut seen_labels, mut seen_units) =
        (Accumulator::new(labels.len()), Accumulator::new(labels.units));
    let (mut supports, mut row) = (Rows::default(), Vec::new());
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
        row.extend(seen_units.drain().map(|unit| unit.index as u16));
        if row.len() * FULL_ROW_RATIO > labels.full_row() {
            row.splice(.., 0..labels.full_row() as u16);
        }
        supports.push(row.drain(..));
    }
    supports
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
            sparse_history: vec![settings.damping; model.sparse.len()],
            dense_history: vec![settings.damping; model.labels.units],
            kept_features: Vec::new(),
            errors: Vec::new(),
            unit_errors: vec![0.0; model.labels.full_row()],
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

        let rate = settings.rate;
        let descend = |weight: &mut f32, history: &mut f32, error: f32| {
            *history += error * error;
            *weight -= rate * error / history.sqrt();
        };
        for &feature in kept_features.iter() {
            let span = model.supports.span(feature as usize);
            let (weights, history) =
                (&mut model.sparse[span.clone()], &mut self.sparse_history[span.clone()]);
            if weights.len() < unit_errors.len() {
                for ((weight, history), &unit) in
                    weights.iter_mut().zip(history).zip(&model.supports.items()[span])
                {
                    descend(weight, history, unit_errors[usize::from(unit)]);
                }
            } else if wrong_units.len() * FULL_ROW_RATIO < weights.len() {
                for &unit in wrong_units.iter() {
                    descend(&mut weights[unit], &mut history[unit], unit_errors[unit]);
                }
            } else {
                let chunks = weights
                    .as_chunks_mut::<LANES>()
                    .0
                    .iter_mut()
                    .zip(history.as_chunks_mut::<LANES>().0);
                for ((weights, history), &errors) in chunks.zip(unit_errors.as_chunks::<LANES>().0)
                {
                    let mut copies = (*weights, *history);
                    for (lane, error) in errors.into_iter().enumerate() {
                        descend(&mut copies.0[lane], &mut copies.1[lane], error);
                    }
                    (*weights, *history) = copies;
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
