//! Strings numbered in order of arrival, in flat arrays that load without being rebuilt.

use serde::{Deserialize, Serialize};

use crate::rows::flat;

/// A list of strings in one buffer.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Strings {
    text: String,
    #[serde(with = "flat")]
    ends: Vec<u32>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, string: &str) -> u32 {
        self.text.push_str(string);
        self.ends.push(u32::try_from(self.text.len()).expect("under 4 GB of distinct words"));
        self.ends.len() as u32 - 1
    }

    pub fn get(&self, id: u32) -> &str {
        let start = id.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[id as usize] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    pub fn is_sound(&self) -> bool {
        self.ends.is_sorted()
            && self.ends.iter().all(|&end| self.text.is_char_boundary(end as usize))
    }
}

/// Distinct strings, found by hashing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Vocabulary {
    strings: Strings,
    /// Open addressing with linear probing, a power of two long and at most half full.
    #[serde(with = "flat")]
    slots: Vec<u32>,
}

const VACANT: u32 = u32::MAX;

impl Default for Vocabulary {
    fn default() -> Self {
        Self { strings: Strings::default(), slots: vec![VACANT; 16] }
    }
}

impl Vocabulary {
    pub fn len(&self) -> usize {
        self.strings.len()
    }

    pub fn word(&self, id: u32) -> &str {
        self.strings.get(id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.strings.iter()
    }

    pub fn id(&self, word: &str) -> Option<u32> {
        Some(self.slots[self.slot(word)]).filter(|&id| id != VACANT)
    }

    /// The id of `word`, which is added if it is new.
    pub fn intern(&mut self, word: &str) -> u32 {
        let slot = self.slot(word);
        if self.slots[slot] != VACANT {
            return self.slots[slot];
        }
        let id = self.strings.push(word);
        self.slots[slot] = id;
        if 2 * self.len() > self.slots.len() {
            self.grow();
        }
        id
    }

    pub fn is_sound(&self) -> bool {
        self.strings.is_sound()
            && self.slots.len().is_power_of_two()
            && self.slots.contains(&VACANT)
            && self.slots.iter().all(|&id| id == VACANT || (id as usize) < self.len())
    }

    fn slot(&self, word: &str) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = stable_hash(0, word) as usize & mask;
        while self.slots[slot] != VACANT && self.word(self.slots[slot]) != word {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn grow(&mut self) {
        self.slots = vec![VACANT; 2 * self.slots.len()];
        let mask = self.slots.len() - 1;
        for (id, word) in self.strings.iter().enumerate() {
            let mut slot = stable_hash(0, word) as usize & mask;
            while self.slots[slot] != VACANT {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = id as u32;
        }
    }
}

impl<'a> FromIterator<&'a str> for Vocabulary {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Self {
        let mut vocabulary = Self::default();
        for word in words {
            vocabulary.intern(word);
        }
        vocabulary
    }
}

/// FNV-1a, mixed once more. Model files hold its results, so it must never change, which the fast
/// hashing libraries do not promise.
pub fn stable_hash(seed: u64, text: &str) -> u64 {
    let start = 0xcbf2_9ce4_8422_2325 ^ mix(seed);
    mix(text
        .bytes()
        .fold(start, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

/// The same for the words of a sentence.
pub fn sentence_hash<'a>(words: impl Iterator<Item = &'a str>) -> u64 {
    words.fold(0, |hash, word| stable_hash(hash, &crate::corpus::nfc(word)))
}

/// Spreads the bits of a number. Model files hold its results too.
pub fn mix(number: u64) -> u64 {
    let product = u128::from(number) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
