//! The guesser: a word's tags from its spelling, its usage and its dictionary entry.

use serde::{Deserialize, Serialize};

use super::features::{Feature, FeatureIds, is_capitalised, spelling_features};
use super::{DIMENSIONS, Listing, Vector, Word, Words, total};
use crate::learn::dense::scale;
use crate::learn::softmax::{Examples, Input, Settings, Softmax};
use crate::rows::Entry;

const SETTINGS: Settings =
    Settings { epochs: 10, rate: 0.3, dense_rate: 1.0, dropout: 0.2, damping: 1.0 };
/// A word weighs its frequency to this power: it is rare words that get guessed.
const FREQUENCY_POWER: f32 = 0.25;
/// Added to the log odds of the tag that the seed gives the word in its other case.
const OTHER_CASE_BONUS: f32 = 2.0;
/// What a whole guess counts for, and each tag in a word's dictionary entry, in seed tokens.
const GUESS_WEIGHT: f32 = 0.5;
const LISTED_WEIGHT: f32 = 0.25;

/// A softmax over the seed's word types.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Guesser {
    features: FeatureIds,
    softmax: Softmax,
}

/// What the guesser is told about one word. Reusing it saves allocation.
#[derive(Debug)]
pub struct Clues {
    pub hashes: Vec<u64>,
    features: Vec<u32>,
    vector: Vector,
    offsets: Vec<Entry>,
    closed: bool,
    probabilities: Vec<f32>,
}

impl Default for Clues {
    fn default() -> Self {
        let vector = [0.0; DIMENSIONS];
        Self {
            hashes: vec![],
            features: vec![],
            vector,
            offsets: vec![],
            closed: false,
            probabilities: vec![],
        }
    }
}

impl Clues {
    pub fn gather(&mut self, words: &Words, word: &Word) {
        let capitalised = is_capitalised(word.text);
        self.hashes.clear();
        spelling_features(word.text, |hash| self.hashes.push(hash));
        word.usage.features(word.text, |hash| self.hashes.push(hash));
        words.dictionary.features(word.listing, capitalised, &mut self.hashes);
        self.vector = word.usage.vector();

        self.offsets.clear();
        self.offsets.extend(words.licensed_tags(word).map(|tag| Entry::new(tag.into(), 0.0)));
        self.closed = !self.offsets.is_empty();
        if self.closed {
            // The seed outranks the dictionary.
            word.seed.iter().for_each(|tag| add_offset(&mut self.offsets, tag.at(), 0.0));
        } else {
            let trust = words.dictionary.trust;
            let bonus = if word.listing.borrowed { trust.lower_case_bonus } else { trust.bonus };
            self.offsets.extend(
                words.dictionary.native_tags(word.listing).map(|tag| Entry::new(tag.into(), bonus)),
            );
        }
        let other_case = words.other_case(word.text);
        if let Some(commonest) = other_case.first() {
            self.hashes.push(
                Feature::OtherCaseTag.of(capitalised.into(), &words.tags.names()[commonest.at()]),
            );
            for tag in other_case {
                if !self.closed || self.offsets.iter().any(|offset| offset.index == tag.index) {
                    add_offset(
                        &mut self.offsets,
                        tag.at(),
                        OTHER_CASE_BONUS * (tag.value / total(other_case)).sqrt(),
                    );
                }
            }
        }
    }

    fn input(&self) -> Input<'_> {
        Input {
            features: &self.features,
            dense: &self.vector,
            offsets: &self.offsets,
            closed: self.closed,
        }
    }
}

fn add_offset(offsets: &mut Vec<Entry>, tag: usize, value: f32) {
    match offsets.iter_mut().find(|offset| offset.at() == tag) {
        Some(offset) => offset.value += value,
        None => offsets.push(Entry::new(tag, value)),
    }
}

impl Guesser {
    /// A listed word is learnt a second time without its entry, which otherwise would explain its tags
    /// and leave nothing to guess unlisted words by.
    pub fn fit(words: &Words) -> Self {
        let (mut features, mut examples, mut clues) =
            (FeatureIds::default(), Examples::default(), Clues::default());

        for id in (0..words.seed.len()).filter(|&id| !words.seed[id].is_empty()) {
            let word = words.by_id(id as u32);
            let has_entry = words.dictionary.native_tags(word.listing).next().is_some();
            let unlisted = has_entry.then(|| Word { listing: Listing::default(), ..word });
            for word in std::iter::once(word).chain(unlisted) {
                clues.gather(words, &word);
                clues.features.clear();
                clues.features.extend(clues.hashes.iter().map(|&hash| features.intern(hash)));

                let factor = total(word.seed).powf(FREQUENCY_POWER - 1.0);
                examples.push(
                    clues.input(),
                    word.seed.iter().map(|tag| Entry::new(tag.at(), tag.value * factor)),
                );
            }
        }
        Self {
            features,
            softmax: Softmax::fit(&examples, 0..examples.len(), &words.tags.labels(), SETTINGS),
        }
    }

    /// The seed's count of each tag on `word`, with the guess and the dictionary's entry added.
    pub fn counts<'a>(&self, words: &Words, word: &Word, clues: &'a mut Clues) -> &'a [f32] {
        clues.gather(words, word);
        clues.features.clear();
        clues.features.extend(clues.hashes.iter().filter_map(|&hash| self.features.get(hash)));
        let mut probabilities = std::mem::take(&mut clues.probabilities);
        self.softmax.predict(clues.input(), &mut probabilities);
        if !word.seed.is_empty() {
            // The guesser has learnt this very word, and so is too sure of its tags.
            probabilities.iter_mut().for_each(|probability| *probability = probability.sqrt());
        }
        let sum: f32 = probabilities.iter().sum();
        scale(&mut probabilities, GUESS_WEIGHT / sum);
        for tag in words.dictionary.native_tags(word.listing).filter(|_| word.listing.is_own()) {
            probabilities[usize::from(tag)] += LISTED_WEIGHT;
        }
        word.seed.iter().for_each(|tag| probabilities[tag.at()] += tag.value);
        clues.probabilities = probabilities;
        &clues.probabilities
    }

    pub fn is_sound(&self, words: &Words) -> bool {
        self.softmax.is_sound(words.tags.len(), DIMENSIONS)
    }
}
