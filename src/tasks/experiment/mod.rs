//! The `experiment` job.
