//! A dictionary of the words that raw text has and the seed and dictionaries lack.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::Serialize;

use crate::corpus::{ReadOptions, Source, Token, read_dictionary};
use crate::lexicon::{RawText, UNKNOWN};
use crate::tagger::Tagger;
use crate::train::{Keep, Trainer};
use crate::{Error, Result};

/// What is known, and which new words to list.
pub struct Job {
    pub seed: Vec<Source>,
    pub dictionaries: Vec<Source>,
    pub corpus: Vec<Source>,
    pub read: ReadOptions,
    pub min_count: u64,
    /// A tag is listed if it is at least this share as likely as the word's best.
    pub threshold: f32,
}

#[derive(Serialize)]
pub struct NewWord {
    pub word: String,
    /// In the raw text.
    pub count: u64,
    /// The likeliest first.
    pub tags: Vec<String>,
    pub probabilities: Vec<f32>,
}

impl Job {
    /// The training whose tagger knows best what the new words are.
    pub fn trainer(&self) -> Result<Trainer> {
        if let Some(pipe) = self.corpus.iter().find(|source| source.is_pipe()) {
            return Err(Error::file(
                pipe.name(),
                "the corpus is read twice, which a pipe cannot be; save it to a file",
            ));
        }
        let trainer = Trainer {
            reestimate: self.corpus.clone(),
            read: self.read.clone(),
            ..Trainer::default()
        };
        if !self.seed.is_empty() {
            return Ok(Trainer {
                seed: self.seed.clone(),
                dictionaries: self.dictionaries.clone(),
                ..trainer
            });
        }
        // As sentences of one word, entries teach the guesser spelling and word vectors. They say
        // nothing of transitions, so there is nothing to re-estimate from.
        let mut entries = Vec::new();
        for dictionary in &self.dictionaries {
            read_dictionary(dictionary, &self.read, |word, tag, _| {
                entries.push(vec![Token::tagged(word, tag)])
            })?;
        }
        Ok(Trainer {
            seed: vec![Source::from_sentences(entries)],
            iterations: Some(0),
            keep: Keep::Last,
            ..trainer
        })
    }

    /// The corpus's words that `tagger` had to guess, the commonest first. Tokens with no letter are left out.
    pub fn new_words(&self, tagger: &Tagger) -> Result<Vec<NewWord>> {
        let options = ReadOptions { tokeniser: tagger.tokeniser().clone(), ..self.read.clone() };
        let raw = RawText::read(&self.corpus, &options, None, |_| Ok(()))?;
        let describe = |kind: usize| {
            let (word, count) = (raw.kind(kind).word, raw.frequencies[kind]);
            if count < self.min_count
                || !word.contains(char::is_alphabetic)
                || tagger.is_known(word)
            {
                return None;
            }
            let candidates = tagger.candidates(word);
            let least = candidates.first()?.1 * self.threshold;
            let likely = candidates.into_iter().filter(|&(_, probability)| probability >= least);
            let (tags, probabilities) = likely
                .map(|(tag, probability)| (tagger.tags()[usize::from(tag)].clone(), probability))
                .unzip();
            Some(NewWord { word: word.to_owned(), count, tags, probabilities })
        };
        let mut words: Vec<NewWord> =
            (UNKNOWN as usize + 1..raw.kinds.len()).into_par_iter().filter_map(describe).collect();
        words.sort_by_key(|word| Reverse(word.count));
        Ok(words)
    }
}
