//! Everything that is known about words before any tagging: seed, dictionary and raw usage.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Dictionary, Listing, Tagset, Usage, Vocabulary, WordUsage};
use crate::corpus::TagId;
use crate::rows::{Entry, Rows};

/// The id of the row that stands for every unknown word where there is no guesser.
/// Id 0 is the sentence boundary.
pub const UNKNOWN: u32 = 1;

/// Cheap to clone: the cross-validation folds share all but the seed and the dictionary.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Words {
    pub tags: Arc<Tagset>,
    /// Seed words come first, then raw words, then those that only a dictionary has.
    pub vocabulary: Arc<Vocabulary>,
    /// By word id, each tag's count in the seed, the commonest first.
    pub seed: Arc<Rows<Entry>>,
    pub dictionary: Arc<Dictionary>,
    pub usage: Arc<Usage>,
}

/// A word with all that [`Words`] holds about it.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub id: Option<u32>,
    pub seed: &'a [Entry],
    pub listing: Listing,
    pub usage: WordUsage,
}

impl Word<'_> {
    /// Whether the seed or a dictionary has the word.
    pub fn is_known(&self) -> bool {
        !self.seed.is_empty() || self.listing.is_own()
    }
}

impl Words {
    /// A vocabulary that holds only the two reserved ids. No token can be spelt like either.
    pub fn reserved() -> Vocabulary {
        ["\n", "\n?"].into_iter().collect()
    }

    /// `text` must be in NFC.
    pub fn find<'a>(&'a self, text: &'a str) -> Word<'a> {
        self.word(text, self.id(text))
    }

    pub fn id(&self, text: &str) -> Option<u32> {
        self.vocabulary.id(text).filter(|&id| id > UNKNOWN)
    }

    pub fn by_id(&self, id: u32) -> Word<'_> {
        self.word(self.vocabulary.word(id), Some(id))
    }

    /// The seed's counts for the word in its other case: `The` for `the`, and the reverse.
    pub fn other_case(&self, text: &str) -> &[Entry] {
        let mut other = text.to_lowercase();
        if other == text {
            let mut letters = text.chars();
            other =
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        }
        self.seed_of(self.id(&other).filter(|_| other != text))
    }

    /// The seed's counts for the word with straight quotes for curly ones, or a curly apostrophe for
    /// a straight one.
    fn other_quotes(&self, text: &str) -> &[Entry] {
        let swap = |mark: char| match mark {
            '“' | '”' | '„' => '"',
            '‘' | '’' => '\'',
            '\'' => '’',
            other => other,
        };
        if text.chars().all(|mark| swap(mark) == mark) {
            return &[];
        }
        self.seed_of(self.id(&text.chars().map(swap).collect::<String>()))
    }

    fn seed_of(&self, id: Option<u32>) -> &[Entry] {
        id.map_or(&[], |id| self.seed.or_empty(id as usize))
    }

    /// How often the seed has each tag, counting only words seen at most `limit` times.
    pub fn tag_counts(&self, limit: f32) -> Vec<f32> {
        let mut counts = vec![0.0; self.tags.len()];
        for row in self.seed.iter().filter(|row| total(row) <= limit) {
            row.iter().for_each(|tag| counts[tag.at()] += tag.value);
        }
        counts
    }

    /// The tags that a word is limited to, if a complete dictionary lists it.
    pub fn licensed_tags(&self, word: &Word) -> impl Iterator<Item = TagId> + Clone {
        let restricted = self.dictionary.trust.restricts && word.listing.is_own();
        self.dictionary.native_tags(if restricted { word.listing } else { Listing::default() })
    }

    pub fn is_sound(&self) -> bool {
        self.vocabulary.is_sound()
            && self.seed.is_sound()
            && self.seed.items().iter().all(|tag| tag.at() < self.tags.len())
            && self.dictionary.is_sound(&self.tags)
    }

    /// `id` must be that of `text`.
    pub fn word<'a>(&'a self, text: &'a str, id: Option<u32>) -> Word<'a> {
        Word {
            text,
            id,
            seed: Some(self.seed_of(id))
                .filter(|own| !own.is_empty())
                .unwrap_or_else(|| self.other_quotes(text)),
            listing: self.dictionary.find(&self.vocabulary, text, id),
            usage: self.usage.find(&self.vocabulary, text, id),
        }
    }
}

/// The sum of a row's values.
pub fn total(row: &[Entry]) -> f32 {
    row.iter().map(|entry| entry.value).sum()
}

/// Sorts a row by falling value, then by index.
pub fn best_first(row: &mut [Entry]) {
    row.sort_unstable_by(|a, b| b.value.total_cmp(&a.value).then(a.index.cmp(&b.index)));
}
