//! How well classes were predicted.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::eval::{Confusion, Scores, TagScore, Tally};

/// All scores are in percent.
#[derive(Debug, Clone, Serialize)]
pub struct ClassScores {
    /// The number of predictions.
    pub scored: u64,
    pub accuracy: f64,
    /// The accuracy of always saying the class that is commonest in training.
    pub baseline: f64,
    /// The commonest first.
    pub classes: Vec<TagScore>,
    /// The commonest first.
    pub confusions: Vec<Confusion>,
}

impl ClassScores {
    /// Scores one or more (gold, predicted) `answers` of a model that learnt from the classes in `training`.
    pub fn new<'a>(
        answers: impl Iterator<Item = (&'a str, &'a str)>,
        training: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut sizes = BTreeMap::<&str, u64>::new();
        training.for_each(|class| *sizes.entry(class).or_default() += 1);
        let majority =
            sizes.into_iter().max_by_key(|&(_, size)| size).map_or("", |(class, _)| class);
        let Scores { accuracy, tags: classes, confusions, .. } = Scores::of_pairs(answers);
        let right =
            classes.iter().find(|class| class.tag == majority).map_or(0, |class| class.gold);
        let percent = |tally: Tally| tally.percent().unwrap_or(0.0);
        let baseline = percent(Tally { right, ..accuracy.all });
        Self {
            scored: accuracy.all.total,
            accuracy: percent(accuracy.all),
            baseline,
            classes,
            confusions,
        }
    }
}
