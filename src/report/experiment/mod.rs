//! The experiment's results, for the terminal and as files.

mod charts;
mod learning;
mod tables;

use serde::Serialize;
use serde_json::json;

use super::chart::to_svg;
use super::curve::curve_rows;
use super::model::decoder_name;
use super::origin::Origin;
use super::page::Page;
use super::table::{to_csv, to_json};
use crate::tasks::experiment::{Condition, Results, Run};

/// The iterations that tables show, with the best and the last.
const LANDMARKS: [usize; 9] = [0, 1, 2, 3, 5, 10, 20, 40, 100];

/// The files that [`experiment_files`] gives the contents of.
pub const EXPERIMENT_FILES: [&str; 4] = ["results.csv", "results.json", "report.html", "plots.svg"];

/// The paper's tables, then the summaries, which stay on the screen.
pub fn experiment_text(results: &Results) -> String {
    let blocks = tables::by_iteration(results).into_iter().chain(tables::summaries(results));
    let blocks = blocks.map(|block| format!("{}\n{}\n{}", block.title, block.caption, block.table));
    format!("{}\n\n{}", introduction(results), Vec::from_iter(blocks).join("\n"))
}

pub fn experiment_files(results: &Results, origin: &Origin) -> [Vec<u8>; 4] {
    let charts = charts::all(results);
    let mut page = Page::new("Re-estimation experiment");
    page.text(introduction(results));
    for block in tables::summaries(results) {
        page.heading(block.title).text(block.caption).table(block.table);
    }
    page.heading("Plots").charts(&charts);
    for block in tables::by_iteration(results) {
        page.heading(block.title).text(block.caption).table(block.table);
    }
    [csv(results), json(results).into(), page.finish(origin).into(), to_svg(&charts).into()]
}

fn introduction(results: &Results) -> String {
    let dictionary = match results.real_dictionary {
        true => "the one given, except for the ideal one",
        false => "made from the whole corpus, test text included",
    };
    format!(
        "The corpus has {} tagged tokens and {} tags. Accuracies are in percent.\n\
         Each test text is also, without its tags, raw text to re-estimate on.\n\
         The dictionary is {dictionary}.",
        results.tokens, results.tags
    )
}

/// What tells one run from another in the files.
#[derive(Clone, Copy, Serialize)]
struct Label {
    experiment: Condition,
    decoder: &'static str,
    stopping: &'static str,
    seed_size: Option<usize>,
    draw: Option<usize>,
    seed_tokens: u64,
    test_tokens: u64,
    baseline: Option<f64>,
    final_accuracy: Option<f64>,
}

impl Label {
    fn of(run: &Run) -> Self {
        Self {
            experiment: run.design.condition,
            decoder: decoder_name(run.decoder),
            stopping: if run.design.iterations.is_some() { "fixed" } else { "cross_validation" },
            seed_size: run.point.map(|(size, _)| size),
            draw: run.point.map(|(_, draw)| draw),
            seed_tokens: run.seed_tokens,
            test_tokens: run.accuracy.all.total,
            baseline: run.baseline,
            final_accuracy: run.accuracy.all.percent(),
        }
    }
}

fn csv(results: &Results) -> Vec<u8> {
    to_csv(
        results
            .runs
            .iter()
            .flat_map(|run| std::iter::repeat(Label::of(run)).zip(curve_rows(&run.curve))),
    )
}

fn json(results: &Results) -> String {
    let runs = results.runs.iter().map(|run| {
        let mut value = json!(Label::of(run));
        value["curve"] = json!(curve_rows(&run.curve));
        value
    });
    to_json(&json!({
        "tokens": results.tokens,
        "tags": results.tags,
        "runs": Vec::from_iter(runs),
        "learning_curves": learning::curves(results),
    }))
}

/// The runs that are not on a learning curve, and whose number of iterations is `fixed` or not.
fn main_runs(results: &Results, fixed: bool) -> impl Iterator<Item = &Run> {
    let wanted = move |run: &&Run| run.point.is_none() && run.design.iterations.is_some() == fixed;
    results.runs.iter().filter(wanted)
}

/// A run's condition, with the decoder where the study has both.
fn title(run: &Run) -> String {
    match run.design.condition {
        both @ (Condition::SelfTest | Condition::Unseen) => {
            format!("{}, {}", both.title(), decoder_name(run.decoder))
        }
        condition => condition.title().to_owned(),
    }
}
