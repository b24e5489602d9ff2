//! From a word to its candidate tags.
