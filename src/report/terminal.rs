//! The training curve on a terminal: a row after each iteration, and a small plot at the end.

use super::chart::extent;
use super::curve::{ACCURACY, Column, CurveRow, PERPLEXITY, curve_charts};
use super::table::figure;
use crate::train::{Curve, Iteration};

const COLUMNS: [(&str, Column); 8] = [
    ("perplexity", |row| row.perplexity),
    ("cv_accuracy", |row| row.cv_accuracy),
    ("dev_accuracy", |row| row.dev_accuracy),
    ("accuracy", |row| row.accuracy),
    ("known", |row| row.known),
    ("unknown", |row| row.unknown),
    ("ambiguous", |row| row.ambiguous),
    ("known_ambiguous", |row| row.known_ambiguous),
];
const PLOT_ROWS: usize = 7;
const PLOT_COLUMNS: usize = 60;

/// The table that grows while training runs. Its columns are those that the first row fills.
#[derive(Debug, Default)]
pub struct CurveTable {
    columns: Option<Vec<(&'static str, Column)>>,
}

impl CurveTable {
    /// The row for `step`, under the header if it is the first. It has no final newline.
    pub fn row(&mut self, step: &Iteration) -> String {
        let row = CurveRow::new(step, false);
        let mut text = String::new();
        let columns = self.columns.get_or_insert_with(|| {
            let filled: Vec<_> = COLUMNS.into_iter().filter(|(_, of)| of(&row).is_some()).collect();
            text += "iteration";
            text.extend(filled.iter().map(|(name, _)| format!("  {name:>6}")));
            text += "\n";
            filled
        });
        text += &format!("{:>9}", step.iteration);
        for (name, column) in columns {
            text += &format!("  {:>1$}", figure(column(&row)), name.len().max(6));
        }
        text
    }
}

/// Accuracy by iteration, or perplexity where none was measured. One iteration gives no plot.
pub fn terminal_plot(curve: &Curve) -> Option<String> {
    let chart = curve_charts(curve, &[ACCURACY, PERPLEXITY]).into_iter().next()?;
    let series = chart.series.first().filter(|series| series.points.len() > 1)?;
    let last = series.points.last()?.0;
    let (low, high) = extent(series.points.iter().map(|&(_, y)| y));
    let width = PLOT_COLUMNS.min(6 * last as usize);
    let mut grid = vec![vec![' '; width + 1]; PLOT_ROWS];
    for &(x, y) in &series.points {
        let depth = if high > low { (high - y) / (high - low) } else { 0.0 };
        let row = &mut grid[(depth * (PLOT_ROWS - 1) as f64).round() as usize];
        let cell = &mut row[(x / last * width as f64).round() as usize];
        if *cell != '◆' {
            *cell = if Some(x) == chart.kept { '◆' } else { '·' };
        }
    }
    let mut text = format!("{}, {} (◆ kept)\n", chart.title, series.name);
    for (number, row) in grid.into_iter().enumerate() {
        let label = match number {
            0 => figure(high),
            _ if number == PLOT_ROWS - 1 && high > low => figure(low),
            _ => String::new(),
        };
        text += format!("{label:>9} │{}", String::from_iter(row)).trim_end();
        text += "\n";
    }
    Some(text + &format!("{:>11}{}\n{:>12}{last:>width$}", '└', "─".repeat(width + 1), 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve() -> Curve {
        let step = |(iteration, cv)| Iteration {
            iteration,
            log_likelihood: Some(-(200_f64.ln())),
            cv_accuracy: Some(cv),
            ..Iteration::default()
        };
        Curve {
            iterations: [90.0, 93.0, 91.5].into_iter().enumerate().map(step).collect(),
            kept: 1,
        }
    }

    #[test]
    fn the_table_has_only_the_measured_columns() {
        let (mut table, curve) = (CurveTable::default(), curve());
        let first = "iteration  perplexity  cv_accuracy\n        0      200.00        90.00";
        assert_eq!(table.row(&curve.iterations[0]), first);
        assert_eq!(table.row(&curve.iterations[1]), "        1      200.00        93.00");
    }

    #[test]
    fn the_plot_marks_the_kept_iteration() {
        let plot = terminal_plot(&curve()).unwrap();
        let lines: Vec<&str> = plot.lines().collect();
        assert_eq!(lines[1], "    93.00 │      ◆");
        assert_eq!(lines[4], "          │            ·");
        assert_eq!(lines[7], "    90.00 │·");
        assert_eq!(lines[9], "           0           2");
    }
}
