//! The chance of each state after each state.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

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

    pub(super) fn probabilities(&self) -> &[f32] {
        &self.probabilities
    }

    pub(super) fn logs(&self) -> &[f32] {
        self.logs
            .get_or_init(|| self.probabilities.iter().map(|probability| probability.ln()).collect())
    }

    /// Whether a table read from a file is square and holds probabilities.
    pub fn is_sound(&self) -> bool {
        self.states.checked_mul(self.states) == Some(self.probabilities.len())
            && self.probabilities.iter().all(|probability| (FLOOR..=1.01).contains(probability))
    }
}
