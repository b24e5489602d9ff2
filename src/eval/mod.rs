//! Scores.

mod accuracy;
mod gold;
mod mistakes;
mod scores;
mod significance;
mod tag_map;
mod tagging;
mod tagsets;

pub use accuracy::{Accuracy, Tally};
pub use gold::{Gold, Scored};
pub use mistakes::{Mistake, commonest_mistakes};
pub use scores::{Confusion, Scores, TagScore};
pub use significance::PairedTest;
pub use tag_map::TagMap;
pub use tagging::Tagging;
pub use tagsets::{TAG_MAPS, TAGSETS, Tagset};
