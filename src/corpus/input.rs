//! A file's bytes, unzipped and in UTF-8, handed out in pieces that end where a format allows.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter, memmem};

use super::limits::MAX_SENTENCE_BYTES;
use super::source::Origin;
use super::{Encoding, Source};
use crate::{Error, Result};

/// Small enough that a piece, its tokens and its output stay in a core's own cache.
const PIECE_BYTES: usize = 64 << 10;
const BOM: &str = "\u{FEFF}";

type Reader = Box<dyn Read + Send>;

pub(super) struct Input {
    pub name: Arc<str>,
    reader: Reader,
    /// The encoding that `reader` decodes from, if it is not UTF-8.
    decoded_from: Option<Encoding>,
    /// The first `filled` bytes are read and not yet handed out.
    buffer: Vec<u8>,
    filled: usize,
    /// How far the buffer is known to hold no place to cut.
    searched: usize,
    ended: bool,
    line: u64,
    /// Lines end in a carriage return alone, as some Mac programs save them.
    bare_returns: bool,
    /// Byte order marks and NULs are part of the content.
    pub verbatim: bool,
}

/// Whole sentences or lines of a file.
pub(super) struct Piece {
    pub file: Arc<str>,
    pub bytes: Vec<u8>,
    pub first_line: u64,
    decoded_from: Option<Encoding>,
    verbatim: bool,
}

impl Input {
    pub fn open(source: &Source, encoding: Option<Encoding>) -> Result<Self> {
        let name: Arc<str> = source.name().into();
        let failed = |error| read_error(&name, error);
        let reader: Reader = match &source.origin {
            Origin::Path(path) => Box::new(File::open(path).map_err(failed)?),
            Origin::Stdin => Box::new(io::stdin()),
            Origin::Reader { reader, .. } => source.take(reader)?,
            Origin::Text { bytes, .. } => Box::new(Cursor::new(bytes.clone())),
            _ => return Err(Error::file(&name, "this is the wrong kind of data for this use")),
        };
        let (mut start, mut reader) = peek(reader).map_err(failed)?;
        if start.starts_with(b"\x1F\x8B") {
            (start, reader) = peek(Box::new(MultiGzDecoder::new(reader))).map_err(failed)?;
        }
        let marked = encoding_rs::Encoding::for_bom(&start).map(|(found, _)| Encoding(found));
        let decoded_from = marked.or(source.encoding).or(encoding).filter(|from| from.0 != UTF_8);
        if let Some(Encoding(from)) = decoded_from {
            reader = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(from)).build(reader));
        }
        Ok(Self {
            name,
            reader,
            decoded_from,
            buffer: Vec::new(),
            filled: 0,
            searched: 0,
            ended: false,
            line: 1,
            bare_returns: false,
            verbatim: false,
        })
    }

    /// The start of the file, to judge its layout by, without using it up. It stops early at the
    /// length that `enough` gives, so that a program on the other end of a pipe gets its answer.
    pub fn sample(&mut self, enough: impl Fn(&[u8]) -> Option<usize>) -> Result<String> {
        let length = loop {
            let start = &self.buffer[..self.filled.min(PIECE_BYTES)];
            match enough(start) {
                Some(length) => break length,
                None if start.len() == PIECE_BYTES => {
                    break memchr::memrchr(b'\n', start).unwrap_or(PIECE_BYTES);
                }
                None if self.ended => break start.len(),
                None => self.read_more()?,
            }
        };
        let start = &self.buffer[..length];
        if !self.verbatim && memchr(b'\n', start).is_none() && memchr(b'\r', start).is_some() {
            let is_cut_pair = self.buffer[..self.filled].get(length) == Some(&b'\n');
            self.bare_returns = !is_cut_pair && memchr(0, start).is_none();
            self.mend_returns(0);
        }
        Ok(String::from_utf8_lossy(&self.buffer[..length]).replace(BOM, ""))
    }

    /// The next piece. `cut(bytes, from)` gives the last place to end one, looking no further back
    /// than it must: an earlier call found none before `from`.
    pub fn piece(&mut self, cut: impl Fn(&[u8], usize) -> Option<usize>) -> Result<Option<Piece>> {
        let end = loop {
            if self.ended {
                break self.filled;
            }
            if let Some(end) = cut(&self.buffer[..self.filled], self.searched) {
                break end;
            }
            if self.filled > MAX_SENTENCE_BYTES {
                let message = format!(
                    "no sentence or line ends within the limit of {} MB; is this the right format (--from)?",
                    MAX_SENTENCE_BYTES >> 20
                );
                return Err(Error::line(&self.name, self.line, message));
            }
            self.searched = self.filled;
            self.read_more()?;
        };
        if end == 0 {
            return Ok(None);
        }
        let bytes = &self.buffer[..end];
        let piece = Piece {
            file: self.name.clone(),
            bytes: if self.verbatim { bytes.to_vec() } else { without_marks(bytes) },
            first_line: self.line,
            decoded_from: self.decoded_from,
            verbatim: self.verbatim,
        };
        self.line += count_lines(bytes);
        self.buffer.copy_within(end..self.filled, 0);
        self.filled -= end;
        self.searched = self.filled;
        Ok(Some(piece))
    }

    /// Reads once, so it waits only if a pipe is empty.
    fn read_more(&mut self) -> Result<()> {
        let start = self.filled;
        if self.buffer.len() < start + PIECE_BYTES {
            self.buffer.resize(start + PIECE_BYTES, 0);
        }
        let count = loop {
            match self.reader.read(&mut self.buffer[start..start + PIECE_BYTES]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| read_error(&self.name, error))?,
            }
        };
        self.filled += count;
        self.ended = count == 0;
        self.mend_returns(start);
        Ok(())
    }

    fn mend_returns(&mut self, from: usize) {
        if self.bare_returns {
            for byte in self.buffer[from..self.filled].iter_mut().filter(|byte| **byte == b'\r') {
                *byte = b'\n';
            }
        }
    }
}

impl Piece {
    /// The piece as text, or an error that points at the first byte that is not.
    pub fn text(&self) -> Result<&str> {
        let text = simdutf8::compat::from_utf8(&self.bytes).map_err(|error| {
            let at = error.valid_up_to();
            let column = at - memchr::memrchr(b'\n', &self.bytes[..at]).map_or(0, |end| end + 1);
            let message = format!(
                "byte {} of this line (0x{:02X}) is not UTF-8; if the file is text, name its encoding: \
                 --encoding latin1, say, or latin1:FILE for this file alone. Save a spreadsheet as CSV, \
                 and a document as plain text",
                column + 1,
                self.bytes[at]
            );
            self.error(at, message)
        })?;
        if let Some(Encoding(from)) = self.decoded_from
            && let Some(at) = text.find(char::REPLACEMENT_CHARACTER)
        {
            let message = format!("this line is not valid {}; check --encoding", from.name());
            return Err(self.error(at, message));
        }
        match memchr(0, &self.bytes).filter(|_| !self.verbatim) {
            Some(at) => Err(self.error(
                at,
                "a NUL byte: this is not text, or it needs --encoding utf-16le or --from apertium",
            )),
            None => Ok(text),
        }
    }

    pub fn error(&self, at: usize, message: impl Into<String>) -> Error {
        Error::line(&self.file, self.first_line + count_lines(&self.bytes[..at]), message)
    }
}

pub(super) fn count_lines(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}

/// The first bytes, as many as a magic number needs, and a reader that still has them.
fn peek(mut reader: Reader) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::new();
    reader.by_ref().take(1).read_to_end(&mut start)?;
    if matches!(start[..], [0x1F | 0xEF | 0xFE | 0xFF]) {
        reader.by_ref().take(2).read_to_end(&mut start)?;
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

/// Joining files leaves their byte order marks in the middle.
fn without_marks(bytes: &[u8]) -> Vec<u8> {
    let (mut kept, mut from) = (Vec::with_capacity(bytes.len()), 0);
    for mark in memmem::find_iter(bytes, BOM) {
        kept.extend_from_slice(&bytes[from..mark]);
        from = mark + BOM.len();
    }
    kept.extend_from_slice(&bytes[from..]);
    kept
}

fn read_error(file: &str, error: io::Error) -> Error {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    if error.raw_os_error().is_none()
        && matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof)
    {
        Error::file(file, format!("this gzip file is damaged or cut short ({error})"))
    } else {
        Error::io(file, error)
    }
}
