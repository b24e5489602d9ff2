//! From a word to the states that it may take.

use super::Model;
use crate::corpus::TagId;
use crate::learn::dense::largest;
use crate::lexicon::{Clues, UNKNOWN, Word, best_first, total};
use crate::rows::Entry;

/// No candidate is less likely than this, which keeps the lattice's sums within `f32`.
pub const LEAST_PROBABILITY: f32 = 1e-9;

const TAGGING_BEAM: Beam = Beam { floor: 0.005, fifth: 0.06 };
const MOST_CANDIDATES: usize = 8;

/// Which candidates a word keeps, by their share of the best one's probability.
#[derive(Debug, Clone, Copy)]
pub struct Beam {
    pub floor: f32,
    /// The lattice works on four candidates at a time, so a fifth costs as much as the first four.
    pub fifth: f32,
}

impl Beam {
    /// Keeps the best of `probabilities`, best first, scaled to sum to one.
    pub fn select(self, probabilities: &[f32], selected: &mut Vec<Entry>) {
        let floor = self.floor * largest(probabilities);
        selected.clear();
        selected.extend(
            probabilities
                .iter()
                .enumerate()
                .filter(|(_, value)| **value >= floor)
                .map(|(at, &value)| Entry::new(at, value)),
        );
        self.prune(selected);
    }

    pub fn prune(self, row: &mut Vec<Entry>) {
        best_first(row);
        let reaches = |candidate: &Entry, share: f32| candidate.value >= share * row[0].value;
        let most = if row.get(4).is_some_and(|fifth| reaches(fifth, self.fifth)) {
            MOST_CANDIDATES
        } else {
            4
        };
        row.truncate(
            row.iter().take(most).take_while(|candidate| reaches(candidate, self.floor)).count(),
        );
        normalise(row);
    }
}

fn normalise(row: &mut [Entry]) {
    let total = total(row);
    row.iter_mut()
        .for_each(|candidate| candidate.value = (candidate.value / total).max(LEAST_PROBABILITY));
}

impl Model {
    /// Replaces `row` with the word's states and their probabilities, the likeliest first.
    /// Unless `allowed` is empty, they are the states of exactly those tags.
    pub fn candidates(
        &self,
        word: &Word,
        allowed: &[TagId],
        clues: &mut Clues,
        row: &mut Vec<Entry>,
    ) {
        let added = word.id.is_some_and(|id| self.added_words.contains(&id));
        let stored = word.id.map_or(&[][..], |id| self.lexicon.or_empty(id as usize));
        if !allowed.is_empty() {
            return self.candidates_among(word, stored, allowed, clues, row);
        }
        if added {
            let listed = self.words.dictionary.native_tags(word.listing);
            if listed.clone().next().is_some() {
                let tags: Vec<TagId> =
                    listed.chain(word.seed.iter().map(|tag| tag.index as TagId)).collect();
                return self.candidates_among(word, stored, &tags, clues, row);
            }
        }
        row.clear();
        let Some(guesser) = &self.guesser else {
            row.extend_from_slice(if stored.is_empty() {
                &self.lexicon[UNKNOWN as usize]
            } else {
                stored
            });
            return best_first(row);
        };

        if stored.is_empty() || (added && word.seed.is_empty()) {
            TAGGING_BEAM.select(guesser.counts(&self.words, word, clues), row);
            let state_of = self.states.for_word(word.text);
            row.iter_mut().for_each(|candidate| candidate.index = state_of(candidate.at()));
        } else {
            row.extend_from_slice(stored);
            TAGGING_BEAM.prune(row);
        }
    }

    fn candidates_among(
        &self,
        word: &Word,
        stored: &[Entry],
        allowed: &[TagId],
        clues: &mut Clues,
        row: &mut Vec<Entry>,
    ) {
        /// What the tags that training did not expect on the word share between them.
        const UNEXPECTED: f32 = 0.01;
        let state_of = self.states.for_word(word.text);
        row.clear();
        row.extend(allowed.iter().map(|&tag| Entry { index: state_of(tag.into()), value: 0.0 }));
        row.sort_unstable_by_key(|candidate| candidate.index);
        row.dedup();
        let trained = |state: u32| {
            stored
                .iter()
                .find(|candidate| candidate.index == state)
                .map(|candidate| candidate.value)
        };
        let guess = match &self.guesser {
            Some(guesser) if row.iter().any(|candidate| trained(candidate.index).is_none()) => {
                Some(guesser.counts(&self.words, word, clues))
            }
            _ => None,
        };
        for candidate in row.iter_mut() {
            let guessed = guess.map(|guess| guess[usize::from(self.states.tag(candidate.index))]);
            candidate.value =
                guessed.unwrap_or(self.state_shares[candidate.at()]).max(LEAST_PROBABILITY);
        }
        normalise(row);
        row.iter_mut().for_each(|candidate| {
            candidate.value = trained(candidate.index).unwrap_or(UNEXPECTED * candidate.value)
        });
        best_first(row);
        normalise(row);
    }
}
