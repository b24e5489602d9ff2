//! Scores.

mod accuracy;

pub use accuracy::{Accuracy, Tally};
