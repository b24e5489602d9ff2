//! Reading whole corpora into memory, and noticing tags that look like slips.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::chunk::Chunks;
use super::options::Purpose;
use super::sentence::quoted;
use super::{Batch, Format, ReadOptions, Sentence, Source};
use crate::Result;

const MAX_WARNINGS: usize = 5;

/// A seed or a gold corpus.
#[derive(Debug, Default, Clone)]
pub struct TaggedCorpus {
    /// The sentences of all files, in order. Tags are composed; words are as they were written.
    pub sentences: Vec<Sentence>,
    /// What the user should check, a line each.
    pub warnings: Vec<String>,
}

/// Reads sentences in which every word has a tag, or `_` to say that it has none.
pub fn read_tagged(sources: &[Source], options: &ReadOptions) -> Result<TaggedCorpus> {
    let (mut sentences, mut census) = (Vec::new(), Census::default());
    Chunks::new(sources, options, Purpose::Seed)?.for_each_batch(|batch| {
        let copies = batch.to_sentences();
        census.count(batch, &copies);
        sentences.extend(copies);
        Ok(())
    })?;
    if census.tags.is_empty()
        && let Some(file) = &census.unlabelled_conllu
    {
        let message =
            format!("no word has a tag in {}; choose another with --column", options.column);
        return Err(crate::Error::file(file, message));
    }
    Ok(TaggedCorpus { sentences, warnings: census.warnings() })
}

#[derive(Default)]
struct Census {
    tags: HashMap<String, Uses>,
    /// Words that still have readings of several tags.
    ambiguous: Uses,
    unlabelled_conllu: Option<String>,
}

#[derive(Default)]
struct Uses {
    count: usize,
    first_places: Vec<String>,
}

impl Uses {
    fn add(&mut self, file: &str, line: u64) {
        self.count += 1;
        if self.count <= 3 {
            self.first_places.push(if line == 0 { file.into() } else { format!("{file}:{line}") });
        }
    }

    fn places(&self) -> String {
        let more = if self.count > self.first_places.len() { ", ..." } else { "" };
        self.first_places.join(", ") + more
    }
}

impl Census {
    fn count(&mut self, batch: &Batch, sentences: &[Sentence]) {
        let file = &*batch.layout.file;
        for (index, token) in sentences.iter().flatten().enumerate() {
            match &token.tag {
                Some(tag) => self.tags.entry_ref(tag).or_default().add(file, token.line),
                None if batch.tags(index).len() > 1 => self.ambiguous.add(file, token.line),
                None if batch.format() == Format::Conllu => {
                    self.unlabelled_conllu.get_or_insert_with(|| file.into());
                }
                None => {}
            }
        }
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.ambiguous.count > 0 {
            let (places, count) = (self.ambiguous.places(), self.ambiguous.count);
            warnings.push(format!(
                "{places}: words with several readings count as unlabelled ({count})"
            ));
        }
        let mut by_spelling: BTreeMap<String, Vec<(&String, &Uses)>> = BTreeMap::new();
        for (tag, uses) in &self.tags {
            by_spelling.entry(tag.to_lowercase()).or_default().push((tag, uses));
        }
        for spellings in by_spelling.values_mut() {
            spellings.sort_by_key(|&(tag, uses)| (std::cmp::Reverse(uses.count), tag));
            for (rank, &(tag, uses)) in spellings.iter().enumerate() {
                let (usual, usual_uses) = spellings[0];
                let problem = if rank > 0 {
                    format!(
                        "differs only in case from {} (used {} times)",
                        quoted(usual),
                        usual_uses.count
                    )
                } else if tag.contains(char::is_whitespace) {
                    "has a space in it".into()
                } else {
                    continue;
                };
                warnings.push(format!("{}: the tag {} {problem}", uses.places(), quoted(tag)));
            }
        }
        if warnings.len() > MAX_WARNINGS {
            let more = warnings.split_off(MAX_WARNINGS).len();
            warnings.push(format!("{more} more tags look like slips"));
        }
        warnings
    }
}
