//! The page of `train --report`.

use super::curve::{ACCURACY, KNOWN_AND_UNKNOWN, PERPLEXITY, curve_charts};
use super::origin::Origin;
use super::page::Page;
use super::scores::{add_accuracy, add_errors};
use super::table::Table;
use crate::Result;
use crate::corpus::Sentence;
use crate::eval::{Scored, Scores, Tagging};
use crate::train::{Change, Training};

/// Less likely tags are left out of the table of changes.
const LEAST_SHOWN: f32 = 0.005;

pub fn training_page(training: &Training, origin: &Origin) -> Result<String> {
    let (mut gold, mut tagging) = (Vec::<Sentence>::new(), Tagging::default());
    for (tagger, sentences) in &training.trials {
        // The folds' models all have the whole seed's tags.
        let part = Tagging::by_model(tagger, sentences, None)?;
        tagging.tags = part.tags;
        tagging.predicted.extend(part.predicted);
        tagging.lookups.extend(part.lookups);
        gold.extend_from_slice(sentences);
    }
    let name = format!("The kept model {}", training.tried_on);
    let scored = Scored { name, scores: Scores::new(&gold, &tagging), tagging };

    let mut page = Page::new("Training report");
    for note in &training.notes {
        page.text(note);
    }
    if training.curve.iterations.len() > 1 {
        page.heading("Re-estimation").text(
            "Iteration 0 is the seed model. The curves follow the HMM alone, before any second \
             look. Perplexity compares iterations of one run, and can fall while accuracy does too.",
        );
        page.charts(&curve_charts(&training.curve, &[ACCURACY, PERPLEXITY, KNOWN_AND_UNKNOWN]));
    }
    page.heading("Known and unknown words");
    if gold.is_empty() {
        page.text("No accuracy was measured. Give gold text with --eval to see scores and errors.");
    } else {
        add_accuracy(&mut page, &scored);
        add_errors(&mut page, &gold, &scored.tagging, &scored.scores);
    }
    page.heading("The words that re-estimation changed most");
    match &training.changes[..] {
        [] => page.text("None: the kept model gives each word the tags that the seed model did."),
        changes => page.table(change_table(changes)),
    };
    Ok(page.finish(origin))
}

fn change_table(changes: &[Change]) -> Table {
    let shares = |tags: &[(String, f32)]| {
        let shown = tags.iter().filter(|(_, share)| *share >= LEAST_SHOWN);
        Vec::from_iter(shown.map(|(tag, share)| format!("{tag}\u{a0}{:.0}%", 100.0 * share)))
            .join(", ")
    };
    let mut table = Table::new(["word", ">in raw text", "before", "after"]);
    for Change { word, count, before, after } in changes {
        table.row([word, &count.to_string(), &shares(before), &shares(after)]);
    }
    table
}
