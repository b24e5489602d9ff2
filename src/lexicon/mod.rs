//! From a word to its candidate tags.

mod blocks;
mod dictionary;
mod entries;
pub mod features;
mod guesser;
mod lemmas;
mod neighbours;
mod raw;
pub mod tagset;
mod usage;
mod vectors;
mod vocabulary;
mod word_map;
mod words;

pub use blocks::Blocks;
pub use dictionary::{Dictionary, Listing, Trust};
pub use entries::Entries;
pub use guesser::{Clues, Guesser};
pub use lemmas::Lemmas;
pub use neighbours::Neighbours;
pub use raw::{KeptTags, Kind, RawText};
pub use tagset::Tagset;
pub use usage::{Usage, WordUsage};
pub use vectors::{DIMENSIONS, Vector};
pub use vocabulary::{Strings, Vocabulary, mix, sentence_hash, stable_hash};
pub use word_map::WordMap;
pub use words::{UNKNOWN, Word, Words, best_first, total};
