//! From the kept iteration to the model that the user gets: calibration, second look and decoder.

use std::sync::Arc;

use super::folds::Fold;
use super::held_out::{self, Outcome, calibration};
use super::progress::Watcher;
use super::reestimate::accuracy;
use super::second_look::Lessons;
use crate::Result;
use crate::corpus::Sentence;
use crate::eval::Tally;
use crate::model::{Decoder, Model};
use crate::tagger::{Glimpse, Tagger};

/// Adds to `model` what the folds can teach. `asked` is the decoder that the user named.
pub(super) fn learn_from_folds(
    model: &mut Model,
    fold_models: &[Arc<Model>],
    folds: &[Fold],
    asked: Option<Decoder>,
    watcher: &mut Watcher,
) -> Result<()> {
    let mut lessons = Lessons::default();
    let mut add =
        |place: usize, outcome: &Outcome, glimpse: Glimpse| lessons.add(place, outcome, glimpse);
    let outcomes =
        held_out::outcomes(fold_models, folds, model.guesser.is_some().then_some(&mut add))?;
    model.hmm_calibration = calibration(outcomes.iter());

    let Some((second_look, revised)) = lessons.fit(&model.words.tags, &outcomes) else {
        return Ok(());
    };
    let (before, after) = (percent_right(&outcomes), percent_right(&revised));
    if after <= before {
        return watcher.note(format!("Left out the second look, which did not help in cross-validation: {after:.2}% against {before:.2}%."));
    }
    model.second_look = Some(second_look);
    if asked.is_none_or(|asked| asked == Decoder::Refined) {
        (model.decoder, model.provenance.cv_accuracy) = (Decoder::Refined, Some(after));
    }
    Ok(())
}

/// The accuracy of the decoder that the user gets, wherever it can be measured.
pub(super) fn closing_summary(
    tagger: &Tagger,
    dev: &[Sentence],
    eval: &[Sentence],
) -> Result<Option<String>> {
    let on = |gold: &[Sentence]| {
        crate::Result::<_>::Ok(accuracy(tagger, gold.iter().map(Vec::as_slice))?.all.percent())
    };
    let figures = [
        (tagger.provenance().cv_accuracy, "in cross-validation"),
        (on(dev)?, "on the development text"),
        (on(eval)?, "on the evaluation text"),
    ];
    let figures: Vec<String> = figures
        .iter()
        .filter_map(|(percent, place)| Some(format!("{:.2}% {place}", (*percent)?)))
        .collect();
    let decoder = match tagger.decoder() {
        Decoder::Viterbi => "Viterbi decoding",
        Decoder::Posterior => "posterior decoding",
        Decoder::Refined => "the second look (refined decoding)",
    };
    Ok((!figures.is_empty()).then(|| format!("Accuracy with {decoder}: {}.", figures.join(", "))))
}

fn percent_right(outcomes: &[Outcome]) -> f64 {
    let mut tally = Tally::default();
    outcomes.iter().for_each(|outcome| tally.add(outcome.is_right()));
    tally.percent().unwrap_or(0.0)
}
