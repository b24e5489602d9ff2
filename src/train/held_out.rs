//! How each fold's model tags the tokens that it has not seen: the data for calibration and for the
//! second look, both of which must learn from the HMM's mistakes on new text.

use std::sync::Arc;

use super::folds::Fold;
use crate::Result;
use crate::corpus::Predictions;
use crate::learn::dense::position_of_max;
use crate::learn::logit::Decisions;
use crate::model::{Calibration, Decoder, Model, SecondLook, Tempering};
use crate::tagger::{Glimpse, TagOptions, Tagger};

/// Keeps a hopeless candidate's log posterior from outweighing all else.
pub(super) const LEAST_POSTERIOR: f32 = 1e-6;

/// One held-out token.
#[derive(Debug, Clone)]
pub(super) struct Outcome {
    pub fold: usize,
    pub known: bool,
    /// One for each candidate.
    pub probabilities: Vec<f32>,
    /// The place of the right tag among the candidates.
    pub right: Option<usize>,
}

impl Outcome {
    /// Drops the candidates that the second look would not look at, given the HMM's own outcome.
    pub fn rule_out_hopeless(&mut self, hmm: &Self) {
        let least = SecondLook::least_hope(&hmm.probabilities);
        let mut has_hope = hmm.probabilities.iter().map(|&posterior| posterior >= least);
        self.right = self
            .right
            .filter(|&right| hmm.probabilities[right] >= least)
            .map(|right| has_hope.clone().take(right).filter(|&kept| kept).count());
        self.probabilities.retain(|_| has_hope.next() == Some(true));
    }

    pub fn is_right(&self) -> bool {
        self.right == Some(position_of_max(&self.probabilities))
    }
}

/// Is shown each ambiguous token, with its place among the outcomes.
type Onlooker<'a> = &'a mut dyn FnMut(usize, &Outcome, Glimpse);

/// Every labelled held-out token, in order.
pub(super) fn outcomes(
    models: &[Arc<Model>],
    folds: &[Fold],
    mut see: Option<Onlooker>,
) -> Result<Vec<Outcome>> {
    let (mut outcomes, mut predictions) = (Vec::new(), Predictions::default());
    for (number, (model, fold)) in models.iter().zip(folds).enumerate() {
        let options = TagOptions { decode: Some(Decoder::Posterior), ..TagOptions::default() };
        let mut worker = Tagger { model: Arc::clone(model) }.worker(options)?;
        for sentence in &fold.held_out {
            predictions.clear();
            worker.tag(sentence.iter().map(|token| token.word.as_str()), &mut predictions)?;
            for (at, token) in sentence.iter().enumerate() {
                let Some(gold) = token.tag.as_deref().and_then(|tag| model.words.tags.id(tag))
                else {
                    continue;
                };
                let right = worker.posteriors(at).position(|(tag, _)| tag == gold);
                let probabilities = worker.posteriors(at).map(|(_, posterior)| posterior).collect();
                let outcome =
                    Outcome { fold: number, known: worker.is_known(at), probabilities, right };
                if let Some(see) = see.as_mut().filter(|_| outcome.probabilities.len() > 1) {
                    worker.glimpse(at, |glimpse| see(outcomes.len(), &outcome, glimpse));
                }
                outcomes.push(outcome);
            }
        }
    }
    Ok(outcomes)
}

/// The calibration under which `outcomes` are likeliest.
pub(super) fn calibration<'a>(outcomes: impl Iterator<Item = &'a Outcome> + Clone) -> Calibration {
    Calibration([false, true].map(|known| {
        let group = outcomes.clone().filter(|outcome| outcome.known == known);
        let (all, missed) = (
            group.clone().count() as f32,
            group.clone().filter(|outcome| outcome.right.is_none()).count() as f32,
        );
        let decisions =
            group.filter(|outcome| outcome.probabilities.len() > 1).filter_map(|outcome| {
                Some((
                    outcome
                        .probabilities
                        .iter()
                        .map(|probability| [probability.max(LEAST_POSTERIOR).ln()]),
                    outcome.right?,
                ))
            });
        Tempering {
            power: Decisions::new(decisions).fit([1.0])[0].clamp(0.1, 3.0),
            ceiling: 1.0 - missed / (all + 1.0),
        }
    }))
}
