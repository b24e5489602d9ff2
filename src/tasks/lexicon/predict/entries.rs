//! The user's table and the words to fill in, joined into one list of entries.

use super::Job;
use crate::learn::examples::{Class, Row};
use crate::lexicon::{Strings, Vocabulary};
use crate::tasks::lexicon::Sheet;
use crate::{Error, Result};

/// Memory grows with rows times classes.
const MAX_CLASSES: usize = 1000;

/// The table's rows, then those of `--apply`.
pub struct Entries {
    pub table: Sheet,
    pub new: Option<Sheet>,
    /// As they were written.
    pub spellings: Vec<String>,
    /// In lower case.
    pub words: Vec<String>,
    /// The columns to learn from.
    pub columns: Vec<String>,
    pub classes: Vocabulary,
    /// By row; meaningless for a row that is not `labelled`.
    pub labels: Vec<Class>,
    pub labelled: Vec<Row>,
    pub notes: Vec<String>,
}

impl Entries {
    pub fn read(job: &Job) -> Result<Self> {
        let table = Sheet::read(&job.table, job.read.encoding, &job.word_column)?;
        let new = job
            .apply
            .as_ref()
            .map(|source| Sheet::read_words(source, job.read.encoding, &job.word_column))
            .transpose()?;
        let (target, word_column) = (table.require(&job.target)?, table.require(&job.word_column)?);
        if std::ptr::eq(target, word_column) {
            return Err(Error::invalid("the target must be another column than the word"));
        }
        let mut spellings = Vec::new();
        for sheet in [&table].into_iter().chain(&new) {
            for (word, &line) in sheet.require(&job.word_column)?.iter().zip(&sheet.lines) {
                if word.is_empty() {
                    return Err(Error::line(
                        &sheet.name,
                        line,
                        "this row has no word; give it one or delete it",
                    ));
                }
                spellings.push(word.to_owned());
            }
        }

        let (mut classes, mut labelled, mut notes) =
            (Vocabulary::default(), Vec::new(), Vec::new());
        let mut labels = vec![0; target.len()];
        for (class, row) in target.iter().zip(0..).filter(|(class, _)| !class.is_empty()) {
            labels[row as usize] = classes.intern(class);
            labelled.push(row);
        }
        if !(2..=MAX_CLASSES).contains(&classes.len()) {
            let message = format!(
                "a target needs from 2 to {MAX_CLASSES} different values, and \"{}\" has {}",
                job.target,
                classes.len()
            );
            return Err(Error::file(&table.name, message));
        }
        if labelled.len() < labels.len() {
            let (blank, name) = (labels.len() - labelled.len(), &table.name);
            notes.push(format!("rows with no {}: {blank}; they are not learnt from, and --apply {name} fills them in", job.target));
        }
        let mut folded = Vocabulary::default();
        if let Some(class) = classes
            .iter()
            .find(|class| folded.len() != folded.intern(&class.to_lowercase()) as usize)
        {
            notes.push(format!("\"{class}\" differs from another {} only in its capitals, and is learnt as a class of its own", job.target));
        }

        let ignored = job
            .ignore
            .iter()
            .map(|name| table.require(name))
            .chain([Ok(target), Ok(word_column)])
            .collect::<Result<Vec<_>>>()?;
        let is_evidence = |name: &&String| {
            !name.is_empty()
                && table
                    .column(name)
                    .is_some_and(|column| !ignored.iter().any(|&other| std::ptr::eq(other, column)))
        };
        // What the new words lack must not be learnt from either, or the scores would not hold for them.
        let is_given = |name: &String| {
            new.as_ref().is_none_or(|new| {
                new.column(name).is_some_and(|column| column.iter().any(|cell| !cell.is_empty()))
            })
        };
        let (columns, lacking): (Vec<String>, Vec<String>) =
            table.header.iter().filter(is_evidence).cloned().partition(is_given);
        if !lacking.is_empty() {
            notes.push(format!(
                "the new words have no {}, so the table's is not used either",
                lacking.join(", ")
            ));
        }
        let words = spellings.iter().map(|word| word.to_lowercase()).collect();
        Ok(Self { table, new, spellings, words, columns, classes, labels, labelled, notes })
    }

    /// A cell for each entry.
    pub fn cells(&self, column: &str) -> impl Iterator<Item = &str> + Clone {
        let columns = [Some(&self.table), self.new.as_ref()].map(|sheet| sheet?.column(column));
        columns.into_iter().flatten().flat_map(Strings::iter)
    }

    /// The new entries whose `target` is not given.
    pub fn open_rows(&self, target: &str) -> Vec<Row> {
        let given = self.new.as_ref().and_then(|new| new.column(target));
        let first = self.labels.len() as Row;
        (first..self.words.len() as Row)
            .filter(|row| given.is_none_or(|given| given.get(row - first).is_empty()))
            .collect()
    }
}
