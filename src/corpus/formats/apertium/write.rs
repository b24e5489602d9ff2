//! Writing Apertium streams.

use super::find_unescaped;
use crate::corpus::formats::put;
use crate::corpus::sentence::UNLABELLED;
use crate::corpus::{Batch, Labels, UnitStyle};

/// Copies the stream with one reading chosen in each unit.
pub fn rewrite(batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
    let (text, mut copied) = (batch.text, 0);
    for (token, place) in batch.places.iter().enumerate() {
        let (start, end) = (place.start as usize + 1, place.end as usize - 1);
        let readings = || parts(&text[start..end]).skip(1);
        let chosen = match batch.readings_of(token).get(labels.readings[token] as usize) {
            Some(reading) => &text[reading.written.range()],
            None => readings().next().unwrap_or(&text[start..end]),
        };
        put(out, [&text[copied..start]]);
        if labels.unit_style != UnitStyle::Reading && chosen.len() < end - start {
            put(out, [parts(&text[start..end]).next().unwrap_or_default(), "/"]);
        }
        put(out, [chosen]);
        if labels.unit_style == UnitStyle::WithAll {
            readings()
                .filter(|&other| !std::ptr::eq(other, chosen))
                .for_each(|other| put(out, ["/", other]));
        }
        copied = end;
    }
    put(out, [&text[copied..]]);
}

/// The surface form and the readings of a unit, as written.
fn parts(unit: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(unit);
    std::iter::from_fn(move || {
        let (part, after) = rest?.split_at(find_unescaped(rest?, b'/'));
        rest = after.get(1..);
        Some(part)
    })
}

/// Writes sentences that came in another format as a hand-tagged stream is written.
pub fn write(batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
    for tokens in batch.sentences() {
        for token in tokens.clone() {
            let (word, tag) = (batch.word(token), labels.tag(token));
            out.push(b'^');
            escape(word, out);
            put(out, [if tag == UNLABELLED { "/*" } else { "/" }]);
            escape(labels.lemma(token).as_deref().unwrap_or(word), out);
            if tag != UNLABELLED {
                write_tag(tag, out);
            }
            put(out, [if token + 1 < tokens.end { "$ " } else { "$\n" }]);
        }
        if !out.ends_with(b"<sent>$\n") {
            out.push(b'\n');
        }
    }
}

fn write_tag(tag: &str, out: &mut Vec<u8>) {
    let has_parts = !tag.split(['|', '+']).any(str::is_empty);
    out.push(b'<');
    for byte in tag.bytes() {
        match byte {
            b'|' if has_parts => put(out, ["><"]),
            b'+' if has_parts => put(out, [">+<"]),
            _ => escape_byte(byte, out),
        }
    }
    out.push(b'>');
}

/// `text` with a backslash before each character that means something in a stream.
pub fn escape_for_apertium(text: &str) -> String {
    let mut escaped = Vec::new();
    escape(text, &mut escaped);
    String::from_utf8_lossy(&escaped).into()
}

fn escape(text: &str, out: &mut Vec<u8>) {
    text.bytes().for_each(|byte| escape_byte(byte, out));
}

#[inline]
fn escape_byte(byte: u8, out: &mut Vec<u8>) {
    if matches!(byte, b'[' | b']' | b'\\' | b'/' | b'@' | b'<' | b'>' | b'^' | b'$' | b'{' | b'}') {
        out.push(b'\\');
    }
    out.push(byte);
}
