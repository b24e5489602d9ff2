//! Syllables from spelling, for any alphabet.

use hashbrown::HashMap;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// The vowels of the Latin, Greek, Cyrillic and phonetic alphabets, without their accents.
const VOWELS: &str = "aeiouyæøœıəɛɔɪʊɑɐɒʌɜɨʉɯɤʏαεηιουωаеиоуыэюяієәөү";
/// A cluster is a possible onset if one word in this many starts with it.
const ONSET_RARITY: usize = 1000;

/// A syllable's three parts. Only the nucleus is empty in no word that has a vowel.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Syllable<'a> {
    pub onset: &'a str,
    pub nucleus: &'a str,
    pub coda: &'a str,
}

/// Splits words at vowel runs, giving each syllable the longest onset that can start a word.
pub struct Syllabifier<'a> {
    vowels: &'a str,
    onsets: HashMap<&'a str, usize>,
}

impl<'a> Syllabifier<'a> {
    /// Learns the possible onsets from lower-case `words`.
    pub fn learn(words: &'a [String], vowels: Option<&'a str>) -> Self {
        let mut syllabifier = Self { vowels: vowels.unwrap_or(VOWELS), onsets: HashMap::new() };
        for word in words {
            *syllabifier.onsets.entry(syllabifier.run(word, false).0).or_default() += 1;
        }
        syllabifier.onsets.retain(|_, count| *count > words.len() / ONSET_RARITY);
        syllabifier
    }

    fn is_vowel(&self, letter: char) -> bool {
        let mut found = self.vowels.contains(letter);
        if !letter.is_ascii() {
            decompose_canonical(letter, |part| found |= self.vowels.contains(part));
        }
        found
    }

    /// The vowels, or consonants, that `text` starts with, and the rest.
    fn run<'t>(&self, text: &'t str, vowels: bool) -> (&'t str, &'t str) {
        let ends = |letter| self.is_vowel(letter) != vowels && !is_combining_mark(letter);
        text.split_at(text.find(ends).unwrap_or(text.len()))
    }

    /// At least one syllable.
    pub fn split<'t>(&self, word: &'t str) -> Vec<Syllable<'t>> {
        let mut syllables = Vec::new();
        let (mut onset, mut rest) = self.run(word, false);
        loop {
            let (nucleus, after) = self.run(rest, true);
            let consonants;
            (consonants, rest) = self.run(after, false);
            let mut starts = consonants.char_indices().map(|(start, _)| start);
            let cut = starts
                .find(|&start| !rest.is_empty() && self.onsets.contains_key(&consonants[start..]));
            let (coda, next_onset) = consonants.split_at(cut.unwrap_or(consonants.len()));
            syllables.push(Syllable { onset, nucleus, coda });
            if rest.is_empty() {
                return syllables;
            }
            onset = next_onset;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consonants_go_to_the_longest_known_onset() {
        let words = ["straat", "tak", "rok", "дом", "ra"].map(String::from);
        let syllabifier = Syllabifier::learn(&words, None);
        let split = |word| {
            let parts = syllabifier
                .split(word)
                .into_iter()
                .map(|part| format!("{}.{}.{}", part.onset, part.nucleus, part.coda));
            parts.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(split("winkelstraat"), "w.i.nk .e.l str.aa.t");
        assert_eq!(split("étiré"), ".é. t.i. r.é.");
        assert_eq!(split("вода"), "в.о. д.а.");
        assert_eq!(split("tv"), "tv..");
        assert_eq!(split("tɛ\u{300}rɔ"), "t.ɛ\u{300}. r.ɔ.");
    }
}
