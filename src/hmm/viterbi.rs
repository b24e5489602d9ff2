//! The single most probable path.

use super::{Emissions, Lattice, Transitions};
use crate::rows::Entry;

impl Lattice {
    /// Replaces `path` with each token's state on the best path. The weights of `log_emissions`
    /// are natural logarithms. Of equally good candidates the earlier one wins.
    pub fn viterbi(
        &mut self,
        transitions: &Transitions,
        log_emissions: &Emissions,
        tokens: &[u32],
        path: &mut Vec<u32>,
    ) {
        self.lay_out(log_emissions, tokens, 0.0);
        let (logs, states, candidates) =
            (transitions.logs(), transitions.states(), log_emissions.items());
        let best_way_into = |state: usize, sources: &[Entry], scores: &[f32]| {
            let mut best = (f32::NEG_INFINITY, sources[0].index);
            for (source, score) in sources.iter().zip(scores) {
                let score = score + logs[source.at() * states + state];
                best = std::hint::select_unpredictable(score > best.0, (score, source.index), best);
            }
            best
        };

        for &position in &self.ambiguous {
            let (before, column) =
                (self.columns[position as usize - 1], self.columns[position as usize]);
            let (earlier, cells) = self.cells.split_at_mut(column.cells().start);
            let (sources, scores) = (&candidates[before.candidates()], &earlier[before.cells()]);
            // Scores are kept relative, or a very long sentence would use up their precision.
            let origin = scores[0];
            for (cell, candidate) in cells.iter_mut().zip(&candidates[column.candidates()]) {
                *cell = best_way_into(candidate.at(), sources, scores).0 - origin + candidate.value;
            }
        }

        // Finding each step again costs less than storing back pointers for every candidate.
        self.first_candidates(log_emissions, path);
        for position in self.ambiguous.iter().rev().map(|&position| position as usize) {
            let column = self.columns[position];
            let next = path[position + 1] as usize;
            path[position] =
                best_way_into(next, &candidates[column.candidates()], &self.cells[column.cells()])
                    .1;
        }
    }
}
