//! Many short lists in two flat arrays, which save and load without being rebuilt.

use std::ops::{Index, Range};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// One cell of a sparse vector.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub index: u32,
    pub value: f32,
}

impl Entry {
    pub fn new(index: usize, value: f32) -> Self {
        Self { index: index as u32, value }
    }

    pub fn at(self) -> usize {
        self.index as usize
    }
}

/// A list of rows of varying length.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: Pod")]
pub struct Rows<T> {
    /// Row `i` is `items[bounds[i]..bounds[i + 1]]`.
    #[serde(with = "flat")]
    bounds: Vec<u32>,
    #[serde(with = "flat")]
    items: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T> Rows<T> {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Appends a row and returns its number.
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) -> u32 {
        self.items.extend(row);
        self.bounds.push(u32::try_from(self.items.len()).expect("fewer than 2^32 items"));
        self.len() as u32 - 1
    }

    /// Where a row lies in [`Self::items`].
    #[inline(always)]
    pub fn span(&self, row: usize) -> Range<usize> {
        let bounds = &self.bounds[row..row + 2];
        bounds[0] as usize..bounds[1] as usize
    }

    /// A row, or an empty one past the end.
    pub fn or_empty(&self, row: usize) -> &[T] {
        if row < self.len() { &self[row] } else { &[] }
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.items[span]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0] as usize..bounds[1] as usize])
    }

    /// Whether rows read from a file can be indexed without a panic.
    pub fn is_sound(&self) -> bool {
        self.bounds.is_sorted()
            && self.bounds.last().is_some_and(|&end| end as usize == self.items.len())
    }
}

impl<T: Pod> Rows<T> {
    /// Sorts `(row, item)` pairs into `rows` rows, keeping their order within each.
    pub fn grouped(rows: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0u32; rows + 2];
        pairs.clone().for_each(|(row, _)| bounds[row + 2] += 1);
        for row in 2..bounds.len() {
            bounds[row] += bounds[row - 1];
        }
        let mut items = vec![T::zeroed(); bounds[rows + 1] as usize];
        pairs.for_each(|(row, item)| {
            items[bounds[row + 1] as usize] = item;
            bounds[row + 1] += 1;
        });
        bounds.pop();
        Self { bounds, items }
    }
}

impl<T: Copy + Send> Rows<T> {
    /// Builds `rows` rows on all threads. `fill` gets its thread's scratch space and an empty row.
    pub fn build<S>(
        rows: usize,
        scratch: impl Fn() -> S + Sync,
        fill: impl Fn(&mut S, usize, &mut Vec<T>) + Sync,
    ) -> Self {
        use rayon::prelude::*;
        const PIECE: usize = 2048;
        let pieces: Vec<Self> = (0..rows.div_ceil(PIECE))
            .into_par_iter()
            .map(|number| {
                let (mut piece, mut scratch, mut items) = (Self::default(), scratch(), Vec::new());
                for row in number * PIECE..rows.min((number + 1) * PIECE) {
                    fill(&mut scratch, row, &mut items);
                    piece.push(items.drain(..));
                }
                piece
            })
            .collect();
        let mut all = Self::default();
        all.items.reserve_exact(pieces.iter().map(|piece| piece.items.len()).sum());
        for piece in pieces {
            let offset = all.items.len() as u32;
            all.bounds.extend(piece.bounds[1..].iter().map(|bound| bound + offset));
            all.items.extend_from_slice(&piece.items);
        }
        all
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.span(row)]
    }
}

impl<T, Row: IntoIterator<Item = T>> FromIterator<Row> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut all = Self::default();
        for row in rows {
            all.push(row);
        }
        all
    }
}

/// Adds up sparse vectors in time that does not depend on their width.
pub struct Accumulator {
    values: Vec<f32>,
    touched: Vec<u32>,
}

impl Accumulator {
    pub fn new(width: usize) -> Self {
        Self { values: vec![0.0; width], touched: Vec::new() }
    }

    /// `value` must be positive.
    pub fn add(&mut self, index: usize, value: f32) {
        if self.values[index] == 0.0 {
            self.touched.push(index as u32);
        }
        self.values[index] += value;
    }

    /// The sums in order of first appearance. The accumulator is empty once they are all taken.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        let values = &mut self.values;
        self.touched
            .drain(..)
            .map(|index| Entry { index, value: std::mem::take(&mut values[index as usize]) })
    }
}

/// Serde adapter that stores a vector of plain numbers as its little-endian bytes.
pub mod flat {
    use bytemuck::Pod;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    #[cfg(target_endian = "big")]
    compile_error!("model files are little-endian");

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<T>, D::Error> {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(D::Error::custom("an array ends inside an item"));
        }
        Ok(bytemuck::pod_collect_to_vec(bytes))
    }
}
