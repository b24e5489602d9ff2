//! Learning from the seed how far to trust the dictionary.

use super::material::Material;
use super::progress::counted;
use crate::corpus::TagId;
use crate::lexicon::{Trust, UNKNOWN, Word, mix, total};

/// A dictionary is complete if it lacks at most this share of the seed's pairs of word and tag.
const COMPLETE: f32 = 0.005;
/// With fewer pairs than this to check, nothing is proved either way.
const ENOUGH_PAIRS: usize = 20;
/// The bonus of a listed tag where the seed cannot measure it.
const PRESUMED_BONUS: f32 = 4.0;

/// What the seed shows about the dictionary.
#[derive(Debug, Default)]
pub(super) struct Verdict {
    pub trust: Trust,

    /// Seed words whose entries only repeat the seed.
    pub copied: Vec<u32>,
    /// Seed words to hide from the folds, so that they find it as complete as new text will.
    pub hidden: Vec<u32>,
    /// For the user: its size and coverage, and the case found.
    pub coverage: String,
    pub case: String,
}

/// Of the seed's pairs whose word has an entry, how many it lists and how many it lacks.
#[derive(Default, Clone, Copy)]
struct Agreement {
    listed: usize,
    lacking: usize,
}

impl Agreement {
    fn bonus(self) -> f32 {
        let measured = || ((self.listed + 1) as f32 / (self.lacking + 1) as f32).ln().max(0.0);
        if self.listed + self.lacking < ENOUGH_PAIRS { PRESUMED_BONUS } else { measured() }
    }

    fn share_lacking(self) -> f32 {
        self.lacking as f32 / (self.listed + self.lacking).max(1) as f32
    }
}

impl Verdict {
    pub fn of(material: &Material, any_native: bool) -> Self {
        let (words, dictionary) = (&material.words, &material.words.dictionary);
        let seed_words: Vec<Word> = (0..words.seed.len() as u32)
            .map(|id| words.by_id(id))
            .filter(|word| !word.seed.is_empty())
            .collect();
        let listed_words = || seed_words.iter().filter(|word| word.listing.is_own());
        let lists = |word: &Word, tag: u32| {
            dictionary.native_tags(word.listing).any(|listed| listed == tag as TagId)
        };
        let adds_tags = |word: &Word| {
            dictionary
                .native_tags(word.listing)
                .any(|tag| word.seed.iter().all(|seen| seen.index != u32::from(tag)))
        };

        let [mut own, mut borrowed] = [Agreement::default(); 2];
        for word in
            seed_words.iter().filter(|word| dictionary.native_tags(word.listing).next().is_some())
        {
            let agreement = if word.listing.borrowed { &mut borrowed } else { &mut own };
            let listed = word.seed.iter().filter(|tag| lists(word, tag.index)).count();
            agreement.listed += listed;
            agreement.lacking += word.seed.len() - listed;
        }

        let rates = ListingRates::of(material, &seed_words);
        let favours_seed = rates.favours_seed();
        // By Good-Turing, a second tag seen once foretells one unseen. A real dictionary lists those.
        let foretold =
            listed_words().flat_map(|word| &word.seed[1..]).filter(|tag| tag.value == 1.0).count();
        let is_copy = any_native
            && favours_seed
            && 4 * listed_words().filter(|word| adds_tags(word)).count() <= foretold;
        let ids = |keep: &dyn Fn(&Word) -> bool| {
            listed_words().filter(|word| keep(word)).filter_map(|word| word.id).collect()
        };
        let is_copied = |word: &Word| is_copy && !adds_tags(word);
        let hidden =
            ids(&|word| is_copied(word) || (favours_seed && rates.owes_entry_to_seed(word)));

        let restricts = !is_copy && own.listed >= ENOUGH_PAIRS && own.share_lacking() <= COMPLETE;
        let bonus = if is_copy { PRESUMED_BONUS } else { own.bonus() };
        let trust = Trust { restricts, bonus, lower_case_bonus: borrowed.bonus().min(bonus) };
        let mut case = match () {
            _ if !any_native => "It is in another tagset, so it is evidence for the guesser.".into(),
            _ if is_copy => "It was made from the seed, so only its other entries are used, as evidence for the guesser.".into(),
            _ if restricts => "It is in the seed's tagset and proves complete, so it restricts the candidates.".into(),
            _ if own.listed + own.lacking < ENOUGH_PAIRS => {
                "It has too few of the seed's words to prove complete, so it is evidence for the guesser.".into()
            }
            _ => format!(
                "It is in the seed's tagset but has gaps (it lacks {:.1}% of the tags that the seed gives its words), so it is evidence for the guesser.",
                100.0 * own.share_lacking()
            ),
        };
        if favours_seed && !is_copy {
            case += &format!(
                " It lists {:.0}% of the seed's rare words but {:.0}% of others as rare; cross-validation allows for that.",
                100.0 * rates.in_seed,
                100.0 * rates.expected
            );
        }
        Self { trust, copied: ids(&is_copied), hidden, coverage: coverage(material), case }
    }
}

fn coverage(material: &Material) -> String {
    let words = &material.words;
    let share = |weights: &mut dyn Iterator<Item = (usize, f64)>| {
        let (mut listed, mut all) = (0.0, 0.0);
        for (id, weight) in weights.filter(|&(id, weight)| id > 0 && weight > 0.0) {
            let listing = words.dictionary.find(
                &words.vocabulary,
                words.vocabulary.word(id as u32),
                Some(id as u32),
            );
            listed += if listing.is_some() { weight } else { 0.0 };
            all += weight;
        }
        (all > 0.0).then(|| 100.0 * listed / all)
    };
    let of_seed = share(&mut words.seed.iter().map(|row| total(row).into()).enumerate());
    let of_raw =
        share(&mut material.frequencies.iter().map(|&frequency| frequency as f64).enumerate());
    let shares = [(of_seed, "the seed"), (of_raw, "the raw text")]
        .map(|(share, text)| share.map(|share| format!("{share:.1}% of {text}")));
    let shares: Vec<String> = shares.into_iter().flatten().collect();
    format!(
        "The dictionary has {} and covers {}.",
        counted(words.dictionary.words(), "word"),
        shares.join(" and ")
    )
}

/// How often the dictionary lists the seed's rare words, beside raw words that are as rare.
struct ListingRates<'a> {
    material: &'a Material<'a>,
    /// For words outside the seed, by the number of binary digits in their frequency.
    by_band: [f32; 65],
    in_seed: f32,
    expected: f32,
    rare_words: usize,
}

impl<'a> ListingRates<'a> {
    fn of(material: &'a Material, seed_words: &[Word]) -> Self {
        let (words, mut tallies) = (&material.words, [[0.0f32; 2]; 65]);
        for (word, frequency) in material.raw_words_outside_seed() {
            tallies[band(frequency)][usize::from(
                words.dictionary.find(&words.vocabulary, word, words.id(word)).is_some(),
            )] += 1.0;
        }
        // With no raw words to go by, a dictionary that is far larger than the seed is taken at its word.
        let others = (words.dictionary.words()
            - seed_words.iter().filter(|word| word.listing.is_own()).count())
            as f32;
        let mut rate = others / (others + 0.25 * seed_words.len() as f32).max(1.0);
        let by_band = tallies.map(|[unlisted, listed]| {
            rate = (listed + rate) / (unlisted + listed + 1.0);
            rate
        });
        let rare: Vec<&Word> = seed_words.iter().filter(|word| total(word.seed) == 1.0).collect();
        let mut rates =
            Self { material, by_band, in_seed: 0.0, expected: 0.0, rare_words: rare.len() };
        for word in &rare {
            rates.in_seed += f32::from(word.listing.is_some()) / rare.len() as f32;
            rates.expected += rates.outside_seed(word) / rare.len() as f32;
        }
        rates
    }

    fn outside_seed(&self, word: &Word) -> f32 {
        let frequency = self.material.frequencies[word.id.unwrap_or(UNKNOWN) as usize];
        self.by_band[band(frequency + total(word.seed) as u64)]
    }

    /// A real dictionary may suit the seed's genre a little better, but never lists every rare word.
    fn favours_seed(&self) -> bool {
        let excess = self.in_seed - self.expected;
        self.rare_words >= ENOUGH_PAIRS && excess > if self.in_seed > 0.98 { 0.03 } else { 0.3 }
    }

    /// Decides by a fixed lottery whether the dictionary would lack `word` had the seed lacked it.
    fn owes_entry_to_seed(&self, word: &Word) -> bool {
        let draw = (mix(mix(word.id.map_or(0, u64::from))) >> 40) as f32 / (1 << 24) as f32;
        draw * self.in_seed > self.outside_seed(word)
    }
}

fn band(frequency: u64) -> usize {
    (u64::BITS - frequency.leading_zeros()) as usize
}
