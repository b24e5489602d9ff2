//! Keyword arguments, with the values that the command line's flags take.

use std::num::NonZeroUsize;

use clap::ValueEnum;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{ReadOptions, Tagger};

const MAX_THREADS: usize = 1024;

/// The variant called `name`, given for the argument `keyword`.
pub fn choice<T: ValueEnum>(keyword: &str, name: Option<&str>) -> PyResult<Option<T>> {
    let Some(name) = name else { return Ok(None) };
    T::from_str(name, true).map(Some).map_err(|_| {
        let values = Vec::from_iter(T::value_variants().iter().filter_map(T::to_possible_value));
        let names = Vec::from_iter(values.iter().map(|value| value.get_name())).join(", ");
        PyValueError::new_err(format!("{keyword} cannot be {name:?}; choose from {names}"))
    })
}

/// A number of threads; `None` is all cores.
pub fn thread_count(threads: Option<i64>) -> PyResult<Option<NonZeroUsize>> {
    let check = |count: i64| match usize::try_from(count) {
        Ok(count @ 1..=MAX_THREADS) => Ok(NonZeroUsize::new(count)),
        _ => Err(PyValueError::new_err(format!(
            "threads must be from 1 to {MAX_THREADS}, or None for all cores, not {count}"
        ))),
    };
    threads.map_or(Ok(None), check)
}

/// The keywords of every call that reads corpora.
pub struct Reading<'a> {
    pub format: Option<&'a str>,
    pub encoding: Option<&'a str>,
    pub column: Option<&'a str>,
    pub sentence_tag: Option<String>,
}

impl Reading<'_> {
    /// The options, with the column and tokeniser of `tagger` if there is one yet.
    pub fn options(self, tagger: Option<&Tagger>) -> PyResult<ReadOptions> {
        let column = choice("column", self.column)?.or(tagger.map(Tagger::column));
        Ok(ReadOptions {
            format: choice("format", self.format)?,
            encoding: self.encoding.map(str::parse).transpose()?,
            column: column.unwrap_or_default(),
            sentence_tag: self.sentence_tag,
            tokeniser: tagger.map(Tagger::tokeniser).cloned().unwrap_or_default(),
            ..ReadOptions::default()
        })
    }
}
