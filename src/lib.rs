//! Trains a part-of-speech tagger from a small tagged seed and raw text.

pub mod cli;
mod corpus;
mod error;
mod eval;
mod hmm;
mod learn;
mod lexicon;
mod model;
mod output;
mod report;
mod rows;
mod tasks;
mod train;

pub use error::{Error, Result};
