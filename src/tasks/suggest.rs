//! Picking the sentences most worth tagging next.
//!
//! A token is worth the chance that the tagger has it wrong, and more if the tagger often doubts its
//! word elsewhere in the corpus. Each pick of a word makes its other tokens worth less, so the
//! sentences come out varied rather than alike.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::corpus::{self, Batch, Predictions, ReadOptions, Sentence, Source, TagId, Token};
use crate::lexicon::features::fold;
use crate::lexicon::{Vocabulary, sentence_hash};
use crate::{Result, TagOptions, Tagger, Worker};

/// The most doubtful sentences are shortlisted, up to this many times the tokens asked for.
const SHORTLIST_FACTOR: usize = 200;

/// A word's value grows with this power of its expected errors in the corpus.
const DOUBT_POWER: f32 = 0.4;
/// A pick takes this many times the token's chance of error out of its word's value, up to a share.
const DECAY: f32 = 3.0;
const MAX_DECAY: f32 = 0.9;

struct Doubt {
    /// The number of the token's word, folded.
    word: u32,
    chance_wrong: f32,
}

/// A sentence, ordered by its worth a token and then by coming first.
struct Candidate {
    worth: f32,
    place: usize,
    /// Each word and a line break.
    words: String,
    tags: Vec<TagId>,
    doubts: Vec<Doubt>,
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.worth.total_cmp(&other.worth).then(other.place.cmp(&self.place))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

impl Candidate {
    /// Reading a sentence at all costs about as much as one more token.
    fn cost(&self) -> f32 {
        self.tags.len() as f32 + 1.0
    }
}

/// Sentences of `sources` with at most `tokens` tokens in all, the most useful first, each word with the
/// tagger's tag. None is in the seed already.
pub fn suggest(
    tagger: &Tagger,
    sources: &[Source],
    options: &ReadOptions,
    tokens: usize,
) -> Result<Vec<Sentence>> {
    let (shortlist, total_doubts) = survey(tagger, sources, options, tokens)?;
    let mut values: Vec<f32> =
        total_doubts.iter().map(|total| (1.0 + total).powf(DOUBT_POWER)).collect();
    let mut queue: BinaryHeap<Candidate> =
        shortlist.into_iter().map(|candidate| Candidate { worth: f32::MAX, ..candidate }).collect();
    let (mut picked, mut room, mut seen) = (Vec::new(), tokens, Vocabulary::default());
    // Worth only ever falls, so a sentence that is still the best when rated again is the best.
    while let Some(mut candidate) = queue.pop() {
        if candidate.tags.len() > room || seen.id(&candidate.words).is_some() {
            continue;
        }
        let before: Vec<f32> =
            candidate.doubts.iter().map(|doubt| values[doubt.word as usize]).collect();
        candidate.worth = spend(&candidate, &mut values) / candidate.cost();
        if queue.peek().is_some_and(|next| *next > candidate) {
            candidate
                .doubts
                .iter()
                .zip(before)
                .for_each(|(doubt, value)| values[doubt.word as usize] = value);
            queue.push(candidate);
            continue;
        }
        room -= candidate.tags.len();
        seen.intern(&candidate.words);
        let tagged = candidate.words.split('\n').zip(&candidate.tags);
        picked.push(
            tagged
                .map(|(word, &tag)| Token::tagged(word, &tagger.tags()[usize::from(tag)]))
                .collect(),
        );
    }
    Ok(picked)
}

/// The worth of a sentence's tokens, which is taken out of their words' `values`.
fn spend(candidate: &Candidate, values: &mut [f32]) -> f32 {
    let worth = |doubt: &Doubt| {
        let value = &mut values[doubt.word as usize];
        let worth = *value * doubt.chance_wrong;
        *value *= 1.0 - (DECAY * doubt.chance_wrong).min(MAX_DECAY);
        worth
    };
    candidate.doubts.iter().map(worth).sum()
}

/// Tags the corpus. Returns the shortlist, and each word's expected number of errors.
fn survey(
    tagger: &Tagger,
    sources: &[Source],
    options: &ReadOptions,
    tokens: usize,
) -> Result<(Vec<Candidate>, Vec<f32>)> {
    let (mut words, mut total_doubts) = (Vocabulary::default(), Vec::new());
    let (mut shortlist, mut listed_tokens, mut place) = (BinaryHeap::new(), 0, 0);
    let worker = || tagger.worker(TagOptions { probabilities: true, ..TagOptions::default() });
    corpus::map_batches(sources, options, worker, rate, |(candidates, batch_words)| {
        let numbers: Vec<u32> =
            batch_words.iter().map(|word| words.intern(&fold(&corpus::nfc(word)))).collect();
        total_doubts.resize(words.len(), 0.0);
        for mut candidate in candidates {
            for doubt in &mut candidate.doubts {
                doubt.word = numbers[doubt.word as usize];
                total_doubts[doubt.word as usize] += doubt.chance_wrong;
            }
            place += 1;
            let hash = sentence_hash(candidate.words.split_terminator('\n'));
            if candidate.tags.len() <= tokens
                && tagger.model.seed_sentences.binary_search(&hash).is_err()
            {
                listed_tokens += candidate.tags.len();
                shortlist.push(std::cmp::Reverse(Candidate { place, ..candidate }));
            }
            while listed_tokens > tokens.saturating_mul(SHORTLIST_FACTOR) {
                listed_tokens -= shortlist.pop().map_or(0, |worst| worst.0.tags.len());
            }
        }
        Ok(())
    })?;
    Ok((shortlist.into_iter().map(|candidate| candidate.0).collect(), total_doubts))
}

/// A batch's sentences, and the words that their doubts are numbered by.
fn rate(worker: &mut Worker, batch: &Batch) -> Result<(Vec<Candidate>, Vocabulary)> {
    /// Below this the tagger is as sure as it gets.
    const LEAST_DOUBT: f32 = 0.02;
    let (mut candidates, mut words, mut predictions) =
        (Vec::new(), Vocabulary::default(), Predictions::default());
    for sentence in batch.sentences().map(|tokens| batch.words(tokens)) {
        predictions.clear();
        worker.tag(sentence.clone(), &mut predictions)?;
        let doubtful = sentence
            .clone()
            .zip(&predictions.probabilities)
            .filter(|(_, probability)| 1.0 - **probability > LEAST_DOUBT);
        let doubts = doubtful
            .map(|(word, probability)| Doubt {
                word: words.intern(word),
                chance_wrong: 1.0 - probability,
            })
            .collect();
        let words = sentence.flat_map(|word| [word, "\n"]).collect();
        let mut candidate =
            Candidate { worth: 0.0, place: 0, words, tags: predictions.tags.clone(), doubts };
        candidate.worth =
            candidate.doubts.iter().map(|doubt| doubt.chance_wrong).sum::<f32>() / candidate.cost();
        candidates.push(candidate);
    }
    Ok((candidates, words))
}
