//! One tokenised sentence a line.

use crate::corpus::Batch;
use crate::corpus::batch::Span;
use crate::corpus::scan::Block;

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
    let quarters = block.as_chunks::<16>().0.iter().rev();
    quarters.fold(0, |gaps, &bytes| gaps << 16 | u64::from(Block::new(bytes).within(0..=b' ')))
}
