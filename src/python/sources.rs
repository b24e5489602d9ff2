//! Paths, open files and iterables as sources.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyMapping, PyString};

use super::errors::{located, shown, wrong_type};
use super::job::Caller;
use super::tokens::{entries_of, entry, is_entry, items, sentence, text_of};
use crate::{Error, Result, Sentence, Source};

/// How much to take from Python at a time.
const BATCH_TOKENS: usize = 10_000;
const BATCH_BYTES: usize = 256 << 10;

/// What an argument is for, which decides what its items may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Tagged,
    Raw,
    Dictionary,
}

/// The sources that the argument `keyword` names or holds.
pub fn sources(
    keyword: &'static str,
    value: Option<&Bound<'_, PyAny>>,
    role: Role,
    caller: &Caller,
) -> PyResult<Vec<Source>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    Argument { keyword, role, caller }
        .sources(value)
        .map_err(|error| located(value.py(), keyword, error))
}

/// The files of `sources`, by names that hold if the working directory changes.
pub fn files_of(sources: &[Source]) -> impl Iterator<Item = PathBuf> {
    // An open file has no path, but its name is one.
    let path = |source: &Source| source.path().map_or_else(|| source.name().into(), PathBuf::from);
    sources.iter().filter_map(move |source| path(source).canonicalize().ok())
}

struct Argument<'a> {
    keyword: &'static str,
    role: Role,
    caller: &'a Caller,
}

impl Argument<'_> {
    fn sources(&self, value: &Bound<'_, PyAny>) -> PyResult<Vec<Source>> {
        if let Some(source) = self.whole(value)? {
            return Ok(vec![source]);
        }
        let mut rest = items(value, "a path, an open file, or an iterable of paths or sentences")?;
        let Some(first) = rest.next().transpose()? else {
            // The library says what is wrong with a corpus that is there but empty.
            return Ok(vec![Source::from_sentences([])]);
        };
        let is_list_of_sources = self.whole(&first)?.is_some();
        let is_list_of_entries = self.role == Role::Dictionary && is_entry(&first);
        let chain = value.py().import("itertools")?.getattr("chain")?;
        let all = chain.call1(((first,), rest))?.try_iter()?;
        if is_list_of_sources {
            return all.map(|item| self.listed(&item?)).collect();
        }
        if is_list_of_entries {
            let entries = all.map(|item| value.py().check_signals().and(entry(&item?)));
            return Ok(vec![Source::from_entries(entries.collect::<PyResult<Vec<_>>>()?)]);
        }
        Ok(vec![Source::from_stream(Sentences {
            keyword: self.keyword,
            needs_tags: self.role != Role::Raw,
            caller: self.caller.clone(),
            iterator: Arc::new(all.unbind()),
            taken: 0,
            batch: Vec::new().into_iter(),
        })])
    }

    /// The source, if `value` is one by itself.
    fn whole(&self, value: &Bound<'_, PyAny>) -> PyResult<Option<Source>> {
        Ok(Some(if value.is_instance_of::<PyString>() {
            path_in(value)?
        } else if value.hasattr("__fspath__")? {
            Source::file(value.extract::<PathBuf>()?)
        } else if value.hasattr("read")? {
            open_file(value, self.caller)?
        } else if let (Role::Dictionary, Ok(mapping)) = (self.role, value.cast::<PyMapping>()) {
            Source::from_entries(entries_of(mapping)?)
        } else {
            return Ok(None);
        }))
    }

    fn listed(&self, item: &Bound<'_, PyAny>) -> PyResult<Source> {
        let source = self.whole(item)?;
        let source = source.ok_or_else(|| wrong_type("a path, as the first item is", item, ""))?;
        // Found now, or a column of texts would be listed to its end as paths.
        if let Some(Err(missing)) = source.path().map(std::fs::metadata) {
            let message = format!("{}: {missing}. {NOT_TEXT}", shown(item));
            return Err(io::Error::new(missing.kind(), message).into());
        }
        Ok(source)
    }
}

const NOT_TEXT: &str =
    "A str names a file: give sentences as lists of tokens, and running text as io.StringIO(text)";

fn path_in(text: &Bound<'_, PyAny>) -> PyResult<Source> {
    let source = Source::parse(text.extract::<PathBuf>()?);
    match source.path() {
        Some(path) if source.name().contains('\n') && !path.exists() => {
            Err(wrong_type("a path", text, &format!(". {NOT_TEXT}")))
        }
        _ => Ok(source),
    }
}

/// Sentences that the calling thread takes from an iterator as the job needs them.
struct Sentences {
    keyword: &'static str,
    needs_tags: bool,
    caller: Caller,
    iterator: Arc<Py<PyIterator>>,
    taken: usize,
    batch: std::vec::IntoIter<Sentence>,
}

impl Sentences {
    fn next_batch(&self) -> Result<Vec<Sentence>> {
        let &Self { keyword, needs_tags, taken, .. } = self;
        let iterator = Arc::clone(&self.iterator);
        self.caller.ask(move |py| {
            let (mut batch, mut tokens) = (Vec::new(), 0);
            let mut iterator = iterator.bind(py).clone();
            while tokens < BATCH_TOKENS
                && let Some(item) = iterator.next().transpose()?
            {
                let place = || format!("{keyword}[{}]", taken + batch.len());
                let next =
                    sentence(&item, needs_tags).map_err(|error| located(py, &place(), error))?;
                tokens += next.len() + 1;
                batch.push(next);
            }
            Ok(batch)
        })
    }
}

impl Iterator for Sentences {
    type Item = Result<Sentence>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 {
            match self.next_batch() {
                Ok(batch) => self.batch = batch.into_iter(),
                Err(error) => return Some(Err(error)),
            }
            self.taken += self.batch.len();
        }
        self.batch.next().map(Ok)
    }
}

/// A file object, whose `name` tells the format as a path's does.
fn open_file(file: &Bound<'_, PyAny>, caller: &Caller) -> PyResult<Source> {
    let name = file.getattr("name").and_then(|name| name.extract::<PathBuf>());
    let name = name.map_or_else(|_| "the file given".into(), |name| name.display().to_string());
    let is_decoded = file.call_method1("read", (0,))?.is_instance_of::<PyString>();
    let (file, caller) = (Arc::new(file.clone().unbind()), caller.clone());
    let source = Source::from_reader(name, OpenFile { file, caller, piece: Cursor::default() });
    Ok(if is_decoded { source.with_encoding("utf-8".parse()?) } else { source })
}

/// Bytes that the calling thread reads from a file object as the job needs them.
struct OpenFile {
    file: Arc<Py<PyAny>>,
    caller: Caller,
    piece: Cursor<Vec<u8>>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let file = Arc::clone(&self.file);
            let piece = self.caller.ask(move |py| {
                let piece = file.bind(py).call_method1("read", (BATCH_BYTES,))?;
                Ok(match piece.cast::<PyString>() {
                    Ok(text) => text_of(text)?.into_owned().into_bytes(),
                    Err(_) => piece.cast::<PyBytes>()?.as_bytes().to_vec(),
                })
            });
            self.piece = Cursor::new(piece.map_err(io::Error::other::<Error>)?);
        }
        self.piece.read(buffer)
    }
}
