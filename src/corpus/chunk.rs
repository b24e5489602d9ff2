//! Cutting sources into runs of whole sentences, which can be parsed in any order.

use std::sync::Arc;

use super::formats::{apertium, conllu, slash, text, tokens};
use super::input::{Input, Piece};
use super::layout::Layout;
use super::lines::after_last_line;
use super::options::Purpose;
use super::source::{Origin, SentenceStream};
use super::{Batch, Format, ReadOptions, Sentence, Source};
use crate::Result;

/// How many tokens to take from memory at a time.
const CHUNK_TOKENS: usize = 10_000;

/// Whole sentences that are not parsed yet.
pub(super) struct Chunk {
    layout: Arc<Layout>,
    content: Content,
}

enum Content {
    Bytes { piece: Piece, first_char: u64, style: text::Style },
    Sentences(Vec<Sentence>),
}

impl Chunk {
    pub fn parse(&self, options: &ReadOptions) -> Result<Batch<'_>> {
        let layout = &*self.layout;
        let mut batch;
        match &self.content {
            Content::Sentences(sentences) => {
                batch = Batch::new("", layout, 0);
                for sentence in sentences {
                    batch.push_sentence(sentence, layout.reads_tags);
                }
            }
            Content::Bytes { piece, first_char, style } => {
                batch = Batch::new(piece.text()?, layout, piece.first_line);
                batch.first_char = *first_char;
                match (layout.format, &layout.table) {
                    (_, Some(table)) => table.read(&mut batch)?,
                    (Format::Tokens, _) => tokens::read(&mut batch),
                    (Format::Slash, _) => slash::read(&mut batch, b'/')?,
                    (Format::Underscore, _) => slash::read(&mut batch, b'_')?,
                    (Format::Conllu, _) => conllu::read(&mut batch)?,
                    (Format::Apertium, _) => apertium::read(&mut batch)?,
                    _ => text::read(&mut batch, &options.tokeniser.0, *style),
                }
                batch.end_sentence();
            }
        }
        batch.check_limits()?;
        Ok(batch)
    }
}

/// The chunks of several sources, in order. No result depends on where they are cut.
pub(super) struct Chunks {
    files: std::vec::IntoIter<Source>,
    current: Option<(Arc<Layout>, Open)>,
    first: Option<Arc<Layout>>,
    options: ReadOptions,
    purpose: Purpose,
}

enum Open {
    File { input: Input, chars: u64, style: text::Style },
    Memory(SentenceStream),
}

impl Chunks {
    pub fn new(sources: &[Source], options: &ReadOptions, purpose: Purpose) -> Result<Self> {
        let files = sources.iter().map(Source::files).collect::<Result<Vec<_>>>()?.concat();
        Ok(Self {
            files: files.into_iter(),
            current: None,
            first: None,
            options: options.clone(),
            purpose,
        })
    }

    /// The chunks of a file whose start has been looked at.
    pub fn of_input(
        source: &Source,
        input: Input,
        options: &ReadOptions,
        purpose: Purpose,
    ) -> Result<Self> {
        let mut chunks = Self::new(&[], options, purpose)?;
        chunks.current = Some(chunks.start(source, input)?);
        Ok(chunks)
    }

    /// Parses each chunk on this thread.
    pub fn for_each_batch(mut self, mut visit: impl FnMut(&Batch) -> Result<()>) -> Result<()> {
        while let Some(chunk) = self.next_chunk()? {
            visit(&chunk.parse(&self.options)?)?;
        }
        Ok(())
    }

    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        loop {
            if let Some((layout, open)) = &mut self.current
                && let Some(content) = open.next_content(layout, &self.options)?
            {
                return Ok(Some(Chunk { layout: layout.clone(), content }));
            }
            self.current = None;
            let Some(source) = self.files.next() else { return Ok(None) };
            self.current = Some(self.open(&source)?);
        }
    }

    fn open(&mut self, source: &Source) -> Result<(Arc<Layout>, Open)> {
        let stream: SentenceStream = match source.origin.clone() {
            Origin::Sentences(all) => Box::new((0..all.len()).map(move |at| Ok(all[at].clone()))),
            Origin::Stream(stream) => source.take(&stream)?,
            _ => return self.start(source, Input::open(source, self.options.encoding)?),
        };
        let layout =
            Layout::new(source.name().into(), Format::Vertical, self.purpose, &self.options);
        Ok((Arc::new(layout), Open::Memory(stream)))
    }

    fn start(&mut self, source: &Source, mut input: Input) -> Result<(Arc<Layout>, Open)> {
        let mut layout = Layout::detect(source, &mut input, self.purpose, &self.options)?;
        layout.is_one_of_many = self.first.is_some() || self.files.len() > 0;
        layout.first = self.first.clone();
        let layout = Arc::new(layout);
        self.first.get_or_insert_with(|| layout.clone());
        Ok((layout, Open::File { input, chars: 0, style: text::Style::default() }))
    }
}

impl Open {
    fn next_content(&mut self, layout: &Layout, options: &ReadOptions) -> Result<Option<Content>> {
        match self {
            Self::Memory(stream) => {
                let (mut sentences, mut tokens) = (Vec::new(), 0);
                while tokens < CHUNK_TOKENS
                    && let Some(sentence) = stream.next().transpose()?
                {
                    tokens += sentence.len() + 1;
                    sentences.push(sentence);
                }
                Ok((tokens > 0).then_some(Content::Sentences(sentences)))
            }
            Self::File { input, chars, style } => {
                let piece = input.piece(|bytes, from| match (layout.format, &layout.table) {
                    (_, Some(table)) => table.cut(bytes, from),
                    (Format::Conllu, _) => conllu::cut(bytes, from),
                    (Format::Apertium, _) => apertium::cut(bytes, from, layout.purpose),
                    (Format::Text, _) => text::cut(bytes, from, &options.tokeniser.0, *style),
                    _ => after_last_line(bytes, from),
                })?;
                Ok(piece.map(|piece| {
                    let before = (*chars, *style);
                    if options.offsets {
                        *chars += count_chars(&piece.bytes);
                    }
                    if matches!(layout.format, Format::Text | Format::Lines) {
                        style.follow(&piece.bytes);
                    }
                    Content::Bytes { piece, first_char: before.0, style: before.1 }
                }))
            }
        }
    }
}

pub(super) fn count_chars(utf8: &[u8]) -> u64 {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u64
}
