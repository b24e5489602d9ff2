//! The `lexicon` job.
