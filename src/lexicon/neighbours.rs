//! Which words stand next to each word in the raw text, and how often.

use super::Blocks;
use crate::Result;
use crate::rows::{Accumulator, Entry, Rows};

/// Past this many tokens, only each word's first occurrences are counted, so that memory is
/// bounded and the rare words still lose nothing.
const OCCURRENCES: u64 = 16 << 20;
const BATCH: usize = 1 << 20;

/// For each word, its neighbours and their counts. The sentence boundary is word 0.
pub struct Neighbours {
    pub left: Rows<Entry>,
    pub right: Rows<Entry>,
}

impl Neighbours {
    /// Counts in `blocks`, whose tokens `word_of` turns into words of the given frequencies.
    pub fn count(blocks: &Blocks, word_of: &[u32], frequencies: &[u64]) -> Result<Self> {
        let mut quotas = vec![occurrences_per_word(frequencies); frequencies.len()];
        let mut neighbours = Self { left: Rows::default(), right: Rows::default() };
        let (mut tokens, mut batch) = (Vec::new(), Vec::new());
        for block in 0..blocks.len() {
            blocks.read(block, word_of, &mut tokens)?;
            for window in tokens.windows(3) {
                let quota = &mut quotas[window[1] as usize];
                if *quota > 0 {
                    *quota -= 1;
                    batch.push([window[0], window[1], window[2]]);
                }
            }
            if batch.len() >= BATCH {
                neighbours.absorb(&mut batch, frequencies.len());
            }
        }
        neighbours.absorb(&mut batch, frequencies.len());
        Ok(neighbours)
    }

    fn absorb(&mut self, batch: &mut Vec<[u32; 3]>, words: usize) {
        let merged = |earlier: &Rows<Entry>, side: usize| {
            let seen =
                Rows::grouped(words, batch.iter().map(|window| (window[1] as usize, window[side])));
            Rows::build(
                words,
                || Accumulator::new(words),
                |sums, word, row| {
                    earlier
                        .or_empty(word)
                        .iter()
                        .for_each(|entry| sums.add(entry.at(), entry.value));
                    seen[word].iter().for_each(|&neighbour| sums.add(neighbour as usize, 1.0));
                    row.extend(sums.drain());
                },
            )
        };
        (self.left, self.right) = rayon::join(|| merged(&self.left, 0), || merged(&self.right, 2));
        batch.clear();
    }
}

/// The largest power of two that keeps the total within [`OCCURRENCES`].
fn occurrences_per_word(frequencies: &[u64]) -> u32 {
    let total =
        |cap: u32| frequencies.iter().map(|&frequency| frequency.min(cap.into())).sum::<u64>();
    (0..=14).rev().map(|power| 1 << power).find(|&cap| total(cap) <= OCCURRENCES).unwrap_or(1)
}
