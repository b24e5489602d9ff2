//! Growing a lexicon: predicting a column, finding new words' tags, and inducing word classes.

pub mod cluster;
pub mod extend;
pub mod predict;
mod scores;
mod sheet;
mod text;

pub use scores::ClassScores;
pub use sheet::{Sheet, write_sheet};
