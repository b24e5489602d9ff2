//! Weighted-linkage (WPGMA) clustering, and ways to cut its tree.

/// Two clusters becoming one. Points are numbered first, then each merge in turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Merge {
    /// The clusters that were joined.
    pub parts: [usize; 2],
    /// The distance between them.
    pub height: f32,
}

/// Where a dendrogram is cut into flat clusters.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cut {
    /// Into this many clusters.
    Count(usize),
    /// Above the merges that are no higher than this.
    Distance(f32),
    /// Above the merges that stand out by no more than this many standard deviations from
    /// themselves and the merges right below: SciPy's inconsistency coefficient at depth 2.
    Inconsistency(f32),
}

/// The merges that join some points into one cluster, lowest first.
#[derive(Debug, Clone)]
pub struct Dendrogram {
    /// One fewer than there are points.
    pub merges: Vec<Merge>,
}

impl Dendrogram {
    /// Clusters `points` (at least one), given the distances (0, 1), (0, 2), ..., (1, 2), ...
    pub fn new(mut distances: Vec<f32>, points: usize) -> Self {
        let linked = kodama::linkage(&mut distances, points, kodama::Method::Weighted);
        let merge = |step: &kodama::Step<f32>| Merge {
            parts: [step.cluster1, step.cluster2],
            height: step.dissimilarity,
        };
        Self { merges: linked.steps().iter().map(merge).collect() }
    }

    /// The number of points.
    pub fn points(&self) -> usize {
        self.merges.len() + 1
    }

    /// The points in an order in which no branches cross.
    pub fn leaves(&self) -> Vec<usize> {
        let (mut leaves, mut pending) = (Vec::new(), vec![2 * self.merges.len()]);
        while let Some(cluster) = pending.pop() {
            match cluster.checked_sub(self.points()) {
                Some(merge) => pending.extend(self.merges[merge].parts.iter().rev()),
                None => leaves.push(cluster),
            }
        }
        leaves
    }

    fn inconsistency(&self, merge: &Merge) -> f32 {
        let below = merge.parts.iter().filter_map(|part| part.checked_sub(self.points()));
        let heights: Vec<f32> =
            below.map(|part| self.merges[part].height).chain([merge.height]).collect();
        let mean = heights.iter().sum::<f32>() / heights.len() as f32;
        let squares: f32 = heights.iter().map(|height| (height - mean).powi(2)).sum();
        if squares > 0.0 {
            (merge.height - mean) / (squares / (heights.len() - 1) as f32).sqrt()
        } else {
            0.0
        }
    }

    /// Each point's cluster, numbered from 0 in the order of [`Self::leaves`].
    pub fn cut(&self, cut: Cut) -> Vec<usize> {
        let points = self.points();
        let mut whole = vec![true; points];
        for (index, merge) in self.merges.iter().enumerate() {
            let holds = match cut {
                Cut::Count(count) => index < points.saturating_sub(count),
                Cut::Distance(limit) => merge.height <= limit,
                Cut::Inconsistency(limit) => self.inconsistency(merge) <= limit,
            };
            whole.push(holds && merge.parts.iter().all(|&part| whole[part]));
        }
        let mut top: Vec<usize> = (0..whole.len()).collect();
        for (index, merge) in
            self.merges.iter().enumerate().rev().filter(|(index, _)| whole[points + index])
        {
            merge.parts.iter().for_each(|&part| top[part] = top[points + index]);
        }
        let mut clusters = vec![0; points];
        for (cluster, members) in self.leaves().chunk_by(|&a, &b| top[a] == top[b]).enumerate() {
            members.iter().for_each(|&point| clusters[point] = cluster);
        }
        clusters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merges_and_cuts_points_on_a_line_as_worked_by_hand() {
        // 0, 1, 3 and 10, squared: {0,1} at 1; with 3 at (9 + 4) / 2; with 10 at ((100 + 81) / 2 + 49) / 2.
        let tree = Dendrogram::new(vec![1.0, 9.0, 100.0, 4.0, 81.0, 49.0], 4);
        assert_eq!(
            tree.merges.iter().map(|merge| merge.height).collect::<Vec<_>>(),
            [1.0, 6.5, 69.75]
        );
        assert_eq!(tree.cut(Cut::Count(2)), [1, 1, 1, 0]);
        assert_eq!(tree.cut(Cut::Distance(5.0)), [2, 2, 1, 0]);
        // The higher of two heights stands 0.707 deviations above their mean.
        assert_eq!(tree.cut(Cut::Inconsistency(0.7)), [2, 2, 1, 0]);
        assert_eq!(tree.cut(Cut::Inconsistency(0.71)), [0; 4]);
    }
}
