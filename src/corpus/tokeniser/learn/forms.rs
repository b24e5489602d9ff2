//! Learning contractions, clitics at the ends of words, and forms that stay whole.

use std::collections::{BTreeMap, BTreeSet};

use super::{Votes, Written};
use crate::corpus::Token;
use crate::corpus::tokeniser::chars::{core_of, is_mark, key};
use crate::corpus::tokeniser::rules::{Ending, Form, Rules};

/// An ending of letters alone must be split in this many words of the seed, and in this share of
/// those that have it.
const FEWEST_WORDS: usize = 3;
const LEAST_SHARE: f32 = 0.7;

/// Every use of one written form.
#[derive(Default)]
struct Uses<'a> {
    votes: Votes,
    splits: BTreeMap<Vec<String>, u32>,
    /// The word before each use, and whether that use was split.
    contexts: Vec<(Option<&'a Token>, bool)>,
}

impl Uses<'_> {
    fn usual_split(&self) -> Option<&Vec<String>> {
        self.splits.iter().max_by_key(|(_, count)| **count).map(|(words, _)| words)
    }
}

pub(super) fn learn(seed: &[Vec<Written>], rules: &mut Rules) {
    let uses = count_uses(seed);
    rules.endings = clitic_endings(seed, &uses);
    rules.endings.extend(fused_endings(&uses));
    rules.endings.sort_by(|a, b| b.written.len().cmp(&a.written.len()).then(a.cmp(b)));
    let tags = usual_tags(seed);
    let form_of = |(written, uses): (&String, &Uses)| {
        let form = match uses.usual_split() {
            Some(words) => Form {
                words: words.clone(),
                is_usually_split: !uses.votes.keeps(),
                except_after: exceptions(uses, &tags),
            },
            None if written.chars().nth(1).is_none() => return None,
            None if written.contains(is_mark) && (uses.votes.keeps() || written.ends_with('.')) => {
                Form::default()
            }
            None if rules.ending_of(written).is_some() && uses.votes.keeps() => Form::default(),
            None => return None,
        };
        Some((written.clone(), form))
    };
    rules.forms = uses.iter().filter_map(form_of).collect();
}

fn count_uses<'a>(seed: &[Vec<Written<'a>>]) -> BTreeMap<String, Uses<'a>> {
    let mut uses: BTreeMap<String, Uses> = BTreeMap::new();
    // "can" glued to "not" is one written form, as a multiword token is.
    let is_fused = |left: &Written, right: &Written| {
        left.is_glued == Some(true)
            && left.key.ends_with(char::is_alphabetic)
            && right.key.starts_with(char::is_alphabetic)
    };
    for sentence in seed {
        let mut before = None;
        for group in sentence.chunk_by(is_fused) {
            let words = || group.iter().flat_map(|token| token.words);
            let form = uses.entry(group.iter().map(|token| &*token.key).collect()).or_default();
            let is_split = words().nth(1).is_some();
            if is_split {
                form.votes.split += 1.0;
                *form
                    .splits
                    .entry(words().map(|word| key(&word.word).into()).collect())
                    .or_default() += 1;
            } else {
                form.votes.keep += 1.0;
            }
            form.contexts.push((before, is_split));
            before = words().next_back();
        }
    }
    for run in seed.iter().flat_map(|sentence| sentence.windows(2).chain(sentence.windows(3))) {
        if run[..run.len() - 1].iter().all(|token| token.is_glued != Some(false))
            && run.iter().any(|token| token.key.contains(is_mark))
            && let Some(form) =
                uses.get_mut(&run.iter().map(|token| &*token.key).collect::<String>())
            && form.splits.is_empty()
        {
            form.votes.split += 1.0;
        }
    }
    uses
}

/// Words such as `'s`, `n't` and `-il`, where the seed has them alone more often than on a stem.
fn clitic_endings(seed: &[Vec<Written>], uses: &BTreeMap<String, Uses>) -> Vec<Ending> {
    let mut alone: BTreeMap<String, f32> = BTreeMap::new();
    for pair in seed.iter().flat_map(|sentence| sentence.windows(2)) {
        let looks_bound = |word: &str| match word.split_once(['\'', '-']) {
            Some(("", _)) => true,
            Some((letter, _)) => {
                letter.len() == 1
                    && word.len() <= 3
                    && word.contains('\'')
                    && !uses.get(letter).is_some_and(|word| word.votes.keep > 2.0)
            }
            None => false,
        };
        let word = &pair[1].key;
        let is_glued = pair[0].is_glued.unwrap_or_else(|| looks_bound(word));
        if is_glued
            && core_of(&pair[0].key).is_some()
            && word.contains(['\'', '-'])
            && word.ends_with(char::is_alphabetic)
            && pair[0].key.ends_with(char::is_alphanumeric)
        {
            *alone.entry(word.clone()).or_default() += 1.0;
        }
    }
    for word in
        seed.iter().flatten().flat_map(|token| &token.words[1..]).map(|word| key(&word.word))
    {
        if word.contains(['\'', '-']) && word.ends_with(char::is_alphabetic) {
            *alone.entry(word.into()).or_default() += 1.0;
        }
    }
    let marked: Vec<_> = uses.iter().filter(|(form, _)| form.contains(['\'', '-'])).collect();
    let on_stems = |clitic: &str| -> f32 {
        let hosts =
            marked.iter().filter(|(form, _)| form.len() > clitic.len() && form.ends_with(clitic));
        hosts.map(|(_, uses)| uses.votes.keep).sum()
    };
    let clitics = alone.into_iter().filter(|(clitic, count)| *count > on_stems(clitic));
    clitics
        .map(|(clitic, _)| Ending {
            written: clitic.clone(),
            stem_end: String::new(),
            words: vec![clitic],
        })
        .collect()
}

/// Endings of letters alone, as in Spanish *hacerlo*, each as short as it can be and still be trusted.
fn fused_endings(uses: &BTreeMap<String, Uses>) -> Vec<Ending> {
    let mut support: BTreeMap<Ending, usize> = BTreeMap::new();
    for (form, uses) in
        uses.iter().filter(|(form, uses)| !form.contains(is_mark) && !uses.votes.keeps())
    {
        let Some([stem, words @ ..]) = uses.usual_split().map(Vec::as_slice) else { continue };
        let shared: usize = form
            .chars()
            .zip(stem.chars())
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a.len_utf8())
            .sum();
        let cuts = form[..shared].char_indices().map(|(at, _)| at).chain([shared]).rev().take(4);
        for cut in cuts.filter(|&cut| cut >= 3 && cut < form.len()) {
            let ending = Ending {
                written: form[cut..].into(),
                stem_end: stem[cut..].into(),
                words: words.to_vec(),
            };
            *support.entry(ending).or_default() += 1;
        }
    }
    support.retain(|ending, count| {
        let has_ending = |form: &&String| {
            form.len() >= ending.written.len() + 3 && form.ends_with(&ending.written)
        };
        *count >= FEWEST_WORDS
            && *count as f32 >= LEAST_SHARE * uses.keys().filter(has_ending).count() as f32
    });
    support.into_keys().collect()
}

/// The part of speech that each word has most often.
fn usual_tags<'a>(seed: &[Vec<Written<'a>>]) -> BTreeMap<String, &'a str> {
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

/// French *des* is mostly *de les*, but not after a preposition. A word's own votes count in full,
/// and those of its part of speech as one more.
fn exceptions(uses: &Uses, tags: &BTreeMap<String, &str>) -> Vec<String> {
    if uses.votes.keep == 0.0 {
        return Vec::new();
    }
    let is_usually_split = !uses.votes.keeps();
    let mut by_word: BTreeMap<String, f32> = BTreeMap::new();
    let mut by_tag: BTreeMap<&str, (f32, f32)> = BTreeMap::new();
    for &(before, is_split) in &uses.contexts {
        let vote = if is_split == is_usually_split { -1.0 } else { 1.0 };
        *by_word.entry(before.map_or("".into(), |token| key(&token.word).into())).or_default() +=
            vote;
        let (sum, count) = by_tag.entry(part_of_speech(before)).or_default();
        (*sum, *count) = (*sum + vote, *count + 1.0);
    }
    let is_exception = |word: &str, tag: &str| {
        let of_tag = by_tag.get(tag).map_or(-1.0, |(sum, count)| (sum - 1.5) / (count + 1.5));
        by_word.get(word).unwrap_or(&0.0) + 1.5 * of_tag > 0.0
    };
    let words: BTreeSet<_> =
        tags.iter().filter(|(word, tag)| is_exception(word, tag)).map(|(word, _)| word).collect();
    words.into_iter().cloned().collect()
}
