//! Splitting running text into sentences and words the way the seed does.

use serde::{Deserialize, Serialize};

use super::{Format, ReadOptions, Sentence, Source, for_each_batch};
use crate::Result;

/// Splits running text.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tokeniser {}

impl Tokeniser {
    /// Learns from tokenised sentences how their text was split.
    pub fn learn(_seed: &[Sentence]) -> Self {
        Self {}
    }

    /// The words of each sentence of `text`.
    pub fn split(&self, text: &str) -> Result<Vec<Vec<String>>> {
        let source = Source::from_text("the text given", text).with_format(Format::Text);
        let options = ReadOptions { tokeniser: self.clone(), ..ReadOptions::default() };
        let mut sentences = Vec::new();
        for_each_batch(&[source], &options, |batch| {
            sentences.extend(
                batch.sentences().map(|tokens| batch.words(tokens).map(String::from).collect()),
            );
            Ok(())
        })?;
        Ok(sentences)
    }
}

pub(super) fn is_full_stop(word: &str) -> bool {
    matches!(word, "." | "!" | "?")
}
