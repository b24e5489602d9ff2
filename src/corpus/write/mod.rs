//! Writing tagged sentences. A file that goes out in its own format keeps all that is not a tag.

mod labels;
mod output;

pub use labels::{Labels, TagNames};
pub use output::{Assembler, Rendered};

use super::formats::{apertium, conllu, json, slash, vertical};
use super::layout::Layout;
use super::options::Purpose;
use super::sentence::UNLABELLED;
use super::{Batch, Column, Format, Predictions, ReadOptions, Sentence, TagId};
use crate::{Error, Result};

/// What of an Apertium unit is written beside the chosen reading.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum UnitStyle {
    /// Nothing.
    #[default]
    Reading,
    /// The surface form before it.
    WithSurface,
    /// The surface form before it, and the other readings after it.
    WithAll,
}

/// Writes the sentences of `batch` with their `labels`.
pub fn render(batch: &Batch, labels: &Labels, format: Format, out: &mut Rendered) -> Result<()> {
    out.start(batch.sentence_ends.len());
    let mut is_same = format == batch.format() && !batch.text.is_empty();
    if let (Format::Csv | Format::Tsv, Some(first)) = (format, &batch.layout.first) {
        // All rows of a sheet have the columns of the first file's.
        is_same = first.format == format;
        let tables = first.table.as_ref().zip(batch.layout.table.as_ref());
        if is_same && !tables.is_some_and(|(first, own)| first.lines_up_with(own)) {
            let message = format!(
                "its columns are not those of {}, so the two cannot go into one sheet; tag them \
                 one at a time, or use --to vertical",
                first.file
            );
            return Err(Error::file(&batch.layout.file, message));
        }
    }
    if !matches!(format, Format::Json | Format::Apertium) && !is_same {
        check_single_lines(batch)?;
    }
    match (format, &batch.layout.table) {
        (_, Some(table)) if is_same => table.rewrite(batch, labels, &mut out.bytes),
        (Format::Vertical, _) => vertical::write_plain(batch, labels, &mut out.bytes),
        (Format::Csv, _) => vertical::write_sheet(batch, labels, b',', out),
        (Format::Tsv, _) => vertical::write_sheet(batch, labels, b'\t', out),
        (Format::Slash, _) => slash::write(batch, labels, b'/', &mut out.bytes)?,
        (Format::Underscore, _) => slash::write(batch, labels, b'_', &mut out.bytes)?,
        (Format::Conllu, _) if is_same => conllu::rewrite(batch, labels, &mut out.bytes),
        (Format::Conllu, _) => conllu::write(batch, labels, out),
        (Format::Apertium, _) if is_same => apertium::rewrite(batch, labels, &mut out.bytes),
        (Format::Apertium, _) => apertium::write(batch, labels, &mut out.bytes),
        (Format::Json, _) => json::write(batch, labels, &mut out.bytes),
        _ => {
            return Err(Error::invalid(format!(
                "the format {format} cannot hold tagged sentences"
            )));
        }
    }
    Ok(())
}

fn check_single_lines(batch: &Batch) -> Result<()> {
    let is_unchecked =
        batch.text.is_empty() || matches!(batch.format(), Format::Apertium | Format::Csv);
    let is_bad = |&token: &usize| {
        let word = batch.word(token);
        word.is_empty() || word.bytes().any(|byte| matches!(byte, b'\t' | b'\n' | b'\r'))
    };
    match (0..batch.len()).take_while(|_| is_unchecked).find(is_bad) {
        Some(token) => Err(batch.error(
            token,
            "a word is empty or holds a tab or a line break; only --to json can write it",
        )),
        None => Ok(()),
    }
}

/// Sentences as the bytes of a file, with their lemmas where there are any and the format has room.
pub fn write_sentences(sentences: &[Sentence], format: Format, column: Column) -> Result<Vec<u8>> {
    let options = ReadOptions { column, ..ReadOptions::default() };
    let layout =
        Layout::new("the sentences given".into(), Format::Vertical, Purpose::Words, &options);
    let mut batch = Batch::new("", &layout, 0);
    sentences.iter().for_each(|sentence| batch.push_sentence(sentence, false));

    let tokens: Vec<_> = sentences.iter().flatten().collect();
    let tags = || tokens.iter().map(|token| token.tag.as_deref().unwrap_or(UNLABELLED));
    let mut names: Vec<&str> = tags().collect();
    names.sort_unstable();
    names.dedup();
    let id_of = |tag| TagId::try_from(names.partition_point(|&name| name < tag));
    let tags = tags()
        .map(id_of)
        .collect::<Result<_, _>>()
        .map_err(|_| Error::invalid("there are too many tags to write"))?;
    let lemma_of = |token: usize, _| tokens[token].lemma.as_deref().map(Into::into);
    let labels = Labels {
        names: &TagNames::new(names),
        predictions: &Predictions { tags, ..Predictions::default() },
        lemma_of: tokens.iter().any(|token| token.lemma.is_some()).then_some(&lemma_of),
        readings: &[],
        unit_style: UnitStyle::WithSurface,
        has_probabilities: false,
        has_alternatives: false,
    };
    let (mut rendered, mut bytes) = (Rendered::default(), Vec::new());
    render(&batch, &labels, format, &mut rendered)?;
    Assembler::default()
        .write(&rendered, &mut bytes)
        .map_err(|error| Error::io(&layout.file, error))?;
    Ok(bytes)
}
