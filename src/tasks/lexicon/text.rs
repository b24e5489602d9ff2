//! Raw text in lower case, as one run of word numbers.

use hashbrown::HashMap;

use crate::corpus::{ReadOptions, Source, for_each_batch, nfc};
use crate::hmm::BOUNDARY;
use crate::lexicon::{Blocks, Usage, Vocabulary};
use crate::rows::Rows;
use crate::{Error, Result};

/// Each token takes eight bytes.
const MAX_TOKENS: usize = 250_000_000;

/// A corpus in memory. A boundary stands before and after every sentence.
pub struct Text {
    pub vocabulary: Vocabulary,
    pub tokens: Vec<u32>,
    /// Where each word occurs.
    pub positions: Rows<u32>,
}

impl Text {
    pub fn read(sources: &[Source], options: &ReadOptions) -> Result<Self> {
        // No word is empty, so the empty string can hold the boundary's number.
        let mut vocabulary = Vocabulary::from_iter([""]);
        let (mut spellings, mut tokens) = (HashMap::<String, u32>::new(), vec![BOUNDARY]);
        for_each_batch(sources, options, |batch| {
            for sentence in batch.sentences() {
                for word in batch.words(sentence) {
                    tokens.push(
                        *spellings
                            .entry_ref(word)
                            .or_insert_with(|| vocabulary.intern(&nfc(word).to_lowercase())),
                    );
                }
                tokens.push(BOUNDARY);
            }
            if tokens.len() > MAX_TOKENS {
                return Err(Error::invalid(format!(
                    "the corpus has over {MAX_TOKENS} tokens, which is the limit here; give a part of it"
                )));
            }
            Ok(())
        })?;
        if vocabulary.len() == 1 {
            return Err(Error::invalid("the corpus has no words"));
        }
        let occurrences = tokens.iter().zip(0..).filter(|&(&word, _)| word != BOUNDARY);
        let positions = Rows::grouped(
            vocabulary.len(),
            occurrences.map(|(&word, position)| (word as usize, position)),
        );
        Ok(Self { vocabulary, tokens, positions })
    }

    #[cfg(test)]
    pub fn of(lines: &str) -> Self {
        Self::read(&[Source::from_text("test.tok", lines)], &ReadOptions::default()).unwrap()
    }

    /// What the tagger would learn about each word from this text.
    pub fn usage(&self) -> Result<Usage> {
        let mut blocks = Blocks::default();
        for sentence in
            self.tokens.split(|&token| token == BOUNDARY).filter(|sentence| !sentence.is_empty())
        {
            blocks.push_sentence(sentence.iter().copied())?;
        }
        blocks.close_block();
        let words: Vec<u32> = (0..self.vocabulary.len() as u32).collect();
        let mut frequencies: Vec<u64> =
            words.iter().map(|&word| self.frequency(word) as u64).collect();
        frequencies[BOUNDARY as usize] = self.tokens.len() as u64 - frequencies.iter().sum::<u64>();
        Usage::learn(&self.vocabulary, &blocks, &words, &frequencies)
    }

    /// The number of `word`, whatever its capitals, if it occurs.
    pub fn id(&self, word: &str) -> Option<u32> {
        self.vocabulary.id(&word.to_lowercase()).filter(|&id| id != BOUNDARY)
    }

    pub fn frequency(&self, word: u32) -> usize {
        self.positions[word as usize].len()
    }

    /// The tokens before `position`, nearest first, as far as the start of the text.
    pub fn before(&self, position: u32) -> impl Iterator<Item = u32> {
        self.tokens[..position as usize].iter().rev().copied()
    }

    /// The tokens after `position`, as far as the end of the text.
    pub fn after(&self, position: u32) -> impl Iterator<Item = u32> {
        self.tokens[position as usize + 1..].iter().copied()
    }
}
