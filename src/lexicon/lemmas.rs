//! The lemmas that the seed and the dictionaries give.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::tagset::head;
use super::{Strings, Vocabulary, Words, total};
use crate::corpus::TagId;
use crate::rows::{Accumulator, Entry, Rows};

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Reading {
    tag: u32,
    lemma: u32,
}

/// Lemmas by word and tag. The tags may be another tagset's.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Lemmas {
    /// By word id, the preferred reading first.
    readings: Rows<Reading>,
    lemmas: Strings,
    tags: Vocabulary,
    /// For each of `tags`, the share of each model tag among the seed words that have it.
    affinities: Rows<Entry>,
}

impl Lemmas {
    /// Adds `(word id, tag, lemma)` triples, which rank after the readings already there.
    pub fn extended<'a>(
        &self,
        words: &Words,
        triples: impl Iterator<Item = (u32, &'a str, &'a str)>,
    ) -> Self {
        let (mut lemmas, mut tags) = (self.lemmas.clone(), self.tags.clone());
        let earlier = self
            .readings
            .iter()
            .enumerate()
            .flat_map(|(word, row)| row.iter().map(move |&reading| (word, reading)));
        let mut all: Vec<(usize, Reading)> = earlier.collect();
        let mut numbers = hashbrown::HashMap::new();
        for (word, tag, lemma) in triples {
            let lemma = *numbers.entry(lemma).or_insert_with(|| lemmas.push(lemma));
            all.push((word as usize, Reading { tag: tags.intern(tag), lemma }));
        }
        let rows = all.iter().map(|(word, _)| word + 1).max().unwrap_or(0);
        let readings = Rows::grouped(rows, all.iter().copied());

        let of_seed = all.iter().filter(|(word, _)| !words.seed.or_empty(*word).is_empty());
        let holders = Rows::grouped(
            tags.len(),
            of_seed.map(|(word, reading)| (reading.tag as usize, *word as u32)),
        );
        let (mut sums, mut affinities) = (Accumulator::new(words.tags.len()), Rows::default());
        for holders in holders.iter() {
            for seed in holders.iter().map(|&word| &words.seed[word as usize]) {
                seed.iter().for_each(|tag| {
                    sums.add(tag.at(), tag.value / total(seed) / holders.len() as f32)
                });
            }
            affinities.push(sums.drain());
        }
        Self { readings, lemmas, tags, affinities }
    }

    pub fn is_empty(&self) -> bool {
        self.lemmas.len() == 0
    }

    /// The lemma of the word's reading that has `tag`, or else of the one most like it.
    pub fn find(&self, words: &Words, word: u32, tag: TagId) -> Option<&str> {
        let names = words.tags.names();
        let name = names.get(usize::from(tag))?;
        let fit = |reading: &Reading| {
            let alike = self.affinities[reading.tag as usize]
                .iter()
                .filter(|other| head(&names[other.at()]) == head(name));
            let likeness: f32 = alike
                .map(|other| other.value * if other.at() == usize::from(tag) { 2.0 } else { 1.0 })
                .sum();
            let own = self.tags.word(reading.tag);
            likeness + 4.0 * f32::from(own == name) + f32::from(head(own) == head(name))
        };
        let best = match self.readings.or_empty(word as usize) {
            [only] => only,
            several => several.iter().rev().max_by(|a, b| fit(a).total_cmp(&fit(b)))?,
        };
        Some(self.lemmas.get(best.lemma))
    }

    pub fn is_sound(&self, words: &Words) -> bool {
        let fits = |reading: &Reading| {
            (reading.tag as usize) < self.tags.len() && (reading.lemma as usize) < self.lemmas.len()
        };
        self.readings.is_sound()
            && self.lemmas.is_sound()
            && self.tags.is_sound()
            && self.affinities.is_sound()
            && self.affinities.len() == self.tags.len()
            && self.affinities.items().iter().all(|tag| tag.at() < words.tags.len())
            && self.readings.items().iter().all(fits)
    }
}
