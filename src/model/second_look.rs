//! The second look: a classifier that sees two words on each side of a token that the HMM is unsure of.

use serde::{Deserialize, Serialize};

use super::{Calibration, Model};
use crate::corpus::TagId;
use crate::learn::dense::largest;
use crate::learn::scorer::Scorer;
use crate::lexicon::features::{ending, fold, shape};
use crate::lexicon::{Clues, DIMENSIONS, Word, WordUsage, mix, stable_hash};
use crate::rows::Entry;

/// The dense features: the vectors of the four neighbours, then the word's own.
pub const CONTEXT_WIDTH: usize = 4 * DIMENSIONS;
pub const DENSE_WIDTH: usize = CONTEXT_WIDTH + DIMENSIONS;

/// The dense features are whole multiples of this.
pub const DENSE_UNIT: f32 = 0.5 / WordUsage::STEPS;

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

    /// The posterior under which a candidate is ruled out unseen.
    #[inline(always)]
    pub fn least_hope(posteriors: &[f32]) -> f32 {
        0.03 * largest(posteriors)
    }
}

/// What the second look knows of a word: its vector and some hashes, in two cache lines.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Profile {
    vector: [i8; DIMENSIONS],
    folded: u64,
    shape: u64,
    endings: [u64; 2],
    /// Its likeliest tag, and its set of likely tags.
    top: u64,
    class: u64,
    /// Its dictionary entry's tags, and their parts of speech; zeros if there is no dictionary.
    entry: [u64; 2],
}

impl Profile {
    /// `prior` is the word's tags and their probabilities, the likeliest first; empty for the boundary.
    pub fn new(model: &Model, word: &Word, prior: &[Entry]) -> Self {
        let (folded, dictionary) = (fold(word.text), &model.words.dictionary);
        let likely = prior.iter().filter(|tag| tag.value > CLASS_FLOOR);
        Self {
            vector: word.usage.steps(),
            folded: stable_hash(1, &folded),
            shape: stable_hash(2, &shape(word.text)),
            endings: [2, 3]
                .map(|letters| stable_hash(1 + letters as u64, ending(&folded, letters))),
            top: feature(5, prior.first().map_or(u64::MAX, |tag| tag.index.into()), 0),
            class: likely.fold(6, |sum, tag| sum.wrapping_add(feature(6, tag.index.into(), 0))),
            entry: if dictionary.is_empty() {
                [0; 2]
            } else {
                dictionary.class_hashes(word.listing)
            },
        }
    }

    /// The word's own dense features.
    pub fn dense(&self) -> [i16; DIMENSIONS] {
        self.vector.map(|steps| 2 * i16::from(steps))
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
    /// In multiples of [`DENSE_UNIT`].
    pub dense: [i16; CONTEXT_WIDTH],
}

impl Default for Context {
    fn default() -> Self {
        Self { hashes: Vec::new(), dense: [0; CONTEXT_WIDTH] }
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
            if near.entry != [0; 2] {
                hashes.extend([pair(13, near.entry[0], 0), pair(14, near.entry[1], 0)]);
            }
        }
        hashes.push(feature(7, tag[1], tag[3]));
        // Neighbours count for less the farther away they are.
        let neighbours = [(far_left, 1), (left, 2), (right, 2), (far_right, 1)];
        for (dense, (neighbour, weight)) in
            self.dense.as_chunks_mut::<DIMENSIONS>().0.iter_mut().zip(neighbours)
        {
            for (value, &steps) in dense.iter_mut().zip(&neighbour.vector) {
                *value = weight * i16::from(steps);
            }
        }
    }
}

/// The hash of a feature of some `kind` with two values. Model files hold its results.
#[inline(always)]
fn feature(kind: u64, first: u64, second: u64) -> u64 {
    mix(first.wrapping_add(mix(kind)) ^ second.wrapping_mul(0xd6e8_feb8_6659_fd93))
}
