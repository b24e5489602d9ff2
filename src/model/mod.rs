//! What is saved.

mod calibration;
mod candidates;
mod envelope;
mod second_look;
mod states;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use calibration::{Calibration, Tempering};
pub use candidates::{Beam, LEAST_PROBABILITY};
pub use envelope::Envelope;
pub use second_look::{CONTEXT_WIDTH, Context, DENSE_UNIT, Profile, SecondLook};
pub use states::States;

use crate::Result;
use crate::corpus::{Column, Tokeniser};
use crate::hmm::Transitions;
use crate::lexicon::{Guesser, Lemmas, UNKNOWN, Words};
use crate::rows::{Entry, Rows, flat};

/// The body is [`Model`], field by field. Any change to a type inside it needs a new version, and
/// a reader for the old one.
pub const MODEL_FILE: Envelope =
    Envelope { magic: b"\x89HMMTAG\0", version: 1, kind: "hmmtag model" };

/// How tags are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
pub enum Decoder {
    /// The HMM's most probable sequence of tags; the fastest
    Viterbi,
    /// The HMM's most probable tag for each token
    Posterior,
    /// As posterior, with a second look at uncertain tokens; the most accurate
    Refined,
}

/// How a model came to be.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// Tagged tokens in the seed.
    pub seed_tokens: u64,
    /// Tokens of raw text.
    pub raw_tokens: u64,
    /// The iteration of Baum-Welch that was kept.
    pub iteration: usize,
    /// The default decoder's accuracy in cross-validation, in percent.
    pub cv_accuracy: Option<f64>,
}

/// All that tagging needs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Model {
    pub words: Words,
    pub states: Arc<States>,
    /// By word id, `P(state | word)`. A word with no row, or an empty one, is guessed.
    pub lexicon: Rows<Entry>,
    /// `P(state)`, by which Bayes' rule turns the lexicon into emissions.
    #[serde(with = "flat")]
    pub state_shares: Vec<f32>,
    pub transitions: Transitions,
    /// Without one, unknown words take the row [`UNKNOWN`].
    pub guesser: Option<Arc<Guesser>>,
    pub second_look: Option<SecondLook>,
    pub decoder: Decoder,
    pub hmm_calibration: Calibration,
    /// Words whose dictionary entry came after training.
    pub added_words: BTreeSet<u32>,
    /// The hashes of the seed's sentences, sorted.
    #[serde(with = "flat")]
    pub seed_sentences: Vec<u64>,
    pub lemmas: Lemmas,
    pub tokeniser: Tokeniser,
    pub column: Column,
    pub provenance: Provenance,
}

impl Model {
    /// Reads a model file's bytes, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Some(MODEL_FILE.open(name, bytes)?)
            .filter(Self::is_sound)
            .ok_or_else(|| MODEL_FILE.damaged(name))
    }

    /// Whether every number that is used as an index is in range.
    fn is_sound(&self) -> bool {
        let (states, words) = (self.states.len(), &self.words);
        let is_probability = |value: f32| value > 0.0 && value < 1.01;
        (1..=crate::corpus::limits::MAX_TAGS).contains(&words.tags.len())
            && words.is_sound()
            && self.states.is_sound(words.tags.len())
            && self.lexicon.is_sound()
            && self
                .lexicon
                .items()
                .iter()
                .all(|candidate| candidate.at() < states && is_probability(candidate.value))
            && self
                .lexicon
                .iter()
                .skip(1)
                .flatten()
                .all(|candidate| candidate.index != crate::hmm::BOUNDARY)
            && self.state_shares.len() == states
            && self.state_shares.iter().all(|&share| is_probability(share))
            && self.transitions.is_sound()
            && self.transitions.states() == states
            && self.lemmas.is_sound(words)
            && (self.decoder != Decoder::Refined || self.second_look.is_some())
            && self
                .second_look
                .as_ref()
                .is_none_or(|look| look.scorer.is_sound(words.tags.len(), second_look::DENSE_WIDTH))
            && match &self.guesser {
                Some(guesser) => guesser.is_sound(words),
                None => !self.lexicon.or_empty(UNKNOWN as usize).is_empty(),
            }
    }
}
