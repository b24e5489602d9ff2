//! Python's words, sentences and dictionary entries, checked for the usual slips.

use std::borrow::Cow;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{
    PyBytes, PyDict, PyFrozenSet, PyIterator, PyList, PyMapping, PySet, PyString, PyTuple,
};

use super::errors::{shown, wrong_type};
use crate::{Entry, Sentence, Token};

const A_SENTENCE: &str = "a sentence as a list of tokens";

/// The text of a `str`.
#[inline]
pub fn text_of<'a>(text: &'a Bound<'_, PyString>) -> PyResult<Cow<'a, str>> {
    text.to_cow().map_err(|_| {
        PyValueError::new_err(format!(
            "{} holds a lone surrogate, which is not text; was it decoded with the wrong encoding?",
            shown(text)
        ))
    })
}

/// The items of anything that has them in order. The characters of a string, the members of a set,
/// the keys of a dict and the column names of a table are never what was meant.
pub fn items<'py>(value: &Bound<'py, PyAny>, expected: &str) -> PyResult<Bound<'py, PyIterator>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter();
    }
    let remedy = if value.is_instance_of::<PyString>() {
        "; split it into tokens first, or tag running text with tag_text"
    } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        ", which has no order"
    } else if value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyDict>() {
        ""
    } else if value.get_type().hasattr(pyo3::intern!(value.py(), "columns"))? {
        "; pass one of its columns"
    } else {
        return value.try_iter().map_err(|error| match error.traceback(value.py()) {
            Some(_) => error,
            None => wrong_type(expected, value, ""),
        });
    };
    Err(wrong_type(expected, value, remedy))
}

/// Appends the caller's own word objects to `words`.
#[inline]
pub fn gather_words<'py>(
    sentence: &Bound<'py, PyAny>,
    words: &mut Vec<Bound<'py, PyString>>,
) -> PyResult<()> {
    let mut push = |word: Bound<'py, PyAny>| {
        words.push(word.cast_into().map_err(|error| not_a_word(&error.into_inner()))?);
        Ok(())
    };
    match sentence.cast_exact::<PyList>() {
        Ok(list) => list.iter().try_for_each(push),
        Err(_) => items(sentence, A_SENTENCE)?.try_for_each(|word| push(word?)),
    }
}

#[cold]
fn not_a_word(value: &Bound<'_, PyAny>) -> PyErr {
    let remedy = match value.extract::<f64>() {
        Ok(number) if number.is_nan() => {
            "; pandas reads words such as \"null\" and \"NA\" as missing unless keep_default_na=False"
        }
        _ if value.is_instance_of::<PyList>() => "; for several sentences use tag_sents",
        _ => "",
    };
    wrong_type("a word as a str", value, remedy)
}

fn word(value: &Bound<'_, PyAny>) -> PyResult<String> {
    field(value.cast().map_err(|_| not_a_word(value))?)
}

/// A word, tag or lemma as a file could hold it: on one line, without the spaces around it.
fn field(value: &Bound<'_, PyString>) -> PyResult<String> {
    let text = text_of(value)?;
    let text = text.trim();
    if text.bytes().any(|byte| matches!(byte, b'\0' | b'\t' | b'\n' | b'\r')) {
        let message = format!("{} has a tab, a line break or a NUL in it", shown(value));
        return Err(PyValueError::new_err(message));
    }
    Ok(text.to_owned())
}

/// A tag or lemma. `None` and "" are none.
fn label(value: &Bound<'_, PyAny>, expected: &str) -> PyResult<Option<String>> {
    if value.is_none() {
        return Ok(None);
    }
    let text = field(value.cast().map_err(|_| wrong_type(expected, value, ""))?)?;
    Ok((!text.is_empty()).then_some(text))
}

/// A `(word, tag)` or `(word, tag, lemma)`.
fn tagged_token(value: &Bound<'_, PyAny>) -> PyResult<Token> {
    const EXPECTED: &str = "a (word, tag) pair";
    if value.is_instance_of::<PyString>() {
        return Err(wrong_type(EXPECTED, value, "; tagged text is a list of lists of such pairs"));
    }
    let fields: Vec<_> = items(value, EXPECTED)?.take(4).collect::<PyResult<_>>()?;
    let (form, tag, lemma) = match &fields[..] {
        [form, tag] => (form, tag, None),
        [form, tag, lemma] => (form, tag, label(lemma, "a lemma as a str or None")?),
        _ => return Err(wrong_type(EXPECTED, value, "")),
    };
    let tag = label(tag, "a tag as a str or None")?.unwrap_or_default();
    let token =
        if tag.is_empty() { Token::new(word(form)?) } else { Token::tagged(word(form)?, tag) };
    Ok(Token { lemma, ..token })
}

/// A sentence to learn from. Unless it `needs_tags`, a token may be a bare word.
pub fn sentence(value: &Bound<'_, PyAny>, needs_tags: bool) -> PyResult<Sentence> {
    let mut sentence = Vec::with_capacity(value.cast::<PyList>().map_or(0, |list| list.len()));
    for item in items(value, A_SENTENCE)? {
        let item = item?;
        let is_pair = || item.is_instance_of::<PyTuple>() || item.is_instance_of::<PyList>();
        let token = if needs_tags || !item.is_instance_of::<PyString>() && is_pair() {
            tagged_token(&item)?
        } else {
            Token::new(word(&item)?)
        };
        // As in a file, white space is no token.
        if !token.word.is_empty() {
            sentence.push(token);
        }
    }
    Ok(sentence)
}

/// Whether `item` is a dictionary's `(word, tag)` or `(word, tag, lemma)`, and not a sentence.
pub fn is_entry(item: &Bound<'_, PyAny>) -> bool {
    item.get_item(0).is_ok_and(|first| first.is_instance_of::<PyString>())
}

/// The entry that `item` stands for.
pub fn entry(item: &Bound<'_, PyAny>) -> PyResult<Entry> {
    let Token { word, tag, lemma, .. } = tagged_token(item)?;
    let tag = tag.ok_or_else(|| PyValueError::new_err(format!("{} has no tag", shown(item))))?;
    if word.is_empty() {
        return Err(PyValueError::new_err(format!("{} has no word", shown(item))));
    }
    Ok(Entry { form: word, tag, lemma })
}

/// The entries of a mapping from each word to its tag or tags.
pub fn entries_of(mapping: &Bound<'_, PyMapping>) -> PyResult<Vec<Entry>> {
    let (py, mut entries) = (mapping.py(), Vec::new());
    for pair in mapping.call_method0("items")?.try_iter()? {
        py.check_signals()?;
        let (form, tags): (Bound<PyAny>, Bound<PyAny>) = pair?.extract()?;
        let tags = match tags.cast::<PyString>() {
            Ok(text) => text.call_method0("split")?,
            Err(_) => tags,
        };
        let first = entries.len();
        for tag in tags.try_iter().map_err(|_| wrong_type("a word's tag or tags", &tags, ""))? {
            entries.push(entry(PyTuple::new(py, [&form, &tag?])?.as_any())?);
        }
        // A set's order differs from run to run, and the model must not.
        entries[first..].sort_by(|a, b| a.tag.cmp(&b.tag));
    }
    Ok(entries)
}
