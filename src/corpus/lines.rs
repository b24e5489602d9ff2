//! Lines of text, for formats that are read a line at a time.

use memchr::{memchr, memchr_iter, memrchr};

use super::input::Input;
use super::{Encoding, Source};
use crate::Result;

/// Calls `visit` with each line's number and text, without its line end.
pub fn for_each_line(
    source: &Source,
    encoding: Option<Encoding>,
    mut visit: impl FnMut(u64, &str) -> Result<()>,
) -> Result<()> {
    for file in source.files()? {
        let mut input = Input::open(&file, encoding)?;
        input.sample(|_| None)?;
        visit_lines(&mut input, &mut visit)?;
    }
    Ok(())
}

/// The whole of a small file, with every line ended by a line feed.
pub fn read_text(source: &Source, encoding: Option<Encoding>) -> Result<String> {
    let mut text = String::new();
    for_each_line(source, encoding, |_, line| {
        text.extend([line, "\n"]);
        Ok(())
    })?;
    Ok(text)
}

pub(super) fn visit_lines(
    input: &mut Input,
    mut visit: impl FnMut(u64, &str) -> Result<()>,
) -> Result<()> {
    while let Some(piece) = input.piece(after_last_line)? {
        for (number, line) in (piece.first_line..).zip(lines(piece.text()?)) {
            visit(number, line)?;
        }
    }
    Ok(())
}

/// Like `str::lines`, but faster, and it drops every carriage return at a line's end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let unended = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let mut start = 0;
    memchr_iter(b'\n', text.as_bytes()).chain(unended).map(move |end| {
        let mut line = &text[start..end];
        while line.as_bytes().last() == Some(&b'\r') {
            line = &line[..line.len() - 1];
        }
        start = end + 1;
        line
    })
}

/// Like `str::split`, but faster on short fields. `separator` is ASCII.
pub(super) fn fields(line: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// Like `str::trim`, but quick to see that there is nothing to do.
#[inline]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

pub(super) fn after_last_line(bytes: &[u8], from: usize) -> Option<usize> {
    memrchr(b'\n', &bytes[from..]).map(|end| from + end + 1)
}

/// The whole lines that end at or after `from`, last first, each with its start.
pub(super) fn lines_backwards(bytes: &[u8], from: usize) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = after_last_line(bytes, from).unwrap_or(0);
    std::iter::from_fn(move || {
        (end > from).then(|| {
            let start = after_last_line(&bytes[..end - 1], 0).unwrap_or(0);
            (start, &bytes[start..std::mem::replace(&mut end, start)])
        })
    })
}

/// The end of the first blank line that follows some text.
pub(super) fn after_first_block(bytes: &[u8]) -> Option<usize> {
    let mut end = bytes.len() - bytes.trim_ascii_start().len();
    loop {
        let start = end;
        end += memchr(b'\n', &bytes[start..])? + 1;
        if bytes[start..end].trim_ascii().is_empty() {
            return Some(end);
        }
    }
}

/// The end of the first line that holds some text. In an Apertium stream a NUL ends one too.
pub(super) fn after_first_line(bytes: &[u8]) -> Option<usize> {
    let blank = bytes.len() - bytes.trim_ascii_start().len();
    memchr::memchr2(b'\n', 0, &bytes[blank..]).map(|end| blank + end + 1)
}
