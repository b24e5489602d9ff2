//! What the raw text says about each word: its vector, its frequency and its use of capitals.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::features::{Feature, is_capitalised};
use super::vectors::word_vectors;
use super::{Blocks, DIMENSIONS, Neighbours, Vector, Vocabulary};
use crate::Result;
use crate::hmm::BOUNDARY;
use crate::rows::flat;

/// One word's record. All zeros stands for a word that the raw text lacks.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WordUsage {
    vector: [i8; DIMENSIONS],
    /// The number of binary digits in its frequency.
    band: u8,
    /// From 1 (always in lower case inside a sentence) to 5 (always capitalised); 0 if never inside.
    casing: u8,
}

impl WordUsage {
    /// A vector's components are stored as multiples of one over this.
    pub const STEPS: f32 = 160.0;

    pub fn vector(&self) -> Vector {
        self.vector.map(|steps| f32::from(steps) / Self::STEPS)
    }

    /// The vector in multiples of one over [`Self::STEPS`].
    pub fn steps(&self) -> [i8; DIMENSIONS] {
        self.vector
    }

    /// Reports the hashes of the binary features of `word`, whose record this is.
    pub fn features(&self, word: &str, mut report: impl FnMut(u64)) {
        report(Feature::Frequency.of(self.band.min(10).into(), ""));
        report(
            Feature::Casing.of(u64::from(2 * self.casing) + u64::from(is_capitalised(word)), ""),
        );
    }
}

/// The records of the first words of a vocabulary.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Usage(#[serde(with = "flat")] Vec<WordUsage>);

impl Usage {
    /// Learns from `blocks`, whose tokens `word_of` turns into words of the given frequencies.
    pub fn learn(
        vocabulary: &Vocabulary,
        blocks: &Blocks,
        word_of: &[u32],
        frequencies: &[u64],
    ) -> Result<Self> {
        if blocks.len() == 0 {
            return Ok(Self::default());
        }
        let neighbours = Neighbours::count(blocks, word_of, frequencies)?;
        let (vectors, casings) = rayon::join(
            || word_vectors(vocabulary, frequencies, &neighbours),
            || casings(vocabulary, frequencies, &neighbours),
        );
        let records =
            vectors.iter().zip(frequencies).zip(casings).map(|((vector, frequency), casing)| {
                WordUsage {
                    vector: vector.map(|component| {
                        (component * WordUsage::STEPS + 0.5f32.copysign(component)) as i8
                    }),
                    band: (u64::BITS - frequency.leading_zeros()) as u8,
                    casing,
                }
            });
        Ok(Self(records.collect()))
    }

    /// The record of the word with this id, if the raw text had it in any spelling.
    pub fn of(&self, id: u32) -> Option<&WordUsage> {
        self.0.get(id as usize).filter(|usage| usage.vector != [0; DIMENSIONS])
    }

    /// The record of `word`, whose id is given if it has one, or else of its lower-case form.
    pub fn find(&self, vocabulary: &Vocabulary, word: &str, id: Option<u32>) -> WordUsage {
        let borrowed = || {
            let other = vocabulary.id(&word.to_lowercase()).and_then(|id| self.of(id))?;
            Some(WordUsage { band: 0, ..*other })
        };
        id.and_then(|id| self.of(id).copied()).or_else(borrowed).unwrap_or_else(WordUsage::zeroed)
    }
}

fn casings(vocabulary: &Vocabulary, frequencies: &[u64], neighbours: &Neighbours) -> Vec<u8> {
    let words = || vocabulary.iter().take(frequencies.len());
    let mut lower = Vocabulary::default();
    let lower_of: Vec<u32> = words().map(|word| lower.intern(&word.to_lowercase())).collect();
    let mut counts = vec![[0.0f32; 2]; lower.len()];
    for (id, (word, before)) in words().zip(neighbours.left.iter()).enumerate() {
        // A frequent word's neighbours are only a sample of its occurrences.
        let counted: f32 = before.iter().map(|neighbour| neighbour.value).sum();
        let inside: f32 = before
            .iter()
            .filter(|neighbour| neighbour.index != BOUNDARY)
            .map(|neighbour| neighbour.value)
            .sum();
        counts[lower_of[id] as usize][usize::from(is_capitalised(word))] +=
            frequencies[id] as f32 * inside / counted.max(1.0);
    }
    let grade = |[small, capital]: [f32; 2]| match capital / (small + capital) {
        share if share.is_nan() => 0,
        share => 1 + [0.02, 0.25, 0.75, 0.98].iter().filter(|&&step| share > step).count() as u8,
    };
    lower_of.iter().map(|&lower| grade(counts[lower as usize])).collect()
}
