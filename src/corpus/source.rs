//! Where text comes from: a file, a folder, standard input or memory.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use walkdir::WalkDir;

use super::{Encoding, Entry, Format, Sentence};
use crate::{Error, Result};

pub(super) type SentenceStream = Box<dyn Iterator<Item = Result<Sentence>> + Send>;

/// Something that the first reader takes from all clones.
type Once<T> = Arc<Mutex<Option<T>>>;

/// A corpus or dictionary to read. Clones are cheap.
#[derive(Clone)]
pub struct Source {
    pub(super) origin: Origin,
    pub(super) format: Option<Format>,
    pub(super) encoding: Option<Encoding>,
}

#[derive(Clone)]
pub(super) enum Origin {
    Path(PathBuf),
    Stdin,
    Text { name: String, bytes: Arc<[u8]> },
    Reader { name: String, reader: Once<Box<dyn Read + Send>> },
    Sentences(Arc<[Sentence]>),
    Stream(Once<SentenceStream>),
    Entries(Arc<[Entry]>),
}

impl Source {
    fn new(origin: Origin) -> Self {
        Self { origin, format: None, encoding: None }
    }

    /// A path as on the command line: `-` is standard input, and `FORMAT:` or `ENCODING:` may come
    /// before it. A file that has such a name itself is taken as it is.
    pub fn parse(argument: impl AsRef<OsStr>) -> Self {
        let argument = argument.as_ref();
        if argument == "-" {
            return Self::stdin();
        }
        let prefixed = argument.to_str().and_then(|text| text.split_once(':'));
        if let Some((prefix, rest)) = prefixed.filter(|_| !Path::new(argument).exists()) {
            if let Ok(format) = prefix.parse() {
                return Self::parse(rest).with_format(format);
            }
            if let Ok(encoding) = prefix.parse() {
                return Self::parse(rest).with_encoding(encoding);
            }
        }
        Self::file(argument)
    }

    /// A file, which may be gzipped, or a folder, which stands for its files in the order of their names.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::new(Origin::Path(path.into()))
    }

    /// Standard input.
    pub fn stdin() -> Self {
        Self::new(Origin::Stdin)
    }

    /// The content of a file called `name`.
    pub fn from_text(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self::new(Origin::Text { name: name.into(), bytes: content.into().into() })
    }

    /// An open file called `name`. Like a pipe, it can be read only once.
    pub fn from_reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::new(Origin::Reader {
            name: name.into(),
            reader: Arc::new(Mutex::new(Some(Box::new(reader)))),
        })
    }

    /// Sentences in memory, tagged or not.
    pub fn from_sentences(sentences: impl IntoIterator<Item = Sentence>) -> Self {
        Self::new(Origin::Sentences(sentences.into_iter().collect()))
    }

    /// Sentences that are made as they are read. Like a pipe, it can be read only once.
    pub fn from_stream(sentences: impl Iterator<Item = Result<Sentence>> + Send + 'static) -> Self {
        Self::new(Origin::Stream(Arc::new(Mutex::new(Some(Box::new(sentences.fuse()))))))
    }

    /// A dictionary in memory.
    pub fn from_entries(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::new(Origin::Entries(entries.into_iter().collect()))
    }

    /// Reads it as `format`, whatever its name and content suggest.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Decodes it from `encoding`.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Path(path) => path.display().to_string(),
            Origin::Stdin => "standard input".into(),
            Origin::Text { name, .. } | Origin::Reader { name, .. } => name.clone(),
            Origin::Sentences(_) | Origin::Stream(_) => "the sentences given".into(),
            Origin::Entries(_) => "the dictionary given".into(),
        }
    }

    /// Its file or folder.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Whether reading it may wait for another program, and uses it up.
    pub(crate) fn is_pipe(&self) -> bool {
        let kind = |path: &Path| path.metadata().map(|found| found.is_file() || found.is_dir());
        match &self.origin {
            Origin::Path(path) => kind(path).is_ok_and(|stored| !stored),
            Origin::Stdin => !kind(Path::new("/dev/stdin")).unwrap_or(false),
            _ => false,
        }
    }

    pub(super) fn take<T>(&self, once: &Once<T>) -> Result<T> {
        let unread = once.lock().ok().and_then(|mut once| once.take());
        unread.ok_or_else(|| Error::file(self.name(), "a stream can be read only once"))
    }

    pub(super) fn format_by_name(&self) -> Option<Format> {
        match &self.origin {
            Origin::Path(path) => Format::of_path(path),
            Origin::Text { name, .. } | Origin::Reader { name, .. } => {
                Format::of_path(Path::new(name))
            }
            _ => None,
        }
    }

    /// Itself, or for a folder the files in and under it that are not hidden.
    pub(super) fn files(&self) -> Result<Vec<Self>> {
        let Some(folder) = self.path() else { return Ok(vec![self.clone()]) };
        // A mistyped name is reported before the files ahead of it are worked through.
        if !folder.metadata().map_err(|error| Error::io(self.name(), error))?.is_dir() {
            return Ok(vec![self.clone()]);
        }
        let mut files = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        let visible = |name: &OsStr| !name.as_encoded_bytes().starts_with(b".");
        for entry in walk.into_iter().filter_entry(|entry| visible(entry.file_name())) {
            let entry = entry.map_err(|error| Error::file(self.name(), error.to_string()))?;
            if entry.file_type().is_file() {
                files.push(Self { origin: Origin::Path(entry.into_path()), ..*self });
            }
        }
        if files.is_empty() {
            return Err(Error::file(self.name(), "this folder holds no files"));
        }
        Ok(files)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).field(&self.format).finish()
    }
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        Self::parse(argument)
    }
}

impl From<&str> for Source {
    fn from(argument: &str) -> Self {
        Self::parse(argument)
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::file(path)
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::file(path)
    }
}

impl From<String> for Source {
    fn from(argument: String) -> Self {
        Self::parse(argument)
    }
}
