//! Finding a vertical file's columns from its header or, failing that, from what they hold.

use super::cells::{Cells, Separator};
use super::{Row, Table, markup};
use crate::corpus::layout::{Layout, resembles, share};
use crate::corpus::lines::{after_first_block, after_first_line, lines};
use crate::corpus::options::Purpose;
use crate::corpus::{Column, Format, ReadOptions};

const WORD_NAMES: &[&str] =
    &["word", "form", "token", "wordform", "surface", "words", "tokens", "text"];
const TAG_NAMES: &[&str] = &[
    "tag",
    "pos",
    "postag",
    "partofspeech",
    "upos",
    "upostag",
    "xpos",
    "xpostag",
    "tags",
    "label",
];
const SENTENCE_NAMES: &[&str] = &[
    "sentence",
    "sentenceid",
    "sentid",
    "sent",
    "sentenceno",
    "sentencenumber",
    "sentenceidx",
    "sid",
];
/// How far down a header is looked for.
const TITLE_LINES: usize = 8;
/// Blank lines further apart than this on average are not what ends sentences.
const LONGEST_MEAN_SENTENCE: usize = 200;

impl Table {
    pub fn detect(sample: &str, layout: &Layout, options: &ReadOptions) -> Self {
        let content: Vec<&str> =
            lines(sample).filter(|line| markup(line.trim()).is_none()).collect();
        let separator = find_separator(&content, layout);
        let is_excel = content.iter().any(|line| line.starts_with("\"\"\"\"\t"));
        let mut table = Self {
            separator,
            is_sheet: layout.format != Format::Vertical || is_excel,
            header: None,
            titles: Vec::new(),
            named_columns: 0,
            width: 0,
            stale_from: None,
            word: 0,
            tag: 1,
            feats: None,
            lemma: None,
            sentence: None,
            has_sets: false,
            is_padded: false,
            sentence_tag: options.sentence_tag.clone().unwrap_or_else(|| "SENT".into()),
            has_blank_lines: after_first_block(sample.as_bytes()).is_some(),
            ends_at_stops: false,
        };
        table.is_sheet |= table.is_comma_separated();
        let rows: Vec<Cells> = content.iter().map(|line| table.cells(line)).collect();
        table.width = rows
            .iter()
            .filter(|row| row.iter().any(|cell| !cell.is_empty()))
            .map(Cells::len)
            .next()
            .unwrap_or(usize::MAX);
        if let Some(at) =
            (0..rows.len().min(TITLE_LINES)).find(|&at| table.read_header(&rows, at, layout))
        {
            table.header = Some(content[at].trim().into());
            table.titles = content[..at].iter().map(|title| title.trim().into()).collect();
        } else {
            table.guess_columns(&rows);
            table.has_sets = table.lemma.is_none()
                && matches!(layout.purpose, Purpose::Words | Purpose::Dictionary);
            if table.has_own_names(&rows) {
                (table.header, table.named_columns) =
                    (Some(content[0].trim().into()), rows[0].len());
            }
        }
        table.ends_at_stops = options.sentence_tag.is_none() && !table.marks_sentences(sample);
        table
    }

    /// The end of the first sentence, however it is marked.
    pub fn after_first_sentence(bytes: &[u8]) -> Option<usize> {
        let after_line_with = |mark: &str| {
            let at = memchr::memmem::find(bytes, mark.as_bytes())?;
            Some(at + after_first_line(&bytes[at..])?)
        };
        [after_first_block(bytes), after_line_with("</s>"), after_line_with("\tSENT")]
            .into_iter()
            .flatten()
            .min()
    }

    pub(super) fn cells<'a>(&self, line: &'a str) -> Cells<'a> {
        let mut cells = Cells::default();
        cells.split(line, self.separator, self.is_sheet);
        cells
    }

    /// Takes the columns from row `at`, if it names them.
    fn read_header(&mut self, rows: &[Cells], at: usize, layout: &Layout) -> bool {
        let simplify =
            |name: &str| name.to_lowercase().replace(|char: char| !char.is_alphanumeric(), "");
        let names: Vec<String> = rows[at].iter().map(simplify).collect();
        let find =
            |wanted: &[&str]| wanted.iter().find_map(|name| names.iter().position(|n| n == name));
        let Some(word) = find(WORD_NAMES) else { return false };
        let preferred = if layout.column == Column::Xpos { "xpos" } else { "upos" };
        let tag = find(&[preferred]).or(find(TAG_NAMES));
        let (lemma, sentence) = (find(&["lemma"]), find(SENTENCE_NAMES));
        // "text POS" may be a word with a Penn tag, and "word NOUN" is one.
        let is_header = match tag {
            Some(_) if at == 0 => true,
            Some(tag) => rows
                .iter()
                .filter(|row| row.get(tag) == rows[at].get(tag))
                .all(|row| row.get(word) == rows[at].get(word)),
            None => {
                lemma.or(sentence).or(find(&["id"])).is_some()
                    || self.is_sheet && names.len() == 1 && at == 0
            }
        };
        let is_title = |row: &Cells| {
            row.iter().filter(|cell| !cell.is_empty()).count() < names.len() || names.len() > 2
        };
        if !is_header || !rows[..at].iter().all(is_title) {
            return false;
        }
        (self.word, self.tag, self.lemma, self.sentence) =
            (word, tag.unwrap_or(names.len()), lemma, sentence);
        self.stale_from = find(&["probability"]).filter(|&at| {
            at > self.tag && names[at + 1..].iter().all(|name| name == "alternatives")
        });
        (self.width, self.named_columns) = (names.len(), self.stale_from.unwrap_or(names.len()));
        self.feats = find(&["feats"]).filter(|_| layout.column == Column::UposFeats);
        true
    }

    /// Whether the first row names the columns in words of the user's own, as `mot;catégorie` does:
    /// it has small letters where no tag has any, and is not one of the tags in the wrong case.
    fn has_own_names(&self, rows: &[Cells]) -> bool {
        let mut tags = rows.iter().map(|row| row.get(self.tag));
        let first = tags.next().unwrap_or_default();
        let in_capitals = first.to_uppercase();
        first.chars().filter(|letter| letter.is_lowercase()).count() > 2
            && tags.clone().filter(|tag| !tag.is_empty()).count() >= 20
            && tags.all(|tag| !tag.contains(char::is_lowercase) && tag != in_capitals)
    }

    /// Whether the column of words is really one of sentences.
    pub fn holds_sentences(&self, sample: &str) -> bool {
        if self.header.is_none() {
            return false;
        }
        let rows: Vec<&str> = lines(sample)
            .skip(self.titles.len() + 1)
            .filter(|line| !line.trim().is_empty())
            .collect();
        share(&rows, |line| self.cells(line).get(self.word).split(' ').count() > 3) > 0.5
    }

    fn guess_columns(&mut self, rows: &[Cells]) {
        let filled = |row: &Cells| row.iter().filter(|cell| !cell.is_empty()).count();
        if rows.iter().all(|row| filled(row) <= 2) && !self.is_sheet {
            self.is_padded = true;
            return;
        }
        let rows: Vec<&Cells> = rows.iter().filter(|row| filled(row) > 0).collect();
        // Leading columns that number the sentences or the tokens, or are empty.
        let is_number = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
        while rows.len() > 1
            && rows.iter().all(|row| row.len() > self.word + 2 && is_number(row.get(self.word)))
        {
            let repeats =
                rows.windows(2).filter(|pair| pair[0].get(self.word) == pair[1].get(self.word));
            if repeats.count() * 2 > rows.len() && !rows[0].get(self.word).is_empty() {
                self.sentence = Some(self.word);
            }
            self.word += 1;
        }
        let word = self.word;
        let spelled: Vec<_> =
            rows.iter().filter(|row| row.get(word).contains(char::is_alphabetic)).collect();
        let is_lemma = |&column: &usize| {
            share(&spelled, |row| resembles(row.get(word), row.get(column))) > 0.3
        };
        self.lemma = [word + 2, word + 1].into_iter().find(is_lemma);
        self.tag = word + if self.lemma == Some(word + 1) { 2 } else { 1 };
        if self.tag == word + 2 && rows.iter().all(|row| row.len() <= self.tag) {
            (self.tag, self.lemma) = (word + 1, None);
        }
    }

    fn marks_sentences(&self, sample: &str) -> bool {
        let (mut tokens, mut ends, mut is_open) = (0, 0, false);
        let mut cells = Cells::default();
        for line in lines(sample) {
            let row = self.parse(line, &mut cells);
            if row == Row::Token {
                tokens += 1;
                is_open = true;
            }
            let is_end = match row {
                Row::Token => self.ends_sentence(&cells),
                Row::Markup { ends_sentence } => {
                    ends_sentence && line.trim_start().starts_with("</s")
                }
                _ => true,
            };
            ends += usize::from(is_end && std::mem::take(&mut is_open));
        }
        self.sentence.is_some() || tokens <= ends * LONGEST_MEAN_SENTENCE
    }
}

fn find_separator(content: &[&str], layout: &Layout) -> Separator {
    let share_with =
        |byte: u8| share(content, |line| line.trim().as_bytes().contains(&byte) && line.len() > 1);
    let is_csv = layout.format == Format::Csv;
    if share_with(b'\t') > if is_csv { 0.5 } else { 0.0 } {
        return Separator::Byte(b'\t');
    }
    let (commas, semicolons) = (share_with(b','), share_with(b';'));
    if is_csv || commas.max(semicolons) > 0.9 && content.len() > 1 {
        return Separator::Byte(if semicolons > commas { b';' } else { b',' });
    }
    // Without tags, a space is more likely to be inside a token.
    let ends_in_tag = |line: &&str| {
        let last = line.split_ascii_whitespace().skip(1).take(2).collect::<Vec<_>>();
        last.iter().any(|tag| layout.purpose == Purpose::Seed || !tag.contains(char::is_lowercase))
            && line.split_ascii_whitespace().count() <= 4
    };
    let is_spaced = share(content, ends_in_tag) > 0.8
        || content.len() > 9
            && share_with(b' ') > 0.95
            && share(content, |line| line.split_ascii_whitespace().count() <= 4) > 0.95;
    if is_spaced { Separator::Spaces } else { Separator::Byte(b'\t') }
}
