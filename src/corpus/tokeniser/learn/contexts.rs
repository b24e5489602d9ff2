//! Learning from the word before it whether a form is a contraction: French *des* is mostly
//! *de les*, but not after a verb or a preposition.

use std::collections::BTreeMap;

use super::Written;
use crate::corpus::Token;
use crate::corpus::tokeniser::chars::key;
use crate::corpus::tokeniser::rules::{Contexts, endings_of};

/// How many uses of its own a word needs to outweigh its part of speech.
const PRIOR: f32 = 1.5;

/// The part of speech that each word has most often.
pub(super) fn usual_tags<'a>(seed: &[Vec<Written<'a>>]) -> BTreeMap<String, &'a str> {
    let mut counts: BTreeMap<(String, &str), u32> = BTreeMap::new();
    for token in seed.iter().flatten().flat_map(|token| token.words) {
        *counts.entry((key(&token.word).into(), part_of_speech(Some(token)))).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| count);
    let mut tags = BTreeMap::from([(String::new(), part_of_speech(None))]);
    tags.extend(counts.into_iter().map(|(word_and_tag, _)| word_and_tag));
    tags
}

fn part_of_speech(token: Option<&Token>) -> &str {
    token.map_or("", |token| {
        token.tag.as_deref().and_then(|tag| tag.split('|').next()).unwrap_or("_")
    })
}

/// `uses` has the word before each use of a form, and whether that use was of the rarer kind.
pub(super) fn exceptions<'a>(
    uses: impl Iterator<Item = (Option<&'a Token>, bool)>,
    tags: &BTreeMap<String, &str>,
) -> Contexts {
    let mut by_word: BTreeMap<String, f32> = BTreeMap::new();
    let mut by_tag: BTreeMap<&str, (f32, f32)> = BTreeMap::new();
    for (before, is_exception) in uses {
        let vote = if is_exception { 1.0 } else { -1.0 };
        *by_word.entry(before.map_or("".into(), |token| key(&token.word).into())).or_default() +=
            vote;
        let (sum, count) = by_tag.entry(part_of_speech(before)).or_default();
        (*sum, *count) = (*sum + vote, *count + 1.0);
    }
    let of_tag =
        |tag: &str| by_tag.get(tag).map_or(-1.0, |(sum, count)| (sum - PRIOR) / (count + PRIOR));
    // A word that the seed lacks is judged by the seed's words that end as it does.
    let mut by_ending: BTreeMap<&str, f32> = BTreeMap::new();
    for (word, tag) in tags {
        endings_of(word).for_each(|ending| *by_ending.entry(ending).or_insert(-0.5) += of_tag(tag));
    }
    let endings = by_ending
        .into_iter()
        .filter(|&(_, votes)| votes > 0.0)
        .map(|(ending, _)| (ending.into(), ()));
    let mut contexts = Contexts { endings: endings.collect(), ..Contexts::default() };
    let judge = |(word, tag): (&String, &&str)| {
        let is_exception = by_word.get(word).unwrap_or(&0.0) + PRIOR * of_tag(tag) > 0.0;
        (is_exception != contexts.contains(word)).then(|| (word.clone(), is_exception))
    };
    contexts.words = tags.iter().filter_map(judge).collect();
    contexts
}
