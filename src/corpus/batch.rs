//! Parsed sentences that point into the text they were read from.

use std::ops::Range;

use super::formats::apertium;
use super::input::count_lines;
use super::layout::Layout;
use super::limits::{MAX_SENTENCE_TOKENS, MAX_TOKEN_BYTES};
use super::sentence::{UNLABELLED, quoted};
use super::{Format, Multiword, Sentence, TagId, Token, nfc};
use crate::{Error, Result};

/// A stretch of a batch's text or, past the end of that, of its spare text.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// One tag that the input gives a token.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reading {
    pub tag: Span,
    pub lemma: Span,
    /// An Apertium reading as it was written.
    pub written: Span,
}

/// Some whole sentences of one file. Tokens are numbered from 0 across the batch.
pub struct Batch<'a> {
    pub(super) text: &'a str,
    pub(super) layout: &'a Layout,
    pub(super) first_line: u64,
    /// How many characters of the file come before `text`, where that was asked for.
    pub(super) first_char: u64,
    /// Words and tags that `text` does not spell out: unescaped, joined or expanded.
    pub(super) spare: String,
    pub(super) words: Vec<Span>,
    pub(super) sentence_ends: Vec<u32>,
    /// Each token's row, unit or written form in `text`. Empty where that is just the word.
    pub(super) places: Vec<Span>,
    pub(super) readings: Vec<Reading>,
    /// Where each token's readings end. Empty where tags are not read.
    pub(super) reading_ends: Vec<u32>,
    /// Whether a space follows each token. Empty where that is not known or not wanted.
    pub(super) spaces: Vec<bool>,
    /// Contractions: the first word, the number of words and the written form.
    pub(super) multiwords: Vec<(usize, usize, Span)>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(text: &'a str, layout: &'a Layout, first_line: u64) -> Self {
        Self {
            text,
            layout,
            first_line,
            first_char: 0,
            spare: String::new(),
            words: Vec::with_capacity(text.len() / 4),
            sentence_ends: Vec::new(),
            places: Vec::new(),
            readings: Vec::new(),
            reading_ends: Vec::new(),
            spaces: Vec::new(),
            multiwords: Vec::new(),
        }
    }

    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The format of the file. Sentences from memory count as vertical.
    pub fn format(&self) -> Format {
        self.layout.format
    }

    /// The format of the first of the files being read.
    pub fn first_format(&self) -> Format {
        self.layout.first.as_deref().unwrap_or(self.layout).format
    }

    /// The tokens of each sentence. None is empty.
    pub fn sentences(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        self.sentence_ends
            .iter()
            .map(move |&end| std::mem::replace(&mut start, end as usize)..start)
    }

    /// A token as it was written, not normalised.
    #[inline]
    pub fn word(&self, token: usize) -> &str {
        self.get(self.words[token])
    }

    /// The words of `tokens`.
    #[inline]
    pub fn words(&self, tokens: Range<usize>) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.words[tokens].iter().map(|&word| self.get(word))
    }

    /// The tags given for a token, composed: those to keep to, or those of an Apertium unit's readings.
    pub fn tags(&self, token: usize) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.readings_of(token).iter().map(|reading| self.get(reading.tag))
    }

    /// Appends the ids of a token's tags to `ids`. A name that is no tag may be a set, as `N|V` is.
    pub fn tag_ids(
        &self,
        token: usize,
        id_of: impl Fn(&str) -> Option<TagId>,
        ids: &mut Vec<TagId>,
    ) -> Result<()> {
        for name in self.tags(token) {
            if let Some(id) = id_of(name) {
                ids.push(id);
                continue;
            }
            let as_set = |separator| name.split(separator).map(|tag| id_of(tag.trim())).collect();
            let set: Option<Vec<TagId>> = [' ', ',', ';', '/', '|'].into_iter().find_map(as_set);
            ids.extend(set.ok_or_else(|| {
                let message = format!(
                    "the model has no tag {}; correct it, write _ to leave the word free, or drop --keep-tags",
                    quoted(name)
                );
                self.error(token, message)
            })?);
        }
        Ok(())
    }

    /// The lemma in one of an Apertium unit's readings.
    pub fn lemma_of_reading(&self, token: usize, reading: usize) -> Option<String> {
        let mut lemma = String::new();
        apertium::write_lemma(self.get(self.readings_of(token).get(reading)?.written), &mut lemma);
        Some(lemma)
    }

    /// An error that points at a token's line.
    pub fn error(&self, token: usize, message: impl Into<String>) -> Error {
        self.error_at(self.place(token).start as usize, message)
    }

    pub(super) fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        match self.text.as_bytes().get(..offset).filter(|_| !self.text.is_empty()) {
            Some(before) => {
                Error::line(&self.layout.file, self.first_line + count_lines(before), message)
            }
            None => Error::file(&self.layout.file, message),
        }
    }

    #[inline]
    pub(super) fn get(&self, span: Span) -> &str {
        match self.text.get(span.range()) {
            Some(text) => text,
            None => &self.spare[span.start as usize - self.text.len()..][..span.len()],
        }
    }

    /// The bytes of `span`, and all that follow them.
    #[inline]
    pub(super) fn bytes_from(&self, span: Span) -> &[u8] {
        match (span.start as usize).checked_sub(self.text.len()) {
            None => &self.text.as_bytes()[span.start as usize..],
            Some(start) => &self.spare.as_bytes()[start..],
        }
    }

    pub(super) fn has_space_after(&self, token: usize) -> bool {
        let touches =
            || token + 1 < self.len() && self.place(token).end == self.place(token + 1).start;
        self.spaces.get(token).copied().unwrap_or_else(|| !touches())
    }

    pub(super) fn place(&self, token: usize) -> Span {
        *self.places.get(token).unwrap_or(&self.words[token])
    }

    pub(super) fn readings_of(&self, token: usize) -> &[Reading] {
        let Some(&end) = self.reading_ends.get(token) else { return &[] };
        let start = token.checked_sub(1).map_or(0, |before| self.reading_ends[before]);
        &self.readings[start as usize..end as usize]
    }

    /// Where `part` lies in the text. It is copied to the spare text if it lies elsewhere.
    #[inline]
    pub(super) fn span(&mut self, part: &str) -> Span {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if start < self.text.len() {
            Span::new(start, start + part.len())
        } else {
            self.compose(|spare| spare.push_str(part))
        }
    }

    /// The span of what `write` appends to the spare text.
    pub(super) fn compose(&mut self, write: impl FnOnce(&mut String)) -> Span {
        let start = self.text.len() + self.spare.len();
        write(&mut self.spare);
        Span::new(start, self.text.len() + self.spare.len())
    }

    #[inline]
    pub(super) fn push(&mut self, word: &str, place: &str) {
        let (word, place) = (self.span(word), self.span(place));
        self.words.push(word);
        self.places.push(place);
    }

    /// Gives the token being read a tag, unless `tag` says that it has none.
    pub(super) fn push_tag(&mut self, tag: &str, lemma: &str) {
        if !tag.is_empty() && tag != UNLABELLED {
            let (tag, lemma) = (self.span(&nfc(tag)), self.span(lemma));
            self.readings.push(Reading { tag, lemma, written: Span::default() });
        }
    }

    pub(super) fn end_readings(&mut self) {
        self.reading_ends.push(self.readings.len() as u32);
    }

    #[inline]
    pub(super) fn end_sentence(&mut self) {
        if self.words.len() as u32 > self.sentence_ends.last().copied().unwrap_or(0) {
            self.sentence_ends.push(self.words.len() as u32);
        }
    }

    pub(super) fn check_limits(&self) -> Result<()> {
        if self.text.len() + self.spare.len() <= MAX_TOKEN_BYTES {
            return Ok(());
        }
        if self.words.iter().map(|word| word.end - word.start).max() > Some(MAX_TOKEN_BYTES as u32)
        {
            let token = self.words.iter().take_while(|word| word.len() <= MAX_TOKEN_BYTES).count();
            let message = format!(
                "the token {} is longer than the limit of {MAX_TOKEN_BYTES} bytes",
                quoted(self.word(token))
            );
            return Err(self.error(token, message));
        }
        self.sentences().find(|tokens| tokens.len() > MAX_SENTENCE_TOKENS).map_or(
            Ok(()),
            |tokens| {
                let message = format!(
                    "this sentence is longer than the limit of {MAX_SENTENCE_TOKENS} tokens; \
                 is this the right format (--from)?"
                );
                Err(self.error(tokens.start, message))
            },
        )
    }

    pub(super) fn push_sentence(&mut self, sentence: &[Token], with_tags: bool) {
        for token in sentence {
            if let Some(multiword) = &token.multiword {
                let form = self.span(&multiword.form);
                self.multiwords.push((self.len(), multiword.words, form));
            }
            let word = self.span(&token.word);
            self.words.push(word);
            self.spaces.push(token.space_after != Some(false));
            if with_tags {
                self.push_tag(
                    token.tag.as_deref().unwrap_or(""),
                    token.lemma.as_deref().unwrap_or(""),
                );
                self.end_readings();
            }
        }
        self.end_sentence();
    }

    /// Copies of the sentences. A token with readings of different tags is unlabelled.
    pub(super) fn to_sentences(&self) -> Vec<Sentence> {
        let (mut line, mut counted) = (self.first_line, 0);
        let is_running = matches!(self.format(), Format::Text | Format::Lines);
        let mut multiwords = self.multiwords.iter().peekable();
        let mut copy = |token: usize| {
            let start = (self.place(token).start as usize).clamp(counted, self.text.len());
            line += count_lines(&self.text.as_bytes()[counted..start]);
            counted = start;
            let reading = self.readings_of(token).first();
            let reading =
                reading.filter(|first| self.tags(token).all(|tag| tag == self.get(first.tag)));
            let lemma = reading.map(|reading| self.get(reading.lemma));
            let multiword = multiwords.next_if(|multiword| multiword.0 == token);
            Token {
                word: self.word(token).into(),
                tag: reading.map(|reading| self.get(reading.tag).into()),
                lemma: lemma.filter(|lemma| !lemma.is_empty()).map(String::from),
                line,
                space_after: (is_running || !self.spaces.is_empty())
                    .then(|| self.has_space_after(token)),
                multiword: multiword.map(|&(_, words, form)| {
                    Box::new(Multiword { form: self.get(form).into(), words })
                }),
            }
        };
        self.sentences().map(|tokens| tokens.map(&mut copy).collect()).collect()
    }
}
