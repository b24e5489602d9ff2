//! Jobs built on the tagger and the learners.

pub mod choose;
pub mod experiment;
pub mod lexicon;
pub mod stream;
pub mod suggest;
