//! Writing vertical files and sheets.

use super::cells::{Cells, Separator};
use super::{Row, Table};
use crate::corpus::formats::put;
use crate::corpus::lines::lines;
use crate::corpus::{Batch, Labels, Rendered, safe_cell};

/// TreeTagger's name for a lemma that is not known.
pub const UNKNOWN_LEMMA: &str = "<unknown>";

/// Writes the cells of rows, each followed by the separator until the row ends.
struct RowWriter<'a> {
    out: &'a mut Vec<u8>,
    separator: u8,
    is_sheet: bool,
}

impl RowWriter<'_> {
    #[inline]
    fn cell(&mut self, text: &str) {
        if !self.is_sheet {
            put(self.out, [text]);
        } else if text.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | b'\t')) {
            put(self.out, ["\"", &safe_cell(text).replace('"', "\"\""), "\""]);
        } else {
            put(self.out, [&safe_cell(text)]);
        }
        self.out.push(self.separator);
    }

    /// A cell that was in the input. A number there must stay a number.
    fn copy(&mut self, text: &str) {
        if self.is_sheet
            && text.starts_with(['-', '+'])
            && text.parse::<f64>().is_ok_and(f64::is_finite)
        {
            put(self.out, [text]);
            self.out.push(self.separator);
        } else {
            self.cell(text);
        }
    }

    /// What comes after the tag: a lemma, a probability, then the same three for each other tag.
    fn extras(&mut self, token: usize, labels: &Labels, with_lemma: bool) {
        if with_lemma {
            self.cell(labels.lemma(token).as_deref().unwrap_or(UNKNOWN_LEMMA));
        }
        if let Some(probability) = labels.probability(token) {
            self.cell(probability.as_str());
        }
        for (tag, probability) in labels.alternatives(token).skip(1) {
            self.cell(labels.names.get(tag));
            if let Some(lemma_of) = labels.lemma_of {
                self.cell(lemma_of(token, tag).as_deref().unwrap_or(UNKNOWN_LEMMA));
            }
            self.cell(probability.as_str());
        }
    }

    fn extra_names(&mut self, labels: &Labels, with_lemma: bool) {
        let names = [
            ("lemma", with_lemma),
            ("probability", labels.has_probabilities),
            ("alternatives", labels.has_alternatives),
        ];
        names.into_iter().filter(|name| name.1).for_each(|name| self.cell(name.0));
    }

    #[inline]
    fn end(&mut self) {
        self.out.pop();
        self.out.push(b'\n');
    }
}

/// Word, tab, tag, and a blank line after each sentence.
pub fn write_plain(batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
    let is_bare = labels.lemma_of.is_none() && !labels.has_probabilities;
    for tokens in batch.sentences() {
        if is_bare {
            for (&word, &tag) in
                batch.words[tokens.clone()].iter().zip(&labels.predictions.tags[tokens])
            {
                labels.names.write_line(batch.bytes_from(word), word.len(), tag, out);
            }
        } else {
            let mut row = RowWriter { out, separator: b'\t', is_sheet: false };
            for token in tokens {
                row.cell(batch.word(token));
                row.cell(labels.tag(token));
                row.extras(token, labels, labels.lemma_of.is_some());
                row.end();
            }
        }
        out.push(b'\n');
    }
}

/// A table with a header, whose first column numbers the sentences.
pub fn write_sheet(batch: &Batch, labels: &Labels, separator: u8, rendered: &mut Rendered) {
    let with_lemma = labels.lemma_of.is_some();
    let mut header = RowWriter { out: &mut rendered.header, separator, is_sheet: true };
    ["sentence", "word", "tag"].into_iter().for_each(|name| header.cell(name));
    header.extra_names(labels, with_lemma);
    header.end();
    for (sentence, tokens) in batch.sentences().enumerate() {
        for token in tokens {
            rendered.write_number_of(sentence);
            let mut row = RowWriter { out: &mut rendered.bytes, separator, is_sheet: true };
            row.out.push(separator);
            row.cell(batch.word(token));
            row.cell(labels.tag(token));
            row.extras(token, labels, with_lemma);
            row.end();
        }
    }
}

impl Table {
    /// Copies the file with its tags filled in or replaced, and one blank line where it had any.
    pub fn rewrite(&self, batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
        let separator = if let Separator::Byte(byte) = self.separator { byte } else { b'\t' };
        let mut row = RowWriter { out, separator, is_sheet: self.is_sheet };
        let adds_lemma = labels.lemma_of.is_some() && self.lemma.is_none();
        let (mut cells, mut token, mut is_open) = (Cells::default(), 0, false);
        for line in lines(batch.text) {
            match self.parse(line, &mut cells) {
                Row::Blank if std::mem::take(&mut is_open) => row.out.push(b'\n'),
                Row::Blank => {}
                Row::Markup { ends_sentence } => {
                    put(row.out, [line, "\n"]);
                    is_open &= !ends_sentence;
                }
                Row::Header => {
                    cells.split(line, self.separator, self.is_sheet);
                    cells.iter().take(self.named_columns).for_each(|name| row.copy(name));
                    (self.named_columns..=self.tag).for_each(|_| row.cell("tag"));
                    row.extra_names(labels, adds_lemma);
                    row.end();
                    is_open = false;
                }
                Row::Token => {
                    self.rewrite_cells(&cells, token, batch, labels, &mut row);
                    row.extras(token, labels, adds_lemma);
                    row.end();
                    token += 1;
                    let is_last = self.ends_sentence(&cells);
                    is_open = !is_last && self.sentence.is_none();
                    if is_last && self.has_blank_lines {
                        row.out.push(b'\n');
                    }
                }
            }
        }
        if is_open && self.has_blank_lines {
            row.out.push(b'\n');
        }
    }

    fn rewrite_cells(
        &self,
        cells: &Cells,
        token: usize,
        batch: &Batch,
        labels: &Labels,
        row: &mut RowWriter,
    ) {
        let (tag, feats) = match labels.tag(token).split_once('|').filter(|_| self.feats.is_some())
        {
            Some(parts) => parts,
            None => (labels.tag(token), "_"),
        };
        // The other tags of a set have been ruled out.
        let kept = if self.has_sets && batch.layout.reads_tags {
            0
        } else {
            self.stale_from.unwrap_or(cells.len())
        };
        let needed = self.named_columns.max(self.tag + 1).max(self.lemma.map_or(0, |at| at + 1));
        for column in 0..kept.max(needed) {
            match Some(column) {
                _ if column == self.tag => row.cell(tag),
                _ if column == self.word => row.cell(cells.get(column)),
                found if found == self.feats => row.cell(feats),
                found if found == self.lemma => {
                    row.cell(labels.lemma(token).as_deref().unwrap_or(cells.get(column)))
                }
                _ => row.copy(cells.get(column)),
            }
        }
    }
}
