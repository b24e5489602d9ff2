//! The 1994 recipe: counts from seed and dictionary, then plain Baum-Welch.
//!
//! Briscoe, Grefenstette, Padró and Serail, "Hybrid Techniques for Training HMM Part-of-Speech Taggers".

use std::sync::Arc;

use super::estimate::{Estimator, Expected, Frame, Parameters, seed_transitions, state_totals};
use super::material::Material;
use super::sample::Sample;
use super::{Trainer, Weighting};
use crate::corpus::Token;
use crate::hmm::{BOUNDARY, Transitions};
use crate::lexicon::{UNKNOWN, Words, total};
use crate::model::States;
use crate::rows::{Entry, Rows};
use crate::{Error, Result};

/// Added to each of the seed's transition counts.
const SMOOTHING: f32 = 0.01;
/// The share of the starting counts that stays in each M-step: too little to matter for what the raw
/// text has, and all that is known about what it lacks.
const REMNANT: f32 = 1e-7;
/// A tag is open if it has this share of the rare words, or a twentieth of the commonest one's.
const OPEN_SHARE: f32 = 0.01;
/// Two unknown words in a row cost the square of this.
const MOST_OPEN_TAGS: usize = 100;

pub(super) struct Paper {
    frame: Frame,
    counts: Rows<Entry>,
    transition_counts: Vec<f32>,
    /// The fixed chance that an open tag's word is unknown.
    unknown_rate: f32,
}

impl Paper {
    pub fn new(
        trainer: &Trainer,
        material: &Material,
        words: Words,
        seed: &[&[Token]],
        sample: &Sample,
    ) -> Result<Self> {
        let open = open_tags(trainer, &words)?;
        let weighting = trainer.weighting.unwrap_or_default();
        let tag_counts = words.tag_counts(f32::MAX);
        let has_seed = |(word, row): (usize, &[Entry])| {
            row.iter()
                .all(|tag| count_in(material.true_counts.or_empty(word), tag.at()) >= tag.value)
        };
        let corpus_holds_seed = material.words.seed.iter().enumerate().all(has_seed);

        let mut counts = Rows::build(
            words.vocabulary.len(),
            || (),
            |(), word, row: &mut Vec<Entry>| {
                row.extend_from_slice(words.seed.or_empty(word));
                let listed = words
                    .dictionary
                    .native_tags(words.dictionary.own(word as u32))
                    .map(usize::from);
                let listed_total: f32 = listed.clone().map(|tag| tag_counts[tag] + 1.0).sum();
                for tag in listed {
                    let seen = count_in(row, tag);
                    let count = match weighting {
                        Weighting::Equiprobable => seen.max(1.0),
                        Weighting::Frequency => seen + (tag_counts[tag] + 1.0) / listed_total,
                        Weighting::Counts => {
                            let held_out = if corpus_holds_seed {
                                count_in(material.words.seed.or_empty(word), tag) - seen
                            } else {
                                0.0
                            };
                            seen.max(count_in(material.true_counts.or_empty(word), tag) - held_out)
                        }
                    };
                    set_count(row, tag, count);
                }
                for tag in sample.required_tags.or_empty(word).iter().map(|&tag| usize::from(tag)) {
                    let seen = count_in(row, tag);
                    set_count(row, tag, if seen > 0.0 { seen } else { 1.0 });
                }
                if word == UNKNOWN as usize {
                    row.extend(open.iter().map(|&tag| Entry::new(tag, 0.0)));
                }
                row.iter_mut().for_each(|candidate| candidate.index += 1);
                if word == BOUNDARY as usize {
                    row.push(Entry { index: BOUNDARY, value: 1.0 });
                }
            },
        );
        counts.row_mut(BOUNDARY as usize)[0].value = seed.len().max(1) as f32;

        let unknown = (1..sample.frequencies.len())
            .filter(|&word| word == UNKNOWN as usize || counts[word].is_empty());
        let unknown_share = unknown.map(|word| sample.frequencies[word]).sum::<u64>() as f32
            / sample.tokens.max(1) as f32;
        let open_share = (open.iter().map(|&tag| tag_counts[tag]).sum::<f32>() + 1.0)
            / (tag_counts.iter().sum::<f32>() + 1.0);
        let frame =
            Frame { states: Arc::new(States::plain(words.tags.len())), words, guesser: None };
        let transition_counts =
            seed_transitions(&frame, seed).into_iter().map(|count| count + SMOOTHING).collect();
        Ok(Self {
            frame,
            counts,
            transition_counts,
            unknown_rate: (unknown_share / open_share).clamp(1e-6, 0.5),
        })
    }
}

impl Estimator for Paper {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn estimate(&self, expected: Option<Expected>) -> Parameters {
        let (mut joint, mut transitions) = (self.counts.clone(), self.transition_counts.clone());
        if let Some(expected) = expected {
            let starting = joint
                .items_mut()
                .iter_mut()
                .map(|candidate| &mut candidate.value)
                .chain(&mut transitions);
            starting
                .zip(expected.candidates.iter().chain(&expected.transitions))
                .for_each(|(count, expected)| *count = *count * REMNANT + expected);
        }
        // Every open tag keeps the same share for unknown words, so that they favour none.
        joint.row_mut(UNKNOWN as usize).iter_mut().for_each(|candidate| candidate.value = 0.0);
        let mut totals = state_totals(&joint, self.frame.states.len(), 1e-12);
        for candidate in joint.row_mut(UNKNOWN as usize) {
            totals[candidate.at()] /= 1.0 - self.unknown_rate;
            candidate.value = totals[candidate.at()] * self.unknown_rate;
        }
        Parameters {
            joint,
            transitions: Transitions::from_weights(totals.len(), transitions),
            state_totals: totals,
        }
    }
}

fn count_in(row: &[Entry], tag: usize) -> f32 {
    row.iter().find(|entry| entry.at() == tag).map_or(0.0, |entry| entry.value)
}

fn set_count(row: &mut Vec<Entry>, tag: usize, count: f32) {
    match row.iter_mut().find(|entry| entry.at() == tag) {
        Some(entry) => entry.value = count,
        None if count > 0.0 => row.push(Entry::new(tag, count)),
        None => {}
    }
}

/// The tags that the user names, or else those of the seed's rarest words or of the dictionary's.
pub(super) fn open_tags(trainer: &Trainer, words: &Words) -> Result<Vec<usize>> {
    if !trainer.open_tags.is_empty() {
        // A comma separates tags, unless it belongs to one.
        let named = trainer
            .open_tags
            .iter()
            .flat_map(|item| item.split(move |c| c == ',' && words.tags.id(item).is_none()));
        let id = |tag: &str| {
            let missing = || {
                Error::invalid(format!(
                    "--open-tags names \"{tag}\", which is in neither seed nor dictionary"
                ))
            };
            words.tags.id(tag).map(usize::from).ok_or_else(missing)
        };
        let distinct: Result<std::collections::BTreeSet<usize>> = named.map(id).collect();
        return Ok(distinct?.into_iter().collect());
    }
    let rarest = words.seed.iter().map(total).filter(|&count| count > 0.0).reduce(f32::min);
    let mut counts = words.tag_counts(rarest.unwrap_or(0.0));
    if rarest.is_none() {
        let listed = (0..words.vocabulary.len() as u32)
            .flat_map(|word| words.dictionary.native_tags(words.dictionary.own(word)));
        listed.for_each(|tag| counts[usize::from(tag)] += 1.0);
    }
    let floor = (OPEN_SHARE * counts.iter().sum::<f32>())
        .min(counts.iter().copied().fold(0.0, f32::max) / 20.0);
    let mut open =
        Vec::from_iter((0..counts.len()).filter(|&tag| counts[tag] > 0.0 && counts[tag] >= floor));
    open.sort_by(|&a, &b| counts[b].total_cmp(&counts[a]));
    open.truncate(MOST_OPEN_TAGS);
    open.sort_unstable();
    Ok(open)
}

/// Sets of tags that the dictionary gives to exactly the same words. From a flat start, no amount of
/// raw text can tell them apart.
pub(super) fn twin_tags(words: &Words) -> Vec<Vec<&str>> {
    let entries = (0..words.vocabulary.len() as u32).flat_map(|word| {
        words
            .dictionary
            .native_tags(words.dictionary.own(word))
            .map(move |tag| (usize::from(tag), word))
    });
    let holders = Rows::grouped(words.tags.len(), entries);
    let mut groups = std::collections::BTreeMap::<&[u32], Vec<&str>>::new();
    holders
        .iter()
        .zip(words.tags.names())
        .for_each(|(holders, tag)| groups.entry(holders).or_default().push(tag));
    groups.into_values().filter(|group| group.len() > 1).collect()
}
