//! The default recipe's HMM: a guesser's prior, word states, and Baum-Welch that keeps the seed's
//! counts in every M-step, so that the raw text refines the tags and cannot redefine them.

use std::sync::Arc;

use super::estimate::{Estimator, Expected, Frame, Parameters, seed_transitions, state_totals};
use super::sample::Sample;
use super::smoothing::smoothed_transitions;
use crate::corpus::{TagId, Token};
use crate::hmm::BOUNDARY;
use crate::learn::dense::add_scaled;
use crate::lexicon::{Clues, Guesser, Vocabulary, Words, total};
use crate::model::{Beam, LEAST_PROBABILITY, States};
use crate::rows::{Accumulator, Entry, Rows};

/// What a raw token of a rare word counts for in its tags, where a seed token counts one.
const RAW_TOKEN_WEIGHT: f32 = 0.3;
/// In the transitions, a long raw text counts for this many seed tokens, and one of
/// `HALF_WEIGHT_LENGTH` tokens for half of that.
const RAW_TEXT_WEIGHT: f32 = 20_000.0;
const HALF_WEIGHT_LENGTH: f32 = 100_000.0;
/// Wider than the tagger's beam, so that re-estimation can promote a doubtful tag.
const TRAINING_BEAM: Beam = Beam { floor: 0.003, fifth: 0.003 };

/// This many words may have states of their own.
const STATE_OWNERS: usize = 500;
/// The least that such a word, and each of its states, must count for in seed tokens.
const LEAST_OWNER_WEIGHT: f32 = 3.0;
const LEAST_STATE_WEIGHT: f32 = 0.7;

pub(super) struct Anchored<'a> {
    frame: Frame,
    sample: &'a Sample,
    /// By word id, the seed's counts plus the guesser's prior.
    anchors: Rows<Entry>,
    seed_transitions: Vec<f32>,
    /// What one raw token counts for in the transitions, where a seed token counts one.
    raw_weight: f32,
    sentences: usize,
}

impl<'a> Anchored<'a> {
    pub fn new(words: Words, seed: &[&[Token]], sample: &'a Sample) -> Self {
        let guesser = Guesser::fit(&words);
        let mut anchors = anchors(&words, &guesser, sample);
        let raw_weight = RAW_TEXT_WEIGHT / (sample.tokens as f32 + HALF_WEIGHT_LENGTH);
        let states = word_states(&words, &anchors, sample, raw_weight);
        for word in 1..anchors.len() {
            let state_of = states.for_word(words.vocabulary.word(word as u32));
            anchors
                .row_mut(word)
                .iter_mut()
                .for_each(|candidate| candidate.index = state_of(candidate.at()));
        }
        let frame = Frame { words, states: Arc::new(states), guesser: Some(Arc::new(guesser)) };
        Self {
            seed_transitions: seed_transitions(&frame, seed),
            frame,
            sample,
            anchors,
            raw_weight,
            sentences: seed.len(),
        }
    }
}

impl Estimator for Anchored<'_> {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn estimate(&self, expected: Option<Expected>) -> Parameters {
        let mut joint = self.anchors.clone();
        for (word, &frequency) in self.sample.frequencies.iter().enumerate() {
            let (span, frequency) = (joint.span(word), frequency as f32);
            let row = joint.row_mut(word);
            if let Some(expected) = &expected {
                let each = weight_of_raw_token(frequency);
                row.iter_mut()
                    .zip(&expected.candidates[span])
                    .for_each(|(candidate, count)| candidate.value += each * count);
            }
            let in_seed = if word == BOUNDARY as usize {
                self.sentences as f32
            } else {
                total(self.frame.words.seed.or_empty(word))
            };
            let factor = (in_seed + self.raw_weight * frequency) / total(row);
            row.iter_mut().for_each(|candidate| candidate.value *= factor);
        }
        let state_totals = state_totals(&joint, self.frame.states.len(), 1.0);
        let mut counts = self.seed_transitions.clone();
        if let Some(expected) = &expected {
            add_scaled(&mut counts, self.raw_weight, &expected.transitions);
        }
        Parameters {
            transitions: smoothed_transitions(&self.frame, counts, &state_totals),
            joint,
            state_totals,
        }
    }
}

/// However frequent a word is, its raw tokens together weigh less than one seed token. One token's
/// share is left out: tagging the raw text itself would otherwise count a token's context twice.
fn weight_of_raw_token(frequency: f32) -> f32 {
    let others = 1.0 - 1.0 / frequency.max(1.0);
    others * RAW_TOKEN_WEIGHT / (1.0 + frequency * RAW_TOKEN_WEIGHT)
}

/// For each word of the seed or the sample, its likeliest tags.
fn anchors(words: &Words, guesser: &Guesser, sample: &Sample) -> Rows<Entry> {
    Rows::build(
        sample.frequencies.len(),
        <(Clues, Vec<f32>)>::default,
        |(clues, counts), id, row| {
            if id == BOUNDARY as usize {
                return row.push(Entry { index: BOUNDARY, value: 1.0 });
            }
            if sample.frequencies[id] == 0 && words.seed.or_empty(id).is_empty() {
                return;
            }
            let word = words.by_id(id as u32);
            guesser.counts(words, &word, clues).clone_into(counts);
            TRAINING_BEAM.select(counts, row);
            row.iter_mut().for_each(|candidate| candidate.value = counts[candidate.at()]);
            for tag in sample.required_tags[id].iter().map(|&tag| usize::from(tag)) {
                if row.iter().all(|candidate| candidate.at() != tag) {
                    row.push(Entry::new(tag, counts[tag].max(LEAST_PROBABILITY)));
                }
            }
        },
    )
}

/// Gives the commonest words a state for each tag that they often have.
fn word_states(words: &Words, anchors: &Rows<Entry>, sample: &Sample, raw_weight: f32) -> States {
    let weight = |word: usize| {
        total(words.seed.or_empty(word)) + raw_weight * sample.frequencies[word] as f32
    };
    let common = (1..anchors.len())
        .filter(|&word| weight(word) >= 1.0 && !words.vocabulary.word(word as u32).contains('\n'));
    let mut lower = Vocabulary::default();
    let members: Vec<(usize, u32)> = common
        .map(|word| {
            (lower.intern(&words.vocabulary.word(word as u32).to_lowercase()) as usize, word as u32)
        })
        .collect();
    let families = Rows::grouped(lower.len(), members.into_iter());
    let family_weight =
        |family: usize| families[family].iter().map(|&word| weight(word as usize)).sum();
    let mut ranked: Vec<Entry> =
        (0..families.len()).map(|family| Entry::new(family, family_weight(family))).collect();
    crate::lexicon::best_first(&mut ranked);

    let (mut states, mut sums) =
        (States::plain(words.tags.len()), Accumulator::new(words.tags.len()));
    for family in
        ranked.iter().take(STATE_OWNERS).filter(|family| family.value >= LEAST_OWNER_WEIGHT)
    {
        for word in families[family.at()].iter().map(|&word| word as usize) {
            anchors[word].iter().for_each(|tag| {
                sums.add(tag.at(), tag.value * weight(word) / total(&anchors[word]))
            });
        }
        let tags = sums
            .drain()
            .filter(|tag| tag.value >= LEAST_STATE_WEIGHT)
            .map(|tag| tag.index as TagId);
        states.add_word(lower.word(family.index), tags);
    }
    states
}
