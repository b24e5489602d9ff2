//! How files are to be read.

use super::{Column, Encoding, Format, Tokeniser};

/// How to read corpora. The default finds the format from each file and expects UTF-8.
#[derive(Debug, Default, Clone)]
pub struct ReadOptions {
    /// The format of the corpora that do not name their own.
    pub format: Option<Format>,
    /// The encoding of the files that have no byte order mark and do not name their own.
    pub encoding: Option<Encoding>,
    /// Where the tag is in CoNLL-U.
    pub column: Column,
    /// Whether to read the tags in text that need not have any.
    pub keep_tags: bool,
    /// The tag that ends a sentence in a vertical file, in place of `SENT`.
    pub sentence_tag: Option<String>,
    /// Whether to count characters, for output that gives offsets.
    pub offsets: bool,
    /// Splits running text.
    pub tokeniser: Tokeniser,
}

/// What the caller wants from a corpus. The less it is, the faster the reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Words, and tags only to keep to them.
    Words,
    /// All that the file holds, and a word without a tag is a mistake.
    Seed,
    /// Each word with all of its tags and lemmas.
    Dictionary,
}
