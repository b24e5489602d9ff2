//! The second look: a classifier that sees two words on each side of a token that the HMM is unsure of.

use serde::{Deserialize, Serialize};

use super::{Calibration, Model};
use crate::corpus::TagId;
use crate::learn::scorer::Scorer;
use crate::lexicon::features::{ending, fold, shape};
use crate::lexicon::{Clues, DIMENSIONS, Word, WordUsage, mix, stable_hash};
use crate::rows::Entry;

/// The dense features: the vectors of the four neighbours, then the word's own.
pub const CONTEXT_WIDTH: usize = 4 * DIMENSIONS;
pub const DENSE_WIDTH: usize = CONTEXT_WIDTH + DIMENSIONS;

/// A tag at least this probable, for its word, is part of the word's class.
const CLASS_FLOOR: f32 = 0.1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SecondLook {
    pub scorer: Scorer,
    /// For guessed words, then known ones: the weights of a candidate's log posterior, its score from
    /// `scorer`, and its log probability for the word out of context.
    pub blends: [[f32; 3]; 2],
    /// For the tokens that it leaves alone, and for those that it revises.
    pub sure_calibration: Calibration,
    pub revised_calibration: Calibration,
}

impl SecondLook {
    /// A token whose best posterior is under this gets a second look.
    pub const SURE: f32 = 0.9;
}

/// What the second look knows of a word, as hashes.
#[derive(Debug, Clone, Copy)]
pub struct Profile {
    usage: WordUsage,
    folded: u64,
    shape: u64,
    endings: [u64; 2],
    /// Its likeliest tag, and its set of likely tags.
    top: u64,
    class: u64,
    /// Its dictionary entry's tags, and their parts of speech.
    entry: Option<[u64; 2]>,
}

impl Profile {
    /// `prior` is the word's tags and their probabilities, the likeliest first; empty for the boundary.
    pub fn new(model: &Model, word: &Word, prior: &[Entry]) -> Self {
        let (folded, dictionary) = (fold(word.text), &model.words.dictionary);
        let likely = prior.iter().filter(|tag| tag.value > CLASS_FLOOR);
        Self {
            usage: word.usage,
            folded: stable_hash(1, &folded),
            shape: stable_hash(2, &shape(word.text)),
            endings: [2, 3]
                .map(|letters| stable_hash(1 + letters as u64, ending(&folded, letters))),
            top: feature(5, prior.first().map_or(u64::MAX, |tag| tag.index.into()), 0),
            class: likely.fold(6, |sum, tag| sum.wrapping_add(feature(6, tag.index.into(), 0))),
            entry: (!dictionary.is_empty()).then(|| dictionary.class_hashes(word.listing)),
        }
    }

    /// Leaves in `clues` the hashes of the features that do not depend on the context.
    pub fn own_features(&self, model: &Model, word: &Word, clues: &mut Clues) {
        clues.gather(&model.words, word);
        clues.hashes.extend([self.top, mix(self.class)]);
    }
}

/// The features of a token's context. Reusing it saves allocation.
#[derive(Debug)]
pub struct Context {
    pub hashes: Vec<u64>,
    pub dense: [[f32; DIMENSIONS]; 4],
}

impl Default for Context {
    fn default() -> Self {
        Self { hashes: Vec::new(), dense: [[0.0; DIMENSIONS]; 4] }
    }
}

impl Context {
    /// Describes the middle one of five words, which the HMM has given `tags`.
    #[inline(always)]
    pub fn describe(&mut self, words: [&Profile; 5], tags: [TagId; 5]) {
        let [far_left, left, word, right, far_right] = words;
        let tag = tags.map(u64::from);
        let hashes = &mut self.hashes;
        hashes.clear();
        for (side, near, far, near_at, far_at) in
            [(32, left, far_left, 1, 0), (64, right, far_right, 3, 4)]
        {
            let pair = |kind: u64, a: u64, b: u64| feature(side + kind, a, b);
            hashes.extend([
                pair(0, near.folded, 0),
                pair(1, near.top, 0),
                pair(2, near.shape, 0),
                pair(3, near.endings[0], 0),
                pair(4, near.endings[1], 0),
                pair(5, near.class, 0),
                pair(6, far.folded, 0),
                pair(7, far.top, 0),
                pair(8, tag[near_at], tag[far_at]),
                pair(9, near.folded, word.folded),
                pair(10, tag[near_at], word.folded),
                pair(11, tag[near_at], word.class),
                pair(12, near.shape, word.shape),
            ]);
            if let Some([entry_tags, entry_heads]) = near.entry {
                hashes.extend([pair(13, entry_tags, 0), pair(14, entry_heads, 0)]);
            }
        }
        hashes.push(feature(7, tag[1], tag[3]));
        // Neighbours count for less the farther away they are.
        let (near, far) = (1.0, 0.5);
        for (dense, (neighbour, weight)) in self.dense.iter_mut().zip([
            (far_left, far),
            (left, near),
            (right, near),
            (far_right, far),
        ]) {
            *dense = neighbour.usage.scaled_vector(weight);
        }
    }
}

/// The hash of a feature of some `kind` with two values. Model files hold its results.
#[inline(always)]
fn feature(kind: u64, first: u64, second: u64) -> u64 {
    mix(first.wrapping_add(mix(kind)) ^ second.wrapping_mul(0xd6e8_feb8_6659_fd93))
}
