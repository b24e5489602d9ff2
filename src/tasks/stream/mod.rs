//! Jobs that pass over a corpus once: tagging it, and listing its words.

mod job;
mod limits;
mod merge;
mod vocabulary;

pub use job::TagJob;
pub use vocabulary::count_words;
