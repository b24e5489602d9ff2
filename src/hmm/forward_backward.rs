//! Each candidate's probability given its whole sentence.
//!
//! The forward pass scales every column to sum to one. The backward pass turns those columns into
//! posteriors in place, from `P(s, s' | text) = P(s' | text) · α(s) a(s, s') / Σ α(·) a(·, s')`,
//! so it needs no scale of its own and cannot underflow.

use super::emissions::{LANES, Lanes, Quad};
use super::lattice::{Column, lanes, sum};
use super::transitions::Table;
use super::{Emissions, Lattice, Transitions};

/// Hears of the quantities that Baum-Welch needs, as the passes meet them.
pub(super) trait Observer {
    /// A factor of the likelihood.
    fn likelihood(&mut self, _factor: f32) {}
    /// The probabilities of the transitions out of an ambiguous token's states into one state.
    fn transitions(&mut self, _from: [u16; LANES], _to: u16, _probabilities: Lanes) {}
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
        self.lay_out(emissions, tokens, [1.0, 0.0, 0.0, 0.0]);
        let Self { columns, ambiguous, cells, arrivals } = self;
        let mut pass =
            Pass { table: transitions.table(), quads: &emissions.quads, cells, arrivals };
        for &position in ambiguous.iter() {
            let (before, column) = (columns[position as usize - 1], columns[position as usize]);
            observer.likelihood(match before.narrow().zip(column.narrow()) {
                Some((sources, targets)) => pass.forward(sources.into_iter(), targets.into_iter()),
                None => pass.forward(before.quads(), column.quads()),
            });
        }
        for &position in ambiguous.iter().rev() {
            let (column, after) = (columns[position as usize], columns[position as usize + 1]);
            match column.narrow().zip(after.narrow()) {
                Some((sources, targets)) => {
                    pass.backward(sources.into_iter(), targets.into_iter(), after, observer)
                }
                None => pass.backward(column.quads(), after.quads(), after, observer),
            }
        }
    }
}

/// The quads of a column, each with the number of its cell.
trait Quads: Iterator<Item = (usize, usize)> + Clone {}

impl<T: Iterator<Item = (usize, usize)> + Clone> Quads for T {}

struct Pass<'a> {
    table: Table<'a>,
    quads: &'a [Quad],
    cells: &'a mut [Lanes],
    arrivals: &'a mut [Lanes],
}

impl Pass<'_> {
    /// Fills the targets' cells, and returns the sum that they were divided by.
    #[inline(always)]
    fn forward(&mut self, sources: impl Quads, targets: impl Quads) -> f32 {
        let mut total = 0.0;
        for (target, target_cell) in targets.clone() {
            let (target, mut arriving) = (self.quads[target], [0.0; LANES]);
            for (source, cell) in sources.clone() {
                for (from, alpha) in self.quads[source].states.into_iter().zip(self.cells[cell]) {
                    let steps = self.table.out_of(from, target.states);
                    arriving = lanes(|lane| arriving[lane] + alpha * steps[lane]);
                }
            }
            self.arrivals[target_cell] = arriving;
            self.cells[target_cell] = lanes(|lane| arriving[lane] * target.weights[lane]);
            total += sum(self.cells[target_cell]);
        }
        for (_, cell) in targets {
            self.cells[cell] = self.cells[cell].map(|alpha| alpha / total);
        }
        total
    }

    /// Turns the sources' cells into posteriors, given those of the column `after` them.
    #[inline(always)]
    fn backward(
        &mut self,
        sources: impl Quads,
        targets: impl Quads,
        after: Column,
        observer: &mut impl Observer,
    ) {
        // The forward pass skips a certain token, so the way into it is summed here, in every case,
        // and is used through cell 0 only in that one.
        let into_first = |(source, cell): (usize, usize)| {
            let steps = self.table.towards(self.quads[source].states, after.row.first_state);
            sum(lanes(|lane| self.cells[cell][lane] * steps[lane]))
        };
        let arriving: f32 = sources.clone().map(into_first).sum();
        self.arrivals[0] = [arriving; LANES];
        observer.likelihood([1.0, arriving][usize::from(after.is_certain())]);

        for (source, cell) in sources {
            let (from, alphas, mut posteriors) =
                (self.quads[source].states, self.cells[cell], [0.0; LANES]);
            for (target, target_cell) in targets.clone() {
                let factors =
                    lanes(|lane| self.cells[target_cell][lane] / self.arrivals[target_cell][lane]);
                for (to, factor) in self.quads[target].states.into_iter().zip(factors) {
                    let steps = self.table.towards(from, to);
                    let taken = lanes(|lane| alphas[lane] * steps[lane] * factor);
                    observer.transitions(from, to, taken);
                    posteriors = lanes(|lane| posteriors[lane] + taken[lane]);
                }
            }
            self.cells[cell] = posteriors;
        }
    }
}
