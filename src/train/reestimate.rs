//! The re-estimation loop, and when to stop.

use std::sync::Arc;

use rayon::prelude::*;

use super::estimate::Parameters;
use super::folds::Fold;
use super::inputs::Inputs;
use super::progress::{Progress, Watcher, counted};
use super::run::Run;
use super::{Curve, Iteration, Keep, Trainer};
use crate::Result;
use crate::corpus::{Sentence, Token};
use crate::eval::{Accuracy, Tally};
use crate::model::Decoder;
use crate::tagger::Tagger;

const MAX_ITERATIONS: usize = 100;
/// Training stops after this many iterations in a row that do not help.
const LEAST_PATIENCE: usize = 2;
/// Perplexity has settled once an iteration changes it by less than this share.
const SETTLED: f64 = 1e-4;

/// What decides which iteration is kept.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Judge {
    Dev,
    CrossValidation,
    /// The user asked for the last iteration, or there is no seed to fall back on.
    Last,
    /// Nothing can show that re-estimation helps.
    Nobody,
}

pub(super) struct Reestimation<'a, 'run> {
    pub trainer: &'a Trainer,
    pub inputs: &'a Inputs,
    pub folds: &'a [Fold<'a>],
    /// The whole seed's run, then one for each fold.
    pub runs: &'a mut [Run<'run>],
    pub decoder: Decoder,
}

impl Reestimation<'_, '_> {
    /// Returns the curve, and each run's parameters at the kept iteration.
    pub fn run(mut self, watcher: &mut Watcher) -> Result<(Curve, Vec<Arc<Parameters>>)> {
        let judge = self.judge();
        let (mut curve, mut kept) = (Curve::default(), Vec::new());
        let stopped = loop {
            let number = curve.iterations.len();
            watcher.stage(&format!("iteration {number}"))?;
            let iteration = self.advance(number)?;
            watcher.tell(Progress::Iteration(&iteration))?;
            if curve.iterations.get(curve.kept).is_none_or(|best| {
                judge == Judge::Last || judge.score(&iteration) > judge.score(best)
            }) {
                curve.kept = number;
                kept = self.runs.iter().map(Run::parameters).collect();
            }
            curve.iterations.push(iteration);
            if let Some(reason) = self.reason_to_stop(judge, &curve) {
                break reason;
            }
        };
        watcher.note(self.explanation(judge, &curve, &stopped))?;
        Ok((curve, kept))
    }

    fn judge(&self) -> Judge {
        match () {
            _ if self.trainer.keep == Keep::Last => Judge::Last,
            _ if !self.inputs.dev.is_empty() => Judge::Dev,
            _ if !self.folds.is_empty() => Judge::CrossValidation,
            _ if self.inputs.seed.is_empty() => Judge::Last,
            _ => Judge::Nobody,
        }
    }

    /// Takes every run to iteration `number`, and measures them there.
    fn advance(&mut self, number: usize) -> Result<Iteration> {
        let (main, fold_runs) = self.runs.split_first_mut().expect("the whole seed has a run");
        let step = |run: &mut Run| if number > 0 { run.iterate() } else { Ok(()) };
        let tagger =
            |run: &Run| Tagger { model: Arc::new(run.model(&run.parameters(), self.decoder)) };
        let measure_main = || -> Result<Iteration> {
            step(main)?;
            let log_likelihood = main.log_likelihood()?;
            let score = |gold: &[Sentence]| {
                (!gold.is_empty())
                    .then(|| accuracy(&tagger(main), gold.iter().map(Vec::as_slice)))
                    .transpose()
            };
            let dev_accuracy = score(&self.inputs.dev)?.and_then(|dev| dev.all.percent());
            Ok(Iteration {
                iteration: number,
                log_likelihood,
                cv_accuracy: None,
                dev_accuracy,
                accuracy: score(&self.inputs.eval)?,
            })
        };
        let measure_fold = |(run, fold): (&mut Run, &Fold)| {
            step(run)?;
            Ok(accuracy(&tagger(run), fold.held_out.iter().copied())?.all)
        };
        let (iteration, tallies) = rayon::join(measure_main, || {
            fold_runs
                .par_iter_mut()
                .zip(self.folds)
                .map(measure_fold)
                .collect::<Result<Vec<Tally>>>()
        });
        let pooled = tallies?.iter().fold(Tally::default(), |sum, tally| Tally {
            right: sum.right + tally.right,
            total: sum.total + tally.total,
        });
        Ok(Iteration { cv_accuracy: pooled.percent(), ..iteration? })
    }

    fn reason_to_stop(&self, judge: Judge, curve: &Curve) -> Option<String> {
        let number = curve.iterations.len() - 1;
        if let Some(wanted) = self.trainer.iterations {
            return (number >= wanted)
                .then(|| format!("Ran {}, as asked.", counted(number, "iteration")));
        }
        // A curve that has risen for long is given longer to rise again.
        let patience = LEAST_PATIENCE + curve.kept / 4;
        let reason = match &curve.iterations[..] {
            [only] if only.log_likelihood.is_none() || judge == Judge::Nobody => {
                return Some(String::new());
            }
            [.., before, now] if (now.log_likelihood? - before.log_likelihood?).abs() < SETTLED => {
                "perplexity has settled".into()
            }
            _ if number >= curve.kept + patience => format!("the last {patience} did not help"),
            _ if number >= MAX_ITERATIONS => "that is the most without --iterations".into(),
            _ => return None,
        };
        Some(format!("Stopped after {}: {reason}.", counted(number, "iteration")))
    }

    fn explanation(&self, judge: Judge, curve: &Curve, stopped: &str) -> String {
        let (first, kept) = (&curve.iterations[0], &curve.iterations[curve.kept]);
        let place =
            if judge == Judge::Dev { "on the development text" } else { "in cross-validation" };
        let why = match (judge.score(first), judge.score(kept)) {
            _ if first.log_likelihood.is_none() => ", the seed model: there is no raw text to re-estimate on".into(),
            (Some(_), _) if curve.iterations.len() == 1 => ", the seed model".into(),
            (Some(score), _) if curve.kept == 0 => format!(", the seed model: re-estimation did not improve on its {score:.2}% {place}"),
            (Some(start), Some(best)) => format!(", the most accurate {place}: {best:.2}%, up from the seed model's {start:.2}%"),
            _ if judge == Judge::Nobody => {
                ", the seed model: the seed is too small to show whether re-estimation helps (--dev or --keep last would decide)".into()
            }
            _ if self.trainer.keep == Keep::Last => ", the last, as asked".into(),
            _ => ", the last: there is no tagged text to choose by".to_string(),
        };
        format!("{stopped} Kept iteration {}{why}.", curve.kept).trim_start().into()
    }
}

impl Judge {
    fn score(self, iteration: &Iteration) -> Option<f64> {
        match self {
            Self::Dev => iteration.dev_accuracy,
            Self::CrossValidation => iteration.cv_accuracy,
            Self::Last | Self::Nobody => None,
        }
    }
}

pub(super) fn accuracy<'a>(
    tagger: &Tagger,
    gold: impl Iterator<Item = &'a [Token]>,
) -> Result<Accuracy> {
    let mut accuracy = Accuracy::default();
    let (mut worker, mut predictions) =
        (tagger.worker(Default::default())?, crate::corpus::Predictions::default());
    for sentence in gold {
        predictions.clear();
        worker.tag(sentence.iter().map(|token| token.word.as_str()), &mut predictions)?;
        for ((token, &tag), (known, ambiguous)) in
            sentence.iter().zip(&predictions.tags).zip(worker.known_and_ambiguous())
        {
            if let Some(gold) = &token.tag {
                accuracy.add(*gold == tagger.tags()[usize::from(tag)], known, ambiguous);
            }
        }
    }
    Ok(accuracy)
}
