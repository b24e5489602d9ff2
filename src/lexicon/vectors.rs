//! Word vectors: each word's neighbour counts, reduced to a few dimensions.

use rayon::prelude::*;

use super::features::{ending, fold, is_capitalised, shape};
use super::{Neighbours, Vocabulary};
use crate::knob;
use crate::learn::dense::{add_scaled, normalise, scale, vectorised};
use crate::learn::svd::Axes;
use crate::rows::{Accumulator, Entry, Rows};

pub const DIMENSIONS: usize = 64;
pub type Vector = [f32; DIMENSIONS];

/// A vector for each word, no longer than 1, and the shorter the rarer the word.
pub fn word_vectors(
    vocabulary: &Vocabulary,
    frequencies: &[u64],
    neighbours: &Neighbours,
) -> Vec<Vector> {
    let words = || vocabulary.iter().take(frequencies.len());
    let mut folded = Vocabulary::default();
    let family_of: Vec<u32> = words().map(|word| folded.intern(&fold(word))).collect();
    let occurring = (0..frequencies.len()).filter(|&word| frequencies[word] > 0);
    let families =
        Rows::grouped(folded.len(), occurring.map(|word| (family_of[word] as usize, word as u32)));
    let family_frequencies: Vec<u64> = families
        .iter()
        .map(|family| family.iter().map(|&word| frequencies[word as usize]).sum())
        .collect();

    let identities = commonest(&family_of, frequencies, knob!("ctxw", 1000.0) as usize);
    let mut kinds = Vocabulary::default();
    let kind_of: Vec<u32> = words()
        .zip(&family_of)
        .map(|(word, &family)| {
            let plain = word.chars().all(char::is_alphabetic)
                && !(knob!("ctxcap", 1.0) > 0.0 && is_capitalised(word));
            if plain {
                kinds.intern(ending(folded.word(family), knob!("ctxe", 2.0) as usize))
            } else {
                kinds.intern(&(shape(word) + " "))
            }
        })
        .collect();
    let kinds = commonest(&kind_of, frequencies, knob!("ctxk", 400.0) as usize);
    let contexts = Contexts { neighbours, views: vec![identities, kinds] };

    // A row for each family of spellings, then one for each word that is not alone in its family.
    let relatives: Vec<u32> =
        families.iter().filter(|family| family.len() > 1).flatten().copied().collect();
    let members = |row: usize| {
        row.checked_sub(families.len()).map_or_else(|| &families[row], |at| &relatives[at..=at])
    };
    let weights: Vec<f32> = (0..families.len() + relatives.len())
        .map(|row| {
            family_frequencies.get(row).map_or(0.0, |&frequency| {
                if frequency as f32 >= knob!("svdmin", 3.0) {
                    (frequency as f32).ln_1p().powf(knob!("svdw", 2.0))
                } else {
                    0.0
                }
            })
        })
        .collect();
    let mut rows = contexts.vectors(&members, &weights);
    if knob!("second", 0.0) > 0.0 {
        let mut clusters = kmeans(&rows[..families.len()], &weights, knob!("second", 0.0) as usize);
        clusters.columns = family_of.iter().map(|&f| clusters.columns[f as usize]).collect();
        let mut contexts = contexts;
        contexts.views.push(clusters);
        rows = contexts.vectors(&members, &weights);
    }

    let confidence = |frequency: u64, half: f32| frequency as f32 / (frequency as f32 + half);
    let mut vectors: Vec<Vector> = family_of.iter().map(|&family| rows[family as usize]).collect();
    for (&word, own) in relatives.iter().zip(&rows[families.len()..]) {
        let (vector, share) = (
            &mut vectors[word as usize],
            confidence(frequencies[word as usize], knob!("own", 3.0)),
        );
        scale(vector, 1.0 - share);
        add_scaled(vector, share, own);
    }
    for (vector, &family) in vectors.iter_mut().zip(&family_of) {
        scale(vector, confidence(family_frequencies[family as usize], knob!("shrink", 1.0)));
    }
    vectors
}

fn kmeans(rows: &[Vector], weights: &[f32], k: usize) -> View {
    let mut order: Vec<usize> = (0..rows.len()).filter(|&r| weights[r] > 0.0).collect();
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    order.truncate(6000);
    let mut centres: Vec<Vector> = (0..k).map(|i| rows[order[i * order.len() / k]]).collect();
    let nearest = |centres: &[Vector], v: &Vector| {
        vectorised(
            #[inline(always)]
            || {
                let mut best = (f32::MIN, 0);
                for (i, c) in centres.iter().enumerate() {
                    let d = crate::learn::dense::dot(c, v);
                    if d > best.0 {
                        best = (d, i);
                    }
                }
                best.1
            },
        )
    };
    for _ in 0..6 {
        let mut sums = vec![[0.0; DIMENSIONS]; k];
        for &r in &order {
            add_scaled(&mut sums[nearest(&centres, &rows[r])], 1.0, &rows[r]);
        }
        sums.iter_mut().for_each(|s| {
            normalise(s);
        });
        centres = sums;
    }
    View { columns: rows.par_iter().map(|v| nearest(&centres, v) as u32).collect(), width: k }
}

/// One way to see a neighbour: the column that each word counts in, if it is under `width`.
struct View {
    columns: Vec<u32>,
    width: usize,
}

/// The view in which the `width` commonest of the words' groups have a column each.
fn commonest(group_of: &[u32], frequencies: &[u64], width: usize) -> View {
    let mut totals = vec![0; group_of.iter().max().map_or(0, |&last| last as usize + 1)];
    group_of
        .iter()
        .zip(frequencies)
        .for_each(|(&group, frequency)| totals[group as usize] += frequency);
    let mut order: Vec<usize> = (0..totals.len()).collect();
    order.sort_by_key(|&group| std::cmp::Reverse(totals[group]));
    let mut ranks = vec![0; totals.len()];
    order.into_iter().zip(0..).for_each(|(group, rank)| ranks[group] = rank);
    View {
        columns: group_of.iter().map(|&group| ranks[group as usize]).collect(),
        width: width.min(totals.len()),
    }
}

struct Contexts<'a> {
    neighbours: &'a Neighbours,
    views: Vec<View>,
}

impl Contexts<'_> {
    /// A unit vector for each group of words. `weights` says how much each shapes the axes.
    fn vectors<'m>(
        &self,
        members: &(impl Fn(usize) -> &'m [u32] + Sync),
        weights: &[f32],
    ) -> Vec<Vector> {
        let columns = 2 * self.views.iter().map(|view| view.width).sum::<usize>();
        let mut matrix = Rows::build(
            weights.len(),
            || Accumulator::new(columns),
            |sums, row, cells| self.profile(members(row), sums, cells),
        );

        // Common contexts say less about a word than rare ones do.
        let mut masses = vec![5.0f32; columns];
        matrix.items().iter().for_each(|cell| masses[cell.at()] += cell.value);
        masses.iter_mut().for_each(|mass| *mass = mass.powf(-knob!("colw", 0.25)));
        for row in 0..matrix.len() {
            let cells = matrix.row_mut(row);
            cells.iter_mut().for_each(|cell| cell.value *= masses[cell.at()]);
            normalise_cells(cells);
        }

        let axes = Axes::of(&matrix, weights, columns, DIMENSIONS, knob!("stretch", 0.0));
        let project = |row| {
            let mut vector = [0.0; DIMENSIONS];
            vectorised(
                #[inline(always)]
                || {
                    axes.project(&matrix[row], &mut vector);
                    normalise(&mut vector);
                },
            );
            vector
        };
        (0..matrix.len()).into_par_iter().map(project).collect()
    }

    /// The square roots of the words' neighbour counts, with equal length for each side and view.
    fn profile(&self, words: &[u32], sums: &mut Accumulator, cells: &mut Vec<Entry>) {
        let mut offset = 0;
        for side in [&self.neighbours.left, &self.neighbours.right] {
            for view in &self.views {
                for neighbour in words.iter().flat_map(|&word| &side[word as usize]) {
                    let column = view.columns[neighbour.at()] as usize;
                    if column < view.width {
                        sums.add(offset + column, neighbour.value);
                    }
                }
                let start = cells.len();
                cells.extend(sums.drain().map(|count| Entry {
                    value: if knob!("logc", 0.0) > 0.0 {
                        count.value.ln_1p()
                    } else {
                        count.value.sqrt()
                    },
                    ..count
                }));
                normalise_cells(&mut cells[start..]);
                offset += view.width;
            }
        }
    }
}

fn normalise_cells(cells: &mut [Entry]) {
    let length = cells.iter().map(|cell| cell.value * cell.value).sum::<f32>().sqrt();
    cells.iter_mut().for_each(|cell| cell.value /= length);
}
