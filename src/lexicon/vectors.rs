//! Word vectors: each word's neighbour counts, reduced to a few dimensions.

use rayon::prelude::*;

use super::features::{ending, fold, is_capitalised, shape};
use super::{Neighbours, Vocabulary};
use crate::learn::dense::{normalise, scale, vectorised};
use crate::learn::svd::Axes;
use crate::rows::{Accumulator, Entry, Rows};

pub const DIMENSIONS: usize = 64;
pub type Vector = [f32; DIMENSIONS];

/// A neighbour counts as itself if it is among this many commonest words.
const CONTEXT_WORDS: usize = 1000;
/// It also counts as its ending, or its shape, if that is among this many.
const CONTEXT_KINDS: usize = 1500;
/// Rarer words are too noisy to shape the axes.
const LEAST_FREQUENCY: f32 = 3.0;

/// A vector for each word, no longer than 1, and the shorter the rarer the word.
/// Words that differ only in capitals or digits are a *family*, and have the same vector.
pub fn word_vectors(
    vocabulary: &Vocabulary,
    frequencies: &[u64],
    neighbours: &Neighbours,
) -> Vec<Vector> {
    let words = || vocabulary.iter().take(frequencies.len());
    let (mut folded, mut kinds) = (Vocabulary::default(), Vocabulary::default());
    let family_of: Vec<u32> = words().map(|word| folded.intern(&fold(word))).collect();
    let kind = |word: &str| match word.chars().all(char::is_alphabetic) && !is_capitalised(word) {
        true => kinds.intern(ending(word, 3)),
        false => kinds.intern(&(shape(word) + " ")),
    };
    let kind_of: Vec<u32> = words().map(kind).collect();
    let views = [
        View::of_commonest(&family_of, frequencies, CONTEXT_WORDS),
        View::of_commonest(&kind_of, frequencies, CONTEXT_KINDS),
    ];
    let families = Rows::grouped(
        folded.len(),
        family_of.iter().zip(0u32..).map(|(&family, word)| (family as usize, word)),
    );
    let (matrix, columns) = context_matrix(&families, neighbours, &views);

    let totals: Vec<f32> = families
        .iter()
        .map(|family| family.iter().map(|&word| frequencies[word as usize] as f32).sum())
        .collect();
    let weights: Vec<f32> = totals
        .iter()
        .map(|&total| if total < LEAST_FREQUENCY { 0.0 } else { total.ln_1p().powi(2) })
        .collect();
    let axes = Axes::of(&matrix, &weights, columns, DIMENSIONS, 0.0);
    let project = |&family: &u32| {
        let (mut vector, total) = ([0.0; DIMENSIONS], totals[family as usize]);
        vectorised(
            #[inline(always)]
            || {
                axes.project(&matrix[family as usize], &mut vector);
                normalise(&mut vector);
                scale(&mut vector, total / (total + 1.0));
            },
        );
        vector
    };
    family_of.par_iter().map(project).collect()
}

/// One way to see a neighbour: the column that each word counts in, if it is under `width`.
struct View {
    columns: Vec<u32>,
    width: usize,
}

impl View {
    /// The view in which the `width` commonest of the words' groups have a column each.
    fn of_commonest(group_of: &[u32], frequencies: &[u64], width: usize) -> Self {
        let mut totals = vec![0; group_of.iter().max().map_or(0, |&last| last as usize + 1)];
        group_of
            .iter()
            .zip(frequencies)
            .for_each(|(&group, frequency)| totals[group as usize] += frequency);
        let mut order: Vec<usize> = (0..totals.len()).collect();
        order.sort_by_key(|&group| std::cmp::Reverse(totals[group]));
        let mut ranks = vec![0; totals.len()];
        order.into_iter().zip(0..).for_each(|(group, rank)| ranks[group] = rank);
        Self {
            columns: group_of.iter().map(|&group| ranks[group as usize]).collect(),
            width: width.min(totals.len()),
        }
    }
}

/// A row of unit length for each family, and the number of columns. A row holds the square roots of
/// the neighbour counts, with equal weight for each side and view.
fn context_matrix(
    families: &Rows<u32>,
    neighbours: &Neighbours,
    views: &[View],
) -> (Rows<Entry>, usize) {
    let columns = 2 * views.iter().map(|view| view.width).sum::<usize>();
    let fill = |sums: &mut Accumulator, family: usize, cells: &mut Vec<Entry>| {
        let mut offset = 0;
        for (side, view) in [&neighbours.left, &neighbours.right]
            .into_iter()
            .flat_map(|side| views.iter().map(move |view| (side, view)))
        {
            for neighbour in families[family].iter().flat_map(|&word| &side[word as usize]) {
                let column = view.columns[neighbour.at()] as usize;
                if column < view.width {
                    sums.add(offset + column, neighbour.value);
                }
            }
            let start = cells.len();
            cells.extend(sums.drain().map(|count| Entry { value: count.value.sqrt(), ..count }));
            normalise_cells(&mut cells[start..]);
            offset += view.width;
        }
    };
    let mut matrix = Rows::build(families.len(), || Accumulator::new(columns), fill);

    // Common contexts say less about a word than rare ones do.
    let mut masses = vec![5.0f32; columns];
    matrix.items().iter().for_each(|cell| masses[cell.at()] += cell.value);
    masses.iter_mut().for_each(|mass| *mass = mass.sqrt().recip());
    for family in 0..matrix.len() {
        let cells = matrix.row_mut(family);
        cells.iter_mut().for_each(|cell| cell.value *= masses[cell.at()]);
        normalise_cells(cells);
    }
    (matrix, columns)
}

fn normalise_cells(cells: &mut [Entry]) {
    let factor = cells.iter().map(|cell| cell.value * cell.value).sum::<f32>().sqrt().recip();
    cells.iter_mut().for_each(|cell| cell.value *= factor);
}
