//! CoNLL-U, the format of Universal Dependencies.

mod write;

pub use write::{rewrite, write};

use crate::corpus::layout::share;
use crate::corpus::lines::{fields, for_each_line, lines, lines_backwards, trim};
use crate::corpus::options::Purpose;
use crate::corpus::sentence::quoted;
use crate::corpus::{Batch, Column, Encoding, Source};
use crate::{Error, Result};

const ID: usize = 0;
const FORM: usize = 1;
const LEMMA: usize = 2;
const UPOS: usize = 3;
const XPOS: usize = 4;
const FEATS: usize = 5;
const MISC: usize = 9;

/// A sentence with everything that the file says about it.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct ConlluSentence {
    /// The comment lines, with their `#`.
    pub comments: Vec<String>,
    /// Words, multiword ranges and empty nodes.
    pub rows: Vec<ConlluRow>,
}

/// One row of a sentence.
#[derive(Debug, Clone, PartialEq)]
pub struct ConlluRow {
    /// Its line in the file.
    pub line: u64,
    /// ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS and MISC.
    pub fields: [String; 10],
}

impl ConlluRow {
    /// Whether it is a word, as against a multiword range or an empty node.
    pub fn is_word(&self) -> bool {
        Id::parse(&self.fields[ID]) == Some(Id::Word)
    }
}

#[derive(PartialEq)]
enum Id {
    Word,
    Range { words: usize },
    EmptyNode,
}

impl Id {
    fn parse(id: &str) -> Option<Self> {
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_number(id) {
            Some(Self::Word)
        } else if let Some((first, last)) = id.split_once('-') {
            let more = last.parse::<u32>().ok()?.checked_sub(first.parse().ok()?)?;
            Some(Self::Range { words: more as usize + 1 })
        } else {
            id.split_once('.')
                .filter(|(a, b)| is_number(a) && is_number(b))
                .map(|_| Self::EmptyNode)
        }
    }
}

enum Line<'a> {
    Blank,
    Comment,
    Row(Id, [&'a str; 10]),
}

fn parse_line(line: &str) -> Result<Line<'_>, String> {
    let content = trim(line);
    if content.is_empty() {
        return Ok(Line::Blank);
    }
    if content.starts_with('#') {
        if content.starts_with("# global.columns")
            && content.split_whitespace().nth(4) != Some("FORM")
        {
            return Err("CoNLL-U Plus with other columns than the usual ten cannot be read".into());
        }
        return Ok(Line::Comment);
    }
    let (mut row, mut count) = ([""; 10], 0);
    for field in fields(content, b'\t') {
        if let Some(slot) = row.get_mut(count) {
            *slot = field;
        }
        count += 1;
    }
    if count != 10 {
        let hint = if content.split_whitespace().count() >= 10 && count < 10 {
            " (spaces instead of tabs?)"
        } else {
            ""
        };
        return Err(format!("expected 10 tab-separated fields, found {count}{hint}"));
    }
    match Id::parse(trim(row[ID])) {
        None => Err(format!("expected an ID such as 1, 1-2 or 1.1, found {}", quoted(row[ID]))),
        Some(_) if trim(row[FORM]).is_empty() => Err("the word (FORM) is empty".into()),
        Some(id) => Ok(Line::Row(id, row)),
    }
}

pub fn is_conllu(sample: &str) -> bool {
    let rows: Vec<_> =
        lines(sample).filter(|line| !line.trim().is_empty() && !line.starts_with('#')).collect();
    let comments =
        ["# sent_id =", "# newdoc", "# text =", "# global.columns", "# generator =", "# newpar"];
    comments.iter().any(|comment| sample.trim_start().starts_with(comment))
        || share(&rows, |row| matches!(parse_line(row), Ok(Line::Row(..)))) >= 0.5
}

pub fn cut(bytes: &[u8], from: usize) -> Option<usize> {
    let mut lines = lines_backwards(bytes, from);
    lines.find(|(_, line)| line.trim_ascii().is_empty()).map(|(start, line)| start + line.len())
}

pub fn read(batch: &mut Batch) -> Result<()> {
    let layout = batch.layout;
    // The words left in the current multiword token, and whether a space follows it.
    let mut range = (0, true);
    for line in lines(batch.text) {
        let parsed = parse_line(line).map_err(|message| {
            let start = batch.span(line).start;
            batch.error_at(start as usize, message)
        })?;
        let has_space = |misc| !fields(misc, b'|').any(|item| item == "SpaceAfter=No");
        match parsed {
            Line::Blank => {
                batch.end_sentence();
                range.0 = 0;
            }
            Line::Comment | Line::Row(Id::EmptyNode, _) => {}
            Line::Row(Id::Range { words }, row) => {
                // Joining files that lack their last blank line leaves only the IDs to go by.
                if row[ID].starts_with("1-") {
                    batch.end_sentence();
                }
                let form = batch.span(trim(row[FORM]));
                batch.multiwords.pop_if(|earlier| earlier.0 == batch.words.len());
                batch.multiwords.push((batch.len(), words, form));
                range = (words, has_space(row[MISC]));
            }
            Line::Row(Id::Word, row) => {
                if row[ID] == "1" {
                    batch.end_sentence();
                }
                batch.push(trim(row[FORM]), line);
                if layout.purpose != Purpose::Words {
                    batch.spaces.push(if range.0 == 0 {
                        has_space(row[MISC])
                    } else {
                        range == (1, true)
                    });
                    range.0 = range.0.saturating_sub(1);
                }
                if layout.reads_tags {
                    read_tag(batch, &row);
                }
            }
        }
    }
    Ok(())
}

fn read_tag(batch: &mut Batch, row: &[&str; 10]) {
    let lemma = if row[LEMMA] == "_" && row[FORM] != "_" { "" } else { trim(row[LEMMA]) };
    let (upos, feats) = (trim(row[UPOS]), trim(row[FEATS]));
    match batch.layout.column {
        Column::Xpos => batch.push_tag(trim(row[XPOS]), lemma),
        Column::UposFeats if upos != "_" && !matches!(feats, "_" | "") => {
            batch.push_tag(&[upos, feats].join("|"), lemma);
        }
        _ => batch.push_tag(upos, lemma),
    }
    batch.end_readings();
}

/// Reads a treebank with all ten fields and the comments.
pub fn read_conllu(source: &Source, encoding: Option<Encoding>) -> Result<Vec<ConlluSentence>> {
    let mut sentences = Vec::new();
    for file in source.files()? {
        let mut sentence = ConlluSentence::default();
        for_each_line(&file, encoding, |line, text| {
            match parse_line(text).map_err(|message| Error::line(file.name(), line, message))? {
                Line::Blank if sentence.rows.is_empty() => {}
                Line::Blank => sentences.push(std::mem::take(&mut sentence)),
                Line::Comment => sentence.comments.push(text.into()),
                Line::Row(_, row) => {
                    sentence
                        .rows
                        .push(ConlluRow { line, fields: row.map(|field| trim(field).into()) });
                }
            }
            Ok(())
        })?;
        sentences.extend((!sentence.rows.is_empty()).then_some(sentence));
    }
    Ok(sentences)
}
