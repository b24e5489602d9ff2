//! The map that every token of a text is looked up in.

use hashbrown::HashMap;

/// Words to numbers. Nearly all words fit in the key itself, so a look-up follows no pointer.
#[derive(Debug, Default)]
pub struct WordMap {
    short: HashMap<Packed, u32>,
    long: HashMap<String, HashMap<u32, u32>>,
}

/// A word of up to 16 bytes, as overlapping pieces that together cover it.
/// Plain numbers stay in registers, where an array would stall on its way through memory.
#[derive(Debug, Clone, Copy, Eq)]
struct Packed {
    front: u64,
    back: u64,
    /// Its length; its first, middle and last byte; and the variant.
    outline: u64,
}

impl PartialEq for Packed {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.front ^ other.front) | (self.back ^ other.back) | (self.outline ^ other.outline) == 0
    }
}

impl std::hash::Hash for Packed {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(
            u128::from(self.front.wrapping_add(self.outline)) | u128::from(self.back) << 64,
        );
    }
}

impl Packed {
    #[inline(always)]
    fn new(word: &[u8], variant: u32) -> Option<Self> {
        let length = word.len();
        if !(1..=16).contains(&length) {
            return None;
        }
        // A branch on the length would be unpredictable, so a very short word reads its pieces from zeros.
        let long: &[u8] = std::hint::select_unpredictable(length >= 4, word, &[0; 4]);
        let piece = |at: usize| {
            u64::from(u32::from_le_bytes(long[at..at + 4].try_into().expect("four bytes")))
        };
        let (inset, last) = ((length - 1) / 8 * 4, long.len() - 4);
        let letters =
            u32::from_le_bytes([length as u8, word[0], word[length / 2], word[length - 1]]);
        Some(Self {
            front: piece(0) | piece(inset) << 32,
            back: piece(last - inset) | piece(last) << 32,
            outline: u64::from(letters) | u64::from(variant) << 32,
        })
    }
}

impl WordMap {
    #[inline(always)]
    pub fn get(&self, word: &str) -> Option<u32> {
        self.get_variant(word, 0)
    }

    pub fn insert(&mut self, word: &str, number: u32) {
        self.insert_variant(word, 0, number);
    }

    /// A word may have further entries, told apart by numbers from 1.
    #[inline(always)]
    pub fn get_variant(&self, word: &str, variant: u32) -> Option<u32> {
        match Packed::new(word.as_bytes(), variant) {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(word)?.get(&variant).copied(),
        }
    }

    pub fn insert_variant(&mut self, word: &str, variant: u32, number: u32) {
        match Packed::new(word.as_bytes(), variant) {
            Some(key) => self.short.insert(key, number),
            None => self.long.entry_ref(word).or_default().insert(variant, number),
        };
    }

    pub fn clear(&mut self) {
        self.short.clear();
        self.long.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_differ_in_one_letter_or_in_length_stay_apart() {
        let plain = (0..20).map(|length| "a".repeat(length));
        let marked = (1..20).flat_map(|length| {
            (0..length).map(move |at| "a".repeat(at) + "b" + &"a".repeat(length - at - 1))
        });
        let words: Vec<String> = plain.chain(marked).collect();
        let mut map = WordMap::default();
        words.iter().zip(0..).for_each(|(word, number)| map.insert(word, number));
        words
            .iter()
            .zip(0..)
            .for_each(|(word, number)| assert_eq!(map.get(word), Some(number), "{word}"));
    }
}
