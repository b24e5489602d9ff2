//! Running text.

use crate::Result;
use crate::corpus::{Batch, Tokeniser};

#[derive(Default, Clone, Copy)]
pub struct Style {}

impl Style {
    pub fn follow(&mut self, _: &[u8]) {}
}

pub fn cut(bytes: &[u8], from: usize, _: &Tokeniser, _: Style) -> Option<usize> {
    crate::corpus::lines::after_last_line(bytes, from)
}

pub fn read(batch: &mut Batch, _: &Tokeniser, _: Style) -> Result<()> {
    super::tokens::read(batch);
    Ok(())
}
