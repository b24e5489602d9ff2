//! Scores.

mod accuracy;
mod tag_map;
mod tagsets;

pub use accuracy::{Accuracy, Tally};
pub use tag_map::TagMap;
pub use tagsets::{TAG_MAPS, TAGSETS, Tagset};
