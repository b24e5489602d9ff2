//! The one error type. Every message is written for the person holding the corpus.

use std::io;

/// Shorthand for a result with hmmtag's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. Its `Display` form is the command line's message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened, read or written.
    #[error("{file}: {source}")]
    Io {
        /// The file's name as the user gave it.
        file: String,
        /// What the operating system said.
        source: io::Error,
    },
    /// A line of an input file is wrong.
    #[error("{file}:{line}: {message}")]
    Line {
        /// The file's name as the user gave it.
        file: String,
        /// Counted from 1.
        line: u64,
        /// What is wrong and what to do about it.
        message: String,
    },
    /// A file is wrong as a whole: empty, damaged or of another kind.
    #[error("{file}: {message}")]
    File {
        /// The file's name as the user gave it.
        file: String,
        /// What is wrong and what to do about it.
        message: String,
    },
    /// The options or the data do not make a job that can be done.
    #[error("{0}")]
    Invalid(String),
    /// The caller's callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(file: impl ToString, source: io::Error) -> Self {
        Self::Io { file: file.to_string(), source }
    }

    pub(crate) fn line(file: impl ToString, line: u64, message: impl Into<String>) -> Self {
        Self::Line { file: file.to_string(), line, message: message.into() }
    }

    pub(crate) fn file(file: impl ToString, message: impl Into<String>) -> Self {
        Self::File { file: file.to_string(), message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }
}
