//! How much each nominal feature says about the class (Quinlan's gain ratio).

use super::examples::Sample;

/// `n log2 n`. The entropy of counts, times their sum, is this of the sum less this of each count.
pub fn n_log_n(n: u32) -> f64 {
    if n == 0 { 0.0 } else { f64::from(n) * f64::log2(f64::from(n)) }
}

fn bits(counts: &[u32]) -> f64 {
    n_log_n(counts.iter().sum()) - counts.iter().map(|&n| n_log_n(n)).sum::<f64>()
}

/// How often each value, and each feature's absence, goes with each class.
pub struct ValueCounts {
    /// Class counts of each value, then of each feature's absence.
    counts: Vec<u32>,
    values: usize,
    classes: usize,
    /// The gain ratio of each feature, from 0 to 1.
    pub gain_ratios: Vec<f64>,
}

impl ValueCounts {
    /// Counts the rows of `sample`.
    pub fn new(sample: Sample) -> Self {
        let (schema, classes) = (&sample.examples.schema, sample.classes);
        let (values, features) = (schema.values.len(), schema.features.len());
        let overall = sample.tally(sample.rows);
        let mut counts = vec![0; values * classes];
        counts.extend(overall.iter().cycle().take(features * classes));
        for &row in sample.rows {
            for &value in sample.examples.values(row) {
                counts[value as usize * classes + sample.class(row)] += 1;
                counts[(values + schema.feature_of(value)) * classes + sample.class(row)] -= 1;
            }
        }
        let mut gain = vec![bits(&overall); features];
        let mut split = vec![n_log_n(sample.rows.len() as u32); features];
        let owners = schema.values.iter().map(|(feature, _)| *feature as usize).chain(0..features);
        for (feature, counts) in owners.zip(counts.chunks(classes)) {
            gain[feature] -= bits(counts);
            split[feature] -= n_log_n(counts.iter().sum());
        }
        let ratio =
            |(gain, split): (&f64, &f64)| if *split > 1e-6 { gain.max(0.0) / split } else { 0.0 };
        Self { gain_ratios: gain.iter().zip(&split).map(ratio).collect(), counts, values, classes }
    }

    /// The features, most telling first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut features: Vec<usize> = (0..self.gain_ratios.len()).collect();
        features.sort_by(|&a, &b| self.gain_ratios[b].total_cmp(&self.gain_ratios[a]));
        features
    }

    /// The class counts of the rows whose `feature` has `value`, or lacks one.
    pub fn of(&self, feature: usize, value: Option<u32>) -> &[u32] {
        let index = value.map_or(self.values + feature, |value| value as usize);
        &self.counts[index * self.classes..][..self.classes]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::examples::Examples;

    #[test]
    fn gain_ratios_match_those_worked_by_hand() {
        let mut examples = Examples::new(4);
        examples.add_nominal("decisive", ["a", "a", "b", "b"].map(Some));
        examples.add_nominal("unique", ["a", "b", "c", "d"].map(Some));
        examples.add_nominal("once", [Some("a"), None, None, None]);
        examples.add_nominal("constant", ["a"; 4].map(Some));
        let sample =
            Sample { examples: &examples, rows: &[0, 1, 2, 3], labels: &[0, 0, 1, 1], classes: 2 };
        // "once" gains 1 - 3/4 H(1/3) = 0.3113 bits from a split of H(1/4) = 0.8113.
        for (found, expected) in
            ValueCounts::new(sample).gain_ratios.iter().zip([1.0, 0.5, 0.3837, 0.0])
        {
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
    }
}
