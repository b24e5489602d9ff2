//! A read-only tagger that threads share, each with a worker of its own.

mod cache;
mod describe;
mod refiner;
mod worker;

use std::path::Path;
use std::sync::Arc;

pub(crate) use refiner::Glimpse;
pub use worker::{TagOptions, Worker};

use crate::corpus::{Column, Predictions, ReadOptions, Source, TagId, Tokeniser, nfc};
use crate::lexicon::Entries;
use crate::model::{Decoder, MODEL_FILE, Model};
use crate::{Error, Result};

/// A trained model, ready to tag. Clones share it.
///
/// ```
/// # use hmmtag::{Tagger, Trainer};
/// # let tagger = Trainer::new("corpora/en/seed.tagged").train()?.tagger;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("model.hmm");
/// tagger.save(&path)?;
/// let tagger = Tagger::load(&path)?;
/// assert_eq!(tagger.tag(&["The", "dog", "was", "old", "."])?, ["DT", "NN", "VBD", "JJ", "."]);
/// # Ok::<(), hmmtag::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tagger {
    pub(crate) model: Arc<Model>,
}

impl Tagger {
    /// Opens a model file.
    ///
    /// # Errors
    /// If the file cannot be read, is not a model, is damaged, or has a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let model = Model::from_bytes(&path.display().to_string(), &MODEL_FILE.read(path)?)?;
        Ok(Self { model: Arc::new(model) })
    }

    /// Writes the model file. If that fails, an earlier file at `path` is left whole.
    ///
    /// # Errors
    /// If the file cannot be written, or exists and is not a model.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        MODEL_FILE.save(path.as_ref(), &*self.model)
    }

    /// As [`Self::load`], from the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self { model: Arc::new(Model::from_bytes("model bytes", bytes)?) })
    }

    /// The bytes of the model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        MODEL_FILE.seal(&*self.model)
    }

    /// The tags of one sentence. For many sentences a [`Worker`] is faster.
    pub fn tag(&self, words: &[impl AsRef<str>]) -> Result<Vec<&str>> {
        let mut predictions = Predictions::default();
        self.worker(TagOptions::default())?
            .tag(words.iter().map(AsRef::as_ref), &mut predictions)?;
        Ok(predictions.tags.iter().map(|&tag| self.tags()[usize::from(tag)].as_str()).collect())
    }

    /// Scratch space for one thread.
    ///
    /// ```
    /// # use hmmtag::{Predictions, TagOptions, Trainer};
    /// # let tagger = Trainer::new("corpora/en/seed.tagged").train()?.tagger;
    /// std::thread::scope(|scope| {
    ///     for sentence in ["She left .", "They walked home ."] {
    ///         let mut worker = tagger.worker(TagOptions::default()).unwrap();
    ///         let tags = tagger.tags();
    ///         scope.spawn(move || {
    ///             let mut predictions = Predictions::default();
    ///             worker.tag(sentence.split(' '), &mut predictions).unwrap();
    ///             assert_eq!(tags[usize::from(predictions.tags[0])], "PRP");
    ///         });
    ///     }
    /// });
    /// # Ok::<(), hmmtag::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the options ask for a second look that the model lacks, or the threshold is not from 0 to 1.
    pub fn worker(&self, options: TagOptions) -> Result<Worker> {
        Worker::new(Arc::clone(&self.model), options)
    }

    /// The model's tags in alphabetical order. A [`TagId`] is an index into them.
    pub fn tags(&self) -> &[String] {
        self.model.words.tags.names()
    }

    /// The index of the tag called `name`.
    pub fn tag_id(&self, name: &str) -> Option<TagId> {
        self.model.words.tags.id(name)
    }

    /// The tag called `name`, or else the one that shares most parts with it.
    pub fn nearest_tag(&self, name: &str) -> TagId {
        self.model.words.tags.nearest(name)
    }

    /// The decoder used unless another is asked for.
    pub fn decoder(&self) -> Decoder {
        self.model.decoder
    }

    /// The tokeniser learnt from the seed.
    pub fn tokeniser(&self) -> &Tokeniser {
        &self.model.tokeniser
    }

    /// The CoNLL-U column that the model was trained on.
    pub fn column(&self) -> Column {
        self.model.column
    }

    /// Whether the seed or a dictionary gave any lemmas.
    pub fn has_lemmas(&self) -> bool {
        !self.model.lemmas.is_empty()
    }

    /// The lemma of `word`, or of its lower-case form, when it has `tag`.
    pub fn lemma(&self, word: &str, tag: TagId) -> Option<&str> {
        let (word, words) = (nfc(word), &self.model.words);
        let find = |text: &str| self.model.lemmas.find(words, words.id(text)?, tag);
        find(&word).or_else(|| find(&word.to_lowercase()))
    }

    /// Adds the entries of dictionaries without retraining. A word given the model's tags takes only
    /// those, and any that the seed gave it. Tags of another tagset are evidence for the guesser, if
    /// the model was trained with such a dictionary.
    ///
    /// # Errors
    /// If a dictionary cannot be read, or has tags that mean nothing to the model.
    pub fn add_dictionaries(&mut self, sources: &[Source], options: &ReadOptions) -> Result<()> {
        for source in sources {
            let entries = Entries::read(source, options)?;
            let (model, tags) = (&self.model, &self.model.words.tags);
            let strange = entries.tags.iter().find(|tag| tags.id(tag).is_none());
            if let Some(tag) = strange.filter(|_| !model.words.dictionary.has_foreign_tags()) {
                let message = format!(
                    "the model has no tag \"{tag}\"; correct the entry, or train again with this dictionary"
                );
                return Err(Error::file(source.name(), message));
            }
            let native = entries.tags.iter().filter(|tag| tags.id(tag).is_some()).count() * 2
                > entries.tags.len();
            let model = Arc::make_mut(&mut self.model);
            let ids = entries.add_to(&mut model.words, native);
            model.lemmas = model.lemmas.extended(&model.words, entries.lemmas(&ids));
            model.added_words.extend(ids);
        }
        Ok(())
    }
}
