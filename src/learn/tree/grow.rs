//! Growing the tree: the best test at each node.

use std::ops::Range;

use super::{Node, Test, partition};
use crate::learn::examples::{Row, Sample, Value};
use crate::learn::information::n_log_n;

/// The fewest rows on each side of a split.
const MIN_LEAF: usize = 2;
/// Pruning recurses, so the depth needs a bound.
const MAX_DEPTH: usize = 1000;

/// A test with its information gain in bits a row, and that gain over the split's own entropy.
#[derive(Clone, Copy)]
struct Candidate {
    test: Test,
    gain: f64,
    ratio: f64,
}

/// What the rows of a node say about one value.
#[derive(Clone, Copy, Default)]
struct Evidence {
    rows: u32,
    rows_in_class: u32,
    /// How much splitting on the value changes the sum of `n log n` over class counts.
    change: f64,
}

struct Grower<'a> {
    sample: Sample<'a>,
    n_log_n: Vec<f64>,
    /// Sorted by class within each node, so that no table of values by classes is needed.
    rows: Vec<Row>,
    /// For each numeric feature, sorted by number within each node.
    sorted: Vec<Vec<(f32, Row)>>,
    evidence: Vec<Evidence>,
    best_of_feature: Vec<Option<Candidate>>,
}

/// The unpruned tree, root first. Pruning fills in the counts of its leaves.
pub(super) fn grow(sample: Sample) -> Vec<Node> {
    let mut grower = Grower::new(sample);
    let mut nodes = vec![Node::Leaf(Vec::new())];
    let mut passes = vec![false; sample.examples.rows()];
    let (mut spare_rows, mut spare_numbers) = (Vec::new(), Vec::new());
    let mut pending = vec![(0, 0, 0..sample.rows.len())];
    while let Some((node, depth, span)) = pending.pop() {
        let Some(test) = grower.best_test(span.clone()).filter(|_| depth < MAX_DEPTH) else {
            continue;
        };
        let rows = &mut grower.rows[span.clone()];
        rows.iter().for_each(|&row| passes[row as usize] = test.passes(sample.examples, row));
        let middle = span.start + partition(rows, &mut spare_rows, |row| passes[row as usize]);
        for sorted in &mut grower.sorted {
            partition(&mut sorted[span.clone()], &mut spare_numbers, |(_, row)| {
                passes[row as usize]
            });
        }
        let (yes, no) = (nodes.len(), nodes.len() + 1);
        nodes[node] = Node::Split { test, yes, no };
        nodes.resize(no + 1, Node::Leaf(Vec::new()));
        pending.extend([(yes, depth + 1, span.start..middle), (no, depth + 1, middle..span.end)]);
    }
    nodes
}

impl<'a> Grower<'a> {
    fn new(sample: Sample<'a>) -> Self {
        let mut rows = sample.rows.to_vec();
        rows.sort_by_key(|&row| sample.class(row));
        let sort = |column: &Vec<f32>| {
            // `max` turns a missing number into the lowest one.
            let mut sorted: Vec<_> =
                rows.iter().map(|&row| (column[row as usize].max(f32::MIN), row)).collect();
            sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            sorted
        };
        let schema = &sample.examples.schema;
        Self {
            sample,
            n_log_n: (0..=rows.len() as u32).map(n_log_n).collect(),
            sorted: sample.examples.numbers.iter().map(sort).collect(),
            rows,
            evidence: vec![Evidence::default(); schema.values.len()],
            best_of_feature: vec![None; schema.features.len()],
        }
    }

    /// The best gain ratio among the features whose gain is at least average.
    fn best_test(&mut self, span: Range<usize>) -> Option<Test> {
        let counts = self.sample.tally(&self.rows[span.clone()]);
        if span.len() < 2 * MIN_LEAF || counts.contains(&(span.len() as u32)) {
            return None;
        }
        let mut candidates = self.best_values(span.clone());
        candidates.extend(
            (0..self.sorted.len())
                .filter_map(|feature| self.best_threshold(feature, span.clone(), &counts)),
        );
        let average = candidates.iter().map(|candidate| candidate.gain).sum::<f64>()
            / candidates.len() as f64;
        candidates.retain(|candidate| candidate.gain >= average - 1e-3 && candidate.ratio > 1e-6);
        candidates
            .into_iter()
            .reduce(|best, next| if next.ratio > best.ratio + 1e-9 { next } else { best })
            .map(|best| best.test)
    }

    /// The entropy of a split of `all` rows, times `all`.
    fn split_bits(&self, part: usize, all: usize) -> f64 {
        self.n_log_n[all] - self.n_log_n[part] - self.n_log_n[all - part]
    }

    /// The best value of each nominal feature.
    fn best_values(&mut self, span: Range<usize>) -> Vec<Candidate> {
        let (sample, all) = (self.sample, span.len());
        let (mut seen, mut seen_in_class): (Vec<Value>, Vec<Value>) = Default::default();
        for class in self.rows[span].chunk_by(|&a, &b| sample.class(a) == sample.class(b)) {
            for &value in class.iter().flat_map(|&row| sample.examples.values(row)) {
                let count = &mut self.evidence[value as usize].rows_in_class;
                if *count == 0 {
                    seen_in_class.push(value);
                }
                *count += 1;
            }
            for value in seen_in_class.drain(..) {
                let Evidence { rows, rows_in_class, change } = self.evidence[value as usize];
                if rows == 0 {
                    seen.push(value);
                }
                let change = change - self.split_bits(rows_in_class as usize, class.len());
                self.evidence[value as usize] =
                    Evidence { rows: rows + rows_in_class, rows_in_class: 0, change };
            }
        }
        let mut features = Vec::new();
        for value in seen {
            let Evidence { rows, change, .. } = std::mem::take(&mut self.evidence[value as usize]);
            let rows = rows as usize;
            if rows.min(all - rows) < MIN_LEAF {
                continue;
            }
            let split = self.split_bits(rows, all);
            let candidate = Candidate {
                test: Test::Has(value),
                gain: (split + change) / all as f64,
                ratio: (split + change) / split,
            };
            let feature = sample.examples.schema.feature_of(value);
            match &mut self.best_of_feature[feature] {
                Some(best) if candidate.ratio > best.ratio + 1e-9 => *best = candidate,
                Some(_) => {}
                empty => {
                    *empty = Some(candidate);
                    features.push(feature);
                }
            }
        }
        features.sort_unstable();
        features.into_iter().filter_map(|feature| self.best_of_feature[feature].take()).collect()
    }

    /// The threshold with most gain, less the bits it takes to name one of those tried (Quinlan 1996).
    fn best_threshold(
        &self,
        feature: usize,
        span: Range<usize>,
        counts: &[u32],
    ) -> Option<Candidate> {
        let (sorted, all) = (&self.sorted[feature][span.clone()], span.len());
        if sorted[0].0 == sorted[all - 1].0 {
            return None;
        }
        let least = all.div_ceil(10 * counts.len()).clamp(MIN_LEAF, 25);
        let mut below = vec![0; counts.len()];
        let (mut tried, mut best_gain, mut best_size) = (0, 0.0, 0);
        for size in 1..=all - least {
            let (number, row) = sorted[size - 1];
            below[self.sample.class(row)] += 1;
            if size >= least && number < sorted[size].0 {
                let within: f64 = below
                    .iter()
                    .zip(counts)
                    .map(|(&part, &all)| self.split_bits(part, all as usize))
                    .sum();
                let gain = self.split_bits(size, all) - within;
                tried += 1;
                if gain > best_gain {
                    (best_gain, best_size) = (gain, size);
                }
            }
        }
        let gain = best_gain - f64::log2(f64::from(tried));
        (best_size > 0 && gain > 0.0).then(|| Candidate {
            test: Test::Above { feature: feature as u32, threshold: sorted[best_size - 1].0 },
            gain: gain / all as f64,
            ratio: gain / self.split_bits(best_size, all),
        })
    }
}
