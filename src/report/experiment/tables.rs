//! The experiment's tables.

use super::{LANDMARKS, learning, main_runs, title};
use crate::eval::Tally;
use crate::report::table::{Table, figure};
use crate::tasks::experiment::{Results, Run};
use crate::train::Iteration;

pub(super) struct Block {
    pub title: String,
    pub caption: String,
    pub table: Table,
}

/// A table of the paper's five measures for each run that it has.
pub(super) fn by_iteration(results: &Results) -> Vec<Block> {
    let block = |run: &Run| {
        let header =
            ["iteration", "perplexity", "all", "known", "unknown", "ambiguous", "known ambiguous"];
        let mut table = Table::new(header.map(|heading| format!(">{heading}")));
        let (total, best) = (run.accuracy.all.total, best(run).iteration);
        let shares = run
            .accuracy
            .groups()
            .map(|(_, group)| figure(Tally { right: group.total, total }.percent()));
        table.row(["share".to_owned(), String::new()].into_iter().chain(shares));
        for step in &run.curve.iterations {
            if LANDMARKS.contains(&step.iteration)
                || [best, run.curve.kept].contains(&step.iteration)
            {
                let groups = step.accuracy.unwrap_or_default().groups();
                let start = [step.iteration.to_string(), figure(step.perplexity())];
                table
                    .row(start.into_iter().chain(groups.map(|(_, group)| figure(group.percent()))));
            }
        }
        let caption = format!("Trained on {} tagged tokens, tested on {total}.", run.seed_tokens);
        Block { title: title(run), caption, table }
    };
    main_runs(results, true).map(block).collect()
}

pub(super) fn summaries(results: &Results) -> Vec<Block> {
    [side_by_side(results), stopping(results)].into_iter().chain(learning_curves(results)).collect()
}

fn side_by_side(results: &Results) -> Block {
    let mut table =
        Table::new(["experiment", ">baseline", ">start", ">best", ">at", ">last", ">at"]);
    for run in main_runs(results, true) {
        let steps = &run.curve.iterations;
        let start = [title(run), figure(run.baseline), figure(accuracy(&steps[0]))];
        let later = [best(run), &steps[run.curve.kept]]
            .map(|step| [figure(accuracy(step)), step.iteration.to_string()]);
        table.row(start.into_iter().chain(later.concat()));
    }
    Block {
        title: "The 1994 method".into(),
        caption: "Accuracy of the most frequent tag, before re-estimation, and at the best and last iteration.".into(),
        table,
    }
}

fn stopping(results: &Results) -> Block {
    let mut table =
        Table::new(["experiment", ">kept", ">accuracy", ">unknown words", ">behind the best"]);
    for run in main_runs(results, false) {
        let longer =
            main_runs(results, true).find(|other| other.design.condition == run.design.condition);
        let peak =
            [run].into_iter().chain(longer).map(|run| accuracy(best(run))).fold(0.0, f64::max);
        table.row([
            title(run),
            run.curve.kept.to_string(),
            figure(run.accuracy.all.percent()),
            figure(run.accuracy.unknown.percent()),
            figure(peak - accuracy(&run.curve.iterations[run.curve.kept])),
        ]);
    }
    Block {
        title: "Stopping without gold text".into(),
        caption:
            "The iteration that cross-validation keeps, and how far its HMM is behind the best one run."
                .into(),
        table,
    }
}

fn learning_curves(results: &Results) -> Option<Block> {
    let curves = learning::curves(results);
    let names = curves.iter().map(|curve| format!(">{}", curve.name));
    let mut table = Table::new([">seed size".to_owned()].into_iter().chain(names));
    for (row, point) in curves.first()?.points.iter().enumerate() {
        let cells = curves.iter().map(|curve| &curve.points[row]).map(|point| {
            let spread = point.standard_deviation.map(|spread| format!(" ± {spread:.2}"));
            figure(point.mean) + &spread.unwrap_or_default()
        });
        table.row([point.seed_size.to_string()].into_iter().chain(cells));
    }
    let draws = results.runs.last()?.point?.1;
    let with = if results.real_dictionary { "with the" } else { "with no" };
    let caption =
        format!("Mean accuracy and standard deviation, {with} dictionary. Random draws: {draws}.");
    Some(Block { title: "Learning curves".into(), caption, table })
}

fn accuracy(step: &Iteration) -> f64 {
    step.accuracy.and_then(|groups| groups.all.percent()).unwrap_or_default()
}

/// The earliest of the iterations that are most accurate on the test text.
fn best(run: &Run) -> &Iteration {
    let steps = &run.curve.iterations;
    steps
        .iter()
        .fold(&steps[0], |best, step| if accuracy(step) > accuracy(best) { step } else { best })
}
