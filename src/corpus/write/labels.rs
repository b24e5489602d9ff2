//! What is to be written about the tokens of a batch.

use std::borrow::Cow;

use super::UnitStyle;
use crate::corpus::{Predictions, TagId};

/// Bytes that one move copies.
const SHORT: usize = 16;

/// The names of a model's tags, ready to be copied out.
#[derive(Debug, Clone)]
pub struct TagNames {
    names: Vec<String>,
    /// A tab, the name and a line feed, with their length; 0 if they are not short.
    line_ends: Vec<([u8; SHORT], usize)>,
}

impl TagNames {
    /// The names by [`TagId`].
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let line_end = |name: &String| {
            let (mut padded, line_end) = ([0; SHORT], format!("\t{name}\n"));
            let Some(start) = padded.get_mut(..line_end.len()) else { return (padded, 0) };
            start.copy_from_slice(line_end.as_bytes());
            (padded, line_end.len())
        };
        Self { line_ends: names.iter().map(line_end).collect(), names }
    }

    /// The name of `tag`.
    #[inline]
    pub fn get(&self, tag: TagId) -> &str {
        &self.names[usize::from(tag)]
    }

    /// Appends the first `length` bytes of `text` and then `tag` as a line of a vertical file.
    /// Copying a fixed length and cutting back is several times faster than copying the exact one.
    #[inline]
    pub(in crate::corpus) fn write_line(
        &self,
        text: &[u8],
        length: usize,
        tag: TagId,
        out: &mut Vec<u8>,
    ) {
        let mut copy_start = |padded: &[u8; SHORT], length: usize| {
            out.extend_from_slice(padded);
            out.truncate(out.len() - SHORT + length);
        };
        match (text.first_chunk(), &self.line_ends[usize::from(tag)]) {
            (Some(word), (line_end, end_length @ 1..)) if length <= SHORT => {
                copy_start(word, length);
                copy_start(line_end, *end_length);
            }
            _ => {
                out.extend_from_slice(&text[..length]);
                out.push(b'\t');
                out.extend_from_slice(self.get(tag).as_bytes());
                out.push(b'\n');
            }
        }
    }
}

/// Finds the lemma of a token, given a tag.
type LemmaOf<'a> = &'a dyn Fn(usize, TagId) -> Option<Cow<'a, str>>;

/// The tags of a batch's tokens, and what goes with them.
pub struct Labels<'a> {
    pub names: &'a TagNames,
    pub predictions: &'a Predictions,
    /// Present if lemmas are to be written.
    pub lemma_of: Option<LemmaOf<'a>>,
    /// For an Apertium stream, which of each unit's readings was chosen.
    pub readings: &'a [u32],
    pub unit_style: UnitStyle,
    pub has_probabilities: bool,
    pub has_alternatives: bool,
}

impl Labels<'_> {
    #[inline]
    pub(in crate::corpus) fn tag(&self, token: usize) -> &str {
        self.names.get(self.predictions.tags[token])
    }

    pub(in crate::corpus) fn lemma(&self, token: usize) -> Option<Cow<'_, str>> {
        self.lemma_of?(token, self.predictions.tags[token])
    }

    pub(in crate::corpus) fn probability(&self, token: usize) -> Option<Probability> {
        self.has_probabilities.then(|| Probability::new(self.predictions.probabilities[token]))
    }

    /// The tags within the threshold, the token's own first.
    pub(in crate::corpus) fn alternatives(
        &self,
        token: usize,
    ) -> impl Iterator<Item = (TagId, Probability)> {
        let all = if self.has_alternatives { self.predictions.alternatives_of(token) } else { &[] };
        all.iter().map(|&(tag, probability)| (tag, Probability::new(probability)))
    }
}

/// A probability with four decimals. General formatting would take longer than tagging does.
pub(in crate::corpus) struct Probability(pub [u8; 6]);

impl Probability {
    fn new(value: f32) -> Self {
        let scaled = (value.clamp(0.0, 1.0) * 10_000.0 + 0.5) as u32;
        let digit = |place: u32| b'0' + (scaled / place % 10) as u8;
        Self([digit(10_000), b'.', digit(1_000), digit(100), digit(10), digit(1)])
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}
