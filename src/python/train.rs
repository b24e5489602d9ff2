//! `hmmtag.train`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::errors::{warn, wrong_type};
use super::history::History;
use super::job::{Caller, Job};
use super::options::{Reading, choice, thread_count};
use super::sources::{Role, files_of, sources};
use super::tagger::PyTagger;
use crate::report::CurveTable;
use crate::{Progress, ReadOptions, Result, TagMap, Trainer};

/// Trains a tagger from tagged text (`seed`), raw text (`reestimate`) and dictionaries.
///
/// A corpus is a path, an open file, a list of those, or an iterable of sentences, which is read
/// once and never listed. A sentence is a list of words or of (word, tag) pairs. A dictionary may
/// also map each word to its tags.
///
/// The keywords are the flags of `hmmtag train`, with `format` for `--from`. `progress` is called
/// with each line that the command would print: try `progress=print`.
#[pyfunction]
#[pyo3(signature = (
    seed=None, reestimate=None, dictionary=None, *, eval=None, dev=None, iterations=None,
    keep="best", decode=None, recipe=None, weighting=None, open_tags=None, tag_map=None,
    keep_tags=false, format=None, encoding=None, column=None, sentence_tag=None, threads=None,
    progress=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn train(
    py: Python<'_>,
    seed: Option<&Bound<'_, PyAny>>,
    reestimate: Option<&Bound<'_, PyAny>>,
    dictionary: Option<&Bound<'_, PyAny>>,
    eval: Option<&Bound<'_, PyAny>>,
    dev: Option<&Bound<'_, PyAny>>,
    iterations: Option<i64>,
    keep: &str,
    decode: Option<&str>,
    recipe: Option<&str>,
    weighting: Option<&str>,
    open_tags: Option<&Bound<'_, PyAny>>,
    tag_map: Option<PathBuf>,
    keep_tags: bool,
    format: Option<&str>,
    encoding: Option<&str>,
    column: Option<&str>,
    sentence_tag: Option<String>,
    threads: Option<i64>,
    progress: Option<Bound<'_, PyAny>>,
) -> PyResult<PyTagger> {
    if let Some(progress) = progress.as_ref().filter(|progress| !progress.is_callable()) {
        return Err(wrong_type("a function for progress, such as print", progress, ""));
    }
    let iterations = iterations.map(usize::try_from).transpose();
    let read = Reading { format, encoding, column, sentence_tag }.options(None)?;
    let (job, threads) = (Job::new(), thread_count(threads)?);
    // The settings come first, so that a slip in one uses up nothing of a generator.
    let trainer = Trainer {
        iterations: iterations
            .map_err(|_| PyValueError::new_err("iterations cannot be negative"))?,
        keep: choice("keep", Some(keep))?.unwrap_or_default(),
        decode: choice("decode", decode)?,
        recipe: choice("recipe", recipe)?,
        weighting: choice("weighting", weighting)?,
        open_tags: open_tags.map_or(Ok(Vec::new()), tag_names)?,
        tag_map: tag_map.map(TagMap::load).transpose()?,
        read: ReadOptions { keep_tags, ..read },
        seed: sources("seed", seed, Role::Tagged, &job.caller)?,
        reestimate: sources("reestimate", reestimate, Role::Raw, &job.caller)?,
        dictionaries: sources("dictionary", dictionary, Role::Dictionary, &job.caller)?,
        eval: sources("eval", eval, Role::Tagged, &job.caller)?,
        dev: sources("dev", dev, Role::Tagged, &job.caller)?,
    };
    let Trainer { seed, reestimate, dictionaries, eval, dev, .. } = &trainer;
    let inputs = [seed, reestimate, dictionaries, eval, dev].into_iter();
    let inputs = inputs.flat_map(|sources| files_of(sources)).collect();

    let mut listener = Listener {
        progress: progress.map(|progress| Arc::new(progress.unbind())),
        table: CurveTable::default(),
    };
    let (tagger, history) = job.run(py, threads, move |caller| {
        let training = trainer.train_with(|progress| match listener.hear(progress, caller) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        })?;
        Ok((training.tagger.clone(), History::of(&training)))
    })?;
    Ok(PyTagger::new(py, tagger, history, inputs))
}

/// Tags from an iterable, or from one string with spaces between them.
fn tag_names(tags: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if tags.is_instance_of::<PyString>() {
        return tags.call_method0("split")?.extract();
    }
    tags.try_iter()?.map(|tag| tag?.extract()).collect()
}

/// Passes what the command line would print to the `progress` function and to `warnings`.
struct Listener {
    progress: Option<Arc<Py<PyAny>>>,
    table: CurveTable,
}

impl Listener {
    fn hear(&mut self, progress: Progress, caller: &Caller) -> Result<()> {
        let text = match progress {
            Progress::Stage(_) => return caller.is_waiting(),
            Progress::Note(note) => note.to_owned(),
            Progress::Iteration(step) => self.table.row(step),
        };
        let progress = self.progress.clone();
        caller.ask(move |py| {
            if let Some(warning) = text.strip_prefix("Warning: ") {
                warn(py, warning)?;
            }
            let Some(progress) = progress else { return Ok(()) };
            text.lines().try_for_each(|line| progress.call1(py, (line.trim_end(),)).map(drop))
        })
    }
}
