//! `hmmtag.Tagger`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyType};

use super::errors::{warn, wrong_type};
use super::history::History;
use super::job::Job;
use super::options::{Reading, choice, thread_count};
use super::sources::{Role, files_of, sources};
use super::tagging::Engine;
use crate::corpus::UnitStyle;
use crate::eval::Gold;
use crate::report::to_json;
use crate::tasks::stream::TagJob;
use crate::{ReadOptions, TagMap, TagOptions, Tagger, output};

/// A trained model, from `hmmtag.train` or `Tagger.load`. Threads may share one, and it pickles.
///
/// `decode` is "viterbi" (the fastest), "posterior" or "refined"; None is the model's own choice.
#[pyclass(frozen, weakref, name = "Tagger", module = "hmmtag")]
pub struct PyTagger {
    engine: Engine,
    history: History,
    /// The files that it was trained from, which `save` must not replace.
    inputs: Vec<PathBuf>,
}

impl PyTagger {
    pub fn new(py: Python<'_>, tagger: Tagger, history: History, inputs: Vec<PathBuf>) -> Self {
        Self { engine: Engine::new(py, tagger), history, inputs }
    }
}

fn tag_options(decode: Option<&str>, probabilities: bool) -> PyResult<TagOptions> {
    Ok(TagOptions { decode: choice("decode", decode)?, probabilities, threshold: None })
}

#[pymethods]
impl PyTagger {
    /// Opens a model file, whether `save` or the command line wrote it.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let tagger = Job::new().run(py, None, |_| Tagger::load(path))?;
        Ok(Self::new(py, tagger, History::default(), Vec::new()))
    }

    /// Writes the model file. If that fails, an earlier file at `path` is left whole.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        output::check_outputs([&*path], self.inputs.iter().map(PathBuf::as_path))?;
        Ok(py.detach(|| self.engine.tagger.save(path))?)
    }

    /// The (word, tag) pairs of one sentence, or with `probabilities` (word, tag, probability).
    #[pyo3(signature = (tokens, *, decode=None, probabilities=false))]
    fn tag<'py>(
        &self,
        tokens: &Bound<'py, PyAny>,
        decode: Option<&str>,
        probabilities: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let options = tag_options(decode, probabilities)?;
        self.engine.with_worker(options, |session| session.sentence(tokens))
    }

    /// What `tag` gives for each sentence.
    #[pyo3(signature = (sentences, *, decode=None, probabilities=false))]
    fn tag_sents<'py>(
        &self,
        sentences: &Bound<'py, PyAny>,
        decode: Option<&str>,
        probabilities: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let options = tag_options(decode, probabilities)?;
        self.engine.with_worker(options, |session| session.sentences(sentences))
    }

    /// Splits running text into sentences and words the way the seed does, and tags each sentence.
    #[pyo3(signature = (text, *, decode=None, probabilities=false))]
    fn tag_text<'py>(
        &self,
        text: &Bound<'py, PyAny>,
        decode: Option<&str>,
        probabilities: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let remedy = "; tag takes a list of tokens, and tag_file a file";
        let text = text.cast::<PyString>().map_err(|_| wrong_type("a str", text, remedy))?;
        self.engine.with_worker(tag_options(decode, probabilities)?, |session| session.text(text))
    }

    /// Each word of one sentence with a dict of the probability of every tag that it may have
    /// there: the chosen tag first, then the others from the likeliest.
    #[pyo3(signature = (tokens, *, decode=None))]
    fn probabilities<'py>(
        &self,
        tokens: &Bound<'py, PyAny>,
        decode: Option<&str>,
    ) -> PyResult<Bound<'py, PyList>> {
        let options = TagOptions { threshold: Some(0.0), ..tag_options(decode, true)? };
        self.engine.with_worker(options, |session| session.sentence(tokens))
    }

    /// Tags a corpus into the file `output` as `hmmtag tag` does: on all cores, in constant memory.
    #[pyo3(signature = (
        corpus, output, *, decode=None, to=None, lemma=false, probabilities=false, threshold=None,
        tag_map=None, keep_tags=false, format=None, encoding=None, column=None, sentence_tag=None,
        threads=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn tag_file(
        &self,
        corpus: &Bound<'_, PyAny>,
        output: PathBuf,
        decode: Option<&str>,
        to: Option<&str>,
        lemma: bool,
        probabilities: bool,
        threshold: Option<f32>,
        tag_map: Option<PathBuf>,
        keep_tags: bool,
        format: Option<&str>,
        encoding: Option<&str>,
        column: Option<&str>,
        sentence_tag: Option<String>,
        threads: Option<i64>,
    ) -> PyResult<()> {
        let (job, tagger) = (Job::new(), self.engine.tagger.clone());
        let read = Reading { format, encoding, column, sentence_tag }.options(Some(&tagger))?;
        let tagging = TagOptions { threshold, ..tag_options(decode, probabilities)? };
        let (to, threads) = (choice("to", to)?, thread_count(threads)?);
        let map = tag_map.as_ref().map(TagMap::load).transpose()?;
        let inputs = sources("corpus", Some(corpus), Role::Raw, &job.caller)?;
        let files = Vec::from_iter(files_of(&inputs).chain(tag_map));
        output::check_outputs([&*output], files.iter().map(PathBuf::as_path))?;
        job.run(corpus.py(), threads, move |caller| {
            let job = TagJob {
                tagger: &tagger,
                read: ReadOptions { keep_tags, ..read },
                tagging,
                to,
                lemmas: lemma,
                tag_map: map.as_ref(),
                unit_style: UnitStyle::Reading,
            };
            job.write_file(&inputs, &output, &|| caller.is_waiting())
        })
    }

    /// The share of the tokens of `gold` that get their tag, from 0 to 1 as in NLTK.
    #[pyo3(signature = (
        gold, *, decode=None, tag_map=None, format=None, encoding=None, column=None,
        sentence_tag=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn accuracy(
        &self,
        gold: &Bound<'_, PyAny>,
        decode: Option<&str>,
        tag_map: Option<PathBuf>,
        format: Option<&str>,
        encoding: Option<&str>,
        column: Option<&str>,
        sentence_tag: Option<String>,
    ) -> PyResult<f64> {
        let (py, job, tagger) = (gold.py(), Job::new(), self.engine.tagger.clone());
        let read = Reading { format, encoding, column, sentence_tag }.options(Some(&tagger))?;
        let (decode, map) = (choice("decode", decode)?, tag_map.map(TagMap::load).transpose()?);
        let gold = sources("gold", Some(gold), Role::Tagged, &job.caller)?;
        let (tally, warnings) = job.run(py, None, move |_| {
            let gold = Gold::read(&gold, &read, map)?;
            Ok((gold.score_model("the model", &tagger, decode)?.scores.accuracy.all, gold.warnings))
        })?;
        warnings.iter().try_for_each(|warning| warn(py, warning))?;
        Ok(tally.right as f64 / tally.total as f64)
    }

    /// A copy that also knows the entries of `dictionary`, without retraining, as `tag --dict`.
    #[pyo3(signature = (dictionary, *, encoding=None))]
    fn with_dictionary(
        &self,
        dictionary: &Bound<'_, PyAny>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let (py, job, mut tagger) = (dictionary.py(), Job::new(), self.engine.tagger.clone());
        let read = Reading { format: None, encoding, column: None, sentence_tag: None };
        let read = read.options(Some(&tagger))?;
        let added = sources("dictionary", Some(dictionary), Role::Dictionary, &job.caller)?;
        let inputs = self.inputs.iter().cloned().chain(files_of(&added)).collect();
        let tagger =
            job.run(py, None, move |_| tagger.add_dictionaries(&added, &read).map(|()| tagger))?;
        Ok(Self::new(py, tagger, self.history.clone(), inputs))
    }

    /// The model's tags in alphabetical order.
    #[getter]
    fn tags(&self) -> &[String] {
        self.engine.tagger.tags()
    }

    /// One dict for each iteration of training, with accuracies in percent. A notebook shows it as
    /// a plot. It is empty after `load`.
    #[getter]
    fn curve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let rows = py.import("json")?.call_method1("loads", (&self.history.rows,))?;
        py.import("hmmtag")?.call_method1("Curve", (rows, &self.history.plot))
    }

    /// What training found and decided, a sentence or two each. It is empty after `load`.
    #[getter]
    fn notes(&self) -> &[String] {
        &self.history.notes
    }

    fn _repr_svg_(&self) -> Option<&str> {
        self.history.plot.as_deref()
    }

    fn __repr__(&self) -> String {
        let (tags, made) = (self.engine.tagger.tags().len(), self.engine.tagger.provenance());
        let (seed, raw) = (made.seed_tokens, made.raw_tokens);
        format!("<hmmtag.Tagger: {tags} tags, from {seed} tagged and {raw} raw tokens>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled<'py>)> {
        let model = PyBytes::new(py, &py.detach(|| self.engine.tagger.to_bytes()));
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (model, to_json(&self.history))))
    }

    #[classmethod]
    fn _unpickle(class: &Bound<'_, PyType>, model: Vec<u8>, history: &str) -> PyResult<Self> {
        let tagger = Job::new().run(class.py(), None, move |_| Tagger::from_bytes(&model))?;
        Ok(Self::new(class.py(), tagger, History::from_json(history)?, Vec::new()))
    }
}

/// The model file's bytes, and the history.
type Pickled<'py> = (Bound<'py, PyBytes>, String);
