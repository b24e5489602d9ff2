//! Vectors for clustering. The tagger's own look one token each way, which tells parts of speech
//! apart but not the classes within one; these look wider and weigh contexts by mutual information.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::contexts::Window;
use crate::hmm::BOUNDARY;
use crate::learn::dense::{add_scaled, dot, normalise, scale, vectorised};
use crate::learn::svd::Axes;
use crate::rows::{Accumulator, Entry, Rows};
use crate::tasks::lexicon::text::Text;

const DIMENSIONS: usize = 192;
/// The commonest words are the contexts, and their own contexts set the axes.
const COMMON_WORDS: usize = 5000;
/// Context counts are raised to this power, which keeps rare contexts from looking too telling.
const CONTEXT_SMOOTHING: f32 = 0.75;
/// Each word is drawn toward this many of its nearest, or a tenth of the list if that is fewer.
const NEIGHBOURS: usize = 10;
/// The weight of the pooled contexts beside that of the forms.
const POOLED_WEIGHT: f32 = 0.6;

/// A unit vector for each row of `forms`, from two views: the mean of its forms' places among the
/// corpus's common words, and its pooled contexts against those of the other listed words.
pub fn vectors(text: &Text, forms: &Rows<u32>, window: Window) -> Vec<Vec<f32>> {
    let mut common: Vec<u32> =
        (0..text.vocabulary.len() as u32).filter(|&word| word != BOUNDARY).collect();
    common.sort_by_key(|&word| Reverse(text.frequency(word)));
    common.truncate(COMMON_WORDS);
    let mut column_of = vec![None; text.vocabulary.len()];
    common
        .iter()
        .chain([&BOUNDARY])
        .zip(0..)
        .for_each(|(&word, column)| column_of[word as usize] = Some(2 * column));
    let columns = 2 * (common.len() + 1);
    let contexts = |groups: &Rows<u32>| {
        let counts = Rows::build(
            groups.len(),
            || Accumulator::new(columns),
            |sums, group, row| {
                window.visit(text, &groups[group], |neighbour| {
                    if let Some(column) = column_of[neighbour.word as usize] {
                        sums.add(
                            column + usize::from(neighbour.is_after),
                            1.0 / neighbour.distance as f32,
                        );
                    }
                });
                row.extend(sums.drain());
            },
        );
        associations(&counts, columns)
    };

    let singles = contexts(&common.iter().chain(forms.items()).map(|&word| [word]).collect());
    let weights: Vec<f32> = (0..singles.len()).map(|row| f32::from(row < common.len())).collect();
    let axes = Axes::of(&singles, &weights, columns, DIMENSIONS, -0.5);
    let among_all = centred((0..forms.len()).map(|word| {
        let mut mean = vec![0.0; DIMENSIONS];
        for (index, &form) in forms.span(word).zip(&forms[word]) {
            add_scaled(
                &mut mean,
                (text.frequency(form) as f32).sqrt(),
                &place(&axes, &singles[common.len() + index]),
            );
        }
        mean
    }));

    let pooled = contexts(forms);
    let axes = Axes::of(&pooled, &vec![1.0; pooled.len()], columns, DIMENSIONS, 0.0);
    let among_listed = centred(pooled.iter().map(|row| place(&axes, row)));

    let mut joined = among_all;
    for (vector, pooled) in joined.iter_mut().zip(among_listed) {
        vector.extend(pooled.iter().map(|value| POOLED_WEIGHT * value));
    }
    (0..joined.len()).into_par_iter().map(|word| smoothed(&joined, word)).collect()
}

/// Positive pointwise mutual information, each row scaled to unit length.
fn associations(counts: &Rows<Entry>, columns: usize) -> Rows<Entry> {
    let mut expected = vec![0.0; columns];
    counts.items().iter().for_each(|cell| expected[cell.at()] += cell.value);
    expected.iter_mut().for_each(|count: &mut f32| *count = count.powf(CONTEXT_SMOOTHING));
    let total: f32 = expected.iter().sum();
    scale(&mut expected, 1.0 / total);
    Rows::build(
        counts.len(),
        || (),
        |(), row, cells| {
            let sum: f32 = counts[row].iter().map(|cell| cell.value).sum();
            let information = |cell: &Entry| Entry {
                value: (cell.value / sum / expected[cell.at()]).ln(),
                ..*cell
            };
            cells.extend(counts[row].iter().map(information).filter(|cell| cell.value > 0.0));
            let length = cells.iter().map(|cell| cell.value * cell.value).sum::<f32>().sqrt();
            cells.iter_mut().for_each(|cell| cell.value /= length);
        },
    )
}

fn place(axes: &Axes, row: &[Entry]) -> Vec<f32> {
    let mut vector = vec![0.0; DIMENSIONS];
    axes.project(row, &mut vector);
    normalise(&mut vector);
    vector
}

/// The directions of `vectors` from their mean: what all listed words share tells none apart.
fn centred(vectors: impl ExactSizeIterator<Item = Vec<f32>>) -> Vec<Vec<f32>> {
    let (mut mean, share) = (vec![0.0; DIMENSIONS], 1.0 / vectors.len() as f32);
    let mut vectors: Vec<Vec<f32>> = vectors.collect();
    for vector in &mut vectors {
        normalise(vector);
        add_scaled(&mut mean, share, vector);
    }
    for vector in &mut vectors {
        add_scaled(vector, -1.0, &mean);
        normalise(vector);
    }
    vectors
}

/// A mean of `word` and its nearest, the nearer weighing more, which evens out the noise of small counts.
fn smoothed(vectors: &[Vec<f32>], word: usize) -> Vec<f32> {
    let mut nearest: Vec<(f32, usize)> = Vec::with_capacity(vectors.len());
    vectorised(
        #[inline(always)]
        || {
            for (other, vector) in vectors.iter().enumerate() {
                nearest.push((dot(&vectors[word], vector), other));
            }
        },
    );
    let by_nearness = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    let (nearest, ..) =
        nearest.select_nth_unstable_by((vectors.len() / 10).clamp(1, NEIGHBOURS), by_nearness);
    nearest.sort_unstable_by(by_nearness);
    let mut mean = vec![0.0; vectors[word].len()];
    nearest.iter().zip(1u8..).for_each(|(&(_, other), rank)| {
        add_scaled(&mut mean, f32::from(rank).sqrt().recip(), &vectors[other])
    });
    normalise(&mut mean);
    mean
}
