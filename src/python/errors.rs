//! The library's errors and warnings as Python's own.

use std::io;

use pyo3::exceptions::{PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::Error;

/// How much of a value a message shows.
const SHOWN_CHARS: usize = 60;

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match &error {
            Error::Io { source, .. } => io::Error::new(source.kind(), error.to_string()).into(),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}

/// A `TypeError` that says what was `expected` and shows what was `found`.
#[cold]
pub fn wrong_type(expected: &str, found: &Bound<'_, PyAny>, remedy: &str) -> PyErr {
    let kind = found.get_type().name().map_or_else(|_| "object".into(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {expected}, not the {kind} {}{remedy}", shown(found)))
}

/// The start of a value's `repr`.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    let text = value.repr().map_or_else(|_| "given".into(), |text| text.to_string());
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// One of this module's own `TypeError`s or `ValueError`s, with the `place` of the bad value before
/// its message.
#[cold]
pub fn located(py: Python<'_>, place: &str, error: PyErr) -> PyErr {
    let kind = error.get_type(py);
    let is_plain = kind.is(py.get_type::<PyTypeError>()) || kind.is(py.get_type::<PyValueError>());
    // With a traceback it comes from the caller's code, which expects it back as it was.
    if is_plain && error.traceback(py).is_none() {
        PyErr::from_type(kind, format!("{place}: {}", error.value(py)))
    } else {
        error
    }
}

/// Issues a `UserWarning` that points at the caller's line.
pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUserWarning>()))?;
    Ok(())
}
