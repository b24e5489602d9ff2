//! One reader and one writer for each corpus format.

pub mod apertium;
pub mod conllu;
pub mod slash;
pub mod text;
pub mod tokens;
pub mod vertical;
