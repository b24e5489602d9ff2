//! Bytes to sentences and back.

mod predictions;

pub use predictions::{Predictions, TagId};
