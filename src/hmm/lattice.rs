//! The candidates of a run of tokens, side by side.

use std::hint::select_unpredictable;

use super::Emissions;
use super::emissions::{LANES, Lanes, Row};
use crate::{Error, Result};

/// One token's place in the emissions and in the lattice.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Column {
    pub row: Row,
    pub first_cell: u32,
}

impl Column {
    /// The number of each of its quads, with that of its cell.
    #[inline(always)]
    pub fn quads(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.row.quads())
            .map(move |at| (self.row.first_quad as usize + at, self.first_cell as usize + at))
    }

    /// The numbers of its first quad and cell.
    #[inline(always)]
    pub fn first(self) -> (usize, usize) {
        (self.row.first_quad as usize, self.first_cell as usize)
    }

    #[inline(always)]
    pub fn is_certain(self) -> bool {
        self.row.width == 1
    }

    /// This column as one that is known to have a single quad, if it has.
    #[inline(always)]
    pub fn narrow(self) -> Option<[(usize, usize); 1]> {
        (usize::from(self.row.width) <= LANES).then(|| [self.first()])
    }
}

/// Scratch space for decoding and counting. Reusing it saves all allocation.
#[derive(Debug, Default)]
pub struct Lattice {
    pub(super) columns: Vec<Column>,
    /// The positions of the tokens with more than one candidate.
    pub(super) ambiguous: Vec<u32>,
    /// A score for each candidate of each token.
    pub(super) cells: Vec<Lanes>,
    /// For each cell, the forward probability of reaching its states.
    pub(super) arrivals: Vec<Lanes>,
}

impl Lattice {
    /// The most candidates that the tokens of one sentence may have between them.
    pub const MAX_CELLS: usize = 50_000_000;

    /// Refuses `tokens` if their lattice would be past the limit.
    pub fn check_size(emissions: &Emissions, tokens: &[u32]) -> Result<()> {
        let cells = || tokens.iter().map(|&token| emissions.slots(token).len()).sum::<usize>();
        // No tagset is large enough to take a short sentence past the limit.
        if tokens.len() > 5_000 && cells() > Self::MAX_CELLS {
            return Err(Error::invalid(format!(
                "a sentence of about {} tokens has {} candidate tags in all, past the limit of {} for one sentence; split the text into sentences",
                tokens.len(),
                cells(),
                Self::MAX_CELLS
            )));
        }
        Ok(())
    }

    /// Lays out `tokens`. `certain` is what the cell of a token with one candidate holds.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, emissions: &Emissions, tokens: &[u32], certain: Lanes) {
        self.columns.resize(tokens.len(), Column::default());
        self.ambiguous.resize(tokens.len(), 0);
        // Those tokens all share cell 0, which is never written.
        let (mut cells, mut ambiguous) = (1, 0);
        for (position, (column, &token)) in self.columns.iter_mut().zip(tokens).enumerate() {
            let row = emissions.rows[token as usize];
            let is_ambiguous = u32::from(row.width > 1);
            *column = Column { row, first_cell: cells * is_ambiguous };
            cells += row.quads() as u32 * is_ambiguous;
            // Written always and kept sometimes: a branch here would be unpredictable.
            self.ambiguous[ambiguous] = position as u32;
            ambiguous += is_ambiguous as usize;
        }
        self.ambiguous.truncate(ambiguous);
        if self.cells.len() < cells as usize {
            self.cells.resize(cells as usize, certain);
            self.arrivals.resize(cells as usize, certain);
        }
        self.cells[0] = certain;
    }

    /// After [`Self::forward_backward`], the probability of each of a token's candidates.
    #[inline(always)]
    pub fn posteriors(&self, position: usize) -> &[f32] {
        let column = self.columns[position];
        &self.cells[column.first_cell as usize..].as_flattened()[..column.row.width.into()]
    }

    /// The token must be ambiguous.
    #[inline(always)]
    pub fn posteriors_mut(&mut self, position: usize) -> &mut [f32] {
        let column = self.columns[position];
        &mut self.cells[column.first_cell as usize..].as_flattened_mut()[..column.row.width.into()]
    }

    /// After [`Self::forward_backward`], replaces `path` with each token's most probable state, and
    /// `doubtful` with the positions where its probability is under `sure`.
    pub fn most_probable(
        &self,
        emissions: &Emissions,
        path: &mut Vec<u32>,
        sure: f32,
        doubtful: &mut Vec<u32>,
    ) {
        self.first_candidates(path);
        doubtful.resize(self.ambiguous.len(), 0);
        let mut count = 0;
        for &position in &self.ambiguous {
            let mut best = Best::NONE;
            for (quad, cell) in self.columns[position as usize].quads() {
                best.consider(emissions.quads[quad].states, self.cells[cell]);
            }
            path[position as usize] = best.state.into();
            doubtful[count] = position;
            count += usize::from(best.score < sure);
        }
        doubtful.truncate(count);
    }

    #[inline(always)]
    pub(super) fn first_candidates(&self, path: &mut Vec<u32>) {
        path.clear();
        path.extend(self.columns.iter().map(|column| u32::from(column.row.first_state)));
    }
}

/// The state with the highest score so far; of equal ones, the first.
pub(super) struct Best {
    pub score: f32,
    pub state: u16,
}

impl Best {
    pub const NONE: Self = Self { score: f32::NEG_INFINITY, state: 1 };

    #[inline(always)]
    pub fn consider(&mut self, states: [u16; LANES], scores: Lanes) {
        for (state, score) in states.into_iter().zip(scores) {
            self.state = select_unpredictable(score > self.score, state, self.state);
            self.score = larger(self.score, score);
        }
    }
}

/// Unlike `f32::max`, one instruction.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

#[inline(always)]
pub(super) fn lanes(lane: impl FnMut(usize) -> f32) -> Lanes {
    std::array::from_fn(lane)
}

#[inline(always)]
pub(super) fn sum(lanes: Lanes) -> f32 {
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}
