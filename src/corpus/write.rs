//! Writing.

use super::{Column, Format, Sentence};
use crate::Result;

/// Tagged sentences as the bytes of a file.
pub fn write_sentences(
    sentences: &[Sentence],
    _format: Format,
    _column: Column,
) -> Result<Vec<u8>> {
    let mut out = String::new();
    for sentence in sentences {
        for token in sentence {
            out.extend([&token.word, "\t", token.tag.as_deref().unwrap_or("_"), "\n"]);
        }
        out.push('\n');
    }
    Ok(out.into_bytes())
}
