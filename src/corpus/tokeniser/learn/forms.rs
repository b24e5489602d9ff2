//! Learning contractions, clitics at the ends of words, and forms that stay whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::contexts::{exceptions, usual_tags};
use super::{Votes, Written};
use crate::corpus::Token;
use crate::corpus::tokeniser::chars::{core_of, is_mark, key};
use crate::corpus::tokeniser::rules::{Ending, Form, Rules, SHORTEST_STEM};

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
    (rules.clitics, rules.fused_endings) = (clitic_endings(seed, &uses), fused_endings(&uses));
    for endings in [&mut rules.clitics, &mut rules.fused_endings] {
        endings.sort_by_key(|ending| Reverse(ending.written.len()));
    }
    let tags = usual_tags(seed);
    let form_of = |(written, uses): (&String, &Uses)| {
        let form = match uses.usual_split() {
            Some(words) => Form {
                words: words.clone(),
                is_usually_split: !uses.votes.keeps(),
                except_after: (uses.votes.keep > 0.0).then(|| {
                    let is_exception =
                        |&(before, is_split)| (before, is_split == uses.votes.keeps());
                    Box::new(exceptions(uses.contexts.iter().map(is_exception), &tags))
                }),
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
    rules.forms =
        by_analogy(&uses, &tags).into_iter().chain(uses.iter().filter_map(form_of)).collect();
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
        let hosts = marked.iter().filter(|(form, _)| {
            form.len() > clitic.len() && form.ends_with(clitic) && !alone.contains_key(*form)
        });
        hosts.map(|(_, uses)| uses.votes.keep).sum()
    };
    let clitics = alone.iter().filter(|(clitic, count)| **count > on_stems(clitic));
    clitics
        .map(|(clitic, _)| Ending {
            written: clitic.clone(),
            stem_end: String::new(),
            words: vec![clitic.clone()],
        })
        .collect()
}

/// The ways in which `form` may be made of `host` and then `words`, with the last few letters of
/// what they share or without.
fn endings_between(
    form: &str,
    host: &str,
    words: &[String],
) -> impl Iterator<Item = (usize, Ending)> {
    let shared: usize =
        form.chars().zip(host.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let cuts = form[..shared].char_indices().map(|(at, _)| at).chain([shared]).rev().take(4);
    cuts.filter(|&cut| cut > 0 && cut < form.len()).map(|cut| {
        (
            cut,
            Ending {
                written: form[cut..].into(),
                stem_end: host[cut..].into(),
                words: words.to_vec(),
            },
        )
    })
}

/// The forms of letters alone that are usually split, each with its first word and the others.
fn contractions<'a>(
    uses: &'a BTreeMap<String, Uses>,
) -> impl Iterator<Item = (&'a String, &'a String, &'a [String])> {
    uses.iter().filter(|(form, uses)| !form.contains(is_mark) && !uses.votes.keeps()).filter_map(
        |(form, uses)| {
            let (host, words) = uses.usual_split()?.split_first()?;
            Some((form, host, words))
        },
    )
}

/// Endings that are split from any stem, as in Spanish *hacerlo*.
fn fused_endings(uses: &BTreeMap<String, Uses>) -> Vec<Ending> {
    let mut support: BTreeMap<Ending, usize> = BTreeMap::new();
    for (form, host, words) in contractions(uses) {
        for (_, ending) in
            endings_between(form, host, words).filter(|&(cut, _)| cut >= SHORTEST_STEM)
        {
            *support.entry(ending).or_default() += 1;
        }
    }
    support.retain(|ending, count| {
        let has_ending = |form: &&String| {
            form.len() >= ending.written.len() + SHORTEST_STEM && form.ends_with(&ending.written)
        };
        *count >= FEWEST_WORDS
            && *count as f32 >= LEAST_SHARE * uses.keys().filter(has_ending).count() as f32
    });
    support.into_keys().collect()
}

/// Contractions that the seed lacks, made of its words as it makes them of others of their class:
/// Wolof *muy* and *koy* are pronouns with *di*, and so *nuy* will be.
fn by_analogy(uses: &BTreeMap<String, Uses>, tags: &BTreeMap<String, &str>) -> Vec<(String, Form)> {
    let mut support: BTreeMap<(Ending, &str), usize> = BTreeMap::new();
    for (form, host, words) in contractions(uses) {
        if let (Some((_, ending)), Some(tag)) =
            (endings_between(form, host, words).next(), tags.get(host))
        {
            *support.entry((ending, tag)).or_default() += 1;
        }
    }
    let mut support: Vec<_> = support.into_iter().filter(|&(_, count)| count >= 2).collect();
    // Of two ways to make one form, the later is kept.
    support.sort_by_key(|&(_, count)| count);
    let mut made = Vec::new();
    for ((ending, class), count) in support {
        let hosts = tags.iter().filter(|(_, tag)| **tag == class).map(|(host, _)| host);
        let forms = hosts.filter_map(|host| {
            Some(([host.strip_suffix(&ending.stem_end)?, &ending.written].concat(), host))
        });
        let (seen, unseen): (Vec<_>, Vec<_>) = forms.partition(|(form, _)| uses.contains_key(form));
        if count >= seen.iter().filter(|(form, _)| uses[form].votes.keeps()).count() {
            made.extend(unseen.into_iter().map(|(form, host)| {
                let words = [std::slice::from_ref(host), &ending.words].concat();
                (form, Form { words, is_usually_split: true, except_after: None })
            }));
        }
    }
    made
}
