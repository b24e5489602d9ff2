//! Joining batches that were written apart into one file.

use std::io::{self, Write};

/// One batch as it will be written, but for what depends on the batches before it.
#[derive(Debug, Default)]
pub struct Rendered {
    pub(in crate::corpus) bytes: Vec<u8>,
    /// Written only at the top of the file.
    pub(in crate::corpus) header: Vec<u8>,
    /// Where a sentence's number goes, and which of the batch's sentences it is.
    slots: Vec<(usize, usize)>,
    sentences: usize,
}

impl Rendered {
    pub(super) fn start(&mut self, sentences: usize) {
        self.bytes.clear();
        self.header.clear();
        self.slots.clear();
        self.sentences = sentences;
    }

    pub(in crate::corpus) fn write_number_of(&mut self, sentence: usize) {
        self.slots.push((self.bytes.len(), sentence));
    }
}

/// Writes batches in order, and numbers their sentences from 1.
#[derive(Debug, Default)]
pub struct Assembler {
    sentences: usize,
    numbered: Vec<u8>,
}

impl Assembler {
    pub fn write(&mut self, batch: &Rendered, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        if self.sentences == 0 && batch.sentences > 0 {
            out.write_all(&batch.header)?;
        }
        self.numbered.clear();
        let mut copied = 0;
        for &(slot, sentence) in &batch.slots {
            self.numbered
                .extend_from_slice(&batch.bytes[std::mem::replace(&mut copied, slot)..slot]);
            self.numbered.extend_from_slice(
                itoa::Buffer::new().format(self.sentences + sentence + 1).as_bytes(),
            );
        }
        self.sentences += batch.sentences;
        out.write_all(&self.numbered)?;
        out.write_all(&batch.bytes[copied..])
    }
}
