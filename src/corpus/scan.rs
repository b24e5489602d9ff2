//! Finding bytes sixteen at a time. A loop over single bytes would mispredict the end of most words.

use std::ops::RangeInclusive;

use wide::u8x16;

/// Sixteen bytes. Each test gives a bit for each of them.
#[derive(Clone, Copy)]
pub struct Block(u8x16);

impl Block {
    #[inline(always)]
    pub fn new(bytes: [u8; 16]) -> Self {
        Self(bytes.into())
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(self, wanted: [u8; N]) -> u16 {
        let matches = wanted.map(|byte| self.0.simd_eq(u8x16::splat(byte)));
        matches.into_iter().fold(u8x16::splat(0), |all, one| all | one).to_bitmask() as u16
    }

    #[inline(always)]
    pub fn within(self, range: RangeInclusive<u8>) -> u16 {
        let clamped = self.0.max(u8x16::splat(*range.start())).min(u8x16::splat(*range.end()));
        clamped.simd_eq(self.0).to_bitmask() as u16
    }
}

/// The place of the first byte that `test` picks out; the length of `bytes` if there is none.
/// It is fastest when given all the bytes that follow.
#[inline(always)]
pub fn first(bytes: &[u8], test: impl Fn(Block) -> u16) -> usize {
    let (blocks, rest) = bytes.as_chunks::<16>();
    for (number, &block) in blocks.iter().enumerate() {
        let found = test(Block::new(block));
        if found != 0 {
            return 16 * number + found.trailing_zeros() as usize;
        }
    }
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    16 * blocks.len() + rest.len().min(test(Block::new(last)).trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_byte_is_found_in_any_block_or_after_the_last() {
        for (length, tail) in (0..50).flat_map(|length| [0, 1, 40].map(|tail| (length, tail))) {
            let text = "a".repeat(length) + &"é a".repeat(tail);
            assert_eq!(first(text.as_bytes(), |block| !block.within(b'a'..=b'z')), length);
            assert_eq!(first(text.as_bytes(), |block| block.any_of([b' ', 0xC3])), length);
        }
    }
}
