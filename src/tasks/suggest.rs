//! The `suggest` job.
