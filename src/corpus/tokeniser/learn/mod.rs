//! Counting how the seed was tokenised. Each rule is a vote between keeping and splitting.

mod contexts;
mod forms;
mod marks;

use std::collections::BTreeMap;

use super::chars::{is_mark, is_stop, key, starts_lower, starts_upper};
use super::patterns::is_spaced_number;
use super::rules::{Rules, SHORT_WORD};
use crate::corpus::{Sentence, Token};

/// A token as it was written: one word, or a contraction of several.
struct Written<'a> {
    form: &'a str,
    key: String,
    words: &'a [Token],
    /// Whether the next token touches it, where the seed tells.
    is_glued: Option<bool>,
}

#[derive(Default, Clone, Copy)]
struct Votes {
    keep: f32,
    split: f32,
}

impl Votes {
    fn keeps(self) -> bool {
        self.keep >= self.split
    }
}

pub fn rules(seed: &[Sentence]) -> Rules {
    // A treebank that never says SpaceAfter=No does not record spacing.
    let has_spacing = seed.iter().flatten().any(|token| token.space_after == Some(false));
    let written: Vec<Vec<Written>> =
        seed.iter().map(|sentence| as_written(sentence, has_spacing)).collect();
    let mut rules = Rules::default();
    marks::learn(&written, &mut rules);
    forms::learn(&written, &mut rules);
    learn_sentences(&written, &mut rules);
    learn_phrases(&written, &mut rules);
    rules
}

fn as_written(mut tokens: &[Token], has_spacing: bool) -> Vec<Written<'_>> {
    let mut written = Vec::new();
    while let Some(first) = tokens.first() {
        let count = first.multiword.as_ref().map_or(1, |multiword| multiword.words);
        let words;
        (words, tokens) = tokens.split_at(count.clamp(1, tokens.len()));
        let form = first.multiword.as_ref().map_or(&first.word, |multiword| &multiword.form);
        let is_glued =
            words[words.len() - 1].space_after.filter(|_| has_spacing).map(|space| !space);
        if !form.is_empty() {
            written.push(Written { form, key: key(form).into(), words, is_glued });
        }
    }
    written
}

fn learn_sentences(seed: &[Vec<Written>], rules: &mut Rules) {
    // How often each word is capitalised inside a sentence, and how often it is not.
    let mut cases: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
    let (mut initials, mut lower_starts) = (Votes::default(), 0);
    for sentence in seed {
        lower_starts += usize::from(sentence.first().is_some_and(|first| starts_lower(first.form)));
        for (at, token) in sentence.iter().enumerate() {
            let (capital, other) = cases.entry(&token.key).or_default();
            *(if at > 0 && starts_upper(token.form) { capital } else { other }) += 1;
            let letters = token.form.trim_end_matches('.');
            if token.form.ends_with('.') && letters.ends_with(char::is_alphabetic) {
                initials.keep += 1.0;
            } else if let [_, stop, next, ..] = &sentence[at..] {
                let is_short = starts_upper(letters) && letters.chars().count() <= 2;
                initials.split +=
                    f32::from(is_short && stop.form == "." && !next.form.starts_with(is_mark));
            }
        }
    }
    let is_plain = |word: &str| !word.contains(is_mark) && word.starts_with(char::is_alphabetic);
    let is_starter = |(capital, other): (u32, u32)| other >= 3 && other > 4 * capital;
    rules.starters = cases
        .iter()
        .filter(|(word, uses)| is_plain(word) && is_starter(**uses))
        .map(|(word, _)| (word.to_string(), ()))
        .collect();
    rules.short_words = cases
        .keys()
        .filter(|word| is_plain(word) && word.chars().count() <= SHORT_WORD)
        .map(|word| (word.to_string(), ()))
        .collect();
    rules.has_lower_starts = lower_starts * 20 > seed.len();
    rules.splits_initials = !initials.keeps();
}

fn learn_phrases(seed: &[Vec<Written>], rules: &mut Rules) {
    let mut votes: BTreeMap<String, Votes> = BTreeMap::new();
    for token in seed.iter().flatten().filter(|token| token.key.contains(' ')) {
        if is_spaced_number(&token.key) {
            rules.has_spaced_numbers = true;
        } else if !token.key.contains(is_stop) {
            votes.entry(token.key.clone()).or_default().keep += 1.0;
        }
    }
    if votes.is_empty() {
        return;
    }
    for pair in seed.iter().flat_map(|sentence| sentence.windows(2)) {
        votes.entry([&*pair[0].key, &pair[1].key].join(" ")).and_modify(|votes| votes.split += 1.0);
    }
    let phrases = || votes.iter().filter(|(_, votes)| votes.keeps()).map(|(phrase, _)| phrase);
    let starts = phrases()
        .flat_map(|phrase| phrase.match_indices(' ').map(|(at, _)| (phrase[..at].into(), false)));
    rules.phrases = starts.chain(phrases().map(|phrase| (phrase.clone(), true))).collect();
}
