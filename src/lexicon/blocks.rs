//! Token numbers in blocks of whole sentences, kept in a temporary file once they pass a budget.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use crate::hmm::BOUNDARY;
use crate::{Error, Result};

/// Small enough to stay in cache and to share a short text evenly between threads.
const BLOCK_TOKENS: usize = 2048;
const TOKENS_IN_MEMORY: usize = 2 << 20;

/// Each block starts and ends with a boundary. Where blocks are cut depends only on the text.
#[derive(Debug)]
pub struct Blocks {
    /// Where each block ends, counted in tokens from the start of the first.
    ends: Vec<u64>,
    /// The tokens that are not in the file, which come after those that are.
    recent: Vec<u32>,
    spooled: u64,
    spool: Option<Mutex<File>>,
}

impl Default for Blocks {
    fn default() -> Self {
        Self { ends: Vec::new(), recent: vec![BOUNDARY], spooled: 0, spool: None }
    }
}

impl Blocks {
    pub fn push_sentence(&mut self, tokens: impl Iterator<Item = u32>) -> Result<()> {
        self.recent.extend(tokens.chain([BOUNDARY]));
        if self.open_tokens() >= BLOCK_TOKENS {
            self.close_block();
            if self.recent.len() >= TOKENS_IN_MEMORY {
                self.spill().map_err(failed)?;
            }
            self.recent.push(BOUNDARY);
        }
        Ok(())
    }

    /// Makes the sentences since the last full block into one.
    pub fn close_block(&mut self) {
        if self.open_tokens() > 1 {
            self.ends.push(self.spooled + self.recent.len() as u64);
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Replaces `tokens` with a block's, each renumbered through `map`.
    pub fn read(&self, block: usize, map: &[u32], tokens: &mut Vec<u32>) -> Result<()> {
        let start = block.checked_sub(1).map_or(0, |before| self.ends[before]);
        let length = (self.ends[block] - start) as usize;
        tokens.clear();
        match &self.spool {
            Some(spool) if start < self.spooled => {
                tokens.resize(length, BOUNDARY);
                let mut file = spool.lock().expect("no reader panics");
                file.seek(SeekFrom::Start(4 * start)).map_err(failed)?;
                file.read_exact(bytemuck::cast_slice_mut(tokens)).map_err(failed)?;
                drop(file);
                tokens.iter_mut().for_each(|token| *token = map[*token as usize]);
            }
            _ => {
                let block = &self.recent[(start - self.spooled) as usize..][..length];
                tokens.extend(block.iter().map(|&token| map[token as usize]));
            }
        }
        Ok(())
    }

    fn open_tokens(&self) -> usize {
        (self.spooled + self.recent.len() as u64 - self.ends.last().unwrap_or(&0)) as usize
    }

    fn spill(&mut self) -> io::Result<()> {
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(Mutex::new(tempfile::tempfile()?)),
        };
        spool.get_mut().expect("no reader panics").write_all(bytemuck::cast_slice(&self.recent))?;
        self.spooled += self.recent.len() as u64;
        self.recent.clear();
        Ok(())
    }
}

fn failed(source: io::Error) -> Error {
    Error::io(
        format!(
            "a temporary file in {} (set TMPDIR to use another folder)",
            std::env::temp_dir().display()
        ),
        source,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_comes_back_from_file_and_memory() {
        let sentences = || {
            (0..500_000u32).map(|number| (0..number % 13 + 1).map(move |at| (number + at) % 9 + 1))
        };
        let mut blocks = Blocks::default();
        sentences().for_each(|sentence| blocks.push_sentence(sentence).unwrap());
        blocks.close_block();
        assert!(blocks.spooled > 0);
        let (identity, mut tokens, mut all): (Vec<u32>, _, _) =
            ((0..10).collect(), Vec::new(), Vec::new());
        for block in 0..blocks.len() {
            blocks.read(block, &identity, &mut tokens).unwrap();
            assert_eq!(tokens[0], BOUNDARY);
            all.extend_from_slice(&tokens[1..]);
        }
        assert!(all.into_iter().eq(sentences().flat_map(|sentence| sentence.chain([BOUNDARY]))));
    }
}
