//! Running text, and one untokenised sentence a line.

use std::ops::Range;

use memchr::{memchr, memchr2_iter, memrchr};

use crate::corpus::batch::Span;
use crate::corpus::lines::{after_last_line, lines, lines_backwards};
use crate::corpus::tokeniser::{Piece, Rules, Splitter, is_full_stop};
use crate::corpus::{Batch, Format, scan};

/// Only this much of a line decides its style, and a line is cut only this far from both its ends.
const LONG_LINE: usize = 1024;
/// No editor wraps lines wider than this.
const WIDEST_WRAP: usize = 200;
/// How many lines it takes to turn a settled opinion on the style.
const MEMORY: i8 = 4;

/// Whether the text is tokenised already, going by the lines so far.
#[derive(Default, Clone, Copy)]
pub struct Style {
    /// Lines with stops and commas that stand alone, less those with glued ones.
    score: i8,
    is_tokenised: bool,
    /// The last piece ended inside a line.
    is_inside_line: bool,
}

impl Style {
    pub fn follow(&mut self, piece: &[u8]) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', piece) {
            self.see(&piece[std::mem::replace(&mut start, end + 1)..end]);
        }
        if start < piece.len() {
            self.see(&piece[start..]);
            self.is_inside_line = true;
        }
    }

    fn see(&mut self, line: &[u8]) {
        if std::mem::take(&mut self.is_inside_line) {
            return;
        }
        let is_whole = line.len() < LONG_LINE;
        let line = line[..line.len().min(LONG_LINE)].trim_ascii_end();
        let mut alone = false;
        let mut glued = is_whole && matches!(line, [.., b'a'..=b'z', b'.' | b'?' | b'!']);
        for at in memchr2_iter(b'.', b',', line) {
            if at > 1 && line.get(at + 1).map_or(is_whole, |&next| next == b' ') {
                alone |= line[at - 1] == b' ' && line[at - 2] != b'.';
                glued |= line[at] == b',' && !matches!(line[at - 1], b' ' | b',');
            }
        }
        self.score = (self.score + if glued { -1 } else { i8::from(alone) }).clamp(-MEMORY, MEMORY);
        self.is_tokenised = self.score > 0 && (!glued || self.score == MEMORY - 1 && alone);
    }
}

/// The last place where a sentence is sure to end, whatever comes next.
pub fn cut(bytes: &[u8], from: usize, rules: &Rules, mut style: Style) -> Option<usize> {
    let ends_sentence = |line: &[u8]| {
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        // Bytes that are not text are reported when the piece is parsed.
        str::from_utf8(line)
            .map_or(true, |line| line.trim().is_empty() || rules.ends_sentence(line.trim_end(), ""))
    };
    if let Some(end) =
        after_last_line(bytes, from).filter(|&end| end < 8 * LONG_LINE || from < 8 * LONG_LINE)
    {
        style.follow(&bytes[..end]);
        if style.is_tokenised {
            return Some(end);
        }
    }
    let at_line_end = lines_backwards(bytes, from).find(|(_, line)| ends_sentence(line));
    at_line_end
        .map(|(start, line)| start + line.len())
        .or_else(|| cut_inside_line(bytes, from, rules))
}

fn cut_inside_line(bytes: &[u8], from: usize, rules: &Rules) -> Option<usize> {
    let window = from.saturating_sub(LONG_LINE).max(2 * LONG_LINE)
        ..bytes.len().checked_sub(2 * LONG_LINE)?;
    let start = window.start;
    memchr::memrchr_iter(b' ', bytes.get(window)?).map(|at| start + at).find(|&space| {
        let (before, after) =
            (&bytes[space - 2 * LONG_LINE..space], &bytes[space + 1..space + 2 * LONG_LINE]);
        let is_candidate = !before[before.len() - 1].is_ascii_alphanumeric()
            && !before[before.len() - 2].is_ascii_digit();
        let neighbours = || {
            let before = str::from_utf8(&before[memchr(b' ', before)?..]).ok()?;
            let next = words(str::from_utf8(&after[..memrchr(b' ', after)?]).ok()?).next()?;
            Some((before, str::from_utf8(&after[next]).ok()?))
        };
        is_candidate
            && memchr(b'\n', &bytes[space - 2 * LONG_LINE..space + 2 * LONG_LINE]).is_none()
            && neighbours().is_some_and(|(before, next)| rules.ends_sentence(before, next))
    })
}

/// What stands between spaces. A no-break space between digits is part of the number.
fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = line.as_bytes();
    let space_at = move |at: usize| match bytes[at] {
        ..=b' ' => 1,
        0xC2 | 0xE1..=0xE3 | 0xEF => {
            let char = line[at..].chars().next().unwrap_or(' ');
            let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
            let is_in_number = matches!(char, '\u{A0}' | '\u{202F}')
                && is_digit(at.wrapping_sub(1))
                && is_digit(at + char.len_utf8());
            let is_space = char.is_whitespace() || matches!(char, '\u{200B}' | '\u{FEFF}');
            if is_space && !is_in_number { char.len_utf8() } else { 0 }
        }
        _ => 0,
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut start = at;
        while at < bytes.len() {
            at += scan::first(&bytes[at..], |block| {
                !block.within(b'!'..=0xE0) | block.any_of([0xC2])
            });
            let (end, space) = (at, if at < bytes.len() { space_at(at) } else { 0 });
            at = bytes.len().min(at + space.max(1));
            match space {
                0 => {}
                _ if end > start => return Some(start..end),
                _ => start = at,
            }
        }
        (at > start).then_some(start..at)
    })
}

pub fn read(batch: &mut Batch, rules: &Rules, mut style: Style) {
    let (text, is_running) = (batch.text, batch.format() == Format::Text);
    let mut splitter = Splitter::new(rules, text);
    let (mut lines, mut line_words) = (lines(text).peekable(), Vec::new());
    // The first half of a word that was broken at its hyphen.
    let mut broken: Option<Range<usize>> = None;
    while let Some(line) = lines.next() {
        let offset = line.as_ptr().addr() - text.as_ptr().addr();
        let next_line = lines.peek().map_or("", |line| line.trim());
        style.see(line.as_bytes());
        line_words.clear();
        line_words.extend(words(line));
        for (number, word) in line_words.iter().enumerate() {
            let (written, range) = (&line[word.clone()], offset + word.start..offset + word.end);
            let next = line_words.get(number + 1).map_or("", |next| &line[next.clone()]);
            let is_item_number =
                splitter.pieces.is_empty() && !next.is_empty() && is_item_number(written);
            if let Some(start) = broken.take() {
                split_broken(&mut splitter, rules, text, [start, range], next);
            } else if style.is_tokenised {
                splitter.keep(range);
            } else if is_running && next.is_empty() && is_broken(written, next_line) {
                broken = Some(range);
                continue;
            } else {
                splitter.split(range, next);
            }
            let may_end =
                !written.as_bytes()[written.len() - 1].is_ascii_alphanumeric() && !is_item_number;
            let is_end = if style.is_tokenised && line.len() < LONG_LINE {
                is_full_stop(written)
                    && rules.is_starter(next)
                    && next.starts_with(char::is_uppercase)
            } else {
                may_end && rules.ends_sentence(&line[..word.end], next)
            };
            if is_running && is_end {
                end_sentence(batch, &mut splitter, !style.is_tokenised);
            }
        }
        let goes_on = is_running
            && !style.is_tokenised
            && (broken.is_some() || is_wrapped(line.trim_end(), next_line, rules));
        if !goes_on {
            end_sentence(batch, &mut splitter, !style.is_tokenised);
        }
    }
}

fn is_item_number(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'0'..=b'9', b'.'])
}

fn is_broken(word: &str, next_line: &str) -> bool {
    word.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic))
        && next_line.starts_with(char::is_lowercase)
}

/// Splits the two halves of a word as if no line ended between them.
fn split_broken(
    splitter: &mut Splitter,
    rules: &Rules,
    text: &str,
    [first, second]: [Range<usize>; 2],
    next: &str,
) {
    let whole = [&text[first.clone()], &text[second.clone()]].concat();
    let mut inner = Splitter::new(rules, &whole);
    inner.split(0..whole.len(), next);
    let place = |at: usize, is_first: bool| {
        if is_first { first.start + at } else { second.start + at - first.len() }
    };
    splitter.pieces.extend(inner.pieces.into_iter().map(|Piece { range, word }| Piece {
        word: word.or_else(|| Some(whole[range.clone()].into())),
        range: place(range.start, range.start < first.len())
            ..place(range.end, range.end <= first.len()),
    }));
}

/// Whether a sentence runs on over a line's end, as against a heading or a list that stops there.
fn is_wrapped(line: &str, next_line: &str, rules: &Rules) -> bool {
    let (Some(last), Some(first)) =
        (line.split_whitespace().next_back(), next_line.split_whitespace().next())
    else {
        return false;
    };
    if first.starts_with(char::is_lowercase) || last.ends_with([',', ';']) {
        return true;
    }
    let [width, next_width, first_width] =
        [line, next_line, first].map(|text| text.chars().count().min(WIDEST_WRAP + 1));
    let is_full = width > 25 && (width + 1 + first_width) * 10 >= next_width * 9;
    let is_bullet = matches!(first, "-" | "*" | "•") || is_item_number(first);
    let is_title = last.starts_with(|char: char| char.is_uppercase() || char.is_numeric())
        && !last.ends_with('.');
    width <= WIDEST_WRAP && (is_full || !(is_title || is_bullet || rules.is_starter(first)))
}

fn end_sentence(batch: &mut Batch, splitter: &mut Splitter, joins_phrases: bool) {
    if joins_phrases {
        splitter.join_phrases();
    }
    for group in splitter.pieces.chunk_by(|left, right| left.range == right.range) {
        let place = Span::new(group[0].range.start, group[0].range.end);
        if group.len() > 1 {
            batch.multiwords.push((batch.len(), group.len(), place));
        }
        for piece in group {
            let word = piece.word.as_ref().map_or(place, |word| batch.span(word));
            batch.words.push(word);
            batch.places.push(place);
        }
    }
    splitter.pieces.clear();
    batch.end_sentence();
}
