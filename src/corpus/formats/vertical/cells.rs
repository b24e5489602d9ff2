//! Splitting one line of a table.
//!
//! A token never spans lines, and a tab-separated corpus has bare `"` tokens, so a quote counts only
//! where it encloses a whole cell. A CSV library would read on into the following lines.

use std::borrow::Cow;

use crate::corpus::lines::{fields, trim};
use crate::corpus::plain_cell;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Separator {
    Byte(u8),
    Spaces,
}

/// The values of a line's cells, without the space around them.
#[derive(Default)]
pub struct Cells<'a>(Vec<Cow<'a, str>>);

impl<'a> Cells<'a> {
    #[inline]
    pub fn split(&mut self, line: &'a str, separator: Separator, is_sheet: bool) {
        self.0.clear();
        match separator {
            Separator::Spaces => self.0.extend(line.split_ascii_whitespace().map(Cow::Borrowed)),
            Separator::Byte(byte) if is_sheet => self.split_quoted(line, byte),
            Separator::Byte(byte) => {
                self.0.extend(fields(line, byte).map(|cell| trim(cell).into()))
            }
        }
    }

    fn split_quoted(&mut self, line: &'a str, separator: u8) {
        let mut rest = Some(line);
        while let Some(text) = rest {
            let (cell, length) = match quoted_cell(text, separator) {
                Some((cell, length)) if cell.contains('"') => {
                    (plain_cell(trim(cell)).replace("\"\"", "\"").into(), length)
                }
                Some((cell, length)) => (plain_cell(trim(cell)).into(), length),
                None => {
                    let cell = fields(text, separator).next().unwrap_or(text);
                    (plain_cell(trim(cell)).into(), cell.len())
                }
            };
            self.0.push(cell);
            rest = text.get(length + 1..);
        }
    }

    /// A cell's value; empty past the end of the line.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |cell| cell)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|cell| &**cell)
    }

    pub fn drop_empty(&mut self) {
        self.0.retain(|cell| !cell.is_empty());
    }
}

/// What is between the quotes, and the length up to the next separator.
fn quoted_cell(text: &str, separator: u8) -> Option<(&str, usize)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end + 1..].starts_with('"') {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let (cell, after) = (&inside[..end], inside[end + 1..].trim_start_matches(' '));
    // `"<tab>"` is a quotation mark tagged as one.
    let is_whole =
        after.bytes().next().is_none_or(|next| next == separator) && !cell.contains('\t');
    is_whole.then_some((cell, text.len() - after.len()))
}
