//! The candidates of a run of tokens, side by side.

use std::ops::Range;

use super::Emissions;
use crate::{Error, Result};

/// One token's place in the emissions and in the lattice.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Column {
    first_candidate: u32,
    first_cell: u32,
    pub width: u32,
}

impl Column {
    #[inline(always)]
    pub fn candidates(self) -> Range<usize> {
        self.first_candidate as usize..self.first_candidate as usize + self.width as usize
    }

    #[inline(always)]
    pub fn cells(self) -> Range<usize> {
        self.first_cell as usize..self.first_cell as usize + self.width as usize
    }
}

/// Scratch space for decoding and counting. Reusing it saves all allocation.
#[derive(Debug, Default)]
pub struct Lattice {
    pub(super) columns: Vec<Column>,
    /// The positions of the tokens with more than one candidate.
    pub(super) ambiguous: Vec<u32>,
    /// A score for each candidate of each token.
    pub(super) cells: Vec<f32>,
    /// One column's worth of working memory.
    pub(super) sums: Vec<f32>,
}

impl Lattice {
    /// The most candidates that the tokens of one sentence may have between them.
    pub const MAX_CELLS: usize = 50_000_000;

    /// Refuses `tokens` if their lattice would be past the limit.
    pub fn check_size(emissions: &Emissions, tokens: &[u32]) -> Result<()> {
        let cells =
            || tokens.iter().map(|&token| emissions.span(token as usize).len()).sum::<usize>();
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

    /// Lays out `tokens`, with `start` in every cell.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, emissions: &Emissions, tokens: &[u32], start: f32) {
        self.columns.resize(tokens.len(), Column::default());
        self.ambiguous.resize(tokens.len(), 0);
        let (mut cells, mut ambiguous, mut widest) = (0, 0, 0);
        for (position, (column, &token)) in self.columns.iter_mut().zip(tokens).enumerate() {
            let span = emissions.span(token as usize);
            let width = (span.end - span.start) as u32;
            *column = Column { first_candidate: span.start as u32, first_cell: cells, width };
            cells += width;
            widest = widest.max(width);
            // Written always and kept sometimes: a branch here would be unpredictable.
            self.ambiguous[ambiguous] = position as u32;
            ambiguous += usize::from(width > 1);
        }
        self.ambiguous.truncate(ambiguous);
        self.cells.clear();
        self.cells.resize(cells as usize, start);
        self.sums.resize(self.sums.len().max(widest as usize), 0.0);
    }

    /// The positions of the tokens with more than one candidate, in order.
    pub fn ambiguous(&self) -> &[u32] {
        &self.ambiguous
    }

    /// After [`Self::forward_backward`], the probability of each of a token's candidates.
    #[inline(always)]
    pub fn posteriors(&self, position: usize) -> &[f32] {
        &self.cells[self.columns[position].cells()]
    }

    #[inline(always)]
    pub fn posteriors_mut(&mut self, position: usize) -> &mut [f32] {
        &mut self.cells[self.columns[position].cells()]
    }

    /// After [`Self::forward_backward`], replaces `path` with each token's most probable state.
    pub fn most_probable(&self, emissions: &Emissions, path: &mut Vec<u32>) {
        self.first_candidates(emissions, path);
        for position in self.ambiguous.iter().map(|&position| position as usize) {
            let candidates = &emissions.items()[self.columns[position].candidates()];
            path[position] = candidates[position_of_max(self.posteriors(position))].index;
        }
    }

    #[inline(always)]
    pub(super) fn first_candidates(&self, emissions: &Emissions, path: &mut Vec<u32>) {
        path.clear();
        path.extend(
            self.columns.iter().map(|column| emissions.items()[column.candidates().start].index),
        );
    }
}

/// Where the largest value is; of equal ones, the first.
#[inline(always)]
pub fn position_of_max(values: &[f32]) -> usize {
    let mut best = (values[0], 0);
    for (position, &value) in values.iter().enumerate().skip(1) {
        best = std::hint::select_unpredictable(value > best.0, (value, position), best);
    }
    best.1
}
