//! C4.5's error-based pruning, with subtree raising.

use super::{Node, Tree, partition};
use crate::learn::examples::{Row, Sample};

/// The chance that a leaf's true error rate is above its estimate, and the normal deviate for it.
const CONFIDENCE: f64 = 0.25;
const Z: f64 = 0.674_489_750_196;
/// A simpler tree wins if it is expected to make at most this many more errors.
const SLACK: f64 = 0.1;

/// The errors of a subtree on its training rows, and those expected on as many new rows.
#[derive(Clone, Copy)]
struct Errors {
    seen: u32,
    expected: f64,
}

impl Errors {
    fn of_leaf(counts: &[u32]) -> Self {
        let rows: u32 = counts.iter().sum();
        let seen = rows - counts.iter().max().unwrap_or(&0);
        let n = f64::from(rows);
        let rate = if seen == 0 {
            1.0 - f64::powf(CONFIDENCE, 1.0 / n)
        } else {
            // The upper end of Wilson's interval, with a continuity correction.
            let f = (f64::from(seen) + 0.5) / n;
            (f + Z * Z / (2.0 * n) + Z * (f * (1.0 - f) / n + Z * Z / (4.0 * n * n)).sqrt())
                / (1.0 + Z * Z / n)
        };
        Self { seen, expected: n * rate }
    }
}

impl Tree {
    pub(super) fn prune(&mut self, sample: Sample) {
        self.prune_node(0, sample, &mut sample.rows.to_vec(), &mut Vec::new());
    }

    /// Leaves `node` as the best of itself, a leaf, and its larger branch.
    fn prune_node(
        &mut self,
        node: usize,
        sample: Sample,
        rows: &mut [Row],
        spare: &mut Vec<Row>,
    ) -> Errors {
        let counts = sample.tally(rows);
        let as_leaf = Errors::of_leaf(&counts);
        while let Node::Split { test, yes, no } = self.nodes[node] {
            let middle = partition(rows, spare, |row| test.passes(sample.examples, row));
            let (yes_rows, no_rows) = rows.split_at_mut(middle);
            let (of_yes, of_no) = (
                self.prune_node(yes, sample, yes_rows, spare),
                self.prune_node(no, sample, no_rows, spare),
            );
            let as_tree = Errors {
                seen: of_yes.seen + of_no.seen,
                expected: of_yes.expected + of_no.expected,
            };
            let (larger, of_larger, others) = if yes_rows.len() > no_rows.len() {
                (yes, of_yes, no_rows)
            } else {
                (no, of_no, yes_rows)
            };
            let raised = of_larger.expected + self.errors_added(larger, sample, others);
            if as_leaf.seen <= as_tree.seen
                || as_leaf.expected <= as_tree.expected.min(raised) + SLACK
            {
                break;
            }
            if raised > as_tree.expected + SLACK {
                return as_tree;
            }
            self.nodes[node] = self.nodes[larger].clone();
        }
        self.nodes[node] = Node::Leaf(counts);
        as_leaf
    }

    /// How many more errors are expected below `node` if it takes `rows` too.
    fn errors_added(&self, node: usize, sample: Sample, rows: &[Row]) -> f64 {
        let mut arrivals: Vec<_> = rows
            .iter()
            .map(|&row| (self.descend(node, sample.examples, row, |_, _| ()), row))
            .collect();
        arrivals.sort_unstable_by_key(|&((leaf, _), _)| leaf);
        let added = |group: &[((usize, &[u32]), Row)]| {
            let before = group[0].0.1;
            let mut after = before.to_vec();
            group.iter().for_each(|&(_, row)| after[sample.class(row)] += 1);
            Errors::of_leaf(&after).expected - Errors::of_leaf(before).expected
        };
        arrivals.chunk_by(|a, b| a.0.0 == b.0.0).map(added).sum()
    }
}
