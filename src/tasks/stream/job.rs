//! Tagging files and pipes in order, in constant memory.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::limits::Limits;
use super::merge::merge_by_name;
use crate::corpus::{
    Assembler, Batch, Format, Labels, Predictions, ReadOptions, Rendered, Source, TagNames,
    UnitStyle, map_batches, render,
};
use crate::eval::TagMap;
use crate::model::MODEL_FILE;
use crate::tagger::{TagOptions, Tagger, Worker};
use crate::{Error, Result, output};

/// What to read, how to tag it and what to write.
pub struct TagJob<'a> {
    pub tagger: &'a Tagger,
    pub read: ReadOptions,
    pub tagging: TagOptions,
    /// `None` is the first file's format if that can hold all that was asked for, else vertical.
    pub to: Option<Format>,
    pub lemmas: bool,
    pub tag_map: Option<&'a TagMap>,
    pub unit_style: UnitStyle,
}

/// What one thread keeps from batch to batch.
struct Scratch<'a> {
    worker: Worker,
    limits: Limits<'a>,
    predictions: Predictions,
}

impl TagJob<'_> {
    /// Tags `sources` into a file whose extension may name the format, and may be `.gz`. An earlier
    /// file stays whole if this fails, or if `keep_going`, which is called once a batch, does.
    pub fn write_file(
        mut self,
        sources: &[Source],
        path: &Path,
        keep_going: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<()> {
        self.to = self.to.or(Format::of_path(path).filter(|format| format.holds_tags()));
        let name = path.display().to_string();
        if output::start_of_replaced(path)?.is_some_and(|start| start.starts_with(MODEL_FILE.magic))
        {
            return Err(Error::file(
                name,
                "this is a model, which the tagged text would replace; -m names the model",
            ));
        }
        output::write_atomically(path, |out| {
            if path.extension().is_none_or(|extension| extension != "gz") {
                return self.stream(sources, out, &name, keep_going);
            }
            let mut zipped = GzEncoder::new(out, Compression::new(3));
            self.stream(sources, &mut zipped, &name, keep_going)?;
            zipped.try_finish().map_err(|error| Error::io(&name, error))
        })
    }

    /// Tags `sources` and writes them to `out`, flushing after each batch. `name` is for messages.
    pub fn run(self, sources: &[Source], out: &mut (dyn Write + Send), name: &str) -> Result<()> {
        self.stream(sources, out, name, &|| Ok(()))
    }

    fn stream(
        mut self,
        sources: &[Source],
        out: &mut (dyn Write + Send),
        name: &str,
        keep_going: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<()> {
        self.tagging.probabilities |=
            self.tagging.threshold.is_some() || self.to == Some(Format::Json);
        self.read.offsets = self.to == Some(Format::Json);
        if let Some(format) = self.to.filter(|&format| !self.fits(format)) {
            let message = format!(
                "the format {format} has no room for what was asked; use --to vertical, conllu or json"
            );
            return Err(Error::invalid(message));
        }
        // Options that do not fit the model are an error even if the input is empty.
        self.tagger.worker(self.tagging)?;
        let names = match self.tag_map {
            Some(map) => TagNames::new(map.map_all(self.tagger.tags())?),
            None => TagNames::new(self.tagger.tags()),
        };
        // The probability of a mapped tag is that of all the tags that it stands for.
        let threshold = if self.merges() { Some(0.0) } else { self.tagging.threshold };
        let start = || {
            Ok(Scratch {
                worker: self.tagger.worker(TagOptions { threshold, ..self.tagging })?,
                limits: Limits::new(self.tagger, self.tag_map, &names),
                predictions: Predictions::default(),
            })
        };
        // Buffers go round, since fresh memory costs more than filling it does.
        let (written, spare) = mpsc::channel();
        let spare = Mutex::new(spare);
        let tag = |scratch: &mut Scratch, batch: &Batch| {
            let mut rendered: Rendered =
                spare.lock().ok().and_then(|spare| spare.try_recv().ok()).unwrap_or_default();
            self.tag(batch, scratch, &names)?;
            self.write(batch, scratch, &names, &mut rendered)?;
            Ok(rendered)
        };
        let mut assembler = Assembler::default();
        map_batches(sources, &self.read, start, tag, |rendered| {
            assembler
                .write(&rendered, out)
                .and_then(|()| out.flush())
                .map_err(|error| Error::io(name, error))?;
            written.send(rendered).ok();
            keep_going()
        })
    }

    fn merges(&self) -> bool {
        self.tag_map.is_some() && self.tagging.probabilities
    }

    fn fits(&self, format: Format) -> bool {
        match format {
            Format::Slash | Format::Underscore => !self.tagging.probabilities && !self.lemmas,
            Format::Apertium => !self.tagging.probabilities,
            _ => true,
        }
    }

    fn tag(&self, batch: &Batch, scratch: &mut Scratch, names: &TagNames) -> Result<()> {
        let Scratch { worker, limits, predictions } = scratch;
        predictions.clear();
        let is_limited = self.read.keep_tags || batch.format() == Format::Apertium;
        if is_limited {
            limits.read(batch)?;
        }
        for tokens in batch.sentences() {
            let words = batch.words(tokens.clone());
            let tagged = if is_limited {
                worker.tag_within(words.zip(limits.of(tokens.clone())), predictions)
            } else {
                worker.tag(words, predictions)
            };
            tagged.map_err(|error| batch.error(tokens.start, error.to_string()))?;
        }
        if self.merges() {
            merge_by_name(predictions, names, self.tagging.threshold.unwrap_or(0.0));
        }
        Ok(())
    }

    fn write(
        &self,
        batch: &Batch,
        scratch: &mut Scratch,
        names: &TagNames,
        out: &mut Rendered,
    ) -> Result<()> {
        let Scratch { limits, predictions, .. } = scratch;
        let readings = match batch.format() {
            Format::Apertium => limits.choose_readings(batch, &predictions.tags),
            _ => &[],
        };
        let lemma_of = |token: usize, tag| {
            let reading = readings.get(token).filter(|_| tag == predictions.tags[token]);
            let offered =
                reading.and_then(|&reading| batch.lemma_of_reading(token, reading as usize));
            offered
                .map(Cow::Owned)
                .or_else(|| self.tagger.lemma(batch.word(token), tag).map(Cow::Borrowed))
        };
        let labels = Labels {
            names,
            predictions,
            lemma_of: self.lemmas.then_some(&lemma_of),
            readings,
            unit_style: self.unit_style,
            has_probabilities: self.tagging.probabilities,
            has_alternatives: self.tagging.threshold.is_some(),
        };
        let own =
            Some(batch.first_format()).filter(|&format| format.holds_tags() && self.fits(format));
        render(batch, &labels, self.to.or(own).unwrap_or(Format::Vertical), out)
    }
}
