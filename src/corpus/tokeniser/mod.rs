//! Splitting running text into sentences and words the way the seed does.
//!
//! What differs between languages and corpora is counted from the seed into [`Rules`]. The code
//! knows only about kinds of characters, URLs and numbers.

mod chars;
mod contractions;
mod learn;
mod patterns;
mod rules;
mod sentences;
mod words;

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use chars::{is_full_stop, is_unsegmented};
pub(super) use rules::Rules;
pub(super) use words::{Piece, Splitter};

use super::formats::text;
use super::layout::Layout;
use super::options::Purpose;
use super::{Batch, Format, ReadOptions, Sentence};
use crate::Result;

/// Splits running text into sentences and words. The default one has seen no seed: it splits off
/// punctuation and leaves hyphens and apostrophes inside their words. Clones are cheap.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Tokeniser(pub(super) Arc<Rules>);

impl Tokeniser {
    /// Learns from tokenised sentences how to treat clitics, contractions, hyphens, abbreviations
    /// and quotes. It learns most where the tokens say whether a space followed them.
    pub fn learn(seed: &[Sentence]) -> Self {
        Self(Arc::new(learn::rules(seed)))
    }

    /// The words of each sentence of `text`.
    ///
    /// # Errors
    /// If the text is in a script that is written without spaces, or is past a limit.
    pub fn split(&self, text: &str) -> Result<Vec<Vec<String>>> {
        let options = ReadOptions { tokeniser: self.clone(), ..ReadOptions::default() };
        let layout = Layout::new("the text given".into(), Format::Text, Purpose::Words, &options);
        layout.check_segmented(text)?;
        let mut batch = Batch::new(text, &layout, 1);
        text::read(&mut batch, &self.0, text::Style::default());
        batch.check_limits()?;
        Ok(batch
            .sentences()
            .map(|tokens| batch.words(tokens).map(String::from).collect())
            .collect())
    }
}

impl Serialize for Tokeniser {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tokeniser {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Rules::deserialize(deserializer).map(|rules| Self(Arc::new(rules)))
    }
}
