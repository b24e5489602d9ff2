//! Apertium's stream: `^surface/lemma<tag><tag>/another<reading>$` among blanks.

mod write;

use std::ops::Range;

use memchr::{memchr2_iter, memmem, memrchr};
pub use write::{escape_for_apertium, rewrite, write};

use crate::Result;
use crate::corpus::Batch;
use crate::corpus::batch::{Reading, Span};
use crate::corpus::lines::after_last_line;
use crate::corpus::options::Purpose;
use crate::corpus::scan::{self, Block};
use crate::corpus::sentence::{nfc, quoted};

const SENTENCE_END: &str = "<sent>$";

/// Whether the first thing outside superblanks is a unit with a reading.
pub fn is_stream(sample: &str) -> bool {
    let bytes = sample.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at] {
            b'[' => at = superblank_end(bytes, at).unwrap_or(at + 1),
            b'^' => {
                let unit = sample[at..].split_inclusive('$').take(4).collect::<String>();
                return unit.contains(">$")
                    || unit.contains("/*") && unit.contains('$')
                    || unit.contains("># ");
            }
            byte if byte.is_ascii_alphanumeric() => return false,
            _ => at += 1,
        }
    }
    false
}

/// Pieces end after a NUL or a sentence's last unit; in a list of analyses, after any line.
pub fn cut(bytes: &[u8], from: usize, purpose: Purpose) -> Option<usize> {
    let after_null = memrchr(0, &bytes[from..]).map(|at| from + at + 1);
    let start = after_null.unwrap_or(from.saturating_sub(SENTENCE_END.len()));
    let outside_superblank =
        |&end: &usize| !ends_in_superblank(&bytes[after_null.unwrap_or(0)..end]);
    if purpose == Purpose::Dictionary {
        return after_last_line(bytes, from)
            .filter(|&end| end > start)
            .filter(outside_superblank)
            .or(after_null);
    }
    let after_sentence = memmem::rfind_iter(&bytes[start..], SENTENCE_END)
        .take(2)
        .map(|at| start + at + SENTENCE_END.len())
        .find(outside_superblank);
    // Hand-tagged text may have blank lines and no <sent>.
    let after_blank_line = || {
        let found = ["$\n\n", "$\r\n\r\n"]
            .map(|gap| Some(memmem::rfind(&bytes[start..], gap.as_bytes())? + gap.len()));
        found.into_iter().flatten().max().map(|end| start + end).filter(outside_superblank)
    };
    after_sentence.or_else(after_blank_line).or(after_null)
}

fn ends_in_superblank(bytes: &[u8]) -> bool {
    let is_escaped =
        |at: usize| bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    memchr2_iter(b'[', b']', bytes)
        .rev()
        .find(|&at| !is_escaped(at))
        .is_some_and(|at| bytes[at] == b'[')
}

fn superblank_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match bytes.get(at)? {
            b']' => return Some(at + 1),
            0 => return None,
            b'\\' if bytes.get(at + 1) != Some(&0) => at += 2,
            _ => at += 1,
        }
    }
}

pub fn read(batch: &mut Batch) -> Result<()> {
    let bytes = batch.text.as_bytes();
    let mut at = 0;
    // Whether the current line has been blank so far.
    let mut is_blank_line = false;
    while at < bytes.len() {
        let byte = bytes[at];
        at = match byte {
            b'^' => read_unit(batch, at)?,
            b'[' => superblank_end(bytes, at).ok_or_else(|| {
                batch.error_at(at, "this [ is never closed; a bracket in the text is written \\[")
            })?,
            b'\\' if bytes.get(at + 1) != Some(&0) => at + 2,
            _ => at + 1,
        };
        if byte == 0 || byte == b'\n' && is_blank_line {
            batch.end_sentence();
        }
        is_blank_line = byte == b'\n' || is_blank_line && byte.is_ascii_whitespace();
    }
    Ok(())
}

/// Reads the unit that opens at `start`, and returns its end.
fn read_unit(batch: &mut Batch, start: usize) -> Result<usize> {
    let text = batch.text;
    let bytes = text.as_bytes();
    let (mut at, mut field_start, mut has_escape) = (start + 1, start + 1, false);
    let mut surface = None;
    loop {
        at += scan::first(&bytes[at..], |block| block.any_of(*b"\\/$^\0"));
        match bytes.get(at) {
            Some(b'\\') if bytes.get(at + 1).is_some_and(|&next| next != 0) => {
                has_escape = true;
                at += 1;
            }
            Some(&byte @ (b'/' | b'$')) => {
                let field = &text[field_start..at];
                if surface.is_some() {
                    read_reading(batch, field_start..at);
                } else if byte == b'/' {
                    surface = Some(field);
                } else {
                    // A tagger's output has no surface form; the lemma stands in for it.
                    read_reading(batch, field_start..at);
                    surface = Some(field[..find_unescaped(field, b'<')].trim_start_matches('*'));
                }
                if byte == b'$' {
                    break;
                }
                field_start = at + 1;
            }
            _ => {
                let unit = quoted(&text[start..at]);
                let message =
                    format!("the unit {unit} is not closed by $; a ^ in the text is written \\^");
                return Err(batch.error_at(start, message));
            }
        }
        at += 1;
    }
    let surface = surface.unwrap_or_default();
    let word = if has_escape {
        batch.compose(|word| unescape(surface, word))
    } else {
        batch.span(surface)
    };
    batch.words.push(word);
    batch.places.push(Span::new(start, at + 1));
    batch.end_readings();
    if bytes[..=at].ends_with(SENTENCE_END.as_bytes()) {
        batch.end_sentence();
    }
    Ok(at + 1)
}

/// Where the first `wanted` without a backslash is; the length of `text` if there is none.
#[inline]
fn find_unescaped(text: &str, wanted: u8) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() && bytes[at] != wanted {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

/// Each tag of a reading with the text before it, both still escaped. The last may be text alone.
fn segments(mut reading: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (text, rest) =
            Some(reading).filter(|rest| !rest.is_empty())?.split_at(find_unescaped(reading, b'<'));
        let end = find_unescaped(rest, b'>');
        reading = rest.get(end + 1..).unwrap_or("");
        Some((text, rest.get(1..end).unwrap_or("")))
    })
}

/// `de<pr>+el<det><m>` gets the tag `pr+det|m`. Unknown words and bare lemmas get none.
fn read_reading(batch: &mut Batch, place: Range<usize>) {
    let (reading, onwards) = (&batch.text[place.clone()], &batch.text.as_bytes()[place.start..]);
    let plain = scan::first(onwards, |block| block.any_of(*b"<\\/$"));
    let tags = &reading[plain + find_unescaped(&reading[plain..], b'<')..];
    let tag = plain_tag(batch, place.end - tags.len()..place.end).unwrap_or_else(|| {
        let (mut tag, mut joint) = (String::new(), None);
        for (text, part) in segments(tags) {
            joint = joint.map(|joint| if text.contains('+') { '+' } else { joint });
            // Constraint Grammar's syntactic labels, such as <@SUBJ>, are no part of the tag.
            if !part.is_empty() && !part.starts_with('@') {
                tag.extend(joint.replace('|'));
                unescape(part, &mut tag);
            }
        }
        batch.span(&nfc(&tag))
    });
    if tag.len() > 0 {
        let wants_lemma = batch.layout.purpose != Purpose::Words;
        let lemma = if wants_lemma {
            batch.compose(|lemma| write_lemma(reading, lemma))
        } else {
            Span::default()
        };
        let written = batch.span(reading);
        batch.readings.push(Reading { tag, lemma, written });
    }
}

/// The tag of the usual reading, `<n><pl>` and nothing else, in one pass.
#[inline]
fn plain_tag(batch: &mut Batch, place: Range<usize>) -> Option<Span> {
    let text = batch.text;
    let is_plain = |block: Block| {
        block.within(b'a'..=b'z')
            | block.within(b'A'..=b'Z')
            | block.within(b'0'..=b'9')
            | block.any_of([b'_'])
    };
    let part_from = |start: usize| {
        start..start + scan::first(&text.as_bytes()[start..], |block| !is_plain(block))
    };
    let end = place.start + text[place.clone()].strip_suffix('>')?.len();
    let mut part = part_from(place.start + 1);
    if part.end == end {
        return Some(Span::new(part.start, end));
    }
    let tag = batch.compose(|tag| {
        while !part.is_empty() && text[part.end..end].starts_with("><") {
            tag.push_str(&text[part.clone()]);
            tag.push('|');
            part = part_from(part.end + 2);
        }
        tag.push_str(&text[part.clone()]);
    });
    (part.end == end && !part.is_empty()).then_some(tag)
}

/// `give<vblex># up` has the lemma `give up`, and `de<pr>+el<det>` has `de+el`.
pub fn write_lemma(reading: &str, out: &mut String) {
    for (index, (text, _)) in segments(reading).enumerate() {
        unescape(text.strip_prefix('#').filter(|_| index > 0).unwrap_or(text), out);
    }
}

#[inline]
fn unescape(text: &str, out: &mut String) {
    let mut chars = text.chars();
    while let Some(char) = chars.next() {
        out.push(if char == '\\' { chars.next().unwrap_or(char) } else { char });
    }
}
