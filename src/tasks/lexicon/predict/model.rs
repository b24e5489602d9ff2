//! The four learners behind one face.

use super::analogy::{Analogies, Endings};
use super::entries::Entries;
use super::{Job, Learner};
use crate::learn::examples::{Examples, Row, Sample, Verdict};
use crate::learn::ib1::Ib1;
use crate::learn::igtree::IgTree;
use crate::learn::linear::Linear;
use crate::learn::softmax::Settings;
use crate::learn::tree::Tree;
use crate::rows::Rows;

const ENTRIES_SHOWN: usize = 3;
/// Cautious, as a word's features repeat one another and a lexicon is full of exceptions.
const SOFTMAX: Settings =
    Settings { epochs: 10, rate: 0.2, dense_rate: 0.5, dropout: 0.4, damping: 10.0 };

/// A learner with the features that it sees.
pub struct Setup<'a> {
    pub learner: Learner,
    pub examples: Examples,
    pub endings: Option<Endings>,
    pub job: &'a Job,
    pub entries: &'a Entries,
}

enum Fitted<'a> {
    Ib1(Ib1<'a>),
    Igtree(IgTree),
    Tree(Tree),
    Softmax { linear: Linear, analogies: Option<Analogies<'a>>, further: Rows<u32> },
}

/// A learner that has been trained.
pub struct Model<'a> {
    setup: &'a Setup<'a>,
    fitted: Fitted<'a>,
}

impl Setup<'_> {
    pub fn has_features(&self) -> bool {
        self.endings.is_some()
            || !self.examples.schema.values.is_empty()
            || !self.examples.numbers.is_empty()
    }

    pub fn fit<'a>(&'a self, rows: &'a [Row]) -> Model<'a> {
        let sample = Sample {
            examples: &self.examples,
            rows,
            labels: &self.entries.labels,
            classes: self.entries.classes.len(),
        };
        let fitted = match self.learner {
            Learner::Ib1 => Fitted::Ib1(Ib1::fit(sample, self.job.metric, self.job.neighbours)),
            Learner::Igtree => Fitted::Igtree(IgTree::fit(sample)),
            Learner::Tree => Fitted::Tree(Tree::fit(sample)),
            Learner::Softmax => {
                let analogies = self.endings.as_ref().map(|endings| endings.known(sample));
                let further = analogies.as_ref().map(Analogies::features).unwrap_or_default();
                Fitted::Softmax {
                    linear: Linear::fit(sample, &further, SOFTMAX),
                    analogies,
                    further,
                }
            }
        };
        Model { setup: self, fitted }
    }
}

impl Model<'_> {
    pub fn predict(&self, row: Row) -> Verdict {
        let examples = &self.setup.examples;
        match &self.fitted {
            Fitted::Ib1(memory) => memory.predict(row).0,
            Fitted::Igtree(tree) => tree.predict(examples, row),
            Fitted::Tree(tree) => tree.predict(examples, row),
            Fitted::Softmax { linear, further, .. } => {
                Verdict::likeliest(&linear.predict(examples, row, further.or_empty(row as usize)))
            }
        }
    }

    /// Why `row` got its `verdict`: the nearest entries, or the rule.
    pub fn explain(&self, row: Row, verdict: Verdict) -> String {
        let examples = &self.setup.examples;
        match &self.fitted {
            Fitted::Ib1(memory) => {
                format!("nearest: {}", self.cite(memory.predict(row).1, verdict))
            }
            Fitted::Igtree(tree) => tree.explain(examples, row),
            Fitted::Tree(tree) => tree.explain(examples, row),
            Fitted::Softmax { linear, analogies, .. } => {
                let cues = linear.explain(examples, row, verdict.class);
                match analogies.as_ref().and_then(|analogies| analogies.nearest(row)) {
                    Some((_, nearest)) => {
                        format!("ends like {}; {cues}", self.cite(nearest.collect(), verdict))
                    }
                    None => cues,
                }
            }
        }
    }

    /// A few of `rows` with their classes, first those that agree with `verdict`.
    fn cite(&self, mut rows: Vec<Row>, verdict: Verdict) -> String {
        let entries = self.setup.entries;
        rows.sort_by_key(|&row| entries.labels[row as usize] != verdict.class);
        let cite = |&row: &Row| {
            format!(
                "{} ({})",
                entries.spellings[row as usize],
                entries.classes.word(entries.labels[row as usize])
            )
        };
        let cited = rows.iter().take(ENTRIES_SHOWN).map(cite).collect::<Vec<_>>().join(", ");
        match rows.len().saturating_sub(ENTRIES_SHOWN) {
            0 => cited,
            more => format!("{cited} and {more} more"),
        }
    }

    /// The tree as text, if the learner is `tree`.
    pub fn rules(&self) -> Option<String> {
        let Fitted::Tree(tree) = &self.fitted else { return None };
        let classes: Vec<String> = self.setup.entries.classes.iter().map(str::to_owned).collect();
        Some(tree.rules(&self.setup.examples.schema, &classes))
    }
}
