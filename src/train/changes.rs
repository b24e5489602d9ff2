//! The words whose tags re-estimation changed most.

use super::estimate::Parameters;
use super::material::Material;
use crate::lexicon::{UNKNOWN, best_first, total};
use crate::model::States;
use crate::rows::Entry;

const LISTED: usize = 30;

/// One word's tags before and after re-estimation, the likeliest first, with their probabilities.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// The word.
    pub word: String,
    /// How often the raw text has it.
    pub count: u64,
    /// In the seed model.
    pub before: Vec<(String, f32)>,
    /// In the kept model.
    pub after: Vec<(String, f32)>,
}

/// Ranked by the number of raw tokens that are expected to have changed tag.
pub(super) fn largest(
    material: &Material,
    states: &States,
    before: &Parameters,
    after: &Parameters,
) -> Vec<Change> {
    let text = |word: usize| material.words.vocabulary.word(word as u32);
    let moved_tokens = |word: usize| {
        let (before, after) = (&before.joint[word], &after.joint[word]);
        let (was, is) = (total(before), total(after));
        let moved: f32 = before
            .iter()
            .zip(after)
            .map(|(before, after)| (before.value / was - after.value / is).max(0.0))
            .sum();
        Entry::new(
            word,
            if moved > 0.01 && !text(word).contains('\n') {
                moved * material.frequencies[word] as f32
            } else {
                0.0
            },
        )
    };
    let mut ranked: Vec<Entry> = (UNKNOWN as usize + 1..material.frequencies.len())
        .map(moved_tokens)
        .filter(|word| word.value > 0.0)
        .collect();
    best_first(&mut ranked);
    let named = |row: &[Entry]| {
        let (mut sorted, total) = (row.to_vec(), total(row));
        best_first(&mut sorted);
        let name = |state: u32| material.words.tags.names()[usize::from(states.tag(state))].clone();
        sorted.iter().map(|candidate| (name(candidate.index), candidate.value / total)).collect()
    };
    let change = |word: usize| Change {
        word: text(word).into(),
        count: material.frequencies[word],
        before: named(&before.joint[word]),
        after: named(&after.joint[word]),
    };
    ranked.iter().take(LISTED).map(|word| change(word.at())).collect()
}
