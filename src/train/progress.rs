//! Telling the caller how training is going.

use std::ops::ControlFlow;

use super::Iteration;
use crate::{Error, Result};

/// What a training callback hears of.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// What training is doing now, in a few words.
    Stage(&'a str),
    /// A sentence for the user: a finding, a warning or a decision.
    Note(&'a str),
    /// An iteration has been measured.
    Iteration(&'a Iteration),
}

/// Passes progress to the callback, and keeps the notes.
pub(super) struct Watcher<'a> {
    pub callback: &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send),
    pub notes: Vec<String>,
}

impl Watcher<'_> {
    pub fn tell(&mut self, progress: Progress) -> Result<()> {
        (self.callback)(progress).continue_value().ok_or(Error::Cancelled)
    }

    pub fn stage(&mut self, stage: &str) -> Result<()> {
        self.tell(Progress::Stage(stage))
    }

    pub fn note(&mut self, note: String) -> Result<()> {
        self.tell(Progress::Note(&note))?;
        self.notes.push(note);
        Ok(())
    }
}

/// `count` and `noun`, as in "1 tag" and "12,500 tags".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
