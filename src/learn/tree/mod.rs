//! C4.5 (Quinlan) with binary splits: gain ratio, numeric thresholds, pessimistic pruning.

mod grow;
mod prune;
mod rules;

use serde::{Deserialize, Serialize};

use super::examples::{Examples, Row, Sample, Schema, Value, Verdict};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Test {
    Has(Value),
    /// A missing number is not above any threshold.
    Above {
        feature: u32,
        threshold: f32,
    },
}

impl Test {
    fn passes(self, examples: &Examples, row: Row) -> bool {
        match self {
            Self::Has(value) => examples.values(row).contains(&value),
            Self::Above { feature, threshold } => {
                examples.numbers[feature as usize][row as usize] > threshold
            }
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Node {
    /// The training rows of each class that end here.
    Leaf(Vec<u32>),
    /// Both branches come later in the list of nodes.
    Split { test: Test, yes: usize, no: usize },
}

/// A pruned decision tree.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tree {
    nodes: Vec<Node>,
    overall: Vec<u32>,
}

impl Tree {
    /// Grows and prunes a tree with C4.5's usual settings: two rows a leaf, confidence 25%.
    pub fn fit(sample: Sample) -> Self {
        let mut tree = Self { nodes: grow::grow(sample), overall: sample.tally(sample.rows) };
        tree.prune(sample);
        tree
    }

    /// The leaf that `row` reaches from `node`, with its counts. `on_test` hears each answer.
    fn descend(
        &self,
        mut node: usize,
        examples: &Examples,
        row: Row,
        mut on_test: impl FnMut(Test, bool),
    ) -> (usize, &[u32]) {
        loop {
            match &self.nodes[node] {
                Node::Leaf(counts) => return (node, counts),
                &Node::Split { test, yes, no } => {
                    let passes = test.passes(examples, row);
                    on_test(test, passes);
                    node = if passes { yes } else { no };
                }
            }
        }
    }

    /// The commonest class in the leaf of `row`.
    pub fn predict(&self, examples: &Examples, row: Row) -> Verdict {
        Verdict::by_vote(self.descend(0, examples, row, |_, _| ()).1, &self.overall)
    }

    /// Whether a tree that was read from a file can be used with `schema` and so many classes.
    pub fn fits(&self, schema: &Schema, classes: usize) -> bool {
        let sound = |(index, node): (usize, &Node)| match *node {
            Node::Leaf(ref counts) => counts.len() == classes,
            Node::Split { test, yes, no } => {
                let known = match test {
                    Test::Has(value) => (value as usize) < schema.values.len(),
                    Test::Above { feature, .. } => (feature as usize) < schema.numeric.len(),
                };
                known && index < yes.min(no) && yes.max(no) < self.nodes.len()
            }
        };
        self.overall.len() == classes
            && !self.nodes.is_empty()
            && self.nodes.iter().enumerate().all(sound)
    }
}

/// Moves the items that `pass` to the front, keeps the order on each side, and counts them.
fn partition<T: Copy>(items: &mut [T], spare: &mut Vec<T>, pass: impl Fn(T) -> bool) -> usize {
    spare.clear();
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        if pass(item) {
            items[kept] = item;
            kept += 1;
        } else {
            spare.push(item);
        }
    }
    items[kept..].copy_from_slice(spare);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(examples: &Examples, labels: &[u32]) -> String {
        let rows: Vec<Row> = (0..labels.len() as Row).collect();
        let tree = Tree::fit(Sample { examples, rows: &rows, labels, classes: 2 });
        assert!(tree.fits(&examples.schema, 2));
        tree.rules(&examples.schema, &["a".to_owned(), "b".to_owned()])
    }

    #[test]
    fn finds_a_planted_value_and_threshold() {
        let mut examples = Examples::new(60);
        examples.add_nominal("colour", (0..60).map(|row| Some(["red", "green", "blue"][row % 3])));
        examples.add_numeric("size", (0..60).map(|row| (row / 3) as f32).collect());
        let labels: Vec<u32> = (0..60).map(|row| u32::from(row % 3 == 0 && row >= 15)).collect();
        let expected = "if colour = red:\n  if size > 4: b (15 of 15)\n  else: a (5 of 5)\nelse: a (40 of 40)\n";
        assert_eq!(rules(&examples, &labels), expected);
    }

    #[test]
    fn prunes_a_split_that_only_fits_noise() {
        // Leaves of 2/3 and 9/10 are expected to err 2.04 + 2.41 times; one leaf of 10/13, 4.70 times.
        // With 3/5 and 7/8 it is 3.22 + 2.37 times, so that split goes.
        let split = |marked: usize| {
            let mut examples = Examples::new(13);
            examples.add_nominal("marked", (0..13).map(|row| (row < marked).then_some("")));
            rules(&examples, &[1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1])
        };
        assert_eq!(split(3), "if marked: b (2 of 3)\nelse: a (9 of 10)\n");
        assert_eq!(split(5), "always: a (10 of 13)\n");
    }
}
