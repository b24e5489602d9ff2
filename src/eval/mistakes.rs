//! The commonest errors, each in a few of its sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Tagging;
use crate::corpus::{Sentence, Token};

const CONTEXTS: usize = 3;
/// Words shown on each side of the error.
const REACH: usize = 12;

/// One word that was given the same wrong tag, perhaps many times.
#[derive(Debug, Clone, Serialize)]
pub struct Mistake<'a> {
    pub word: &'a str,
    pub gold: &'a str,
    pub predicted: &'a str,
    pub count: usize,
    /// The words before and after it.
    pub contexts: Vec<(String, String)>,
}

/// At most `most` mistakes, the commonest first.
pub fn commonest_mistakes<'a>(
    gold: &'a [Sentence],
    tagging: &'a Tagging,
    most: usize,
) -> Vec<Mistake<'a>> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    let tokens = gold.iter().flat_map(|sentence| (0..sentence.len()).map(move |at| (sentence, at)));
    for (position, (sentence, at)) in tokens.enumerate() {
        let (token, predicted) = (&sentence[at], tagging.tag(position));
        if let Some(tag) = token.tag.as_deref().filter(|&tag| tag != predicted) {
            places.entry((token.word.as_str(), tag, predicted)).or_default().push((sentence, at));
        }
    }
    let mut places = Vec::from_iter(places);
    places.sort_by_key(|(_, found)| Reverse(found.len()));
    let mistakes = places.into_iter().take(most).map(|((word, gold, predicted), found)| Mistake {
        word,
        gold,
        predicted,
        count: found.len(),
        contexts: found
            .iter()
            .take(CONTEXTS)
            .map(|&(sentence, at)| context(sentence, at))
            .collect(),
    });
    mistakes.collect()
}

fn context(sentence: &[Token], at: usize) -> (String, String) {
    let text = |tokens: &[Token]| Vec::from_iter(tokens.iter().map(|token| &*token.word)).join(" ");
    let (start, end) = (at.saturating_sub(REACH), sentence.len().min(at + 1 + REACH));
    let before = if start > 0 { "… " } else { "" }.to_owned() + &text(&sentence[start..at]);
    (before, text(&sentence[at + 1..end]) + if end < sentence.len() { " …" } else { "" })
}
