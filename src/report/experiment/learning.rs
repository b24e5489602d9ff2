//! Accuracy by seed size, over the draws.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::tasks::experiment::{Results, Run};
use crate::train::Recipe;

#[derive(Debug, Serialize)]
pub(super) struct LearningCurve {
    pub name: &'static str,
    pub points: Vec<Point>,
}

#[derive(Debug, Serialize)]
pub(super) struct Point {
    pub seed_size: usize,
    pub mean: f64,
    /// Between draws, so one draw has none.
    pub standard_deviation: Option<f64>,
}

/// None, unless seed sizes were asked for.
pub(super) fn curves(results: &Results) -> Vec<LearningCurve> {
    let curve = |name, recipe: Recipe, measure: fn(&Run) -> Option<f64>| {
        let mut by_size = BTreeMap::<usize, Vec<f64>>::new();
        for run in &results.runs {
            if let Some((size, _)) = run.point.filter(|_| run.design.condition.recipe() == recipe) {
                by_size.entry(size).or_default().extend(measure(run));
            }
        }
        let points = by_size.into_iter().map(|(size, scores)| Point::new(size, &scores));
        LearningCurve { name, points: points.collect() }
    };
    let curves = [
        curve("default recipe", Recipe::Default, |run| run.accuracy.all.percent()),
        curve("1994, re-estimated", Recipe::Paper, |run| run.accuracy.all.percent()),
        curve("1994, seed alone", Recipe::Paper, |run| {
            run.curve.iterations[0].accuracy?.all.percent()
        }),
        curve("baseline", Recipe::Paper, |run| run.baseline),
    ];
    curves.into_iter().filter(|curve| !curve.points.is_empty()).collect()
}

impl Point {
    fn new(seed_size: usize, scores: &[f64]) -> Self {
        let scores = ndarray::aview1(scores);
        let standard_deviation = (scores.len() > 1).then(|| scores.std(1.0));
        Self { seed_size, mean: scores.mean().unwrap_or_default(), standard_deviation }
    }
}
