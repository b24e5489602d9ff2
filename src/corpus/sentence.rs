//! Sentences that own their text, for corpora that are kept in memory.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The tokens of one sentence.
pub type Sentence = Vec<Token>;

/// How files spell the tag of a word that has none.
pub(super) const UNLABELLED: &str = "_";

/// A word and what a corpus says about it.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Token {
    /// The word as it was written.
    pub word: String,
    /// Its tag, unless it is unlabelled.
    pub tag: Option<String>,
    /// Its dictionary form.
    pub lemma: Option<String>,
    /// Its line in the file, counted from 1; 0 if it comes from no file.
    pub line: u64,
    /// Whether a space follows it in running text, where the file tells.
    pub space_after: Option<bool>,
    /// The contraction that starts with this word.
    pub multiword: Option<Box<Multiword>>,
}

/// One written form that stands for several words, as French *du* does for *de le*.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Multiword {
    /// The form in running text.
    pub form: String,
    /// How many words it stands for.
    pub words: usize,
}

impl Token {
    /// An unlabelled word.
    pub fn new(word: impl Into<String>) -> Self {
        Self { word: word.into(), ..Self::default() }
    }

    /// A word with its tag. The tag `_` leaves it unlabelled.
    pub fn tagged(word: impl Into<String>, tag: impl Into<String>) -> Self {
        Self { tag: Some(tag.into()).filter(|tag| tag != UNLABELLED), ..Self::new(word) }
    }
}

/// `text` in Unicode's composed form, in which words and tags are compared.
#[inline]
pub fn nfc(text: &str) -> Cow<'_, str> {
    // Everything below U+0300, whose first byte is 0xCC, is composed already.
    if text.bytes().all(|byte| byte < 0xCC) || is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// The start of `text` in quotes, short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
