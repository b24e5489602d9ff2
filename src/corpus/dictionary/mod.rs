//! Dictionaries: the tags and lemmas that each word may have.

mod detect;
mod tables;

use super::chunk::Chunks;
use super::input::Input;
use super::lines::visit_lines;
use super::options::Purpose;
use super::source::Origin;
use super::{Batch, Format, ReadOptions, Source, nfc};
use crate::{Error, Result};

/// One tag that a word may have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// The word.
    pub form: String,
    /// Its tag.
    pub tag: String,
    /// Its lemma when it has that tag.
    pub lemma: Option<String>,
}

type Add<'a> = &'a mut dyn FnMut(&str, &str, Option<&str>);

/// Calls `add` with each word, tag and lemma, and returns the format that was read. Words and tags
/// are composed, and may repeat. A tagged corpus gives an entry for each token.
pub fn read_dictionary(
    source: &Source,
    options: &ReadOptions,
    mut add: impl FnMut(&str, &str, Option<&str>),
) -> Result<Format> {
    let mut add = |form: &str, tag: &str, lemma: Option<&str>| {
        add(&nfc(form), &nfc(tag), lemma.filter(|lemma| !lemma.is_empty()));
    };
    let mut format = Format::Dict;
    for file in source.files()? {
        format = read_file(&file, options, &mut add)?;
    }
    Ok(format)
}

fn read_file(source: &Source, options: &ReadOptions, add: Add) -> Result<Format> {
    // --from speaks of corpora only.
    let options = &ReadOptions { format: None, ..options.clone() };
    let chunks = match &source.origin {
        Origin::Entries(entries) => {
            entries.iter().for_each(|entry| add(&entry.form, &entry.tag, entry.lemma.as_deref()));
            return Ok(Format::Dict);
        }
        Origin::Sentences(_) | Origin::Stream(_) => {
            Chunks::new(std::slice::from_ref(source), options, Purpose::Dictionary)?
        }
        _ => {
            let mut input = Input::open(source, options.encoding)?;
            let sample = input.sample(|_| None)?;
            let format = match source.format {
                Some(format) => Some(format),
                None => detect::format(source, &sample)?,
            };
            match format {
                Some(format) if format.is_dictionary() => {
                    let mut table = tables::Reader::new(format, &sample);
                    visit_lines(&mut input, |number, line| {
                        table
                            .read(line, add)
                            .map_err(|problem| Error::line(source.name(), number, problem))
                    })?;
                    return Ok(format);
                }
                _ => Chunks::of_input(
                    &Source { format, ..source.clone() },
                    input,
                    options,
                    Purpose::Dictionary,
                )?,
            }
        }
    };
    let mut format = Format::Vertical;
    chunks.for_each_batch(|batch| {
        format = batch.format();
        add_readings(batch, add);
        Ok(())
    })?;
    Ok(format)
}

fn add_readings(batch: &Batch, add: Add) {
    for token in 0..batch.len() {
        for reading in batch.readings_of(token) {
            add(batch.word(token), batch.get(reading.tag), Some(batch.get(reading.lemma)));
        }
    }
}

/// The text of a `.dict` file: each word with its tags, separated by tabs.
pub fn write_dictionary(
    words: impl IntoIterator<Item = (impl AsRef<str>, impl IntoIterator<Item = impl AsRef<str>>)>,
) -> String {
    let mut text = String::new();
    for (word, tags) in words {
        text.push_str(word.as_ref());
        tags.into_iter().for_each(|tag| text.extend(["\t", tag.as_ref()]));
        text.push('\n');
    }
    text
}
