//! Reading whole corpora into memory, and noticing tags that look like slips.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::chunk::Chunks;
use super::options::Purpose;
use super::sentence::quoted;
use super::{Batch, Format, ReadOptions, Sentence, Source};
use crate::{Error, Result};

const MAX_WARNINGS: usize = 5;
/// A text is in another tagset if more than this share of its tokens have foreign tags.
const MOST_FOREIGN: f64 = 0.8;
/// Files with fewer tokens than this may just happen to share no tags.
const LEAST_COMPARABLE: usize = 50;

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
    let mut file_starts: Vec<(Arc<str>, usize)> = Vec::new();
    Chunks::new(sources, options, Purpose::Seed)?.for_each_batch(|batch| {
        let copies = batch.to_sentences();
        if file_starts.last().is_none_or(|(file, _)| *file != batch.layout.file) {
            file_starts.push((batch.layout.file.clone(), sentences.len()));
        }
        census.count(batch, &copies);
        sentences.extend(copies);
        Ok(())
    })?;
    if census.tags.is_empty()
        && let Some(file) = &census.unlabelled_conllu
    {
        let message =
            format!("no word has a tag in {}; choose another with --column", options.column);
        return Err(Error::file(file, message));
    }
    let ends = file_starts.iter().skip(1).map(|(_, start)| *start).chain([sentences.len()]);
    let files =
        file_starts.iter().zip(ends).map(|((file, start), end)| (&**file, &sentences[*start..end]));
    let mut comparable = files.filter(|(_, text)| tags_in(text).count() >= LEAST_COMPARABLE);
    if let Some((first, text)) = comparable.next() {
        let tags = Vec::from_iter(tags_in(text).collect::<BTreeSet<_>>());
        comparable.try_for_each(|(file, text)| check_same_tagset(file, text, first, &tags))?;
    }
    Ok(TaggedCorpus { sentences, warnings: census.warnings() })
}

/// The tag of each labelled token.
pub fn tags_in(sentences: &[Sentence]) -> impl Iterator<Item = &str> {
    sentences.iter().flatten().filter_map(|token| token.tag.as_deref())
}

/// Refuses the `text` of `file` if few of its tokens have one of the `tags` of `owner`.
pub fn check_same_tagset(
    file: &str,
    text: &[Sentence],
    owner: &str,
    tags: &[impl AsRef<str>],
) -> Result<()> {
    let known: HashSet<&str> = tags.iter().map(AsRef::as_ref).collect();
    let foreign = || tags_in(text).filter(|tag| !known.contains(tag));
    if foreign().count() as f64 <= MOST_FOREIGN * tags_in(text).count() as f64 {
        return Ok(());
    }
    let theirs = Vec::from_iter(foreign().take(3)).join(" ");
    let ours =
        Vec::from_iter(tags.iter().skip(tags.len() / 2).take(3).map(AsRef::as_ref)).join(" ");
    let message = format!(
        "its tags ({theirs} ...) are not those of {owner} ({ours} ...); choose the same tagset with \
         --column or --tag-map"
    );
    Err(Error::file(file, message))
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
        let is_stray = |mark| matches!(mark, '?' | '\u{200B}'..='\u{200F}' | '\u{AD}');
        let mut by_spelling: BTreeMap<String, Vec<(&String, &Uses)>> = BTreeMap::new();
        for (tag, uses) in &self.tags {
            by_spelling
                .entry(tag.to_lowercase().replace(is_stray, ""))
                .or_default()
                .push((tag, uses));
        }
        for spellings in by_spelling.values_mut() {
            spellings.sort_by_key(|&(tag, uses)| (std::cmp::Reverse(uses.count), tag));
            for (rank, &(tag, uses)) in spellings.iter().enumerate() {
                let (usual, usual_uses) = spellings[0];
                let problem = if rank > 0 {
                    let how = if tag.contains(is_stray) { "by a stray mark" } else { "in case" };
                    format!(
                        "differs only {how} from {} (used {} times)",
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
