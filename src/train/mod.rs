//! Recipes, the one re-estimation loop, and when to stop.

mod curve;

pub use curve::{Curve, Iteration};
