//! The `choose` job.
