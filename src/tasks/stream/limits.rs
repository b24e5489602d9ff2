//! The tags that the input allows each token: those to keep to, or an analyser's readings.

use std::ops::Range;

use hashbrown::HashMap;

use crate::Result;
use crate::corpus::{Batch, Format, TagId, TagNames};
use crate::eval::TagMap;
use crate::lexicon::WordMap;
use crate::tagger::Tagger;

/// An endless stream of new tags must not fill the memory.
const MOST_REMEMBERED: usize = 100_000;

pub struct Limits<'a> {
    tagger: &'a Tagger,
    tag_map: Option<&'a TagMap>,
    /// With a tag map, the model's tags that each mapped tag stands for.
    groups: HashMap<&'a str, Vec<TagId>>,
    /// The model's tag for each tag that an analyser has offered.
    nearest: WordMap,
    remembered: usize,
    ids: Vec<TagId>,
    /// Where each token's ids start, and where the last ends.
    bounds: Vec<u32>,
    chosen: Vec<u32>,
}

impl<'a> Limits<'a> {
    pub fn new(tagger: &'a Tagger, tag_map: Option<&'a TagMap>, names: &'a TagNames) -> Self {
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        if tag_map.is_some() {
            (0..tagger.tags().len() as TagId)
                .for_each(|tag| groups.entry(names.get(tag)).or_default().push(tag));
        }
        Self {
            tagger,
            tag_map,
            groups,
            nearest: WordMap::default(),
            remembered: 0,
            ids: Vec::new(),
            bounds: Vec::new(),
            chosen: Vec::new(),
        }
    }

    pub fn read(&mut self, batch: &Batch) -> Result<()> {
        if self.remembered > MOST_REMEMBERED {
            (self.nearest, self.remembered) = (WordMap::default(), 0);
        }
        self.ids.clear();
        self.bounds.clear();
        self.bounds.push(0);
        let (tagger, tag_map) = (self.tagger, self.tag_map);
        let id_of = |name: &str| tagger.tag_id(name).or_else(|| tagger.tag_id(tag_map?.map(name)?));
        for token in 0..batch.len() {
            let mut names = batch.tags(token);
            if batch.format() == Format::Apertium {
                for name in names {
                    let id = self.nearest.get(name).unwrap_or_else(|| {
                        let id = id_of(name).unwrap_or_else(|| tagger.nearest_tag(name)).into();
                        self.nearest.insert(name, id);
                        self.remembered += 1;
                        id
                    });
                    self.ids.push(id as TagId);
                }
            } else if names.all(|name| self.groups.contains_key(name)) {
                self.ids.extend(batch.tags(token).flat_map(|name| &self.groups[name]));
            } else {
                batch.tag_ids(token, id_of, &mut self.ids)?;
            }
            self.bounds.push(self.ids.len() as u32);
        }
        Ok(())
    }

    /// The tags allowed for each of `tokens`; none for one that is free.
    pub fn of(&self, tokens: Range<usize>) -> impl Iterator<Item = &[TagId]> {
        self.bounds[tokens.start..=tokens.end]
            .windows(2)
            .map(|pair| &self.ids[pair[0] as usize..pair[1] as usize])
    }

    /// Which reading of each Apertium unit has the tag that it was given. Of several, the one whose
    /// tag is the model's own wins, then the one with the seed's lemma, then the first.
    pub fn choose_readings(&mut self, batch: &Batch, tags: &[TagId]) -> &[u32] {
        let mut chosen = std::mem::take(&mut self.chosen);
        chosen.clear();
        for (token, (ids, &tag)) in self.of(0..batch.len()).zip(tags).enumerate() {
            let mut fitting = (0..ids.len()).filter(|&reading| ids[reading] == tag);
            let first = fitting.next().unwrap_or(0);
            let best = fitting.next().and_then(|_| {
                let name = &self.tagger.tags()[usize::from(tag)];
                let lemma = self
                    .tagger
                    .has_lemmas()
                    .then(|| self.tagger.lemma(batch.word(token), tag))
                    .flatten();
                let has_lemma = |reading| {
                    lemma.is_some() && batch.lemma_of_reading(token, reading).as_deref() == lemma
                };
                let fitting =
                    batch.tags(token).enumerate().filter(|&(reading, _)| ids[reading] == tag);
                fitting
                    .min_by_key(|&(reading, offered)| (offered != name, !has_lemma(reading)))
                    .map(|best| best.0)
            });
            chosen.push(best.unwrap_or(first) as u32);
        }
        self.chosen = chosen;
        &self.chosen
    }
}
