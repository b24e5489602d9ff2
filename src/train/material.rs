//! The inputs in numbers, under one vocabulary.

use std::sync::Arc;

use hashbrown::HashMap;

use super::inputs::Inputs;
use super::{Recipe, Trainer, Weighting};
use crate::Result;
use crate::corpus::{Sentence, TagId, Token, nfc};
use crate::lexicon::features::{ending, shape};
use crate::lexicon::{Kind, Lemmas, RawText, UNKNOWN, Usage, Vocabulary, Words, best_first};
use crate::rows::{Accumulator, Entry, Rows};

/// Past this many raw words, the rarest share rows by shape and ending.
const MAX_RAW_WORDS: usize = 200_000;
const MAX_POOLS: usize = 30_000;

/// What every run of one training draws on.
pub(super) struct Material<'a> {
    pub words: Words,
    pub raw: &'a RawText,
    /// For each kind of raw token: its word, and the number of the set of tags that it must keep to.
    pub word_of: Vec<u32>,
    pub limits_of: Vec<u32>,
    /// Set 0 is empty, and leaves a token free.
    pub limits: Rows<TagId>,
    /// How often the raw text has each seed or raw word.
    pub frequencies: Vec<u64>,
    /// For [`Weighting::Counts`], each word's tag counts in the dictionary.
    pub true_counts: Rows<Entry>,
    pub lemmas: Lemmas,
}

impl<'a> Material<'a> {
    pub fn new(inputs: &'a Inputs, trainer: &Trainer, recipe: Recipe) -> Result<Self> {
        let raw = &inputs.raw;
        let mut vocabulary = Words::reserved();
        for token in inputs.seed.iter().flatten() {
            vocabulary.intern(&nfc(&token.word));
        }
        let guessed_words =
            (recipe == Recipe::Default).then(|| admit_raw_words(raw, &mut vocabulary));
        let trained = vocabulary.len();
        let tags = Arc::new(inputs.tags.clone());
        let mut words = Words {
            tags,
            vocabulary: Arc::new(vocabulary),
            seed: Arc::default(),
            dictionary: Arc::default(),
            usage: Arc::default(),
        };
        words.seed = Arc::new(count_seed(&words, inputs.seed.iter().map(Vec::as_slice)));

        let mut lemmas =
            Lemmas::default().extended(&words, seed_lemmas(&words, &inputs.seed).into_iter());
        let mut counted = Vec::new();
        for (entries, native) in &inputs.dictionaries {
            let ids = entries.add_to(&mut words, *native);
            lemmas = lemmas.extended(&words, entries.lemmas(&ids));
            if trainer.weighting == Some(Weighting::Counts) {
                let pairs = entries.pairs.iter().filter_map(|&(word, tag)| {
                    Some((ids[word as usize], words.tags.id(entries.tags.word(tag))?))
                });
                counted.extend(pairs);
            }
        }

        let (limits, limits_of) = number_limits(inputs, trainer);
        let word_of = guessed_words.unwrap_or_else(|| {
            let vocabulary = Arc::make_mut(&mut words.vocabulary);
            let mut word_of = |kind: usize| match limits_of[kind] {
                0 => vocabulary.id(raw.kind(kind).word).unwrap_or(UNKNOWN),
                _ => vocabulary.intern(raw.kind(kind).word),
            };
            (0..raw.kinds.len()).map(&mut word_of).collect()
        });
        let mut frequencies =
            vec![0; if recipe == Recipe::Default { trained } else { words.vocabulary.len() }];
        word_of
            .iter()
            .zip(&raw.frequencies)
            .for_each(|(&word, frequency)| frequencies[word as usize] += frequency);
        if recipe == Recipe::Default {
            words.usage =
                Arc::new(Usage::learn(&words.vocabulary, &raw.blocks, &word_of, &frequencies)?);
        }
        let true_counts = count_pairs(&counted, words.tags.len());
        Ok(Self { words, raw, word_of, limits_of, limits, frequencies, true_counts, lemmas })
    }

    /// The raw text's words that the seed lacks, with their frequencies.
    pub fn raw_words_outside_seed(&self) -> impl Iterator<Item = (&str, u64)> {
        let kinds = UNKNOWN as usize + 1..self.raw.kinds.len();
        let outside =
            kinds.filter(|&kind| self.words.seed.or_empty(self.word_of[kind] as usize).is_empty());
        outside.map(|kind| (self.raw.kind(kind).word, self.raw.frequencies[kind]))
    }
}

/// A seed token's word, and its tag unless it is unlabelled.
pub(super) fn numbered(words: &Words, token: &Token) -> Option<(u32, TagId)> {
    Some((words.id(&nfc(&token.word))?, words.tags.id(token.tag.as_deref()?)?))
}

/// By word id, each tag's count in `sentences`, the commonest first.
pub(super) fn count_seed<'s>(
    words: &Words,
    sentences: impl Iterator<Item = &'s [Token]>,
) -> Rows<Entry> {
    count_pairs(
        &sentences.flatten().filter_map(|token| numbered(words, token)).collect::<Vec<_>>(),
        words.tags.len(),
    )
}

fn count_pairs(pairs: &[(u32, TagId)], tags: usize) -> Rows<Entry> {
    let words = pairs.iter().map(|&(word, _)| word as usize + 1).max().unwrap_or(0);
    let by_word = Rows::grouped(words, pairs.iter().map(|&(word, tag)| (word as usize, tag)));
    Rows::build(
        words,
        || Accumulator::new(tags),
        |sums, word, row| {
            by_word[word].iter().for_each(|&tag| sums.add(tag.into(), 1.0));
            row.extend(sums.drain());
            best_first(row);
        },
    )
}

/// Each distinct word, tag and lemma of the seed, the commonest first.
fn seed_lemmas<'s>(words: &Words, seed: &'s [Sentence]) -> Vec<(u32, &'s str, &'s str)> {
    let mut counts = HashMap::<_, u32>::new();
    let triple = |token: &'s Token| {
        Some((numbered(words, token)?.0, token.tag.as_deref()?, token.lemma.as_deref()?))
    };
    seed.iter()
        .flatten()
        .filter_map(triple)
        .for_each(|triple| *counts.entry(triple).or_default() += 1);
    let mut triples: Vec<_> = counts.keys().copied().collect();
    triples.sort_by_cached_key(|triple| (std::cmp::Reverse(counts[triple]), *triple));
    triples
}

/// Adds the raw text's words, or pools for the rarest of very many, and returns each kind's word.
fn admit_raw_words(raw: &RawText, vocabulary: &mut Vocabulary) -> Vec<u32> {
    let mut frequencies = raw.frequencies.clone();
    let too_rare = match frequencies.len().checked_sub(MAX_RAW_WORDS + 1) {
        Some(surplus) => *frequencies.select_nth_unstable(surplus).1,
        None => 0,
    };
    let mut pools = 0;
    let mut word_of = |kind: usize| {
        let Kind { word, limits } = raw.kind(kind);
        if raw.frequencies[kind] > too_rare {
            return vocabulary.intern(word);
        }
        vocabulary.id(word).unwrap_or_else(|| {
            // The guesser sees this name as a word that starts and ends as the pool's members do.
            let start = shape(word).chars().next().unwrap_or('x');
            let name = format!("{start}\n{limits}{}", ending(word, 3));
            vocabulary.id(&name).unwrap_or_else(|| {
                pools += 1;
                vocabulary.intern(&if pools <= MAX_POOLS {
                    name
                } else {
                    format!("{start}\n{limits}")
                })
            })
        })
    };
    (0..raw.kinds.len()).map(&mut word_of).collect()
}

/// The distinct sets of tags that raw tokens must keep to, and each kind's set.
fn number_limits(inputs: &Inputs, trainer: &Trainer) -> (Rows<TagId>, Vec<u32>) {
    // The readings are the last dictionary. In another tagset they are only evidence.
    let readings_bind = inputs.dictionaries.last().is_some_and(|(_, native)| *native);
    let id_of = |tag: &str| {
        inputs.tags.id(tag).or_else(|| inputs.tags.id(trainer.tag_map.as_ref()?.map(tag)?))
    };
    let mut sets: Rows<TagId> = [[]].into_iter().collect();
    let mut numbers = HashMap::<&str, u32>::new();
    let mut number = |kind: usize| match inputs.raw.kind(kind) {
        kind if kind.limits.is_empty() || (kind.is_analysed() && !readings_bind) => 0,
        kind => *numbers.entry(kind.limits).or_insert_with(|| {
            sets.push(kind.tags().filter_map(id_of).collect::<std::collections::BTreeSet<_>>())
        }),
    };
    let limits_of = (0..inputs.raw.kinds.len()).map(&mut number).collect();
    (sets, limits_of)
}
