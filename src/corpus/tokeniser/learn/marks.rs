//! Learning which punctuation stays inside or on a word.

use std::collections::BTreeMap;

use super::{Votes, Written};
use crate::corpus::tokeniser::chars::{EDGE, LETTER, class_of, core_of, is_mark};
use crate::corpus::tokeniser::patterns::{address_in, number_shape, split_unit};
use crate::corpus::tokeniser::rules::{Beginning, Rules};

/// Without spacing, the chance that a hyphen standing alone between words was written without spaces.
const GLUED_SHARE: f32 = 0.4;

#[derive(Default)]
struct Counts {
    joints: BTreeMap<[char; 3], Votes>,
    numbers: BTreeMap<String, Votes>,
    units: BTreeMap<String, Votes>,
    /// Keeping is a vote for a bound prefix.
    bound: BTreeMap<String, Votes>,
    /// Splitting is a vote for a clitic.
    clitics: BTreeMap<String, Votes>,
}

pub(super) fn learn(seed: &[Vec<Written>], rules: &mut Rules) {
    let mut counts = Counts::default();
    for sentence in seed {
        for (at, token) in sentence.iter().enumerate() {
            if token.words.len() == 1 {
                counts.inside(&token.key);
            }
            counts.between(
                at.checked_sub(1).map(|before| &sentence[before]),
                token,
                sentence.get(at + 1),
            );
        }
        counts.split_numbers(sentence);
    }
    let mut unseen_units = Votes::default();
    for votes in counts.units.values() {
        *(if votes.keeps() { &mut unseen_units.keep } else { &mut unseen_units.split }) += 1.0;
    }
    counts.units.insert(String::new(), unseen_units);
    // Where most letters that come before an apostrophe are words, an unseen one will be too.
    let is_elided = |start: &str| start.ends_with('\'') && start.chars().count() == 2;
    let elided = || counts.clitics.iter().filter(|(start, _)| is_elided(start));
    if elided().filter(|(_, votes)| !votes.keeps()).count()
        > 2 * elided().filter(|(_, votes)| votes.keeps()).count().max(1)
    {
        for consonant in ('b'..='z').filter(|letter| !"eiouy".contains(*letter)) {
            counts
                .clitics
                .entry(format!("{consonant}'"))
                .or_insert(Votes { keep: 0.0, split: 1.0 });
        }
    }
    let decide = |(key, votes): (String, Votes)| (key, votes.keeps());
    rules.units = counts.units.into_iter().map(decide).collect();
    rules.numbers = counts.numbers.into_iter().map(decide).collect();
    rules.joints =
        counts.joints.into_iter().map(|(joint, votes)| (joint, votes.keep > votes.split)).collect();
    let splits_in_general =
        |start: &str| !rules.joins([LETTER, start.chars().next_back().unwrap_or(EDGE), LETTER]);
    let bound = counts
        .bound
        .into_iter()
        .filter(|(start, votes)| votes.keep > votes.split && splits_in_general(start));
    let clitics = counts.clitics.into_iter().filter(|(_, votes)| !votes.keeps());
    rules.beginnings = bound
        .map(|(start, _)| (start, Beginning::Bound))
        .chain(clitics.map(|(start, _)| (start, Beginning::Clitic)))
        .collect();
}

impl Counts {
    /// The marks in a token are votes for keeping.
    fn inside(&mut self, token: &str) {
        let chars: Vec<char> = token.chars().collect();
        let Some(core) = core_of(token) else {
            let mut pairs: Vec<_> = chars.windows(2).collect();
            pairs.dedup();
            for pair in pairs {
                self.joints.entry([pair[0], pair[1], EDGE]).or_default().keep += 1.0;
            }
            return;
        };
        if token.contains(' ') || address_in(token, &core, token.len()).is_some() {
            return;
        }
        let class = |at: usize| {
            chars.get(at).map_or(Some(EDGE), |&char| (!is_mark(char)).then(|| class_of(char)))
        };
        for at in (0..chars.len()).filter(|&at| is_mark(chars[at])) {
            if let (Some(left), Some(right)) = (class(at.wrapping_sub(1)), class(at + 1)) {
                // Clitics are learned one by one, and say nothing of quotes and dashes in general.
                let is_clitic = matches!([left, chars[at], right], [EDGE, '\'' | '-', LETTER])
                    || [left, chars[at], right] == [LETTER, '\'', EDGE] && chars.len() <= 3;
                if !is_clitic {
                    self.joints.entry([left, chars[at], right]).or_default().keep += 1.0;
                }
            }
        }
        if let Some((at, mark)) =
            token.char_indices().find(|&(_, char)| is_mark(char)).filter(|&(at, _)| at > 0)
        {
            let start = &token[..at + mark.len_utf8()];
            if start.len() < token.len() {
                self.clitics.entry(start.into()).or_default().keep += 1.0;
                if mark == '-' && !start.contains(char::is_numeric) {
                    self.bound.entry(start.into()).or_default().keep += 1.0;
                }
            }
        }
        if let Some(shape) = number_shape(token).filter(|shape| shape.contains(is_mark)) {
            self.numbers.entry(shape).or_default().keep += 1.0;
        }
        if let Some((_, unit)) = split_unit(token) {
            self.units.entry(unit.into()).or_default().keep += 1.0;
        }
    }

    /// A token's edges are votes for splitting, as far as its neighbours may have touched it.
    fn between(&mut self, before: Option<&Written>, token: &Written, after: Option<&Written>) {
        let before = before.filter(|before| before.is_glued != Some(false));
        let after = after.filter(|_| token.is_glued != Some(false));
        let (left, right) = (
            before.and_then(|b| b.key.chars().next_back()),
            after.and_then(|a| a.key.chars().next()),
        );
        let class = |char: Option<char>| char.filter(|&char| !is_mark(char)).map(class_of);
        let is_known = token.is_glued.is_some();
        let mut chars = token.key.chars();
        let Some(last) = chars.next_back() else { return };
        let mut vote = |joint, weight| self.joints.entry(joint).or_default().split += weight;

        if let Some(right) =
            right.filter(|&right| is_mark(last) && is_mark(right) && core_of(&token.key).is_none())
        {
            vote([last, right, EDGE], 1.0);
        }
        if is_mark(last) && chars.next().is_none() {
            let (left, right) = (class(left), class(right));
            if let (Some(left), Some(right)) = (left, right) {
                if is_known || matches!(last, '-' | '/' | '–') {
                    vote([left, last, right], if is_known { 1.0 } else { GLUED_SHARE });
                }
                if let Some(before) = before.filter(|_| last == '-') {
                    self.bound.entry(format!("{}-", before.key)).or_default().split += 1.0;
                }
            }
            if let Some(left) = left.filter(|_| !is_known || right.is_none()) {
                vote([left, last, EDGE], 1.0);
            }
            if let Some(right) = right.filter(|_| !is_known || left.is_none()) {
                vote([EDGE, last, right], 1.0);
            }
        } else if last == '\'' || last == '-' && is_known {
            if class(right).is_some() && token.key.find(is_mark) == Some(token.key.len() - 1) {
                self.clitics.entry(token.key.clone()).or_default().split += 1.0;
            }
        } else if let Some(after) = after.filter(|_| is_known)
            && split_unit(&[&*token.key, &after.key].concat())
                .is_some_and(|(_, unit)| unit == after.key)
        {
            self.units.entry(after.key.clone()).or_default().split += 1.0;
        }
    }

    /// Ranges and scores such as `10-15` that the seed has as three tokens.
    fn split_numbers(&mut self, sentence: &[Written]) {
        for three in sentence.windows(3) {
            let is_number =
                |token: &Written| token.key.starts_with(|char: char| char.is_ascii_digit());
            if is_number(&three[0])
                && is_number(&three[2])
                && three[..2].iter().all(|token| token.is_glued == Some(true))
            {
                let shape =
                    number_shape(&three.iter().map(|token| &*token.key).collect::<String>());
                shape
                    .into_iter()
                    .for_each(|shape| self.numbers.entry(shape).or_default().split += 1.0);
            }
        }
    }
}
