//! Tagging Python's lists, with workers that outlive each call.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::hash_map::{Entry, HashMap};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::errors::located;
use super::tokens::{gather_words, items, text_of};
use crate::corpus::for_each_batch;
use crate::{
    Error, Format, Predictions, ReadOptions, Result, Source, TagId, TagOptions, Tagger, Worker,
};

/// How many tokens are tagged between two looks for a signal. Each batch also costs a run of the
/// garbage collector.
const BATCH_TOKENS: usize = 2 << 20;
/// For fewer tokens, winning the GIL back would take longer than the work.
const DETACH_TOKENS: usize = 512;

/// A tagger with what is kept from call to call.
pub struct Engine {
    pub tagger: Tagger,
    /// By [`TagId`].
    names: Vec<Py<PyString>>,
    /// Workers that no call is using. It is locked only under the GIL, so never during a fork.
    idle: Mutex<Vec<Scratch>>,
}

struct Scratch {
    options: TagOptions,
    worker: Worker,
    predictions: Predictions,
    word_numbers: Vec<u64>,
}

/// One call's use of a worker, which goes back to the engine afterwards.
pub struct Session<'a> {
    engine: &'a Engine,
    scratch: Scratch,
    /// The pairs made so far, by word number and tag. A new tuple for each token would take longer
    /// than tagging it, most of that in the garbage collector.
    pairs: HashMap<u64, Py<PyTuple>>,
}

impl Engine {
    pub fn new(py: Python<'_>, tagger: Tagger) -> Self {
        let names = tagger.tags().iter().map(|tag| PyString::intern(py, tag).unbind()).collect();
        Self { tagger, names, idle: Mutex::default() }
    }

    /// Lends `job` a worker. Each token comes back as `(word, tag)`, with its probability if
    /// `options` ask for that, or as `(word, {tag: probability})` if they have a threshold.
    pub fn with_worker<T>(
        &self,
        options: TagOptions,
        job: impl FnOnce(&mut Session) -> PyResult<T>,
    ) -> PyResult<T> {
        let options =
            TagOptions { decode: options.decode.or(Some(self.tagger.decoder())), ..options };
        let found = {
            let mut idle = self.idle();
            idle.iter().rposition(|scratch| scratch.options == options).map(|at| idle.remove(at))
        };
        let scratch = match found {
            Some(scratch) => scratch,
            None => {
                let (worker, predictions) = (self.tagger.worker(options)?, Predictions::default());
                Scratch { options, worker, predictions, word_numbers: Vec::new() }
            }
        };
        let mut session = Session { engine: self, scratch, pairs: HashMap::new() };
        let outcome = job(&mut session);
        self.idle().push(session.scratch);
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Scratch {
    fn tag(&mut self, words: &[Cow<str>], ends: &[usize]) -> Result<()> {
        self.predictions.clear();
        self.word_numbers.clear();
        spans(ends).try_for_each(|span| {
            self.worker.tag(words[span].iter().map(|word| &**word), &mut self.predictions)?;
            self.word_numbers.extend(self.worker.word_numbers());
            Ok(())
        })
    }
}

fn spans(ends: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    ends.iter().map(move |&end| std::mem::replace(&mut start, end)..end)
}

/// Runs `build` with the garbage collector paused, which would otherwise walk all the caller's
/// objects again and again. `build` must keep the GIL, so that no other thread sees the pause.
fn without_collection(py: Python<'_>, build: impl FnOnce() -> PyResult<()>) -> PyResult<()> {
    let collector = py.import(intern!(py, "gc"))?;
    if !collector.call_method0(intern!(py, "isenabled"))?.is_truthy()? {
        return build();
    }
    collector.call_method0(intern!(py, "disable"))?;
    let built = build();
    collector.call_method0(intern!(py, "enable"))?;
    built
}

impl Session<'_> {
    pub fn sentence<'py>(&mut self, tokens: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let mut words = Vec::with_capacity(64);
        gather_words(tokens, &mut words)?;
        self.predict(tokens.py(), &words, &[words.len()])?;
        self.results(tokens.py(), 0, words.into_iter())
    }

    pub fn sentences<'py>(&mut self, all: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, mut all) = (all.py(), items(all, "an iterable of sentences")?.fuse());
        let (tagged, mut words, mut ends) = (PyList::empty(py), Vec::new(), Vec::new());
        loop {
            while words.len() + ends.len() < BATCH_TOKENS
                && let Some(sentence) = all.next().transpose()?
            {
                gather_words(&sentence, &mut words).map_err(|error| {
                    located(py, &format!("sentences[{}]", tagged.len() + ends.len()), error)
                })?;
                ends.push(words.len());
            }
            if ends.is_empty() {
                return Ok(tagged);
            }
            self.predict(py, &words, &ends)?;
            let mut words = words.drain(..);
            without_collection(py, || {
                spans(&ends).try_for_each(|span| {
                    tagged.append(self.results(py, span.start, words.by_ref().take(span.len()))?)
                })
            })?;
            ends.clear();
            py.check_signals()?;
        }
    }

    /// Splits `text` as `hmmtag tag --from text` splits a file.
    pub fn text<'py>(&mut self, text: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyList>> {
        let (py, tagged) = (text.py(), PyList::empty(text.py()));
        let source = Source::from_text("the text given", text_of(text)?.as_bytes());
        let tokeniser = self.engine.tagger.tokeniser().clone();
        let options =
            ReadOptions { format: Some(Format::Text), tokeniser, ..ReadOptions::default() };
        let mut raised = Ok(());
        let outcome = for_each_batch(&[source], &options, |batch| {
            let texts = Vec::from_iter(batch.words(0..batch.len()).map(Cow::Borrowed));
            let ends = Vec::from_iter(batch.sentences().map(|span| span.end));
            self.tag(py, &texts, &ends)?;
            raised = without_collection(py, || {
                spans(&ends).try_for_each(|span| {
                    let words = texts[span.clone()].iter().map(|word| PyString::new(py, word));
                    tagged.append(self.results(py, span.start, words)?)
                })
            })
            .and_then(|()| py.check_signals());
            raised.as_ref().map(drop).map_err(|_| Error::Cancelled)
        });
        raised?;
        outcome?;
        Ok(tagged)
    }

    fn predict(
        &mut self,
        py: Python<'_>,
        words: &[Bound<'_, PyString>],
        ends: &[usize],
    ) -> PyResult<()> {
        let mut texts = Vec::with_capacity(words.len());
        for word in words {
            texts.push(text_of(word)?);
        }
        Ok(self.tag(py, &texts, ends)?)
    }

    fn tag(&mut self, py: Python<'_>, texts: &[Cow<str>], ends: &[usize]) -> Result<()> {
        let scratch = &mut self.scratch;
        if texts.len() < DETACH_TOKENS {
            scratch.tag(texts, ends)
        } else {
            py.detach(|| scratch.tag(texts, ends))
        }
    }

    /// One sentence, whose first word is token `first` of those just tagged.
    fn results<'py>(
        &mut self,
        py: Python<'py>,
        first: usize,
        words: impl Iterator<Item = Bound<'py, PyString>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let Scratch { options, predictions, word_numbers, .. } = &self.scratch;
        let name = |tag: TagId| self.engine.names[usize::from(tag)].bind(py);
        let tokens = words.zip(first..);
        if options.threshold.is_some() {
            let tokens = tokens.map(|(word, at)| {
                let chances = PyDict::new(py);
                for &(tag, probability) in predictions.alternatives_of(at) {
                    chances.set_item(name(tag), probability)?;
                }
                Ok((word, chances))
            });
            return PyList::new(py, tokens.collect::<PyResult<Vec<_>>>()?);
        }
        let tag = |at: usize| name(predictions.tags[at]);
        if options.probabilities {
            PyList::new(py, tokens.map(|(word, at)| (word, tag(at), predictions.probabilities[at])))
        } else if word_numbers.len() < DETACH_TOKENS {
            PyList::new(py, tokens.map(|(word, at)| (word, tag(at))))
        } else {
            let mut pairs = Vec::with_capacity(tokens.size_hint().0);
            for (word, at) in tokens {
                // An instance of a subclass may hold more than its text.
                let is_plain = word.is_exact_instance_of::<PyString>();
                let pair = || (word, tag(at)).into_pyobject(py);
                pairs.push(
                    match self
                        .pairs
                        .entry(word_numbers[at] << TagId::BITS | u64::from(predictions.tags[at]))
                    {
                        _ if !is_plain => pair()?,
                        Entry::Occupied(made) => made.get().bind(py).clone(),
                        Entry::Vacant(new) => new.insert(pair()?.unbind()).bind(py).clone(),
                    },
                );
            }
            PyList::new(py, pairs)
        }
    }
}
