//! The training curve as files and pictures.

use std::path::Path;

use serde::Serialize;

use super::chart::{Chart, Series, to_svg};
use super::table::{to_csv, to_json};
use crate::eval::{Accuracy, Tally};
use crate::train::{Curve, Iteration};
use crate::{Error, Result};

/// One line of a curve file. Accuracies are in percent.
#[derive(Debug, Clone, Serialize)]
pub struct CurveRow {
    pub iteration: usize,
    pub log_likelihood: Option<f64>,
    pub perplexity: Option<f64>,
    pub cv_accuracy: Option<f64>,
    pub dev_accuracy: Option<f64>,
    pub accuracy: Option<f64>,
    pub known: Option<f64>,
    pub unknown: Option<f64>,
    pub ambiguous: Option<f64>,
    pub known_ambiguous: Option<f64>,
    pub kept: bool,
}

impl CurveRow {
    pub(super) fn new(step: &Iteration, kept: bool) -> Self {
        let group = |pick: fn(Accuracy) -> Tally| step.accuracy.map(pick).and_then(Tally::percent);
        Self {
            iteration: step.iteration,
            log_likelihood: step.log_likelihood,
            perplexity: step.perplexity(),
            cv_accuracy: step.cv_accuracy,
            dev_accuracy: step.dev_accuracy,
            accuracy: group(|groups| groups.all),
            known: group(|groups| groups.known),
            unknown: group(|groups| groups.unknown),
            ambiguous: group(|groups| groups.ambiguous),
            known_ambiguous: group(|groups| groups.known_ambiguous),
            kept,
        }
    }
}

pub fn curve_rows(curve: &Curve) -> Vec<CurveRow> {
    curve.iterations.iter().map(|step| CurveRow::new(step, step.iteration == curve.kept)).collect()
}

/// The kinds of curve file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CurveFormat {
    Csv,
    Json,
    Svg,
}

impl CurveFormat {
    /// The format that `path`'s extension names.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("json") => Ok(Self::Json),
            Some("svg") => Ok(Self::Svg),
            _ => Err(Error::file(path.display(), "a curve's name must end in .csv, .json or .svg")),
        }
    }

    pub fn render(self, curve: &Curve) -> Vec<u8> {
        match self {
            Self::Csv => to_csv(curve_rows(curve)),
            Self::Json => to_json(&curve_rows(curve)).into_bytes(),
            Self::Svg => curve_svg(curve).into_bytes(),
        }
    }
}

/// Accuracy and perplexity by iteration, with the kept one marked.
pub fn curve_svg(curve: &Curve) -> String {
    let mut charts = curve_charts(curve, &[ACCURACY, PERPLEXITY]);
    if charts.is_empty() {
        let title = "No curve: neither raw text nor gold text".to_owned();
        charts.push(Chart { title, ..Chart::default() });
    }
    to_svg(&charts)
}

/// A chart's title, its y label, and the name and column of each line.
pub(super) type Plot = (&'static str, &'static str, &'static [(&'static str, Column)]);
pub(super) type Column = fn(&CurveRow) -> Option<f64>;

pub(super) const ACCURACY: Plot = (
    "Accuracy by iteration",
    "accuracy (%)",
    &[
        ("gold text", |row| row.accuracy),
        ("dev text", |row| row.dev_accuracy),
        ("cross-validation", |row| row.cv_accuracy),
    ],
);
pub(super) const KNOWN_AND_UNKNOWN: Plot = (
    "Known against unknown words",
    "accuracy (%)",
    &[
        ("known words", |row| row.known),
        ("unknown words", |row| row.unknown),
        ("known, ambiguous", |row| row.known_ambiguous),
    ],
);
pub(super) const PERPLEXITY: Plot =
    ("Perplexity by iteration", "perplexity", &[("raw text", |row| row.perplexity)]);

/// The charts of those `plots` for which something was measured.
pub(super) fn curve_charts(curve: &Curve, plots: &[Plot]) -> Vec<Chart> {
    let charts = plots.iter().map(|&(title, y_label, lines)| {
        let series = lines.iter().map(|&(name, column)| curve_series(curve, name, column));
        Chart {
            title: title.to_owned(),
            x_label: "iteration",
            y_label,
            log_ticks: Vec::new(),
            kept: Some(curve.kept as f64),
            series: series.filter(|series| !series.points.is_empty()).collect(),
        }
    });
    charts.filter(|chart| !chart.series.is_empty()).collect()
}

pub(super) fn curve_series(curve: &Curve, name: &str, column: Column) -> Series {
    let points =
        curve_rows(curve).into_iter().filter_map(|row| Some((row.iteration as f64, column(&row)?)));
    Series { name: name.to_owned(), points: points.collect(), ranges: Vec::new() }
}
