//! Line charts as SVG. This file works out the positions, and the template draws.

use serde::Serialize;

use super::templates::render;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, each with its own dashes.
const STROKES: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#d55e00", "7 3"),
    ("#009e73", "2 3"),
    ("#000000", "9 3 2 3"),
    ("#cc79a7", "4 4"),
    ("#e69f00", "12 4"),
];
const WIDTH: f64 = 440.0;
const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 22.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 244.0;
/// With more points than this, dots would hide the line.
const MOST_DOTS: usize = 21;

/// One plot with its axes and legend.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    /// If there are any, x is on a logarithmic scale with these ticks.
    pub log_ticks: Vec<usize>,
    /// The x of the kept iteration.
    pub kept: Option<f64>,
    pub series: Vec<Series>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    /// The x, lowest y and highest y of each error bar.
    pub ranges: Vec<(f64, f64, f64)>,
}

/// A chart in pixels.
#[derive(Serialize)]
struct Panel<'a> {
    chart: &'a Chart,
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    kept: Option<f64>,
    lines: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    colour: &'static str,
    dashes: &'static str,
    dots: bool,
    points: Vec<(f64, f64)>,
    ranges: Vec<(f64, f64, f64)>,
}

/// One SVG picture of `charts`, two to a row.
pub fn to_svg(charts: &[Chart]) -> String {
    #[derive(Serialize)]
    struct Picture<'a> {
        panels: Vec<Panel<'a>>,
        frame: [f64; 5],
        most_lines: usize,
    }
    let picture = Picture {
        panels: charts.iter().map(Chart::lay_out).collect(),
        frame: [WIDTH, LEFT, RIGHT, TOP, BOTTOM],
        most_lines: charts.iter().map(|chart| chart.series.len()).max().unwrap_or(0),
    };
    render("charts.svg", &picture)
}

impl Chart {
    fn lay_out(&self) -> Panel<'_> {
        let points = || self.series.iter().flat_map(|series| series.points.iter().copied());
        let ranges = self.series.iter().flat_map(|series| &series.ranges);
        let ys = points().map(|(_, y)| y).chain(ranges.flat_map(|&(_, low, high)| [low, high]));
        let (y_low, y_high) = extent(ys);
        let y_step = round_step((y_high - y_low).max(0.2));
        let y_low = (y_low / y_step).floor() * y_step;
        let y_high = ((y_high / y_step).ceil() * y_step).max(y_low + y_step);
        let (x_low, x_high) = extent(points().map(|(x, _)| x));

        let x_scale = |x: f64| if self.log_ticks.is_empty() { x } else { x.ln_1p() };
        let across = |x: f64| {
            let span = x_scale(x_high) - x_scale(x_low);
            let share = if span > 0.0 { (x_scale(x) - x_scale(x_low)) / span } else { 0.5 };
            tenths(LEFT + 8.0 + share * (RIGHT - LEFT - 16.0))
        };
        let up = |y: f64| tenths(BOTTOM - (y - y_low) / (y_high - y_low) * (BOTTOM - TOP));

        let mut x_ticks = if self.log_ticks.is_empty() {
            ticks(x_low, x_high, round_step(x_high - x_low).max(1.0))
        } else {
            let ticks = self.log_ticks.iter().map(|&x| (x as f64, x.to_string()));
            ticks.filter(|&(x, _)| x <= x_high).collect()
        };
        x_ticks.dedup_by(|next, last| {
            across(next.0) - across(last.0) < 8.0 * (next.1.len() + 1) as f64
        });
        let y_ticks = ticks(y_low, y_high, y_step);
        let lines = self.series.iter().zip(STROKES.into_iter().cycle());
        let lines = lines.map(|(series, (colour, dashes))| Line {
            name: &series.name,
            colour,
            dashes,
            dots: self.series.iter().all(|series| series.points.len() <= MOST_DOTS),
            points: series.points.iter().map(|&(x, y)| (across(x), up(y))).collect(),
            ranges: series.ranges.iter().map(|&(x, a, b)| (across(x), up(a), up(b))).collect(),
        });
        Panel {
            chart: self,
            x_ticks: x_ticks.into_iter().map(|(x, label)| (across(x), label)).collect(),
            y_ticks: y_ticks.into_iter().map(|(y, label)| (up(y), label)).collect(),
            kept: self.kept.map(across),
            lines: lines.collect(),
        }
    }
}

/// The lowest and highest of `values`.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default()
}

/// The step of 1, 2 or 5 times a power of ten that cuts `span` into at most six parts.
fn round_step(span: f64) -> f64 {
    let power = 10_f64.powf((span / 6.0).log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|step| span / step <= 6.0).unwrap_or(10.0 * power)
}

fn ticks(low: f64, high: f64, step: f64) -> Vec<(f64, String)> {
    let decimals = (-step.log10()).ceil().max(0.0) as usize;
    let values = (0..=((high - low) / step + 1e-6) as usize).map(|n| low + n as f64 * step);
    values.map(|value| (value, format!("{value:.decimals$}"))).collect()
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_span_the_data() {
        let series = Series { points: vec![(0.0, 96.74), (40.0, 95.15)], ..Series::default() };
        let chart = Chart { series: vec![series], ..Chart::default() };
        let panel = chart.lay_out();
        let labels =
            |ticks: &[(f64, String)]| ticks.iter().map(|t| t.1.clone()).collect::<Vec<_>>();
        assert_eq!(labels(&panel.x_ticks), ["0", "10", "20", "30", "40"]);
        assert_eq!(labels(&panel.y_ticks), ["95.0", "95.5", "96.0", "96.5", "97.0"]);
        // 96.74 lies 87% of the way from 95 to 97, on an axis of 200 pixels.
        assert_eq!(panel.lines[0].points[0].1, BOTTOM - 174.0);
    }

    #[test]
    fn one_point_and_markup_in_a_name_are_drawn_safely() {
        let series = Series { name: "<b>".into(), points: vec![(0.0, 100.0)], ranges: vec![] };
        let svg = to_svg(&[Chart { series: vec![series], kept: Some(0.0), ..Chart::default() }]);
        assert!(svg.contains("&lt;b&gt;") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}
