//! One dictionary as it was read, before it is known how far to trust it.

use std::sync::Arc;

use super::{Strings, Vocabulary, Words};
use crate::corpus::{self, ReadOptions, Source, nfc};
use crate::rows::Rows;
use crate::{Error, Result};

/// Pairs of a word and a tag, perhaps repeated, each with a lemma if one was given.
#[derive(Debug, Default)]
pub struct Entries {
    pub words: Vocabulary,
    pub tags: Vocabulary,
    /// Indexes into `words` and `tags`.
    pub pairs: Vec<(u32, u32)>,
    /// Empty for a pair without a lemma, and as short as the last lemma allows.
    lemmas: Strings,
}

impl Entries {
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Self> {
        let mut entries = Self::default();
        corpus::read_dictionary(source, options, |word, tag, lemma| {
            entries.push(word, tag, lemma)
        })?;
        if entries.pairs.is_empty() {
            return Err(Error::file(source.name(), "the dictionary has no entries"));
        }
        Ok(entries)
    }

    pub fn push(&mut self, word: &str, tag: &str, lemma: Option<&str>) {
        if let Some(lemma) = lemma {
            while self.lemmas.len() < self.pairs.len() {
                self.lemmas.push("");
            }
            self.lemmas.push(lemma);
        }
        self.pairs.push((self.words.intern(&nfc(word)), self.tags.intern(tag)));
    }

    /// Gives the tags new names, one for each in order. Tags may merge.
    pub fn rename_tags(&mut self, names: &[String]) {
        self.tags = Vocabulary::default();
        let numbers: Vec<u32> = names.iter().map(|name| self.tags.intern(name)).collect();
        self.pairs.iter_mut().for_each(|(_, tag)| *tag = numbers[*tag as usize]);
    }

    /// For each of `words`, its tags with any repeats.
    pub fn tags_by_word(&self) -> Rows<u32> {
        Rows::grouped(self.words.len(), self.pairs.iter().map(|&(word, tag)| (word as usize, tag)))
    }

    /// Adds the words and their tags to `words`, and returns the id that each has there.
    /// If `native`, a tag with the name of one of the model's stands for it.
    pub fn add_to(&self, words: &mut Words, native: bool) -> Vec<u32> {
        let (vocabulary, dictionary) =
            (Arc::make_mut(&mut words.vocabulary), Arc::make_mut(&mut words.dictionary));
        let ids: Vec<u32> = self.words.iter().map(|word| vocabulary.intern(word)).collect();
        let numbers: Vec<u32> = self
            .tags
            .iter()
            .map(|tag| dictionary.intern_tag(tag, words.tags.id(tag).filter(|_| native)))
            .collect();
        let tags_by_word = self.tags_by_word();
        dictionary.add(
            ids.iter()
                .zip(tags_by_word.iter())
                .map(|(&id, tags)| (id, tags.iter().map(|&tag| numbers[tag as usize]))),
        );
        ids
    }

    /// `(word id, tag, lemma)` for each pair with a lemma, given what [`Self::add_to`] returned.
    pub fn lemmas<'a>(&'a self, ids: &'a [u32]) -> impl Iterator<Item = (u32, &'a str, &'a str)> {
        let given =
            self.pairs.iter().zip(self.lemmas.iter()).filter(|(_, lemma)| !lemma.is_empty());
        given.map(|(&(word, tag), lemma)| (ids[word as usize], self.tags.word(tag), lemma))
    }
}
