//! Gold text, and scoring taggers against it.

use super::{Scores, TagMap, Tagging};
use crate::corpus::{ReadOptions, Sentence, Source, check_same_tagset, read_tagged};
use crate::model::Decoder;
use crate::tagger::Tagger;
use crate::{Error, Result};

/// Text with its right tags.
#[derive(Debug, Clone)]
pub struct Gold {
    pub name: String,
    pub sentences: Vec<Sentence>,
    /// What the user should check, a line each.
    pub warnings: Vec<String>,
    tag_map: Option<TagMap>,
}

/// One tagger's work on a gold text.
#[derive(Debug)]
pub struct Scored {
    /// The model's file, or that of another tagger's output.
    pub name: String,
    pub tagging: Tagging,
    pub scores: Scores,
}

impl Gold {
    /// `tag_map` collapses the gold tags now, and each tagger's when it is scored.
    pub fn read(
        sources: &[Source],
        options: &ReadOptions,
        tag_map: Option<TagMap>,
    ) -> Result<Self> {
        let name = Vec::from_iter(sources.iter().map(Source::name)).join(", ");
        let mut corpus = read_tagged(sources, options)?;
        if corpus.sentences.iter().flatten().all(|token| token.tag.is_none()) {
            return Err(Error::file(
                name,
                "no word has a tag, so there is nothing to score against",
            ));
        }
        if let Some(map) = &tag_map {
            map.apply(&mut corpus.sentences)?;
        }
        Ok(Self { name, sentences: corpus.sentences, warnings: corpus.warnings, tag_map })
    }

    /// Tags the text with `tagger`, which messages call `name`.
    pub fn score_model(
        &self,
        name: &str,
        tagger: &Tagger,
        decode: Option<Decoder>,
    ) -> Result<Scored> {
        let scored = self.score(name, Tagging::by_model(tagger, &self.sentences, decode)?)?;
        check_same_tagset(&self.name, &self.sentences, name, &scored.tagging.tags)?;
        Ok(scored)
    }

    /// Scores the file that another tagger wrote for the same tokens.
    pub fn score_output(&self, output: &Source, options: &ReadOptions) -> Result<Scored> {
        let (name, corpus) = (output.name(), read_tagged(std::slice::from_ref(output), options)?);
        self.score(&name, Tagging::from_output(&name, &corpus.sentences, &self.sentences)?)
    }

    fn score(&self, name: &str, mut tagging: Tagging) -> Result<Scored> {
        if let Some(map) = &self.tag_map {
            tagging.collapse(map)?;
        }
        Ok(Scored {
            name: name.to_owned(),
            scores: Scores::new(&self.sentences, &tagging),
            tagging,
        })
    }
}
