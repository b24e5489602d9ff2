//! What is saved.

mod envelope;

pub use envelope::Envelope;
