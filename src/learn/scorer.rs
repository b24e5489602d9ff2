//! A fitted softmax laid out to score a few labels fast, straight from the features' hashes.

use serde::{Deserialize, Serialize};

use super::softmax::Labels;
use crate::rows::{Entry, flat};

/// Weights are stored as multiples of one over this.
const STEPS: f32 = 2048.0;
/// Smaller weights are dropped.
const LEAST_WEIGHT: f32 = 0.004;

/// A feature's weight for a unit lies `unit` cells after the place that its hash points to, so one
/// cache line serves many labels.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scorer {
    labels: Labels,
    /// A power of two long. A cell's high half is the weight, and its low half is of its feature's hash.
    #[serde(with = "flat")]
    cells: Vec<i32>,
    /// `width` weights for each label, with those of its shared units added in.
    #[serde(with = "flat")]
    dense: Vec<i16>,
    width: usize,
}

impl Scorer {
    /// Where two weights want one cell, which few do, the larger gets it.
    pub(super) fn new(
        labels: Labels,
        sparse: impl Iterator<Item = (u64, Entry)> + Clone,
        dense: Vec<f32>,
        width: usize,
    ) -> Self {
        let sparse = sparse.filter(|(_, weight)| weight.value.abs() >= LEAST_WEIGHT);
        let mut cells = vec![0i32; (4 * sparse.clone().count()).next_power_of_two()];
        let mask = cells.len() - 1;
        for (hash, weight) in sparse {
            let (cell, steps) =
                (&mut cells[place(hash, weight.at()) & mask], (weight.value * STEPS) as i16);
            if i32::from(steps).abs() > (*cell >> 16).abs() {
                *cell = i32::from(steps) << 16 | i32::from(hash as u16);
            }
        }
        let dense = dense.iter().map(|weight| (weight * STEPS).round() as i16).collect();
        Self { labels, cells, dense, width }
    }

    /// What the binary features with these hashes add to a label's score.
    #[inline(always)]
    pub fn sparse_score(&self, hashes: &[u64], label: usize) -> f32 {
        let (mask, mut steps) = (self.cells.len() - 1, 0);
        for unit in self.labels.units_of(label) {
            for &hash in hashes {
                let cell = self.cells[place(hash, unit) & mask];
                steps += (cell >> 16) * i32::from(cell as u16 == hash as u16);
            }
        }
        steps as f32 / STEPS
    }

    /// What dense features add to a label's score, where `values` are those from number `first` on.
    #[inline(always)]
    pub fn dense_score<const N: usize>(
        &self,
        first: usize,
        values: &[i16; N],
        label: usize,
    ) -> f32 {
        let weights = &self.dense[label * self.width + first..][..N];
        let products = weights
            .iter()
            .zip(values)
            .map(|(&weight, &value)| i32::from(weight) * i32::from(value));
        products.fold(0, i32::wrapping_add) as f32 / STEPS
    }

    /// Whether a scorer read from a file fits `labels` labels and `width` dense features.
    pub fn is_sound(&self, labels: usize, width: usize) -> bool {
        self.labels.is_sound(labels)
            && self.cells.len().is_power_of_two()
            && self.width == width
            && self.dense.len() == labels * width
    }
}

#[inline(always)]
fn place(hash: u64, unit: usize) -> usize {
    ((hash >> 32) as usize).wrapping_add(unit)
}
