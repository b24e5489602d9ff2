//! Each candidate's probability given its whole sentence.
//!
//! The forward pass scales every column to sum to one. The backward pass turns those columns into
//! posteriors in place, from `P(s, s' | text) = P(s' | text) · α(s) a(s, s') / Σ α(·) a(·, s')`,
//! so it needs no scale of its own and cannot underflow.

use super::{Emissions, Lattice, Transitions};

/// Hears of the quantities that Baum-Welch needs, as the passes meet them.
pub(super) trait Observer {
    /// A factor of the likelihood.
    fn likelihood(&mut self, _factor: f32) {}
    /// The probability that the transition `from * states + to` was taken out of an ambiguous token.
    fn transition(&mut self, _cell: usize, _probability: f32) {}
}

impl Observer for () {}

impl Lattice {
    /// Computes the [`Self::posteriors`] of `tokens`.
    pub fn forward_backward(
        &mut self,
        transitions: &Transitions,
        emissions: &Emissions,
        tokens: &[u32],
    ) {
        self.observe(transitions, emissions, tokens, &mut ());
    }

    #[inline(always)]
    pub(super) fn observe(
        &mut self,
        transitions: &Transitions,
        emissions: &Emissions,
        tokens: &[u32],
        observer: &mut impl Observer,
    ) {
        self.lay_out(emissions, tokens, 1.0);
        let (table, states, candidates) =
            (transitions.probabilities(), transitions.states(), emissions.items());

        for &position in &self.ambiguous {
            let (before, column) =
                (self.columns[position as usize - 1], self.columns[position as usize]);
            let (earlier, cells) = self.cells.split_at_mut(column.cells().start);
            let (sources, alphas) = (&candidates[before.candidates()], &earlier[before.cells()]);
            let cells = &mut cells[..column.width as usize];
            let mut total = 0.0;
            for (cell, candidate) in cells.iter_mut().zip(&candidates[column.candidates()]) {
                let arriving = sources
                    .iter()
                    .zip(alphas)
                    .map(|(source, alpha)| alpha * table[source.at() * states + candidate.at()]);
                *cell = arriving.sum::<f32>() * candidate.value;
                total += *cell;
            }
            let factor = 1.0 / total;
            cells.iter_mut().for_each(|cell| *cell *= factor);
            observer.likelihood(total);
        }

        for &position in self.ambiguous.iter().rev() {
            let (column, after) =
                (self.columns[position as usize], self.columns[position as usize + 1]);
            let (cells, later) = self.cells.split_at_mut(after.cells().start);
            let (sources, alphas) = (&candidates[column.candidates()], &mut cells[column.cells()]);
            let posteriors = &mut self.sums[..alphas.len()];
            posteriors.fill(0.0);
            for (target, posterior_after) in candidates[after.candidates()].iter().zip(later) {
                let ways = sources.iter().zip(&*alphas).map(|(source, alpha)| {
                    let cell = source.at() * states + target.at();
                    (cell, alpha * table[cell])
                });
                let arriving: f32 = ways.clone().map(|(_, weight)| weight).sum();
                let factor = *posterior_after / arriving;
                for (posterior, (cell, weight)) in posteriors.iter_mut().zip(ways) {
                    *posterior += weight * factor;
                    observer.transition(cell, weight * factor);
                }
                if after.width == 1 {
                    observer.likelihood(arriving);
                }
            }
            alphas.copy_from_slice(posteriors);
        }
    }
}
