//! Deciding how a corpus file is laid out, from what the user said, its name and its start.

use std::sync::Arc;

use super::formats::vertical::Table;
use super::formats::{apertium, conllu, slash};
use super::input::Input;
use super::lines::{after_first_line, lines};
use super::options::Purpose;
use super::tokeniser::is_unsegmented;
use super::{Column, Format, ReadOptions, Source};
use crate::{Error, Result};

/// All that is needed to parse any piece of one file.
pub(super) struct Layout {
    pub file: Arc<str>,
    pub format: Format,
    /// That of the first of the files being read, unless this is it.
    pub first: Option<Arc<Layout>>,
    pub is_one_of_many: bool,
    pub purpose: Purpose,
    pub reads_tags: bool,
    pub column: Column,
    /// The columns of a vertical file.
    pub table: Option<Table>,
}

impl Layout {
    pub fn new(file: Arc<str>, format: Format, purpose: Purpose, options: &ReadOptions) -> Self {
        let reads_tags = options.keep_tags || purpose != Purpose::Words;
        Self {
            file,
            format,
            first: None,
            is_one_of_many: false,
            purpose,
            reads_tags,
            column: options.column,
            table: None,
        }
    }

    pub fn detect(
        source: &Source,
        input: &mut Input,
        purpose: Purpose,
        options: &ReadOptions,
    ) -> Result<Self> {
        let needs_tags = matches!(purpose, Purpose::Seed | Purpose::Dictionary);
        let usable = |format: &Format| format.holds_tags() || !needs_tags;
        let stated = source.format.or(options.format.filter(usable));
        let is_misplaced = |format: &Format| purpose == Purpose::Seed && format.is_dictionary();
        let named = source.format_by_name().filter(|format| usable(format) || is_misplaced(format));
        let is_live = purpose == Purpose::Words && source.is_pipe();
        let format = match stated.or(named.filter(|&format| format != Format::Text)) {
            Some(format) => format,
            None if is_live => by_markup(&input.sample(after_first_row)?).unwrap_or(Format::Text),
            None => {
                let is_text = !needs_tags && (named.is_some() || source.path().is_none());
                by_content(&input.sample(|_| None)?, needs_tags, is_text)
            }
        };
        if format.is_dictionary() || format == Format::Json || !usable(&format) {
            let problem = match format {
                Format::Json => "json is only written, not read",
                _ if format.is_dictionary() => {
                    "this is a dictionary, and sentences are needed here"
                }
                _ => "this format holds no tags, and tagged sentences are needed here",
            };
            return Err(Error::file(
                &input.name,
                format!("{problem}; FORMAT:path names another format"),
            ));
        }
        let mut layout = Self::new(input.name.clone(), format, purpose, options);
        input.verbatim = format == Format::Apertium;
        if format.is_vertical() {
            let sample =
                input.sample(|bytes| Table::after_first_sentence(bytes).filter(|_| is_live))?;
            let table = Table::detect(&sample, &layout, options);
            if table.holds_sentences(&sample) {
                let message = "its cells hold whole sentences, and a sheet needs a word a row; save that \
                    column as plain text, and give it as --from lines";
                return Err(Error::file(&input.name, message));
            }
            if table.is_comma_separated() {
                layout.format = Format::Csv;
            }
            layout.table = Some(table);
        } else if format != Format::Apertium {
            let sample = input.sample(|bytes| after_first_line(bytes).filter(|_| is_live))?;
            if matches!(format, Format::Text | Format::Lines) {
                layout.check_segmented(&sample)?;
            }
        }
        Ok(layout)
    }

    pub fn check_segmented(&self, sample: &str) -> Result<()> {
        let message = "this text is written without spaces between its words; segment it first, \
                       the way the seed is, and give it as --from tokens";
        if is_unsegmented(sample) { Err(Error::file(&self.file, message)) } else { Ok(()) }
    }
}

/// The end of the first line that cannot be one of CoNLL-U's comments.
fn after_first_row(bytes: &[u8]) -> Option<usize> {
    let mut end = 0;
    loop {
        let rest = &bytes[end..];
        end += after_first_line(rest)?;
        if !rest.trim_ascii_start().starts_with(b"#") {
            return Some(end);
        }
    }
}

/// The formats that one line gives away.
fn by_markup(sample: &str) -> Option<Format> {
    if apertium::is_stream(sample) {
        Some(Format::Apertium)
    } else {
        conllu::is_conllu(sample).then_some(Format::Conllu)
    }
}

/// `is_text` says that only overwhelming evidence should make it anything else.
fn by_content(sample: &str, needs_tags: bool, is_text: bool) -> Format {
    if let Some(format) = by_markup(sample) {
        return format;
    }
    let is_markup =
        |line: &str| line.starts_with("%%") || line.starts_with('<') && line.ends_with('>');
    let rows: Vec<&str> =
        lines(sample).map(str::trim).filter(|line| !line.is_empty() && !is_markup(line)).collect();
    let enough = if is_text { 0.95 } else { 0.5 };
    let is_row =
        |row: &&str| row.split_once('\t').is_some_and(|(word, _)| word.split(' ').count() < 5);
    let is_short = |row: &&str| row.split('\t').all(|cell| cell.split_whitespace().count() < 5);
    if share(&rows, |row| is_row(row) && is_short(row)) > enough {
        return Format::Vertical;
    }
    let tokens: Vec<&str> = rows.iter().flat_map(|row| slash::tokens(row)).collect();
    for (format, separator) in [(Format::Slash, b'/'), (Format::Underscore, b'_')] {
        let is_tagged =
            |token: &&str| slash::split(token, separator).is_some() && !token.contains("://");
        if share(&tokens, is_tagged) > enough && (!is_text || tokens.len() > rows.len()) {
            return format;
        }
        if needs_tags && rows.len() == 1 && tokens.first().is_some_and(is_tagged) {
            return format;
        }
    }
    let is_one_token_a_line =
        !is_text && share(&rows, |row| row.split_whitespace().count() <= 2) > 0.95;
    if needs_tags || is_one_token_a_line { Format::Vertical } else { Format::Text }
}

/// The part of `items` that passes `test`; 0 if there are none.
pub(super) fn share<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| test(item)).count() as f64 / items.len().max(1) as f64
}

/// Whether `lemma` looks like a form of `word`, which tells a column of lemmas from one of tags.
pub(super) fn resembles(word: &str, lemma: &str) -> bool {
    // Tags are mostly capitals, and by chance some start as their word does.
    let is_like_tag =
        !lemma.chars().any(char::is_lowercase) && word.chars().any(char::is_lowercase);
    let (word, lemma) = (word.to_lowercase(), lemma.to_lowercase());
    let shared = word.chars().zip(lemma.chars()).take_while(|(a, b)| a == b).count();
    let is_inside =
        lemma.len() > 3 && word.contains(&lemma) || word.len() > 3 && lemma.contains(&word);
    lemma == "<unknown>" || !is_like_tag && (word == lemma || shared >= 3 || is_inside)
}
