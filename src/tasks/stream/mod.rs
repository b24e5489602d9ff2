//! The `stream` job.
