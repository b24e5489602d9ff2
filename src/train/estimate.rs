//! What a recipe is: a starting estimate and an M-step.

use std::sync::Arc;

use super::material::numbered;
use crate::corpus::Token;
use crate::hmm::{BOUNDARY, Transitions};
use crate::lexicon::{Guesser, Words};
use crate::model::States;
use crate::rows::{Entry, Rows};

/// What stays fixed through a run.
pub(super) struct Frame {
    pub words: Words,
    pub states: Arc<States>,
    pub guesser: Option<Arc<Guesser>>,
}

/// What re-estimation changes.
pub(super) struct Parameters {
    /// By word id, each candidate state's share of all tokens, up to a common factor.
    /// Every estimate of a run has the same candidates.
    pub joint: Rows<Entry>,
    /// The sum of each state's entries in `joint`; never zero.
    pub state_totals: Vec<f32>,
    pub transitions: Transitions,
}

/// The counts that the last E-step expects in the raw text.
pub(super) struct Expected {
    /// One for each item of [`Parameters::joint`].
    pub candidates: Vec<f32>,
    pub transitions: Vec<f32>,
}

pub(super) trait Estimator: Send + Sync {
    fn frame(&self) -> &Frame;

    /// The starting estimate, or with `expected` the M-step.
    fn estimate(&self, expected: Option<Expected>) -> Parameters;
}

/// Each state's sum over `joint`, starting from `floor`.
pub(super) fn state_totals(joint: &Rows<Entry>, states: usize, floor: f64) -> Vec<f32> {
    let mut totals = vec![floor; states];
    joint.items().iter().for_each(|candidate| totals[candidate.at()] += f64::from(candidate.value));
    totals.into_iter().map(|total| total as f32).collect()
}

/// The seed's counts of each state after each state. An unlabelled word is in none.
pub(super) fn seed_transitions(frame: &Frame, seed: &[&[Token]]) -> Vec<f32> {
    let states = frame.states.len();
    let mut counts = vec![0.0; states * states];
    let state_of = |token: &Token| {
        let (word, tag) = numbered(&frame.words, token)?;
        Some(frame.states.for_word(frame.words.vocabulary.word(word))(tag.into()))
    };
    for sentence in seed {
        let mut before = Some(BOUNDARY);
        for state in sentence.iter().map(state_of).chain([Some(BOUNDARY)]) {
            if let (Some(before), Some(state)) = (before, state) {
                counts[before as usize * states + state as usize] += 1.0;
            }
            before = state;
        }
    }
    counts
}
