//! Each kind of token's candidate states, in groups of four.
//!
//! Nearly every token has one to four candidates, in no order that a processor can predict. Working on
//! four lanes whether or not they are used costs less than the branches that would skip them.

use std::ops::Range;

use crate::rows::Entry;

pub(super) const LANES: usize = 4;
pub(super) type Lanes = [f32; LANES];

/// Four candidates. A spare lane repeats a state, and has a weight that rules it out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Quad {
    pub states: [u16; LANES],
    pub weights: Lanes,
}

/// Where one token's candidates are.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Row {
    pub first_quad: u32,
    pub width: u16,
    pub first_state: u16,
}

impl Row {
    #[inline(always)]
    pub fn quads(self) -> usize {
        usize::from(self.width).div_ceil(LANES)
    }
}

/// A row for each kind of token: the states that can emit it, each with a positive weight in
/// proportion to the chance that it does. Row [`BOUNDARY`](super::BOUNDARY) holds only that state.
#[derive(Debug, Default, Clone)]
pub struct Emissions {
    pub(super) rows: Vec<Row>,
    pub(super) quads: Vec<Quad>,
    /// For Viterbi, the same quads with the logarithms of their weights.
    pub(super) logs: Option<Vec<Quad>>,
}

impl Emissions {
    /// An empty table that [`Lattice::viterbi`](super::Lattice::viterbi) can use.
    pub fn with_logs() -> Self {
        Self { logs: Some(Vec::new()), ..Self::default() }
    }

    /// Appends a row, which must not be empty, and returns its token.
    pub fn push(&mut self, candidates: &[Entry]) -> u32 {
        let (first_quad, first_state) = (self.quads.len() as u32, candidates[0].index as u16);
        self.rows.push(Row { first_quad, width: candidates.len() as u16, first_state });
        for group in candidates.chunks(LANES) {
            let mut quad = Quad { states: [group[0].index as u16; LANES], weights: [0.0; LANES] };
            for (lane, candidate) in group.iter().enumerate() {
                (quad.states[lane], quad.weights[lane]) = (candidate.index as u16, candidate.value);
            }
            self.quads.push(quad);
            if let Some(logs) = &mut self.logs {
                let log = |weight: f32| if weight > 0.0 { weight.ln() } else { f32::NEG_INFINITY };
                logs.push(Quad { weights: quad.weights.map(log), ..quad });
            }
        }
        self.rows.len() as u32 - 1
    }

    /// The number of slots, spare ones included.
    pub fn capacity(&self) -> usize {
        self.quads.len() * LANES
    }

    /// The slots of a token's candidates.
    #[inline(always)]
    pub fn slots(&self, token: u32) -> Range<usize> {
        let row = self.rows[token as usize];
        let start = row.first_quad as usize * LANES;
        start..start + usize::from(row.width)
    }

    #[inline(always)]
    pub fn state(&self, slot: usize) -> u32 {
        self.quads[slot / LANES].states[slot % LANES].into()
    }

    pub fn weight(&self, slot: usize) -> f32 {
        self.quads[slot / LANES].weights[slot % LANES]
    }

    /// For a table without logarithms.
    pub fn set_weight(&mut self, slot: usize, weight: f32) {
        self.quads[slot / LANES].weights[slot % LANES] = weight;
    }
}
