//! A worker's memory of the words it has met, so that each is looked up or guessed only once.

use hashbrown::HashMap;

use crate::corpus::limits::MAX_TAGS;
use crate::corpus::{TagId, nfc};
use crate::hmm::{BOUNDARY, Emissions};
use crate::lexicon::{Clues, Strings, Word, WordMap};
use crate::model::Model;
use crate::rows::Entry;

/// Past either size the cache starts afresh, so that memory stays constant.
const MAX_WORDS: usize = 200_000;
const MAX_CANDIDATES: usize = 2_000_000;

/// Each word met has a *token* number, which indexes every list here.
#[derive(Debug, Default)]
pub(super) struct Cache {
    tokens: WordMap,
    /// Numbers each set of tags that a word has been limited to.
    tag_sets: HashMap<Vec<TagId>, u32>,
    pub emissions: Emissions,

    pub known: Vec<bool>,
    /// The word in NFC, and its id in the model.
    texts: Strings,
    ids: Vec<Option<u32>>,
    clues: Clues,
    row: Vec<Entry>,
}

impl Cache {
    pub fn new(with_logs: bool) -> Self {
        let mut cache = Self {
            emissions: if with_logs { Emissions::with_logs() } else { Emissions::default() },
            ..Self::default()
        };
        cache.row.push(Entry { index: BOUNDARY, value: 1.0 });
        cache.push_row("", None, true);
        cache
    }

    pub fn is_full(&self) -> bool {
        self.known.len() > MAX_WORDS || self.emissions.capacity() > MAX_CANDIDATES
    }

    /// The tags of a token's candidates.
    #[inline(always)]
    pub fn tags(&self, model: &Model, token: u32) -> impl ExactSizeIterator<Item = TagId> + Clone {
        self.emissions.slots(token).map(|slot| model.states.tag(self.emissions.state(slot)))
    }

    pub fn word<'a>(&'a self, model: &'a Model, token: u32) -> Word<'a> {
        model.words.word(self.texts.get(token), self.ids[token as usize])
    }

    #[inline(always)]
    pub fn token(&mut self, model: &Model, word: &str) -> u32 {
        match self.tokens.get(word) {
            Some(token) => token,
            None => self.add(model, word, &[], 0),
        }
    }

    /// The token for `word` where it may take only the `allowed` tags.
    #[inline(always)]
    pub fn token_within(&mut self, model: &Model, word: &str, allowed: &[TagId]) -> u32 {
        let variant = match *allowed {
            [] => 0,
            [only] => 1 + u32::from(only),
            _ => {
                let next = (1 + MAX_TAGS + self.tag_sets.len()) as u32;
                *self.tag_sets.entry_ref(allowed).or_insert(next)
            }
        };
        self.tokens
            .get_variant(word, variant)
            .unwrap_or_else(|| self.add(model, word, allowed, variant))
    }

    #[cold]
    fn add(&mut self, model: &Model, written: &str, allowed: &[TagId], variant: u32) -> u32 {
        let text = nfc(written);
        let word = model.words.find(&text);
        model.candidates(&word, allowed, &mut self.clues, &mut self.row);
        self.row
            .iter_mut()
            .for_each(|candidate| candidate.value /= model.state_shares[candidate.at()]);
        let token = self.push_row(&text, word.id, word.is_known());
        self.tokens.insert_variant(written, variant, token);
        token
    }

    fn push_row(&mut self, text: &str, id: Option<u32>, known: bool) -> u32 {
        self.texts.push(text);
        self.ids.push(id);
        self.known.push(known);
        self.emissions.push(&self.row)
    }
}
