//! What training found. A model file does not hold it, but a pickle does.

use serde::{Deserialize, Serialize};

use crate::report::{curve_rows, curve_svg, to_json};
use crate::{Error, Result, Training};

#[derive(Clone, Serialize, Deserialize)]
pub struct History {
    /// The curve as `--curve` writes it in JSON.
    pub rows: String,
    pub plot: Option<String>,
    pub notes: Vec<String>,
}

impl Default for History {
    fn default() -> Self {
        Self { rows: "[]".into(), plot: None, notes: Vec::new() }
    }
}

impl History {
    pub fn of(training: &Training) -> Self {
        Self {
            rows: to_json(&curve_rows(&training.curve)),
            plot: Some(curve_svg(&training.curve)),
            notes: training.notes.clone(),
        }
    }

    pub fn from_json(json: &str) -> Result<Self> {
        serde_json::from_str(json)
            .map_err(|error| Error::invalid(format!("this pickled tagger is damaged: {error}")))
    }
}
