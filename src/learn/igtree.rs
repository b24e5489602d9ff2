//! IGTree (Daelemans, van den Bosch and Weijters): one feature a level, a default class at each node.

use std::ops::Range;

use super::examples::{Examples, Row, Sample, Value, Verdict};
use super::information::ValueCounts;

struct Node {
    /// The value on the arc that leads here.
    value: Option<Value>,
    default: Verdict,
    size: u32,
    /// Sorted by value.
    children: Range<u32>,
}

/// A trained tree.
pub struct IgTree {
    /// The feature of each level, by falling gain ratio.
    levels: Vec<usize>,
    nodes: Vec<Node>,
}

impl IgTree {
    /// Grows each path until its rows agree or the features run out.
    pub fn fit(sample: Sample) -> Self {
        let levels = ValueCounts::new(sample).ranking();
        let overall = sample.tally(sample.rows);
        let default = Verdict::by_vote(&overall, &overall);
        let mut nodes =
            vec![Node { value: None, default, size: sample.rows.len() as u32, children: 0..0 }];
        let mut rows: Vec<(Option<Value>, Row)> =
            sample.rows.iter().map(|&row| (None, row)).collect();
        let mut votes = overall.clone();
        let mut pending = vec![(0, 0, 0)];
        while let Some((node, level, mut start)) = pending.pop() {
            let Some(&feature) = levels.get(level) else { continue };
            let rows = &mut rows[start..][..nodes[node].size as usize];
            rows.iter_mut()
                .for_each(|(value, row)| *value = sample.examples.value_of(*row, feature));
            rows.sort_unstable_by_key(|&(value, _)| value);
            let first = nodes.len() as u32;
            for group in rows.chunk_by(|a, b| a.0 == b.0) {
                votes.fill(0);
                group.iter().for_each(|&(_, row)| votes[sample.class(row)] += 1);
                let (default, size) = (Verdict::by_vote(&votes, &overall), group.len() as u32);
                if votes[default.class as usize] < size {
                    pending.push((nodes.len(), level + 1, start));
                }
                nodes.push(Node { value: group[0].0, default, size, children: 0..0 });
                start += group.len();
            }
            nodes[node].children = first..nodes.len() as u32;
        }
        Self { levels, nodes }
    }

    /// The nodes that `row` passes, from the root to the last that matches.
    fn path(&self, examples: &Examples, row: Row) -> impl Iterator<Item = &Node> {
        let mut levels = self.levels.iter();
        std::iter::successors(self.nodes.first(), move |node| {
            let value = examples.value_of(row, *levels.next()?);
            let children = &self.nodes[node.children.start as usize..node.children.end as usize];
            children
                .binary_search_by_key(&value, |child| child.value)
                .ok()
                .map(|found| &children[found])
        })
    }

    /// The default of the deepest node that `row` matches.
    pub fn predict(&self, examples: &Examples, row: Row) -> Verdict {
        self.path(examples, row).last().unwrap_or(&self.nodes[0]).default
    }

    /// The values that `row` matched, and how many entries share them.
    pub fn explain(&self, examples: &Examples, row: Row) -> String {
        let path: Vec<&Node> = self.path(examples, row).collect();
        let matched: Vec<String> =
            path.iter().filter_map(|node| Some(examples.schema.describe(node.value?))).collect();
        let rule =
            if matched.is_empty() { "the default".to_owned() } else { matched.join(" and ") };
        format!("{rule} ({} seen)", path[path.len() - 1].size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::examples::random;

    #[test]
    fn predicts_the_majority_of_the_rows_that_match_longest() {
        for seed in 0..10 {
            let (examples, labels) = random::examples(seed, 200, 5);
            let rows: Vec<Row> = (0..150).collect();
            let sample = Sample { examples: &examples, rows: &rows, labels: &labels, classes: 3 };
            let tree = IgTree::fit(sample);
            for query in 150..200 {
                let shared = |row: &Row| {
                    let same = |&&feature: &&usize| {
                        examples.value_of(*row, feature) == examples.value_of(query, feature)
                    };
                    tree.levels.iter().take_while(same).count()
                };
                let longest = rows.iter().map(shared).max().unwrap();
                let matching: Vec<Row> =
                    rows.iter().copied().filter(|row| shared(row) == longest).collect();
                let expected = Verdict::by_vote(&sample.tally(&matching), &sample.tally(&rows));
                assert_eq!(tree.predict(&examples, query).class, expected.class);
            }
        }
    }
}
