//! Bytes to sentences and back.
//!
//! A [`Source`] is decoded and cut into chunks of whole sentences. Each is parsed into a [`Batch`]
//! that points into its text, so that a writer can copy out whatever is not a tag.

mod batch;
mod cell;
mod chunk;
mod dictionary;
mod format;
mod formats;
mod input;
mod layout;
pub mod limits;
mod lines;
mod options;
mod parallel;
mod predictions;
#[cfg(test)]
mod properties;
mod scan;
mod sentence;
mod source;
mod tagged;
mod tokeniser;
mod write;

pub use batch::Batch;
pub use cell::{plain_cell, safe_cell};
pub use dictionary::{Entry, read_dictionary, write_dictionary};
pub use format::{Column, Encoding, Format};
pub use formats::apertium::escape_for_apertium;
pub use formats::conllu::{ConlluRow, read_conllu};
pub use lines::read_text;
pub use options::ReadOptions;
pub use parallel::{for_each_batch, map_batches};
pub use predictions::{Predictions, TagId};
pub use sentence::{Multiword, Sentence, Token, nfc};
pub use source::Source;
pub use tagged::{check_same_tagset, read_tagged, tags_in};
pub use tokeniser::Tokeniser;
pub use write::{Assembler, Labels, Rendered, TagNames, UnitStyle, render, write_sentences};
