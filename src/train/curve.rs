//! What training measured after each iteration.

use crate::eval::Accuracy;

/// The measurements of one model on the way. Accuracies are in percent.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Iteration {
    /// 0 is the seed model, before any re-estimation.
    pub iteration: usize,
    /// Mean natural log-likelihood a token of the raw text; `None` without raw text.
    pub log_likelihood: Option<f64>,
    /// Estimated by cross-validation inside the seed.
    pub cv_accuracy: Option<f64>,
    /// On the gold text that may choose the iteration.
    pub dev_accuracy: Option<f64>,
    /// On the gold text that only reports.
    pub accuracy: Option<Accuracy>,
}

impl Iteration {
    /// Perplexity of the raw text. It compares iterations of one run, not runs.
    pub fn perplexity(&self) -> Option<f64> {
        self.log_likelihood.map(|mean| (-mean).exp())
    }
}

/// Every iteration of one run, and the one whose model was kept.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Curve {
    /// In order, from iteration 0.
    pub iterations: Vec<Iteration>,
    /// The number of the kept iteration.
    pub kept: usize,
}
