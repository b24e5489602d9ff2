//! A tree and a softmax over the same features, alone or together.

use serde::{Deserialize, Serialize};

use crate::learn::examples::{Examples, Row, Sample, Schema, Verdict};
use crate::learn::linear::Linear;
use crate::learn::softmax::Settings;
use crate::learn::tree::Tree;
use crate::rows::Rows;

const SOFTMAX: Settings =
    Settings { epochs: 10, rate: 0.2, dense_rate: 0.0, dropout: 0.2, damping: 1.0 };
/// The tree's share of the vote. It sees features in combination; the softmax adds up weak ones.
const TREE_SHARE: f32 = 1.0 / 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learner {
    /// The tree and the softmax vote
    Both,
    /// C4.5 alone
    Tree,
    /// A softmax over the tree's features
    Softmax,
}

#[derive(Serialize, Deserialize)]
pub struct Classifier {
    pub learner: Learner,
    pub tree: Tree,
    softmax: Linear,
}

impl Classifier {
    pub fn fit(sample: Sample, learner: Learner) -> Self {
        let (tree, softmax) =
            rayon::join(|| Tree::fit(sample), || Linear::fit(sample, &Rows::default(), SOFTMAX));
        Self { learner, tree, softmax }
    }

    pub fn predict(&self, examples: &Examples, row: Row) -> Verdict {
        let by_tree = self.tree.predict(examples, row);
        let share = match self.learner {
            Learner::Tree => return by_tree,
            Learner::Both => TREE_SHARE,
            Learner::Softmax => 0.0,
        };
        let mut probabilities = self.softmax.predict(examples, row, &[]);
        let doubt = (1.0 - by_tree.confidence) / (probabilities.len() - 1) as f32;
        for (probability, class) in probabilities.iter_mut().zip(0..) {
            *probability += share
                * (if class == by_tree.class { by_tree.confidence } else { doubt } - *probability);
        }
        Verdict::likeliest(&probabilities)
    }

    /// The tree's rule if that led to `verdict`, else the features that speak most for it.
    pub fn explain(&self, examples: &Examples, row: Row, verdict: Verdict) -> String {
        if self.learner != Learner::Softmax
            && self.tree.predict(examples, row).class == verdict.class
        {
            self.tree.explain(examples, row)
        } else {
            self.softmax.explain(examples, row, verdict.class)
        }
    }

    /// Whether a classifier that was read from a file can be used with `schema` and so many classes.
    pub fn fits(&self, schema: &Schema, classes: usize) -> bool {
        classes >= 2 && self.tree.fits(schema, classes) && self.softmax.fits(schema, classes)
    }
}
