//! Makes a decoder's probabilities match how often it is right.

use serde::{Deserialize, Serialize};

/// Probabilities are raised to a power and scaled to sum to a little under one, which leaves room
/// for the right tag not being a candidate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tempering {
    pub power: f32,
    pub ceiling: f32,
}

impl Default for Tempering {
    fn default() -> Self {
        Self { power: 1.0, ceiling: 1.0 }
    }
}

impl Tempering {
    pub fn apply(self, probabilities: &mut [f32]) {
        if let [only] = probabilities {
            return *only = self.ceiling;
        }
        probabilities
            .iter_mut()
            .for_each(|probability| *probability = probability.powf(self.power));
        let factor = self.ceiling / probabilities.iter().sum::<f32>();
        probabilities.iter_mut().for_each(|probability| *probability *= factor);
    }
}

/// One tempering for guessed words and one for known words.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration(pub [Tempering; 2]);

impl Calibration {
    pub fn of(&self, known: bool) -> Tempering {
        self.0[usize::from(known)]
    }
}
