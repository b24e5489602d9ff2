//! One sentence a line, as `word/TAG` or `word_TAG`.

use crate::Result;
use crate::corpus::batch::Span;
use crate::corpus::options::Purpose;
use crate::corpus::sentence::{UNLABELLED, quoted};
use crate::corpus::{Batch, Labels};

/// The Penn Treebank brackets its chunks and rules off its paragraphs.
fn is_decoration(token: &str) -> bool {
    matches!(token, "[" | "]") || token.len() > 9 && token.bytes().all(|byte| byte == b'=')
}

pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split_ascii_whitespace().filter(|token| !is_decoration(token))
}

/// Word and tag, split at the last separator that leaves something of both.
#[inline]
pub fn split(token: &str, separator: u8) -> Option<(&str, &str)> {
    let bytes = token.as_bytes();
    let mut at = bytes.iter().rposition(|&byte| byte == separator)?;
    if separator == b'_' && token.ends_with("__") {
        at -= 1;
    }
    (at > 0 && at + 1 < bytes.len()).then(|| (&token[..at], &token[at + 1..]))
}

pub fn read(batch: &mut Batch, separator: u8) -> Result<()> {
    super::tokens::read(batch);
    let (text, layout) = (batch.text, batch.layout);
    let items = std::mem::take(&mut batch.words);
    batch.words.reserve(items.len());
    let mut start = 0;
    batch.sentence_ends.push(items.len() as u32);
    for end in std::mem::take(&mut batch.sentence_ends) {
        for item in &items[start..end as usize] {
            let (at, token) = (item.start as usize, &text[item.range()]);
            let (word, tag) = match split(token, separator) {
                Some(pair) => pair,
                None if is_decoration(token) => continue,
                None if layout.purpose == Purpose::Seed => {
                    let separator = char::from(separator);
                    let message = format!(
                        "{} is not word{separator}TAG; write word{separator}_ to leave a word unlabelled",
                        quoted(token)
                    );
                    return Err(batch.error_at(at, message));
                }
                None => (token, ""),
            };
            batch.words.push(Span::new(at, at + word.len()));
            if layout.reads_tags {
                batch.push_tag(tag, "");
                batch.end_readings();
            }
        }
        batch.end_sentence();
        start = end as usize;
    }
    Ok(())
}

pub fn write(batch: &Batch, labels: &Labels, separator: u8, out: &mut Vec<u8>) -> Result<()> {
    for tokens in batch.sentences() {
        for token in tokens.clone() {
            let (word, tag) = (batch.word(token), labels.tag(token));
            let splits_tag =
                tag != UNLABELLED && tag.bytes().any(|byte| byte == separator || byte <= b' ');
            if splits_tag || word.bytes().any(|byte| byte <= b' ') {
                let (word, separator, tag) = (quoted(word), char::from(separator), quoted(tag));
                let message = format!(
                    "{word} with the tag {tag} cannot be written as word{separator}TAG; use --to vertical"
                );
                return Err(batch.error(token, message));
            }
            out.extend_from_slice(word.as_bytes());
            out.push(separator);
            out.extend_from_slice(tag.as_bytes());
            out.push(if token + 1 < tokens.end { b' ' } else { b'\n' });
        }
    }
    Ok(())
}
