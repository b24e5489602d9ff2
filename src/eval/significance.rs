//! How far a score would move on other text. Errors cluster, so the unit is the sentence.

use fastrand::Rng;
use serde::Serialize;

use super::Tally;

const RESAMPLES: usize = 2_000;
const SHUFFLES: usize = 9_999;
/// More sentences than this are dealt round into piles, which keeps the variance and bounds the time.
const MOST_PILES: usize = 2_048;
/// Fixed, so that the same files give the same figures.
const RANDOM_SEED: u64 = 1994;

/// How one tagger's accuracy differs from another's on the same text.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct PairedTest {
    /// The first accuracy minus the second, in points.
    pub difference: f64,
    /// The 95% bootstrap interval of that difference.
    pub interval: Option<[f64; 2]>,
    /// The chance of so large a difference, either way, between equally good taggers.
    pub p_value: f64,
}

/// The 95% percentile bootstrap interval of the accuracy. One sentence gives none.
pub fn confidence_interval(sentences: &[Tally]) -> Option<[f64; 2]> {
    bootstrap(&piles(sentences.iter().map(|tally| (tally.right as i64, tally.total))))
}

/// An approximate randomisation test: each sentence's two results change places at random.
pub fn paired_test(first: &[Tally], second: &[Tally]) -> PairedTest {
    let leads = first.iter().zip(second).map(|(a, b)| (a.right as i64 - b.right as i64, a.total));
    let piles = piles(leads);
    let (lead, total) = piles.iter().copied().fold((0, 0), add);
    let leads: Vec<i64> = piles.iter().map(|pile| pile.0).filter(|&lead| lead != 0).collect();
    let mut random = Rng::with_seed(RANDOM_SEED);
    let mut shuffled_lead =
        || leads.iter().map(|&lead| if random.bool() { lead } else { -lead }).sum::<i64>();
    let as_large = (0..SHUFFLES).filter(|_| shuffled_lead().abs() >= lead.abs()).count();
    PairedTest {
        difference: percent((lead, total)),
        interval: bootstrap(&piles),
        p_value: (as_large + 1) as f64 / (SHUFFLES + 1) as f64,
    }
}

/// A count of right tags (or a lead in them) and the tokens that it is out of.
type Pile = (i64, u64);

fn piles(sentences: impl Iterator<Item = Pile>) -> Vec<Pile> {
    let mut piles = Vec::new();
    for (number, sentence) in sentences.filter(|sentence| sentence.1 > 0).enumerate() {
        match piles.get_mut(number % MOST_PILES) {
            Some(pile) => *pile = add(*pile, sentence),
            None => piles.push(sentence),
        }
    }
    piles
}

fn bootstrap(piles: &[Pile]) -> Option<[f64; 2]> {
    if piles.len() < 2 {
        return None;
    }
    let mut random = Rng::with_seed(RANDOM_SEED);
    let mut resample =
        || piles.iter().map(|_| piles[random.u32(..piles.len() as u32) as usize]).fold((0, 0), add);
    let mut scores: Vec<f64> = (0..RESAMPLES).map(|_| percent(resample())).collect();
    scores.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    Some([scores[tail], scores[RESAMPLES - 1 - tail]])
}

fn add(a: Pile, b: Pile) -> Pile {
    (a.0 + b.0, a.1 + b.1)
}

fn percent((count, total): Pile) -> f64 {
    100.0 * count as f64 / total as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_matches_the_normal_one_for_sentences_that_fail_whole() {
        // A fifth of the sentences are all wrong: 1.96 * sqrt(0.8 * 0.2 / sentences) either side.
        for (count, half_width) in [(400, 3.92), (40_000, 0.392)] {
            let tally = |n| Tally { right: if n < count / 5 { 0 } else { 10 }, total: 10 };
            let mut sentences: Vec<Tally> = (0..count).map(tally).collect();
            Rng::with_seed(1).shuffle(&mut sentences);
            let [low, high] = confidence_interval(&sentences).unwrap();
            assert!(((80.0 - low) / half_width - 1.0).abs() < 0.1, "{low}");
            assert!(((high - 80.0) / half_width - 1.0).abs() < 0.1, "{high}");
        }
    }

    #[test]
    fn the_paired_test_matches_the_exact_sign_test() {
        // Eight wins and two losses by one token: p = 2 * (1 + 10 + 45) / 1024.
        let second = [Tally { right: 5, total: 10 }; 20];
        let mut first = second;
        first[..8].iter_mut().for_each(|tally| tally.right += 1);
        first[8..10].iter_mut().for_each(|tally| tally.right -= 1);
        let test = paired_test(&first, &second);
        assert_eq!(test.difference, 3.0);
        assert!((test.p_value - 112.0 / 1024.0).abs() < 0.01, "{test:?}");
        assert_eq!(paired_test(&second, &second).p_value, 1.0);
    }
}
