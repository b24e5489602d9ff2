//! Trains a part-of-speech tagger from a small tagged seed and plenty of raw text.
//!
//! A [`Trainer`] names the inputs and settings, and gives a [`Tagger`] to save, load and share
//! between threads.
//!
//! ```
//! use hmmtag::Trainer;
//!
//! let training = Trainer::new("corpora/en/seed.tagged").reestimate("corpora/en/raw.txt").train()?;
//! for row in &training.curve.iterations {
//!     println!("{} {:?} {:?}", row.iteration, row.perplexity(), row.cv_accuracy);
//! }
//! let tags = training.tagger.tag(&["She", "opened", "the", "window", "."])?;
//! assert_eq!(tags, ["PRP", "VBD", "DT", "NN", "."]);
//! # Ok::<(), hmmtag::Error>(())
//! ```
#![warn(missing_docs)]

#[doc(hidden)]
pub mod cli;
mod corpus;
mod error;
mod eval;
mod hmm;
mod learn;
mod lexicon;
mod model;
mod output;
#[cfg(feature = "python")]
mod python;
mod report;
mod rows;
mod tagger;
mod tasks;
mod train;

pub use corpus::{
    Column, Encoding, Entry, Format, Multiword, Predictions, ReadOptions, Sentence, Source, TagId,
    Token, Tokeniser,
};
pub use error::{Error, Result};
pub use eval::{Accuracy, TagMap, Tally};
pub use model::{Decoder, Provenance};
pub use tagger::{TagOptions, Tagger, Worker};
pub use train::{Change, Curve, Iteration, Keep, Progress, Recipe, Trainer, Training, Weighting};
