//! The single most probable path.

use super::emissions::{LANES, Lanes, Quad};
use super::lattice::{Best, lanes, larger};
use super::transitions::Table;
use super::{Emissions, Lattice, Transitions};

const IMPOSSIBLE: f32 = f32::NEG_INFINITY;

impl Lattice {
    /// Replaces `path` with each token's state on the best path, working in log space.
    /// `emissions` must have logarithms. Of equally good candidates the earlier one wins.
    pub fn viterbi(
        &mut self,
        transitions: &Transitions,
        emissions: &Emissions,
        tokens: &[u32],
        path: &mut Vec<u32>,
    ) {
        self.lay_out(emissions, tokens, [0.0, IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE]);
        let (table, quads) =
            (transitions.logs(), emissions.logs.as_deref().expect("emissions with logarithms"));
        let mut step = Step { table, quads, cells: &mut self.cells };
        for &position in &self.ambiguous {
            let (before, column) =
                (self.columns[position as usize - 1], self.columns[position as usize]);
            match before.narrow().zip(column.narrow()) {
                Some((sources, targets)) => step.take(sources.into_iter(), targets.into_iter()),
                None => step.take(before.quads(), column.quads()),
            }
        }

        // Finding each step again costs less than storing back pointers for every candidate.
        self.first_candidates(path);
        for position in self.ambiguous.iter().rev().map(|&position| position as usize) {
            let mut best = Best::NONE;
            for (quad, cell) in self.columns[position].quads() {
                let (states, scores) = (quads[quad].states, self.cells[cell]);
                let onward = table.towards(states, path[position + 1] as u16);
                best.consider(states, lanes(|lane| scores[lane] + onward[lane]));
            }
            path[position] = best.state.into();
        }
    }
}

struct Step<'a> {
    table: Table<'a>,
    quads: &'a [Quad],
    cells: &'a mut [Lanes],
}

impl Step<'_> {
    /// Scores the best way into each target.
    #[inline(always)]
    fn take(
        &mut self,
        sources: impl Iterator<Item = (usize, usize)> + Clone,
        targets: impl Iterator<Item = (usize, usize)>,
    ) {
        // Scores are kept relative, or a very long sentence would use up their precision.
        let origin = sources.clone().next().map_or(0.0, |(_, cell)| self.cells[cell][0]);
        for (target, target_cell) in targets {
            let mut best = [IMPOSSIBLE; LANES];
            for (source, cell) in sources.clone() {
                let (from, scores) = (self.quads[source].states, self.cells[cell]);
                for (from, score) in from.into_iter().zip(scores) {
                    let steps = self.table.out_of(from, self.quads[target].states);
                    best = lanes(|lane| larger(best[lane], score + steps[lane]));
                }
            }
            let weights = self.quads[target].weights;
            self.cells[target_cell] = lanes(|lane| best[lane] + (weights[lane] - origin));
        }
    }
}
