//! The dictionary formats that have an entry a line.

use hashbrown::HashMap;

use super::Add;
use crate::corpus::Format;
use crate::corpus::limits::MAX_TOKEN_BYTES;
use crate::corpus::lines::{fields, lines, trim};
use crate::corpus::sentence::{UNLABELLED, quoted};

const UNIMORPH_PARTS_OF_SPEECH: [&str; 22] = [
    "N",
    "V",
    "ADJ",
    "PROPN",
    "PRO",
    "CLF",
    "ART",
    "DET",
    "ADV",
    "AUX",
    "V.AGT",
    "V.PTCP",
    "V.MSDR",
    "V.CVB",
    "V.CVB.GEN",
    "V.CVB.SIM",
    "ADP",
    "COMP",
    "CONJ",
    "NUM",
    "PART",
    "INTJ",
];

pub struct Reader {
    format: Format,
    separator: u8,
    is_first: bool,
    /// The FreeLing section that is open, unless it is the one with the entries.
    in_other_section: bool,
    /// Space to join a tag's parts in.
    tag: String,
    /// UniMorph has few bundles of features, and many rows with each.
    bundles: HashMap<String, String>,
}

impl Reader {
    pub fn new(format: Format, sample: &str) -> Self {
        let separator =
            if lines(sample).any(|line| line.trim().contains('\t')) { b'\t' } else { b' ' };
        Self {
            format,
            separator,
            is_first: true,
            in_other_section: false,
            tag: String::new(),
            bundles: HashMap::new(),
        }
    }

    /// Adds the entries of one line, or says what is wrong with it.
    pub fn read(&mut self, line: &str, add: Add) -> Result<(), String> {
        let line = trim(line);
        let is_comment = || {
            (line.starts_with("# ") || line.starts_with("%% "))
                && self.separator == b'\t'
                && !line.contains('\t')
        };
        if line.is_empty() || is_comment() {
            return Ok(());
        }
        let separator = if self.format == Format::Freeling && !line.contains('\t') {
            b' '
        } else {
            self.separator
        };
        let mut cells = fields(line, separator).map(trim).filter(|cell| !cell.is_empty());
        let first = cells.next().unwrap_or(line);
        if first.len() > MAX_TOKEN_BYTES {
            return Err(format!(
                "the word {} is longer than the limit of {MAX_TOKEN_BYTES} bytes",
                quoted(first)
            ));
        }
        let expected = |what| Err(format!("expected {what}, found {}", quoted(line)));
        match self.format {
            Format::Freeling
                if line.starts_with('<') && line.ends_with('>') && !line.contains(' ') =>
            {
                self.in_other_section = line != "<Entries>" && !line.starts_with("</");
            }
            Format::Freeling if self.in_other_section => {}
            Format::Freeling => {
                let mut parts = cells.flat_map(str::split_ascii_whitespace);
                while let Some(lemma) = parts.next() {
                    let Some(tag) = parts.next() else {
                        return expected("a word, then pairs of lemma and tag");
                    };
                    // A contraction lists its parts' forms, which are no lemma.
                    add(first, tag, Some(lemma).filter(|_| !tag.contains('+')));
                }
            }
            Format::Treetagger => {
                while let Some(cell) = cells.next() {
                    let (tag, lemma) = match cell.split_once(' ') {
                        Some((tag, lemma)) => (tag, Some(trim(lemma))),
                        None => (cell, cells.next()),
                    };
                    let Some(lemma) = lemma else {
                        return expected("a word, then pairs of tag and lemma");
                    };
                    add(first, tag, Some(lemma).filter(|&lemma| lemma != "-" || first == "-"));
                }
            }
            Format::Unimorph => {
                let (Some(form), Some(features)) = (cells.next(), cells.next()) else {
                    return expected("lemma, word and features, separated by tabs");
                };
                add(
                    form,
                    self.bundles.entry_ref(features).or_insert_with(|| unimorph_tag(features)),
                    Some(first),
                );
            }
            Format::Hfst => {
                let Some(analysis) = cells.next() else {
                    return expected("a word, a tab and its analysis");
                };
                let lemma = split_analysis(analysis, &mut self.tag);
                if !analysis.ends_with("+?") && !self.tag.is_empty() {
                    add(first, &self.tag, Some(lemma));
                }
            }
            _ => {
                let mut tags = cells.peekable();
                let is_first = std::mem::take(&mut self.is_first);
                match tags.peek() {
                    None if line.contains(' ') => {
                        return expected("a word, a tab and its tags (spaces instead of tabs?)");
                    }
                    Some(tag) if is_first && is_header(first, tag) => return Ok(()),
                    _ => {}
                }
                tags.flat_map(|cell| fields(cell, b' '))
                    .filter(|&tag| !tag.is_empty() && tag != UNLABELLED)
                    .for_each(|tag| add(first, tag, None));
            }
        }
        Ok(())
    }
}

pub fn is_header(word: &str, tag: &str) -> bool {
    let is_among =
        |name: &str, names: &[&str]| names.iter().any(|other| name.eq_ignore_ascii_case(other));
    is_among(word, &["word", "form", "token"])
        && is_among(tag, &["tag", "tags", "tag1", "pos", "upos"])
}

pub fn is_weight(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f32>().is_ok()
}

pub fn unimorph_part_of_speech(features: &str) -> Option<&str> {
    features.split(';').find(|feature| UNIMORPH_PARTS_OF_SPEECH.contains(feature))
}

/// `PST;V` becomes `V|PST`.
fn unimorph_tag(features: &str) -> String {
    let head = unimorph_part_of_speech(features);
    let rest = features.split(';').filter(|&feature| !feature.is_empty() && Some(feature) != head);
    head.into_iter().chain(rest).collect::<Vec<_>>().join("|")
}

/// Returns the lemma of `dog+N+Pl`, `dog<n><pl>` or `dog[N][Pl]`, and leaves `N|Pl` in `tag`.
fn split_analysis<'a>(analysis: &'a str, tag: &mut String) -> &'a str {
    tag.clear();
    // A lemma is at least a character long, and C++ keeps its pluses.
    let bytes = analysis.as_bytes();
    let opens_tag = |&at: &usize| {
        matches!(bytes[at], b'+' | b'<' | b'[')
            && bytes.get(at + 1).is_some_and(|next| !b"+<[".contains(next))
    };
    let Some(start) = (1..bytes.len()).find(opens_tag) else { return analysis };
    let (lemma, mut rest) = analysis.split_at(start);
    // The last part of a compound, after #, gives it its class.
    if let Some(joint) = rest.rfind('#').map(|at| start + at)
        && let Some(head) = (joint + 2..bytes.len()).find(opens_tag)
    {
        rest = &analysis[head..];
    }
    let is_flag = |part: &str| part.starts_with('@');
    for part in
        rest.split(['+', '<', '>', '[', ']']).filter(|part| !part.is_empty() && !is_flag(part))
    {
        tag.extend([if tag.is_empty() { "" } else { "|" }, part.split('@').next().unwrap_or(part)]);
    }
    lemma
}
