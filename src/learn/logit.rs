//! A conditional logit: a few weights that turn each option's measurements into its log odds.

use super::dense::{dot, soften};
use crate::rows::Rows;

/// Pulls the weights towards their starting values with the force of about this many decisions.
const RESTRAINT: f32 = 10.0;
const SWEEPS: usize = 12;

/// Decisions among a few options, each of which has `N` measurements.
pub struct Decisions<const N: usize> {
    options: Rows<[f32; N]>,
    right: Vec<usize>,
}

impl<const N: usize> Decisions<N> {
    /// From each decision's options and the place of the right one.
    pub fn new<O: IntoIterator<Item = [f32; N]>>(
        decisions: impl Iterator<Item = (O, usize)>,
    ) -> Self {
        let (mut options, mut right) = (Rows::default(), Vec::new());
        for (row, place) in decisions {
            options.push(row);
            right.push(place);
        }
        Self { options, right }
    }

    /// The likeliest weights, by a Newton step on one weight at a time.
    pub fn fit(&self, start: [f32; N]) -> [f32; N] {
        let (mut weights, mut probabilities) = (start, Vec::new());
        for at in (0..SWEEPS * N).map(|step| step % N) {
            let (mut slope, mut curvature) = (RESTRAINT * (start[at] - weights[at]), RESTRAINT);
            for (options, &right) in self.options.iter().zip(&self.right) {
                probabilities_of(options, &weights, &mut probabilities);
                let weighted = || options.iter().map(|option| option[at]).zip(&probabilities);
                let mean: f32 = weighted().map(|(value, probability)| value * probability).sum();
                slope += options[right][at] - mean;
                curvature += weighted()
                    .map(|(value, probability)| (value - mean).powi(2) * probability)
                    .sum::<f32>();
            }
            // Far from the optimum a full step can overshoot.
            weights[at] += (slope / curvature).clamp(-0.25, 0.25);
        }
        weights
    }
}

/// Replaces `probabilities` with each option's.
pub fn probabilities_of<const N: usize>(
    options: &[[f32; N]],
    weights: &[f32; N],
    probabilities: &mut Vec<f32>,
) {
    probabilities.clear();
    probabilities.extend(options.iter().map(|option| dot(option, weights)));
    soften(probabilities);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weight_is_the_log_odds_of_the_measured_option() {
        let decisions = Decisions::new(
            (0..40_000).map(|number| ([[1.0], [0.0]], usize::from(number % 4 == 0))),
        );
        assert!((decisions.fit([0.0])[0] - 3f32.ln()).abs() < 0.01);
    }
}
