//! The tokens around a word's forms.

use rayon::prelude::*;

use crate::hmm::BOUNDARY;
use crate::learn::dense::{dot, vectorised};
use crate::rows::{Accumulator, Entry, Rows};
use crate::tasks::lexicon::text::Text;

/// Which tokens beside a form make up its document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Before,
    After,
    Both,
}

/// A stretch of tokens beside a form, which ends with its sentence.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub width: usize,
    pub side: Side,
}

/// A token in a window. The sentence boundary is the last on its side.
pub struct Neighbour {
    pub word: u32,
    pub is_after: bool,
    /// 1 for the adjacent token.
    pub distance: usize,
}

impl Window {
    /// Visits the neighbours of every occurrence of `forms`.
    pub fn visit(self, text: &Text, forms: &[u32], mut visit: impl FnMut(Neighbour)) {
        for &position in forms.iter().flat_map(|&form| &text.positions[form as usize]) {
            for is_after in [false, true] {
                if self.side == if is_after { Side::Before } else { Side::After } {
                    continue;
                }
                for distance in 1..=self.width {
                    let word = text.tokens[if is_after {
                        position as usize + distance
                    } else {
                        position as usize - distance
                    }];
                    visit(Neighbour { word, is_after, distance });
                    if word == BOUNDARY {
                        break;
                    }
                }
            }
        }
    }

    /// A document for each row of `forms`, and the number of distinct words, which are numbered anew.
    pub fn documents(self, text: &Text, forms: &Rows<u32>) -> (Vec<Vec<u32>>, usize) {
        let (mut numbers, mut distinct) = (vec![None; text.vocabulary.len()], 0);
        let document = |forms: &[u32]| {
            let mut words = Vec::new();
            self.visit(text, forms, |neighbour| {
                if neighbour.word != BOUNDARY {
                    words.push(*numbers[neighbour.word as usize].get_or_insert_with(|| {
                        distinct += 1;
                        distinct - 1
                    }));
                }
            });
            words
        };
        (forms.iter().map(document).collect(), distinct as usize)
    }
}

/// Squared distances between the square roots of the documents' relative frequencies.
pub fn count_distances(documents: &[Vec<u32>], vocabulary: usize) -> Vec<f32> {
    let profiles =
        Rows::build(
            documents.len(),
            || Accumulator::new(vocabulary),
            |counts, document, profile| {
                let words = &documents[document];
                words.iter().for_each(|&word| counts.add(word as usize, 1.0));
                profile.extend(counts.drain().map(|count| Entry {
                    value: (count.value / words.len() as f32).sqrt(),
                    ..count
                }));
            },
        );
    let cells = (0..profiles.len()).flat_map(|row| {
        profiles[row].iter().map(move |cell| (cell.at(), Entry::new(row, cell.value)))
    });
    let holders = Rows::grouped(vocabulary, cells);
    let squared_length = |row: usize| f32::from(!documents[row].is_empty());
    condensed(documents.len(), |row, distances| {
        distances
            .iter_mut()
            .zip(row + 1..)
            .for_each(|(distance, other)| *distance = squared_length(row) + squared_length(other));
        for cell in &profiles[row] {
            for other in holders[cell.at()].iter().rev().take_while(|other| other.at() > row) {
                distances[other.at() - row - 1] -= 2.0 * cell.value * other.value;
            }
        }
    })
}

/// Squared distances between vectors.
pub fn vector_distances(vectors: &[Vec<f32>]) -> Vec<f32> {
    let squares: Vec<f32> = vectors.iter().map(|vector| dot(vector, vector)).collect();
    condensed(vectors.len(), |row, distances| {
        vectorised(
            #[inline(always)]
            || {
                for (distance, other) in distances.iter_mut().zip(row + 1..) {
                    *distance =
                        squares[row] + squares[other] - 2.0 * dot(&vectors[row], &vectors[other]);
                }
            },
        );
    })
}

/// The upper triangle of a distance matrix; `fill` writes a row's distances to the later rows.
fn condensed(points: usize, fill: impl Fn(usize, &mut [f32]) + Sync) -> Vec<f32> {
    let mut distances = vec![0.0; points * (points - 1) / 2];
    let mut rest = &mut distances[..];
    let rows: Vec<_> = (1..points).rev().filter_map(|later| rest.split_off_mut(..later)).collect();
    rows.into_par_iter().enumerate().for_each(|(row, distances)| {
        fill(row, distances);
        // Rounding can leave equal points a hair below zero.
        distances.iter_mut().for_each(|distance| *distance = distance.max(0.0));
    });
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn documents_stay_within_the_sentence() {
        let text = Text::of("a b X c\nx d e f");
        let forms = [text.id("x")].into_iter().collect();
        let lengths = [Side::Before, Side::After, Side::Both]
            .map(|side| Window { width: 2, side }.documents(&text, &forms).0[0].len());
        assert_eq!(lengths, [2, 3, 5]);
    }

    #[test]
    fn sparse_and_dense_distances_agree() {
        let sparse = count_distances(&[vec![0, 0, 0, 1], vec![1], vec![], vec![0, 2]], 3);
        let shares = [[0.75f32, 0.25, 0.0], [0.0, 1.0, 0.0], [0.0; 3], [0.5, 0.0, 0.5]];
        let dense = vector_distances(&shares.map(|row| row.map(f32::sqrt).to_vec()));
        assert!((sparse[0] - 1.0).abs() < 1e-6);
        assert!(
            sparse.iter().zip(&dense).all(|(a, b)| (a - b).abs() < 1e-6),
            "{sparse:?} {dense:?}"
        );
    }
}
