//! What the tokeniser has learned, and what it assumes where the seed is silent.

use std::collections::BTreeMap;
use std::ops::Deref;

use hashbrown::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::chars::{DIGIT, EDGE, LETTER, is_attached, is_stop};

/// Words up to this many characters long could be taken for abbreviations.
pub const SHORT_WORD: usize = 4;
/// Bytes that must be left of a word when an ending of letters alone is taken off.
pub const SHORTEST_STEM: usize = 3;

/// All strings are keys, as [`super::chars::key`] makes them.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Written forms that the general rules need not guess about.
    pub(super) forms: Lookup<Form>,
    /// Clitics at the end of a word, longest first.
    pub(super) clitics: Vec<Ending>,
    /// The same for those that no apostrophe or hyphen sets off.
    pub(super) fused_endings: Vec<Ending>,
    /// A word's start up to its first mark: a word of its own (`l'`), or bound to the rest (`e-`).
    pub(super) beginnings: Lookup<Beginning>,
    /// Whether a mark stays with what is left and right of it: classes, or another mark.
    pub(super) joints: BTreeMap<[char; 3], bool>,
    /// Whether a number of a shape such as `999-9999` stays whole.
    pub(super) numbers: Lookup<bool>,
    /// Whether letters stay on the number before them; under the empty key, letters not seen there.
    pub(super) units: Lookup<bool>,
    /// Short words seen without a full stop of their own.
    pub(super) short_words: Lookup<()>,
    /// Words that have a capital only because they start a sentence.
    pub(super) starters: Lookup<()>,
    /// Tokens with spaces in them (true), and their first words (false).
    pub(super) phrases: Lookup<bool>,
    /// `12 500` is one token.
    pub(super) has_spaced_numbers: bool,
    /// Sentences often start in lower case.
    pub(super) has_lower_starts: bool,
    /// Even initials lose their full stop.
    pub(super) splits_initials: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Form {
    /// The words that it can stand for; none if it is always one token.
    pub words: Vec<String>,
    pub is_usually_split: bool,
    /// The words after which the other choice is right.
    pub except_after: Option<Box<Contexts>>,
}

/// A set of words, by their endings and one by one. The empty word is a sentence's start.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Contexts {
    pub endings: Lookup<()>,
    /// The words that are in the set, or not, in spite of their endings.
    pub words: Lookup<bool>,
}

impl Contexts {
    pub fn contains(&self, word: &str) -> bool {
        let by_ending = || endings_of(word).any(|ending| self.endings.contains_key(ending));
        self.words.get(word).copied().unwrap_or_else(by_ending)
    }
}

/// The last two and three letters of a word that has more.
pub(super) fn endings_of(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().rev().skip(1).take(2).filter(|&(at, _)| at > 1).map(|(at, _)| &word[at..])
}

/// A word that ends in `written` is a stem that ends in `stem_end`, and then `words`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Ending {
    pub written: String,
    pub stem_end: String,
    pub words: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Beginning {
    Clitic,
    Bound,
}

impl Rules {
    pub(super) fn joins(&self, joint: [char; 3]) -> bool {
        let is_in_word = |class| matches!(class, LETTER | DIGIT);
        self.joints.get(&joint).copied().unwrap_or_else(|| match joint {
            [DIGIT, '.' | ',' | ':' | '/' | '\u{A0}' | '\u{202F}' | '٫' | '٬', DIGIT] => true,
            [left, '-' | '‐' | '‑' | '\'' | '_' | '&' | '@' | '·' | '.' | '׳' | '״', right]
                if is_in_word(left) =>
            {
                is_in_word(right)
            }
            _ => matches!(joint, [EDGE, '#' | '@', LETTER] | [EDGE, '.', DIGIT]),
        })
    }

    /// Whether two marks in a row are one token, as in `--`, `?!` or a flag.
    pub(super) fn joins_marks(&self, left: char, right: char) -> bool {
        let is_flag_half = |char| ('\u{1F1E6}'..='\u{1F1FF}').contains(&char);
        let repeats = left == right && left.is_ascii() && !"()[]{}\"".contains(left);
        let usually =
            repeats || is_stop(left) && is_stop(right) || is_flag_half(left) && is_flag_half(right);
        is_attached(right)
            || left == '\u{200D}'
            || self.joints.get(&[left, right, EDGE]).copied().unwrap_or(usually)
    }

    pub(super) fn ending_of(&self, key: &str) -> Option<&Ending> {
        self.clitics.iter().find(|ending| ending.fits(key, 1)).or_else(|| self.fused_ending_of(key))
    }

    #[inline]
    pub(super) fn fused_ending_of(&self, key: &str) -> Option<&Ending> {
        self.fused_endings.iter().find(|ending| ending.fits(key, SHORTEST_STEM))
    }
}

impl Ending {
    #[inline]
    fn fits(&self, key: &str, shortest_stem: usize) -> bool {
        let is_match = |(left, right): (u8, u8)| left == right;
        key.len() >= self.written.len() + shortest_stem
            && key.bytes().rev().zip(self.written.bytes().rev()).all(is_match)
    }
}

/// A hash map that is saved in order, so that a model's bytes are the same each time.
#[derive(Debug, PartialEq)]
pub(super) struct Lookup<V>(HashMap<String, V>);

impl<V> Default for Lookup<V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<V> Deref for Lookup<V> {
    type Target = HashMap<String, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V> FromIterator<(String, V)> for Lookup<V> {
    fn from_iter<I: IntoIterator<Item = (String, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<V: Serialize> Serialize for Lookup<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().collect::<BTreeMap<_, _>>())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Lookup<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(String, V)>::deserialize(deserializer).map(Self::from_iter)
    }
}
