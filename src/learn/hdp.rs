//! A hierarchical Dirichlet process topic model, by the direct-assignment Gibbs sampler of
//! Teh, Jordan, Beal and Blei (2006, section 5.3). Both concentrations are 1.

use fastrand::Rng;
use ndarray::Array2;

/// The Dirichlet prior on each topic's words.
const ETA: f32 = 0.1;
const INITIAL_TOPICS: usize = 10;
/// Topics get room in blocks of this many, so that the inner loop runs on whole vectors.
const LANES: usize = 8;
const MAX_TOPICS: usize = 256;

struct Sampler {
    random: Rng,
    vocabulary: usize,
    /// Tokens by word and topic, a word's topics side by side. Counts are `f32` to save conversions.
    word_topic: Vec<f32>,
    /// Tokens in each topic.
    sizes: Vec<u32>,
    /// Each topic's share of the top-level stick; 0 marks a free slot.
    shares: Vec<f32>,
    /// The rest of the stick, which belongs to the topics not yet used.
    unused_share: f32,
}

/// Each document's mixture of topics, averaged over the last tenth of the sweeps.
/// Words are numbers below `vocabulary`; an empty document gets a row of zeros.
pub fn topic_mixtures(
    documents: &[Vec<u32>],
    vocabulary: usize,
    sweeps: usize,
    seed: u64,
) -> Array2<f32> {
    let slots = INITIAL_TOPICS.next_multiple_of(LANES);
    let mut sampler = Sampler {
        random: Rng::with_seed(seed),
        vocabulary,
        word_topic: vec![0.0; vocabulary * slots],
        sizes: vec![0; slots],
        shares: vec![0.0; slots],
        unused_share: 1.0,
    };
    let mut topics: Vec<Vec<u8>> = documents.iter().map(|words| sampler.scatter(words)).collect();
    let mut totals = Array2::<f32>::zeros((documents.len(), MAX_TOPICS));
    let averaged = sweeps.div_ceil(10);
    let mut tables = sampler.sizes.iter().map(|&size| size.min(1)).collect();
    for sweep in 0..sweeps {
        sampler.break_stick(tables);
        tables = vec![0; MAX_TOPICS];
        for ((words, topics), mut total) in documents.iter().zip(&mut topics).zip(totals.rows_mut())
        {
            let counts = sampler.resample(words, topics);
            sampler.count_tables(&counts, &mut tables);
            if sweep + averaged >= sweeps && !words.is_empty() {
                let tokens = (averaged * words.len()) as f32;
                total
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(total, count)| *total += count as f32 / tokens);
            }
        }
    }
    let used: Vec<usize> =
        (0..sampler.sizes.len()).filter(|&topic| totals.column(topic).sum() > 0.0).collect();
    totals.select(ndarray::Axis(1), &used)
}

impl Sampler {
    fn scatter(&mut self, words: &[u32]) -> Vec<u8> {
        let place = |&word: &u32| {
            let topic = self.random.usize(..INITIAL_TOPICS);
            self.word_topic[word as usize * self.sizes.len() + topic] += 1.0;
            self.sizes[topic] += 1;
            topic as u8
        };
        words.iter().map(place).collect()
    }

    /// Draws the shares from Dirichlet(tables, 1). A gamma variate of whole shape is a sum of exponentials.
    fn break_stick(&mut self, tables: Vec<u32>) {
        let mut gamma =
            |shape: u32| (0..shape).map(|_| -f32::ln(1.0 - self.random.f32())).sum::<f32>();
        self.shares.iter_mut().zip(tables).for_each(|(share, tables)| *share = gamma(tables));
        self.unused_share = gamma(1);
        let total = self.unused_share + self.shares.iter().sum::<f32>();
        self.shares.iter_mut().chain([&mut self.unused_share]).for_each(|share| *share /= total);
    }

    /// Seats one document's tokens in a Chinese restaurant for each topic, and counts the tables.
    fn count_tables(&mut self, counts: &[u32], tables: &mut [u32]) {
        for ((&count, &share), tables) in counts.iter().zip(&self.shares).zip(tables) {
            let opens =
                |&seated: &u32| seated == 0 || self.random.f32() * (share + seated as f32) < share;
            *tables += (0..count).filter(opens).count() as u32;
        }
    }

    /// A free slot with a piece of the unused stick, unless all the room is taken.
    fn open_topic(&mut self) -> Option<usize> {
        let slots = self.sizes.len();
        let topic = (0..slots)
            .find(|&topic| self.shares[topic] == 0.0 && self.sizes[topic] == 0)
            .unwrap_or(slots);
        if topic == MAX_TOPICS {
            return None;
        }
        if topic == slots {
            let widened = self
                .word_topic
                .chunks(slots)
                .flat_map(|row| row.iter().copied().chain([0.0; LANES]));
            self.word_topic = widened.collect();
            self.sizes.resize(slots + LANES, 0);
            self.shares.resize(slots + LANES, 0.0);
        }
        self.shares[topic] = self.unused_share * self.random.f32();
        self.unused_share -= self.shares[topic];
        Some(topic)
    }

    /// Draws a new topic for each token of a document, and returns its tokens by topic.
    fn resample(&mut self, words: &[u32], topics: &mut [u8]) -> [u32; MAX_TOPICS] {
        let mut counts = [0; MAX_TOPICS];
        topics.iter().for_each(|&topic| counts[usize::from(topic)] += 1);
        let smoothing = ETA * self.vocabulary as f32;
        // The part of a topic's probability that does not depend on the word.
        let factor = |sampler: &Self, topic: usize, count: u32| {
            (count as f32 + sampler.shares[topic]) / (sampler.sizes[topic] as f32 + smoothing)
        };
        let mut factors = [0.0; MAX_TOPICS];
        (0..self.sizes.len()).for_each(|topic| factors[topic] = factor(self, topic, counts[topic]));
        for (&word, assigned) in words.iter().zip(topics) {
            let (word, old, slots) = (word as usize, usize::from(*assigned), self.sizes.len());
            counts[old] -= 1;
            self.sizes[old] -= 1;
            self.word_topic[word * slots + old] -= 1.0;
            factors[old] = factor(self, old, counts[old]);

            let novelty = self.unused_share / self.vocabulary as f32;
            let drawn = draw(
                &self.word_topic[word * slots..][..slots],
                &factors[..slots],
                novelty,
                self.random.f32(),
            );
            let new = drawn.or_else(|| self.open_topic()).unwrap_or(old);

            counts[new] += 1;
            self.sizes[new] += 1;
            self.word_topic[word * self.sizes.len() + new] += 1.0;
            factors[new] = factor(self, new, counts[new]);
            *assigned = new as u8;
        }
        counts
    }
}

/// Picks a topic with odds `(count + ETA) * factor`, or none with odds `novelty`.
/// It picks a lane and then a block within it, so that the sums run on vectors.
fn draw(counts: &[f32], factors: &[f32], novelty: f32, uniform: f32) -> Option<usize> {
    let blocks = || counts.as_chunks::<LANES>().0.iter().zip(factors.as_chunks::<LANES>().0);
    let mut lanes = [0.0; LANES];
    for (counts, factors) in blocks() {
        lanes = std::array::from_fn(|lane| lanes[lane] + (counts[lane] + ETA) * factors[lane]);
    }
    let mut starts = [0.0; LANES + 1];
    (0..LANES).for_each(|lane| starts[lane + 1] = starts[lane] + lanes[lane]);
    let point = uniform * (starts[LANES] + novelty);
    let lane = starts[1..].iter().filter(|&&start| start <= point).count();
    if lane == LANES {
        return None;
    }
    let (mut end, mut block) = (starts[lane], 0);
    for (counts, factors) in blocks() {
        end += (counts[lane] + ETA) * factors[lane];
        block += usize::from(end <= point);
    }
    // Rounding may carry the point past the last block.
    Some(block * LANES + lane).filter(|&topic| topic < counts.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_topics_in_proportion_to_their_odds() {
        let counts: Vec<f32> = (0..24).map(|topic| (topic % 5) as f32).collect();
        let factors: Vec<f32> = (0..24).map(|topic| (topic % 3) as f32).collect();
        let mut odds: Vec<f32> =
            counts.iter().zip(&factors).map(|(count, factor)| (count + ETA) * factor).collect();
        odds.push(2.0);
        let mut drawn = [0.0; 25];
        (0..10_000).for_each(|step| {
            drawn[draw(&counts, &factors, 2.0, step as f32 / 1e4).unwrap_or(24)] += 1e-4
        });
        for (drawn, share) in
            drawn.iter().zip(odds.iter().map(|odd| odd / odds.iter().sum::<f32>()))
        {
            assert!((drawn - share).abs() < 3e-4, "{drawn} is not {share}");
        }
    }

    #[test]
    fn documents_share_topics_only_if_they_share_words() {
        let mut random = Rng::with_seed(1);
        let documents: Vec<Vec<u32>> = (0..30)
            .map(|document| (0..80).map(|_| document % 3 * 10 + random.u32(..10)).collect())
            .collect();
        let mixtures = topic_mixtures(&documents, 30, 200, 1);
        for (a, b) in (0..30).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let shared: f32 =
                mixtures.row(a).iter().zip(mixtures.row(b)).map(|(a, b)| a.min(*b)).sum();
            assert!(
                if a % 3 == b % 3 { shared > 0.3 } else { shared < 0.1 },
                "{a} and {b} share {shared}"
            );
        }
    }
}
