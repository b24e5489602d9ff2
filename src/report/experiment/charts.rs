//! The experiment's plots.

use super::{LANDMARKS, learning, main_runs, title};
use crate::report::chart::{Chart, Series};
use crate::report::curve::{ACCURACY, Column, KNOWN_AND_UNKNOWN, curve_charts, curve_series};
use crate::tasks::experiment::{Condition, Results};

pub(super) fn all(results: &Results) -> Vec<Chart> {
    use Condition::*;
    let compared = |heading: &str, conditions: &[Condition], y_label, column: Column| {
        let runs =
            main_runs(results, true).filter(|run| conditions.contains(&run.design.condition));
        let series = runs.map(|run| curve_series(&run.curve, &title(run), column)).collect();
        Chart { title: heading.into(), x_label: "iteration", y_label, series, ..Chart::default() }
    };
    let accuracy =
        |heading, conditions| compared(heading, conditions, "accuracy (%)", |row| row.accuracy);
    let single = |heading: &str, condition, fixed: bool, plot| {
        let run = main_runs(results, fixed).find(|run| run.design.condition == condition)?;
        let chart = curve_charts(&run.curve, &[plot]).pop()?;
        Some(Chart { title: heading.into(), kept: chart.kept.filter(|_| !fixed), ..chart })
    };
    let dictionaries = [Ideal, Equiprobable, Frequency];
    // The peak comes in the first few of up to a hundred iterations.
    let stretched = |chart| Chart {
        x_label: "iteration (logarithmic scale)",
        log_ticks: LANDMARKS.into(),
        ..chart
    };
    let charts = [
        Some(accuracy("Self-test", &[SelfTest])),
        Some(accuracy("Unseen test", &[Unseen])),
        Some(stretched(accuracy("Seed and dictionary: accuracy", &dictionaries))),
        Some(stretched(compared(
            "Seed and dictionary: perplexity",
            &dictionaries,
            "perplexity",
            |row| row.perplexity,
        ))),
        single("Seed with no dictionary", Seed, true, KNOWN_AND_UNKNOWN),
        single("When to stop: equiprobable dictionary", Equiprobable, false, ACCURACY),
        learning_curves(results),
    ];
    charts.into_iter().flatten().collect()
}

fn learning_curves(results: &Results) -> Option<Chart> {
    let series = Vec::from_iter(learning::curves(results).into_iter().map(|curve| {
        let mut series = Series { name: curve.name.into(), ..Series::default() };
        for point in curve.points {
            let (x, y) = (point.seed_size as f64, point.mean);
            series.points.push((x, y));
            series
                .ranges
                .extend(point.standard_deviation.map(|spread| (x, y - spread, y + spread)));
        }
        series
    }));
    (!series.is_empty()).then(|| Chart {
        title: "Learning curves".into(),
        x_label: "tagged tokens in the seed",
        y_label: "accuracy (%), mean ± deviation",
        log_ticks: Vec::from_iter(series[0].points.iter().map(|&(size, _)| size as usize)),
        kept: None,
        series,
    })
}
