//! The tags that a model, or another tagger, gave the tokens of a gold text.

use hashbrown::HashMap;
use rayon::prelude::*;

use super::TagMap;
use crate::corpus::limits::MAX_TAGS;
use crate::corpus::{Predictions, Sentence, TagId, nfc};
use crate::model::Decoder;
use crate::tagger::{TagOptions, Tagger};
use crate::{Error, Result};

/// Stands for the tag of a word that the other tagger left without one.
const UNTAGGED: &str = "_";

#[derive(Debug, Clone, Default)]
pub struct Tagging {
    /// The tagger's tags. After a tag map, several may have the same name.
    pub tags: Vec<String>,
    /// One for each token, sentence after sentence.
    pub predicted: Vec<TagId>,
    /// Likewise, or empty where there is no model to ask.
    pub lookups: Vec<Lookup>,
}

/// What a model says of a word out of context.
#[derive(Debug, Clone, Copy)]
pub struct Lookup {
    pub known: bool,
    pub ambiguous: bool,
    /// The word's most frequent tag.
    pub baseline: TagId,
}

impl Tagging {
    pub fn by_model(tagger: &Tagger, gold: &[Sentence], decode: Option<Decoder>) -> Result<Self> {
        let baseline = tagger.baseline();
        let tag_share = |sentences: &[Sentence]| {
            let mut worker = tagger.worker(TagOptions { decode, ..TagOptions::default() })?;
            let (mut predictions, mut lookups) = (Predictions::default(), Vec::new());
            let mut baselines = HashMap::new();
            for sentence in sentences {
                let words = sentence.iter().map(|token| token.word.as_str());
                worker.tag(words.clone(), &mut predictions)?;
                for (word, (known, ambiguous)) in words.zip(worker.known_and_ambiguous()) {
                    let baseline = *baselines.entry(word).or_insert_with(|| baseline(word));
                    lookups.push(Lookup { known, ambiguous, baseline });
                }
            }
            Ok((predictions.tags, lookups))
        };
        // One share a thread, since a worker gets faster as it meets words again.
        let share = gold.len().div_ceil(rayon::current_num_threads()).max(1);
        let shares: Vec<_> = gold.par_chunks(share).map(tag_share).collect::<Result<_>>()?;
        let (predicted, lookups): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        Ok(Self {
            tags: tagger.tags().to_vec(),
            predicted: predicted.concat(),
            lookups: lookups.concat(),
        })
    }

    /// The tags in `output`, which was read from `file`. Its words must be those of `gold`, though
    /// its sentences may end elsewhere.
    pub fn from_output(file: &str, output: &[Sentence], gold: &[Sentence]) -> Result<Self> {
        const REMEDY: &str = "the other tagger must be given the gold text's own tokens";
        let (mut tagging, mut ids) = (Self::default(), HashMap::new());
        let mut expected = gold.iter().flatten();
        for token in output.iter().flatten() {
            let problem = match expected.next() {
                Some(gold) if nfc(&gold.word) == nfc(&token.word) => None,
                Some(gold) => Some(format!(
                    "stands where line {} of the gold text has {:?}",
                    gold.line, gold.word
                )),
                None => Some("comes after the end of the gold text".to_owned()),
            };
            if let Some(problem) = problem {
                return Err(Error::line(
                    file,
                    token.line,
                    format!("{:?} {problem}; {REMEDY}", token.word),
                ));
            }
            let tag = token.tag.as_deref().unwrap_or(UNTAGGED);
            let id = *ids.entry(tag).or_insert_with(|| {
                tagging.tags.push(tag.to_owned());
                tagging.tags.len() - 1
            });
            if id >= MAX_TAGS {
                let message = format!(
                    "more than the limit of {MAX_TAGS} tags; are the columns in the right order?"
                );
                return Err(Error::line(file, token.line, message));
            }
            tagging.predicted.push(id as TagId);
        }
        match expected.next() {
            Some(gold) => {
                let message = format!(
                    "ends before {:?} on line {} of the gold text; {REMEDY}",
                    gold.word, gold.line
                );
                Err(Error::file(file, message))
            }
            None => Ok(tagging),
        }
    }

    /// Renames the tags, unless they are all coarse already.
    pub fn collapse(&mut self, map: &TagMap) -> Result<()> {
        let tags = || self.tags.iter().filter(|tag| *tag != UNTAGGED);
        if !tags().all(|tag| map.is_coarse(tag)) {
            map.map_all(tags())?;
            self.tags =
                self.tags.iter().map(|tag| map.map(tag).unwrap_or(tag).to_owned()).collect();
        }
        Ok(())
    }

    /// The predicted tag of the token at `position` in the whole text.
    pub fn tag(&self, position: usize) -> &str {
        &self.tags[usize::from(self.predicted[position])]
    }
}
