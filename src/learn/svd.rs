//! Truncated singular value decomposition of a sparse matrix, by randomised subspace iteration
//! (Halko, Martinsson and Tropp, 2011).

use ndarray::Array2;
use rayon::prelude::*;

use super::dense::{add_scaled, dot, normalise, vectorised};
use crate::rows::{Entry, Rows};

const ROUNDS: usize = 4;
/// Fixed, so that the sums do not depend on the number of threads.
const PIECES: usize = 8;

/// The leading right singular vectors of a matrix, strongest first.
pub struct Axes {
    /// A row for each column of the matrix, and a column for each axis.
    basis: Array2<f32>,
}

impl Axes {
    /// Finds `rank` axes of `matrix`, whose rows count as much as `row_weights` says.
    /// Each axis is scaled by its singular value, relative to the first, to the power `stretch`.
    pub fn of(
        matrix: &Rows<Entry>,
        row_weights: &[f32],
        columns: usize,
        rank: usize,
        stretch: f32,
    ) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut axes =
            Self { basis: Array2::from_shape_simple_fn((columns, rank), || random.f32() - 0.5) };
        for round in 1..=ROUNDS {
            let pieces: Vec<_> = (0..PIECES)
                .into_par_iter()
                .map(|piece| axes.gram_product(matrix, row_weights, piece))
                .collect();
            let sum =
                pieces.into_iter().reduce(|sum, piece| sum + piece).expect("there are pieces");
            axes.basis = orthonormal_columns(&sum, if round == ROUNDS { stretch } else { 0.0 });
        }
        axes
    }

    /// Writes the coordinates of a sparse row along the axes.
    #[inline(always)]
    pub fn project(&self, row: &[Entry], coordinates: &mut [f32]) {
        let (basis, rank) = (self.basis.as_slice().expect("standard layout"), self.basis.ncols());
        coordinates.fill(0.0);
        for entry in row {
            add_scaled(coordinates, entry.value, &basis[entry.at() * rank..][..rank]);
        }
    }

    /// One piece's share of `matrixᵀ · weights · matrix · basis`.
    fn gram_product(&self, matrix: &Rows<Entry>, row_weights: &[f32], piece: usize) -> Array2<f32> {
        let rank = self.basis.ncols();
        let (mut product, mut coordinates) = (Array2::zeros(self.basis.dim()), vec![0.0; rank]);
        let cells = product.as_slice_mut().expect("standard layout");
        vectorised(
            #[inline(always)]
            || {
                for row in
                    (piece..matrix.len()).step_by(PIECES).filter(|&row| row_weights[row] > 0.0)
                {
                    self.project(&matrix[row], &mut coordinates);
                    for entry in &matrix[row] {
                        add_scaled(
                            &mut cells[entry.at() * rank..][..rank],
                            entry.value * row_weights[row],
                            &coordinates,
                        );
                    }
                }
            },
        );
        product
    }
}

/// Gram-Schmidt. Columns that depend on earlier ones become zero.
fn orthonormal_columns(matrix: &Array2<f32>, stretch: f32) -> Array2<f32> {
    let mut columns: Vec<Vec<f32>> = Vec::new();
    let mut lengths: Vec<f32> = Vec::new();
    for column in matrix.columns() {
        let mut column = column.to_vec();
        let before = dot(&column, &column).sqrt();
        // A second sweep removes what rounding left after the first.
        for earlier in columns.iter().chain(&columns) {
            let overlap = dot(earlier, &column);
            add_scaled(&mut column, -overlap, earlier);
        }
        let length = normalise(&mut column);
        if length <= 1e-5 * before {
            column.fill(0.0);
        }
        columns.push(column);
        lengths.push(length);
    }
    // The lengths estimate the squared singular values.
    let factors: Vec<f32> =
        lengths.iter().map(|length| (length / lengths[0]).max(1e-6).powf(stretch / 2.0)).collect();
    Array2::from_shape_fn(matrix.dim(), |(row, column)| columns[column][row] * factors[column])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_a_low_rank_matrix_keep_their_length() {
        let patterns = [[1.0, 2.0, 0.0, 0.0, 1.0], [0.0, 1.0, 3.0, 1.0, 0.0]];
        let mix = |row: usize, column: usize| {
            patterns[0][column] * row as f32 + patterns[1][column] * (row % 3) as f32
        };
        let matrix: Rows<Entry> = (0..20)
            .map(|row| (0..5).map(move |column| Entry::new(column, mix(row, column))))
            .collect();
        let axes = Axes::of(&matrix, &[1.0; 20], 5, 3, 0.0);
        for row in matrix.iter() {
            let mut coordinates = [0.0; 3];
            axes.project(row, &mut coordinates);
            let squared: f32 = row.iter().map(|entry| entry.value.powi(2)).sum();
            assert!((dot(&coordinates, &coordinates) - squared).abs() <= 1e-3 * squared);
        }
    }
}
