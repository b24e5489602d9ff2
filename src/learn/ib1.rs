//! IB1-IG: nearest neighbours, with features weighted by gain ratio.
//!
//! The rows sit in a trie of their values, heaviest feature first, so that a search drops whole
//! branches once they are too far away. Distances are integers, which keeps ties exact.

use std::ops::Range;

use super::examples::{Row, Sample, Value, Verdict};
use super::information::ValueCounts;

/// The distance that a mismatch costs in a feature whose gain ratio is 1.
const UNIT: f64 = 1e9;

/// How far apart two values of a feature are.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Metric {
    /// Values are the same or differ
    #[default]
    Overlap,
    /// Value difference: values are near if they go with the same classes
    Mvdm,
}

/// A feature's place in the ranking, and its value.
type Step = (u32, Value);

struct Node {
    step: Step,
    /// Sorted by step.
    children: Range<u32>,
    /// The rows that have no further value.
    rows: Range<u32>,
}

/// The stored rows.
pub struct Ib1<'a> {
    sample: Sample<'a>,
    metric: Metric,
    /// How many distinct distances vote.
    rings: usize,
    counts: ValueCounts,
    overall: Vec<u32>,
    /// By rank: the feature, and its weight.
    ranked: Vec<(usize, u64)>,
    rank_of: Vec<u32>,
    rows: Vec<Row>,
    nodes: Vec<Node>,
}

impl<'a> Ib1<'a> {
    /// Stores `sample`. All rows at the `rings` nearest distances will vote.
    pub fn fit(sample: Sample<'a>, metric: Metric, rings: usize) -> Self {
        let counts = ValueCounts::new(sample);
        let weigh = |feature: usize| (feature, (counts.gain_ratios[feature] * UNIT) as u64);
        let ranked: Vec<_> = counts.ranking().into_iter().map(weigh).collect();
        let mut rank_of = vec![0; ranked.len()];
        ranked.iter().zip(0..).for_each(|(&(feature, _), rank)| rank_of[feature] = rank);

        let mut steps: Vec<Step> = Vec::new();
        let mut paths: Vec<(Range<usize>, Row)> = Vec::with_capacity(sample.rows.len());
        for &row in sample.rows {
            let start = steps.len();
            let step = |&value: &Value| (rank_of[sample.examples.schema.feature_of(value)], value);
            steps.extend(sample.examples.values(row).iter().map(step));
            steps[start..].sort_unstable();
            paths.push((start..steps.len(), row));
        }
        let mut nodes = vec![Node { step: (0, 0), children: 0..0, rows: 0..0 }];
        let mut pending = vec![(0, 0, 0..paths.len())];
        while let Some((node, depth, span)) = pending.pop() {
            let next = |(path, _): &(Range<usize>, Row)| steps[path.clone()].get(depth).copied();
            let (first, mut start) = (nodes.len() as u32, span.start);
            paths[span.clone()].sort_unstable_by_key(next);
            for group in paths[span].chunk_by(|a, b| next(a) == next(b)) {
                let end = start + group.len();
                if let Some(step) = next(&group[0]) {
                    pending.push((nodes.len(), depth + 1, start..end));
                    nodes.push(Node { step, children: 0..0, rows: 0..0 });
                } else {
                    nodes[node].rows = start as u32..end as u32;
                }
                start = end;
            }
            nodes[node].children = first..nodes.len() as u32;
        }
        let rows = paths.into_iter().map(|(_, row)| row).collect();
        let overall = sample.tally(sample.rows);
        Self { sample, metric, rings, counts, overall, ranked, rank_of, rows, nodes }
    }

    fn difference(&self, rank: usize, a: Option<Value>, b: Option<Value>) -> u64 {
        let (feature, weight) = self.ranked[rank];
        if a == b {
            return 0;
        }
        if self.metric == Metric::Overlap {
            return weight;
        }
        let (a, b) = (self.counts.of(feature, a), self.counts.of(feature, b));
        let (a_total, b_total) = (a.iter().sum::<u32>(), b.iter().sum::<u32>());
        if a_total.min(b_total) == 0 {
            return weight;
        }
        let gap = |(&a, &b): (&u32, &u32)| {
            (f64::from(a) / f64::from(a_total) - f64::from(b) / f64::from(b_total)).abs()
        };
        (a.iter().zip(b).map(gap).sum::<f64>() / 2.0 * weight as f64) as u64
    }

    /// The rows at the `rings` nearest distances, nearest first. `row` is never its own neighbour.
    fn nearest(&self, row: Row, rings: usize) -> Vec<Row> {
        let mut query = vec![None; self.ranked.len()];
        for &value in self.sample.examples.values(row) {
            query[self.rank_of[self.sample.examples.schema.feature_of(value)] as usize] =
                Some(value);
        }
        let mut lacking = vec![0; query.len() + 1];
        for (rank, &value) in query.iter().enumerate() {
            lacking[rank + 1] = lacking[rank] + self.difference(rank, value, None);
        }
        let mut search = Search {
            memory: self,
            row,
            query,
            lacking,
            rings,
            bound: u64::MAX,
            distances: Vec::new(),
            found: Vec::new(),
        };
        search.visit(&self.nodes[0], 0, 0);
        search.found.retain(|&(distance, _)| distance <= search.bound);
        search.found.sort_unstable();
        search.found.into_iter().map(|(_, row)| row).collect()
    }

    /// The vote and those who cast it. A tie goes to the next ring, then to the commoner class.
    pub fn predict(&self, row: Row) -> (Verdict, Vec<Row>) {
        let vote = |rings| {
            let voters = self.nearest(row, rings);
            let votes = self.sample.tally(&voters);
            let verdict = Verdict::by_vote(&votes, &self.overall);
            let tied =
                votes.iter().filter(|&&count| count == votes[verdict.class as usize]).count() > 1;
            (tied, (verdict, voters))
        };
        match vote(self.rings) {
            (false, clear) => clear,
            (true, tied) => match vote(self.rings + 1) {
                (false, wider) => wider,
                (true, _) => tied,
            },
        }
    }
}

struct Search<'a> {
    memory: &'a Ib1<'a>,
    row: Row,
    /// The row's values by rank.
    query: Vec<Option<Value>>,
    /// What it costs to lack every feature before each rank.
    lacking: Vec<u64>,
    rings: usize,
    /// Nothing farther than this can vote.
    bound: u64,
    distances: Vec<u64>,
    found: Vec<(u64, Row)>,
}

impl Search<'_> {
    /// Searches below `node`, where the features before rank `from` have cost `distance`.
    fn visit(&mut self, node: &Node, from: usize, distance: u64) {
        let memory = self.memory;
        let whole = distance + self.lacking[self.query.len()] - self.lacking[from];
        if whole <= self.bound {
            self.offer(whole, &memory.rows[node.rows.start as usize..node.rows.end as usize]);
        }
        let mut children = &memory.nodes[node.children.start as usize..node.children.end as usize];
        while let Some(&Node { step: (rank, _), .. }) = children.first() {
            let group;
            (group, children) =
                children.split_at(children.partition_point(|child| child.step.0 == rank));
            let rank = rank as usize;
            let (wanted, distance) =
                (self.query[rank], distance + self.lacking[rank] - self.lacking[from]);
            if distance > self.bound {
                return;
            }
            // The match goes first, as it is the likeliest to tighten the bound.
            if let Ok(found) = group.binary_search_by_key(&wanted, |child| Some(child.step.1)) {
                self.visit(&group[found], rank + 1, distance);
            }
            for child in group.iter().filter(|child| Some(child.step.1) != wanted) {
                let distance = distance + memory.difference(rank, wanted, Some(child.step.1));
                if distance <= self.bound {
                    self.visit(child, rank + 1, distance);
                } else if memory.metric == Metric::Overlap {
                    break;
                }
            }
        }
    }

    fn offer(&mut self, distance: u64, rows: &[Row]) {
        let before = self.found.len();
        self.found.extend(rows.iter().filter(|&&row| row != self.row).map(|&row| (distance, row)));
        if self.found.len() > before
            && let Err(place) = self.distances.binary_search(&distance)
        {
            self.distances.insert(place, distance);
            self.distances.truncate(self.rings);
            self.bound = self.distances.get(self.rings - 1).copied().unwrap_or(u64::MAX);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::examples::random;

    #[test]
    fn the_trie_finds_what_a_full_scan_finds() {
        for (seed, metric) in (0..12).zip([Metric::Overlap, Metric::Mvdm].into_iter().cycle()) {
            let (examples, labels) = random::examples(seed, 120, 6);
            let rows: Vec<Row> = (0..100).collect();
            let memory = Ib1::fit(
                Sample { examples: &examples, rows: &rows, labels: &labels, classes: 3 },
                metric,
                1,
            );
            for (query, rings) in (80..120).zip((1..4).cycle()) {
                let distance = |row| -> u64 {
                    let apart = |(rank, &(feature, _)): (usize, &(usize, u64))| {
                        memory.difference(
                            rank,
                            examples.value_of(query, feature),
                            examples.value_of(row, feature),
                        )
                    };
                    memory.ranked.iter().enumerate().map(apart).sum()
                };
                let mut all: Vec<_> =
                    (0..100).filter(|&row| row != query).map(|row| (distance(row), row)).collect();
                all.sort_unstable();
                let expected: Vec<Row> = all
                    .chunk_by(|a, b| a.0 == b.0)
                    .take(rings)
                    .flatten()
                    .map(|near| near.1)
                    .collect();
                assert_eq!(memory.nearest(query, rings), expected);
            }
        }
    }
}
