//! Recipes, the one re-estimation loop, and when to stop.

mod anchored;
mod changes;
mod curve;
mod estimate;
mod finish;
mod folds;
mod held_out;
mod inputs;
mod material;
mod options;
mod paper;
mod progress;
mod reestimate;
mod run;
mod sample;
mod second_look;
mod smoothing;
mod training;
mod trust;

pub use changes::Change;
pub use curve::{Curve, Iteration};
pub use options::{Keep, Recipe, Trainer, Weighting};
pub use progress::Progress;
pub(crate) use progress::counted;
pub use training::Training;
