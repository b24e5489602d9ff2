//! The confusion matrix, laid out to stay readable with hundreds of tags: the most confused tags
//! come first, and a run of empty cells is one cell.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::eval::Confusion;

pub(super) const MOST_TAGS: usize = 300;
const SHADES: f64 = 5.0;

#[derive(Debug, Serialize)]
pub(super) struct HeatRow<'a> {
    tag: &'a str,
    cells: Vec<Cell<'a>>,
    /// Empty cells at the end.
    gap: usize,
}

#[derive(Debug, Serialize)]
struct Cell<'a> {
    /// Empty cells before this one.
    gap: usize,
    predicted: &'a str,
    count: u64,
    /// From 0 to 4, by the logarithm of the count.
    shade: u8,
}

/// A row for each of the most confused tags; the columns are in the same order.
pub(super) fn heat_map(confusions: &[Confusion]) -> Vec<HeatRow<'_>> {
    let mut errors = BTreeMap::<&str, u64>::new();
    for Confusion { gold, predicted, count } in confusions {
        *errors.entry(gold).or_default() += count;
        *errors.entry(predicted).or_default() += count;
    }
    let mut tags: Vec<&str> = errors.keys().copied().collect();
    tags.sort_by_key(|tag| Reverse(errors[tag]));
    tags.truncate(MOST_TAGS);
    let counts: HashMap<(&str, &str), u64> =
        confusions.iter().map(|pair| ((&*pair.gold, &*pair.predicted), pair.count)).collect();
    let darkest = (counts.values().copied().max().unwrap_or(0) as f64 + 1.0).ln();

    let rows = tags.iter().map(|&tag| {
        let mut row = HeatRow { tag, cells: Vec::new(), gap: 0 };
        for &predicted in &tags {
            let count = counts.get(&(tag, predicted)).copied().unwrap_or(0);
            if count == 0 && predicted != tag {
                row.gap += 1;
            } else {
                let shade = ((count as f64).ln() / darkest * SHADES) as u8;
                row.cells.push(Cell { gap: std::mem::take(&mut row.gap), predicted, count, shade });
            }
        }
        row
    });
    rows.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stand_under_their_predicted_tag() {
        let pair = |gold: &str, predicted: &str, count| Confusion {
            gold: gold.into(),
            predicted: predicted.into(),
            count,
        };
        let confusions = [pair("V", "N", 90), pair("N", "A", 1)];
        let rows = heat_map(&confusions);
        assert_eq!(rows.iter().map(|row| row.tag).collect::<Vec<_>>(), ["N", "V", "A"]);
        let cells =
            |row: &HeatRow| row.cells.iter().map(|c| (c.gap, c.count, c.shade)).collect::<Vec<_>>();
        assert_eq!(cells(&rows[0]), [(0, 0, 0), (1, 1, 0)]);
        assert_eq!((cells(&rows[1]), rows[1].gap), (vec![(0, 90, 4), (0, 0, 0)], 1));
    }
}
