//! Pairwise scores of a clustering against gold classes.

use serde::Serialize;

/// Of the pairs put together, the share with a class in common, and the other way round. From 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct PairScores {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

impl PairScores {
    fn new(right: f64, together: f64, related: f64) -> Self {
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        Self {
            precision: share(right, together),
            recall: share(right, related),
            f1: share(2.0 * right, together + related),
        }
    }
}

/// A clustering's scores and its baselines.
#[derive(Debug, Clone, Serialize)]
pub struct Agreement {
    /// The clustered words that have a gold class.
    pub scored_words: usize,
    #[serde(flatten)]
    pub scores: PairScores,
    /// All words in one cluster.
    pub majority: PairScores,
    /// What is expected if each word goes to one of as many clusters at random.
    pub random: PairScores,
}

impl Agreement {
    /// Scores words given as their cluster, one of `clusters`, and their gold classes.
    pub fn new(words: &[(usize, &[u32])], clusters: usize) -> Self {
        let (mut pairs, mut related, mut together, mut right) = (0.0, 0.0, 0.0, 0.0);
        for (index, (cluster, classes)) in words.iter().enumerate() {
            for (other_cluster, other_classes) in &words[..index] {
                let shares_class = classes.iter().any(|class| other_classes.contains(class));
                pairs += 1.0;
                related += f64::from(shares_class);
                together += f64::from(cluster == other_cluster);
                right += f64::from(shares_class && cluster == other_cluster);
            }
        }
        Self {
            scored_words: words.len(),
            scores: PairScores::new(right, together, related),
            majority: PairScores::new(related, pairs, related),
            random: PairScores::new(related / clusters as f64, pairs / clusters as f64, related),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_right_if_it_shares_any_class() {
        // Together: ab, ac, bc. Related: ab, bc, bd, cd. Both: ab, bc.
        let agreement = Agreement::new(&[(0, &[1]), (0, &[1, 2]), (0, &[2]), (1, &[2])], 2);
        assert_eq!(
            agreement.scores,
            PairScores { precision: 2.0 / 3.0, recall: 0.5, f1: 4.0 / 7.0 }
        );
        assert_eq!(agreement.majority, PairScores { precision: 4.0 / 6.0, recall: 1.0, f1: 0.8 });
        assert_eq!(agreement.random.recall, 0.5);
    }
}
