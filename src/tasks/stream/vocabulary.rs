//! Listing the words of a corpus.

use std::cmp::Reverse;

use crate::Result;
use crate::corpus::{ReadOptions, Source};
use crate::lexicon::RawText;

/// Each word, composed, with its count: the commonest first, and then in alphabetical order.
pub fn count_words(sources: &[Source], options: &ReadOptions) -> Result<Vec<(String, u64)>> {
    let text = RawText::read(sources, options, None, |_| Ok(()))?;
    // The first kind is the sentence boundary. An analysed word is a kind for each set of readings.
    let kinds = text.frequencies.iter().enumerate().skip(1).filter(|&(_, &count)| count > 0);
    let mut kinds: Vec<(&str, u64)> =
        kinds.map(|(kind, &count)| (text.kind(kind).word, count)).collect();
    kinds.sort_unstable();
    let total = |same: &[(&str, u64)]| (same[0].0.to_owned(), same.iter().map(|kind| kind.1).sum());
    let mut words: Vec<(String, u64)> = kinds.chunk_by(|a, b| a.0 == b.0).map(total).collect();
    words.sort_by_key(|&(_, count)| Reverse(count));
    Ok(words)
}
