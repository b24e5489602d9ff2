//! A bigram hidden Markov model over a sparse lattice. Numbers only.
//!
//! Text is a run of *tokens*, each the number of a row of [`Emissions`]. A sentence boundary is a
//! token like any other, and a run starts and ends with one. A token with one candidate cuts the
//! lattice in two, so the algorithms visit only the ambiguous tokens.

mod counts;
mod emissions;
mod forward_backward;
mod lattice;
#[cfg(test)]
mod tests;
mod transitions;
mod viterbi;

pub use counts::Counts;
pub use emissions::Emissions;
pub use lattice::Lattice;
pub use transitions::Transitions;

/// The state, and the token, that stands between sentences.
pub const BOUNDARY: u32 = 0;
