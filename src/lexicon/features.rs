//! What a word's spelling says about it, as hashed binary features.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::stable_hash;

/// What a feature is about. Model files hold hashes of these numbers.
#[derive(Debug, Clone, Copy)]
pub enum Feature {
    Bias = 1,
    Lower = 2,
    Suffix = 3,
    Prefix = 4,
    Shape = 5,
    Length = 6,
    Contains = 7,
    Frequency = 8,
    Casing = 9,
    CapitalSuffix = 10,
    Listed = 11,
    ListedTag = 12,
    ListedPart = 13,
    ListedHead = 14,
    ListedClass = 15,
    ListedHeads = 16,
    OtherCaseTag = 17,
}

impl Feature {
    /// The feature's hash for a value made of a number and a text.
    pub fn of(self, number: u64, text: &str) -> u64 {
        stable_hash(self as u64 ^ number << 8, text)
    }
}

/// `word` in lower case, with every digit as 0.
pub fn fold(word: &str) -> String {
    let lower = word.to_lowercase();
    if lower.contains(char::is_numeric) { lower.replace(char::is_numeric, "0") } else { lower }
}

/// The word's capitals, small letters and digits as `X`, `x` and `9`, with runs shortened to one.
pub fn shape(word: &str) -> String {
    let mut shape = String::new();
    for letter in word.chars() {
        let kind = match letter {
            _ if letter.is_uppercase() => 'X',
            _ if letter.is_numeric() => '9',
            _ if letter.is_alphabetic()
                || unicode_normalization::char::is_combining_mark(letter) =>
            {
                'x'
            }
            other => other,
        };
        if !shape.ends_with(kind) {
            shape.push(kind);
        }
    }
    shape
}

pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// The last `letters` letters of `word`, or all of a shorter word.
pub fn ending(word: &str, letters: usize) -> &str {
    word.char_indices().rev().take(letters).last().map_or("", |(start, _)| &word[start..])
}

/// Reports the hash of each spelling feature of `word`.
pub fn spelling_features(word: &str, mut report: impl FnMut(u64)) {
    let (folded, shape, capitalised) = (fold(word), shape(word), is_capitalised(word));
    report(Feature::Bias.of(0, ""));
    report(Feature::Lower.of(0, &folded));
    report(Feature::Shape.of(0, &shape));
    report(Feature::Length.of(folded.chars().take(10).count() as u64, ""));
    for (start, _) in folded.char_indices().rev().take(5) {
        report(Feature::Suffix.of(0, &folded[start..]));
    }
    for (start, letter) in folded.char_indices().take(4) {
        report(Feature::Prefix.of(0, &folded[..start + letter.len_utf8()]));
    }
    report(Feature::CapitalSuffix.of(capitalised.into(), ending(&folded, 1)));
    for kind in ['X', 'x', '9', '-'].into_iter().filter(|&kind| shape.contains(kind)) {
        report(Feature::Contains.of(kind.into(), ""));
    }
}

/// Numbers the features that a classifier was trained on.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(from = "Hashes", into = "Hashes")]
pub struct FeatureIds(HashMap<u64, u32>);

#[derive(Serialize, Deserialize)]
struct Hashes(#[serde(with = "crate::rows::flat")] Vec<u64>);

impl FeatureIds {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<u32> {
        self.0.get(&hash).copied()
    }

    /// Each feature's hash, in order of their numbers.
    pub fn hashes(&self) -> Vec<u64> {
        let mut hashes = vec![0; self.len()];
        self.0.iter().for_each(|(&hash, &id)| hashes[id as usize] = hash);
        hashes
    }

    pub fn intern(&mut self, hash: u64) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(hash).or_insert(next)
    }
}

impl From<Hashes> for FeatureIds {
    fn from(hashes: Hashes) -> Self {
        let mut ids = Self(HashMap::with_capacity(hashes.0.len()));
        for hash in hashes.0 {
            ids.intern(hash);
        }
        ids
    }
}

impl From<FeatureIds> for Hashes {
    fn from(ids: FeatureIds) -> Self {
        Self(ids.hashes())
    }
}
