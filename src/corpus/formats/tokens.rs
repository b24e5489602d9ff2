//! One tokenised sentence a line.

use crate::corpus::Batch;
use crate::corpus::batch::Span;

const BLOCK: usize = 64;

/// Splits at spaces and control characters, a block at a time, with no branch on each byte.
pub fn read(batch: &mut Batch) {
    let bytes = batch.text.as_bytes();
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let mut start = 0;
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let mut gaps = gaps_in(block);
        while gaps != 0 {
            let at = gaps.trailing_zeros() as usize;
            let end = number * BLOCK + at;
            if end > start {
                batch.words.push(Span::new(start, end));
            }
            if block[at] == b'\n' {
                batch.end_sentence();
            }
            start = end + 1;
            gaps &= gaps - 1;
        }
    }
}

/// A bit for each byte that is a space or below.
#[inline]
fn gaps_in(block: &[u8; BLOCK]) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut gaps = 0;
    for (index, eight) in block.as_chunks::<8>().0.iter().enumerate() {
        let eight = u64::from_le_bytes(*eight);
        // Adding 0x5F carries into a byte's top bit from 0x21 up.
        let tops = !(((eight & (0x7F * ONES)) + 0x5F * ONES) | eight) & (0x80 * ONES);
        // The product gathers the eight top bits in its highest byte.
        gaps |= ((tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    gaps
}
