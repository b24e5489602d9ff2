//! Raw text, read once and turned into numbers.

use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;

use super::{Blocks, Strings, Vocabulary, WordMap, Words};
use crate::Result;
use crate::corpus::{self, Batch, Format, ReadOptions, Source, TagId, nfc};

/// In the name of a kind, these come before each tag that the user gave, or an analyser offered.
const KEPT: char = '\0';
const OFFERED: char = '\u{1}';
/// Past this, a thread's numbering starts afresh, so that its memory stays constant.
const MOST_NUMBERS: u32 = 100_000;

/// Raw text as a sequence of *kinds*: a kind is a word, with any tags that it must keep to.
#[derive(Debug)]
pub struct RawText {
    /// Starts as [`Words::reserved`] does. A kind without tags is named by its word, in NFC.
    pub kinds: Vocabulary,
    /// By kind. The boundary's is the number of sentences.
    pub frequencies: Vec<u64>,
    pub blocks: Blocks,
    pub tokens: u64,
}

/// A word with the tags that the text limits it to.
#[derive(Clone, Copy)]
pub struct Kind<'a> {
    pub word: &'a str,
    /// The tags as they stand in the kind's name; empty for a free word.
    pub limits: &'a str,
}

impl<'a> Kind<'a> {
    pub fn tags(self) -> impl Iterator<Item = &'a str> + Clone {
        self.limits.split([KEPT, OFFERED]).skip(1)
    }

    /// Whether the tags are an analyser's readings.
    pub fn is_analysed(self) -> bool {
        self.limits.starts_with(OFFERED)
    }
}

/// Finds the tags that `--keep-tags` keeps to.
pub struct KeptTags<'a> {
    pub id_of: &'a (dyn Fn(&str) -> Option<TagId> + Sync),
    pub names: &'a [String],
}

/// One thread's own numbers for the kinds that it has met, so that threads share nothing.
struct Numbering {
    thread: usize,
    numbers: WordMap,
    count: u32,
}

/// One batch, in its thread's numbering.
struct Piece {
    thread: usize,
    /// The kinds that the batch added to it, and the number of the first.
    new_kinds: Strings,
    first_new: u32,
    tokens: Vec<u32>,
    sentence_lengths: Vec<usize>,
}

impl RawText {
    /// Reads `sources`, and tells `progress` the number of tokens so far.
    pub fn read(
        sources: &[Source],
        options: &ReadOptions,
        kept: Option<KeptTags>,
        mut progress: impl FnMut(u64) -> Result<()> + Send,
    ) -> Result<Self> {
        let kinds = Words::reserved();
        let mut text =
            Self { frequencies: vec![0; kinds.len()], kinds, blocks: Blocks::default(), tokens: 0 };
        if !sources.is_empty() {
            let (threads, mut kinds_by_thread) = (AtomicUsize::new(0), HashMap::new());
            let start = || {
                let thread = threads.fetch_add(1, Ordering::Relaxed);
                Ok(Numbering { thread, numbers: WordMap::default(), count: 0 })
            };
            let number =
                |numbering: &mut _, batch: &Batch| Piece::new(batch, kept.as_ref(), numbering);
            corpus::map_batches(sources, options, start, number, |piece| {
                text.append(&piece, kinds_by_thread.entry(piece.thread).or_default())?;
                progress(text.tokens)
            })?;
        }
        text.blocks.close_block();
        Ok(text)
    }

    pub fn kind(&self, kind: usize) -> Kind<'_> {
        let name = self.kinds.word(kind as u32);
        let (word, limits) = name.split_at(
            name.bytes()
                .skip(1)
                .position(|byte| byte <= OFFERED as u8)
                .map_or(name.len(), |at| at + 1),
        );
        Kind { word, limits }
    }

    /// `kinds` has the kind of each number that the piece's thread has given out.
    fn append(&mut self, piece: &Piece, kinds: &mut Vec<u32>) -> Result<()> {
        kinds.truncate(piece.first_new as usize);
        kinds.extend(piece.new_kinds.iter().map(|name| self.kinds.intern(name)));
        self.frequencies.resize(self.kinds.len(), 0);
        self.frequencies[0] += piece.sentence_lengths.len() as u64;
        self.tokens += piece.tokens.len() as u64;
        let mut tokens = piece
            .tokens
            .iter()
            .map(|&token| kinds[token as usize])
            .inspect(|&kind| self.frequencies[kind as usize] += 1);
        piece
            .sentence_lengths
            .iter()
            .try_for_each(|&length| self.blocks.push_sentence(tokens.by_ref().take(length)))
    }
}

impl Piece {
    fn new(batch: &Batch, kept: Option<&KeptTags>, numbering: &mut Numbering) -> Result<Self> {
        if numbering.count > MOST_NUMBERS {
            numbering.numbers.clear();
            numbering.count = 0;
        }
        let sentence_lengths = batch.sentences().map(|tokens| tokens.len()).collect();
        let mut piece = Self {
            thread: numbering.thread,
            new_kinds: Strings::default(),
            first_new: numbering.count,
            tokens: Vec::with_capacity(batch.len()),
            sentence_lengths,
        };
        let (analysed, mut name, mut ids) =
            (batch.format() == Format::Apertium, String::new(), Vec::new());

        for (token, word) in batch.words(0..batch.len()).enumerate() {
            if batch.tags(token).len() == 0 {
                piece.push(word, numbering);
                continue;
            }
            word.clone_into(&mut name);
            let mut append = |mark: char, tag: &str| {
                name.push(mark);
                name.push_str(tag);
            };
            if analysed {
                batch.tags(token).for_each(|tag| append(OFFERED, tag));
            } else if let Some(kept) = kept {
                batch.tag_ids(token, kept.id_of, &mut ids)?;
                ids.drain(..).for_each(|tag| append(KEPT, &kept.names[usize::from(tag)]));
            }
            piece.push(&name, numbering);
        }
        Ok(piece)
    }

    #[inline(always)]
    fn push(&mut self, name: &str, numbering: &mut Numbering) {
        let number = numbering.numbers.get(name).unwrap_or_else(|| {
            let number = self.first_new + self.new_kinds.push(&nfc(name));
            numbering.numbers.insert(name, number);
            numbering.count = number + 1;
            number
        });
        self.tokens.push(number);
    }
}
