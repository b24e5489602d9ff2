//! The map that every token of a text is looked up in.

use hashbrown::HashMap;

/// Words to numbers. Nearly all words fit in the key itself, so a look-up follows no pointer.
#[derive(Debug, Default)]
pub struct WordMap {
    short: HashMap<Packed, u32>,
    long: HashMap<Box<str>, u32>,
}

/// A word of up to 16 bytes, as overlapping pieces that together cover it, and its length.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Packed([u32; 5]);

impl std::hash::Hash for Packed {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let [a, b, c, d, length] = self.0.map(u128::from);
        hasher.write_u128((a + length) | b << 32 | c << 64 | d << 96);
    }
}

impl Packed {
    #[inline(always)]
    fn new(word: &[u8]) -> Option<Self> {
        let length = word.len();
        let piece =
            |at: usize| u32::from_le_bytes(word[at..at + 4].try_into().expect("four bytes"));
        match length {
            4..=16 => {
                let inset = (length - 1) / 8 * 4;
                Some(Self([
                    piece(0),
                    piece(inset),
                    piece(length - 4 - inset),
                    piece(length - 4),
                    length as u32,
                ]))
            }
            1..=3 => Some(Self([
                0,
                word[0].into(),
                word[length / 2].into(),
                word[length - 1].into(),
                length as u32,
            ])),
            _ => None,
        }
    }
}

impl WordMap {
    #[inline(always)]
    pub fn get(&self, word: &str) -> Option<u32> {
        match Packed::new(word.as_bytes()) {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(word).copied(),
        }
    }

    pub fn insert(&mut self, word: &str, number: u32) {
        match Packed::new(word.as_bytes()) {
            Some(key) => self.short.insert(key, number),
            None => self.long.insert(word.into(), number),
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
