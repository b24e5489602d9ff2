//! One token a line, in columns: TreeTagger, TnT, HunPos, corpus tools and spreadsheets.

mod cells;
mod detect;
mod write;

use cells::{Cells, Separator};
use memchr::memrchr;
use write::UNKNOWN_LEMMA;
pub use write::{write_plain, write_sheet};

use crate::Result;
use crate::corpus::Batch;
use crate::corpus::lines::{after_last_line, lines, lines_backwards, trim};
use crate::corpus::options::Purpose;
use crate::corpus::sentence::quoted;
use crate::corpus::tokeniser::is_full_stop;

/// Which column of a file holds what, and what ends its sentences.
#[derive(Debug)]
pub struct Table {
    separator: Separator,
    /// Saved by a spreadsheet: cells may be quoted, and guarded against being run as formulas.
    is_sheet: bool,
    /// The header row, which joined files repeat.
    header: Option<String>,
    /// The lines above the header.
    titles: Vec<String>,
    /// How many columns the header has.
    named_columns: usize,
    /// How many cells the header has, or else the first row.
    width: usize,
    /// From here on, the columns hold an earlier tagging's probabilities.
    stale_from: Option<usize>,
    word: usize,
    tag: usize,
    /// Features that belong to the tag.
    feats: Option<usize>,
    lemma: Option<usize>,
    /// A column whose value changes with each sentence.
    sentence: Option<usize>,
    /// The columns after the tag are further tags of a set.
    has_sets: bool,
    /// Runs of tabs only line the tags up.
    is_padded: bool,
    sentence_tag: String,
    has_blank_lines: bool,
    /// Nothing else marks sentences, so a full stop ends one.
    ends_at_stops: bool,
}

#[derive(PartialEq)]
enum Row {
    Blank,
    Header,
    /// A comment, a title or an XML tag.
    Markup {
        ends_sentence: bool,
    },
    Token,
}

impl Table {
    pub fn is_comma_separated(&self) -> bool {
        matches!(self.separator, Separator::Byte(b',' | b';'))
    }

    /// Whether the rows of both files can stand under one header.
    pub fn lines_up_with(&self, other: &Self) -> bool {
        (self.separator, &self.header, self.word, self.tag)
            == (other.separator, &other.header, other.word, other.tag)
    }

    /// Splits `line` into `cells`, and says what it is.
    fn parse<'a>(&self, line: &'a str, cells: &mut Cells<'a>) -> Row {
        let content = trim(line);
        if let Some(row) = markup(content) {
            return row;
        }
        if let Some(header) = &self.header {
            if content == header {
                return Row::Header;
            }
            if self.titles.iter().any(|title| title == content) {
                return Row::Markup { ends_sentence: true };
            }
        }
        let is_indented = self.word == 0 && self.header.is_none() && !self.is_sheet;
        cells.split(if is_indented { content } else { line }, self.separator, self.is_sheet);
        if self.is_padded {
            cells.drop_empty();
        }
        let is_blank = cells.get(self.word).is_empty() && cells.get(self.tag).is_empty();
        if is_blank { Row::Blank } else { Row::Token }
    }

    fn ends_sentence(&self, cells: &Cells) -> bool {
        cells.get(self.tag) == self.sentence_tag
            || self.ends_at_stops && is_full_stop(cells.get(self.word))
    }

    /// Only the first row of a sentence need give its number.
    fn starts_sentence(&self, before: &Cells, cells: &Cells) -> bool {
        self.sentence.is_some_and(|at| !cells.get(at).is_empty() && cells.get(at) != before.get(at))
    }

    pub fn cut(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let (mut cells, mut next) = (Cells::default(), Cells::default());
        let mut next_is_token = false;
        // One line more, to compare its sentence number with that of the first new line.
        let from =
            after_last_line(bytes, from).map(|_| memrchr(b'\n', &bytes[..from]).unwrap_or(0))?;
        for (start, line) in lines_backwards(bytes, from) {
            let end = start + line.len();
            // Bytes that are not text are reported when the piece is parsed.
            let Ok(line) = str::from_utf8(line) else { return Some(end) };
            let row = self.parse(
                line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']),
                &mut cells,
            );
            let is_end = match row {
                Row::Blank | Row::Header => true,
                Row::Markup { ends_sentence } => ends_sentence,
                Row::Token => {
                    self.ends_sentence(&cells)
                        || next_is_token && self.starts_sentence(&cells, &next)
                }
            };
            if is_end {
                return Some(end);
            }
            next_is_token = row == Row::Token;
            std::mem::swap(&mut cells, &mut next);
        }
        None
    }

    pub fn read(&self, batch: &mut Batch) -> Result<()> {
        let (mut cells, mut before) = (Cells::default(), Cells::default());
        for line in lines(batch.text) {
            match self.parse(line, &mut cells) {
                Row::Markup { ends_sentence: false } => {}
                Row::Token => {
                    if self.starts_sentence(&before, &cells) {
                        batch.end_sentence();
                    }
                    batch.push(cells.get(self.word), line);
                    if let Some(problem) = self.problem(&cells, batch.layout.purpose) {
                        return Err(batch.error(batch.len() - 1, problem));
                    }
                    if batch.layout.reads_tags {
                        self.read_tags(batch, &cells);
                    }
                    if self.ends_sentence(&cells) {
                        batch.end_sentence();
                    }
                    std::mem::swap(&mut cells, &mut before);
                }
                Row::Blank if self.is_unquoted_comma(line) => {
                    let message = "this row has more cells than the first; if its word is a comma, write it \
                        in quotes: \",\"";
                    let place = batch.span(line);
                    return Err(batch.error_at(place.start as usize, message));
                }
                _ => batch.end_sentence(),
            }
        }
        Ok(())
    }

    fn is_unquoted_comma(&self, line: &str) -> bool {
        self.separator == Separator::Byte(b',') && self.cells(line).len() > self.width
    }

    fn problem(&self, cells: &Cells, purpose: Purpose) -> Option<String> {
        let (word, tag) = (cells.get(self.word), cells.get(self.tag));
        if word.is_empty() {
            return Some(format!("the tag {} has no word", quoted(tag)));
        }
        (tag.is_empty() && purpose == Purpose::Seed).then(|| {
            let hint = if word.contains(' ') { " (spaces instead of a tab?)" } else { "" };
            format!("{} has no tag{hint}; give it the tag _ to leave it unlabelled", quoted(word))
        })
    }

    fn read_tags(&self, batch: &mut Batch, cells: &Cells) {
        let (word, tag) = (cells.get(self.word), cells.get(self.tag));
        let lemma = self.lemma.map_or("", |at| cells.get(at));
        let lemma = if matches!(lemma, UNKNOWN_LEMMA | "_") && lemma != word { "" } else { lemma };
        match self.feats.map(|at| cells.get(at)).filter(|feats| !matches!(*feats, "" | "_")) {
            Some(feats) if tag != "_" => batch.push_tag(&[tag, feats].join("|"), lemma),
            _ => batch.push_tag(tag, lemma),
        }
        if self.has_sets {
            let is_probability = |cell: &&str| cell.contains('.') && cell.parse::<f32>().is_ok();
            let further = (self.tag + 1..cells.len()).map(|at| cells.get(at));
            further.filter(|cell| !is_probability(cell)).for_each(|tag| batch.push_tag(tag, ""));
        }
        batch.end_readings();
    }
}

/// Recognises a line that is no row of the table, whatever its columns are.
fn markup(line: &str) -> Option<Row> {
    match line.as_bytes() {
        [] => Some(Row::Blank),
        // With a tab straight after it, %% is a word.
        [b'%', b'%', rest @ ..]
            if !matches!(rest, [b'\t' | b',' | b';', ..]) && !is_word_and_tag(line) =>
        {
            Some(Row::Markup { ends_sentence: false })
        }
        [b'#', b' ', ..] if line.contains(" = ") && !line.contains('\t') => {
            Some(Row::Markup { ends_sentence: false })
        }
        [b'<', first, .., b'>']
            if !line.contains('\t') && (first.is_ascii_alphabetic() || b"/?!".contains(first)) =>
        {
            let name =
                line[1..].trim_start_matches('/').split([' ', '/', '>']).next().unwrap_or("");
            let blocks = ["s", "sent", "sentence", "p", "text", "doc", "div", "head", "u"];
            Some(Row::Markup {
                ends_sentence: blocks.iter().any(|block| name.eq_ignore_ascii_case(block)),
            })
        }
        _ => None,
    }
}

fn is_word_and_tag(line: &str) -> bool {
    line.split_once('\t').is_some_and(|(word, _)| !word.contains(' '))
}
