//! Finding the end of a short run of bytes.

/// How many of the first bytes `belong`. It tests sixteen at once, where a loop would mispredict its
/// end on most words, so give it all the bytes that follow, and a test without branches.
#[inline(always)]
pub fn run_length(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    let (blocks, rest) = bytes.as_chunks::<16>();
    for (number, block) in blocks.iter().enumerate() {
        let mut marks = [0; 16];
        for (mark, &byte) in marks.iter_mut().zip(block) {
            *mark = if belongs(byte) { 0 } else { u8::MAX };
        }
        let others = u128::from_le_bytes(marks);
        if others != 0 {
            return 16 * number + others.trailing_zeros() as usize / 8;
        }
    }
    16 * blocks.len() + rest.iter().take_while(|&&byte| belongs(byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_in_any_block_or_after_the_last() {
        for (length, tail) in (0..50).flat_map(|length| [0, 1, 40].map(|tail| (length, tail))) {
            let text = "a".repeat(length) + &" a".repeat(tail);
            assert_eq!(run_length(text.as_bytes(), |byte| byte == b'a'), length);
        }
    }
}
