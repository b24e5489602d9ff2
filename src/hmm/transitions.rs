//! The chance of each state after each state.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::emissions::{LANES, Lanes};
use crate::rows::flat;

/// No transition is impossible, so every sentence has a path, and scaled sums stay within `f32`.
const FLOOR: f32 = 1e-12;

/// A square table whose rows sum to one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Transitions {
    states: usize,
    /// `from * states + to`
    #[serde(with = "flat")]
    probabilities: Vec<f32>,
    #[serde(skip)]
    logs: OnceLock<Vec<f32>>,
}

impl Transitions {
    /// Normalises each row of `weights`, a `states` by `states` table.
    pub fn from_weights(states: usize, mut weights: Vec<f32>) -> Self {
        for row in weights.chunks_exact_mut(states) {
            let total: f64 = row.iter().map(|&weight| f64::from(weight)).sum();
            let factor = (1.0 / total) as f32;
            row.iter_mut().for_each(|weight| *weight = (*weight * factor).max(FLOOR));
        }
        Self { states, probabilities: weights, logs: OnceLock::new() }
    }

    pub fn states(&self) -> usize {
        self.states
    }

    /// The chance of each state after `from`.
    #[inline(always)]
    pub fn after(&self, from: usize) -> &[f32] {
        &self.probabilities[from * self.states..][..self.states]
    }

    pub(super) fn table(&self) -> Table<'_> {
        Table { cells: &self.probabilities, states: self.states }
    }

    pub(super) fn logs(&self) -> Table<'_> {
        let cells = self.logs.get_or_init(|| {
            self.probabilities.iter().map(|probability| probability.ln()).collect()
        });
        Table { cells, states: self.states }
    }

    /// Whether a table read from a file is square and holds probabilities.
    pub fn is_sound(&self) -> bool {
        self.states.checked_mul(self.states) == Some(self.probabilities.len())
            && self.probabilities.iter().all(|probability| (FLOOR..=1.01).contains(probability))
    }
}

/// The probabilities, or their logarithms, four at a time.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    cells: &'a [f32],
    states: usize,
}

impl Table<'_> {
    #[inline(always)]
    pub fn get(self, from: u16, to: u16) -> f32 {
        self.cells[usize::from(from) * self.states..][..self.states][usize::from(to)]
    }

    #[inline(always)]
    pub fn out_of(self, from: u16, to: [u16; LANES]) -> Lanes {
        [self.get(from, to[0]), self.get(from, to[1]), self.get(from, to[2]), self.get(from, to[3])]
    }

    #[inline(always)]
    pub fn towards(self, from: [u16; LANES], to: u16) -> Lanes {
        [self.get(from[0], to), self.get(from[1], to), self.get(from[2], to), self.get(from[3], to)]
    }
}
