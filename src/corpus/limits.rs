//! Sizes far above real use. Input past one is refused before much memory is spent on it.

/// Distinct tags in a model.
pub const MAX_TAGS: usize = 5_000;
/// Bytes in one token.
pub const MAX_TOKEN_BYTES: usize = 65_536;
/// Tokens in one sentence.
pub const MAX_SENTENCE_TOKENS: usize = 2_000_000;
/// Bytes of input that hold one sentence, or one line of a dictionary.
pub const MAX_SENTENCE_BYTES: usize = 64 << 20;
