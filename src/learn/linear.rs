//! The softmax over named features, so that it can stand beside the symbolic learners.

use serde::{Deserialize, Serialize};

use super::examples::{Class, Examples, Row, Sample, Schema, Value};
use super::softmax::{self, Input, Labels, Settings, Softmax};
use crate::rows::{Entry, Rows};

/// A small table gets more epochs, up to a point, to take about this many steps.
const MIN_STEPS: usize = 20_000;
const MAX_EPOCHS: usize = 60;
/// The feature that every row has. Values follow it, and further features follow those.
const BIAS: u32 = 0;
const CUES_SHOWN: usize = 3;

/// A fitted softmax. Numeric features should be about -1 to 1, and none missing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Linear(Softmax);

/// Space for one row's input.
#[derive(Default)]
struct Encoder {
    features: Vec<u32>,
    dense: Vec<f32>,
}

impl Encoder {
    fn encode(&mut self, examples: &Examples, row: Row, further: &[u32]) -> Input<'_> {
        let values = examples.schema.values.len() as u32;
        self.features.clear();
        self.features.push(BIAS);
        self.features.extend(examples.values(row).iter().map(|value| value + 1));
        self.features.extend(further.iter().map(|feature| feature + 1 + values));
        self.dense.clear();
        self.dense.extend(examples.numbers.iter().map(|column| column[row as usize]));
        Input { features: &self.features, dense: &self.dense, ..Input::default() }
    }
}

impl Linear {
    /// Fits `sample`. `further` may give rows unnamed features that hold for this sample only.
    pub fn fit(sample: Sample, further: &Rows<u32>, settings: Settings) -> Self {
        let (mut encoder, mut encoded) = (Encoder::default(), softmax::Examples::default());
        for &row in sample.rows {
            let input = encoder.encode(sample.examples, row, further.or_empty(row as usize));
            encoded.push(input, [Entry::new(sample.class(row), 1.0)]);
        }
        let epochs = (MIN_STEPS / sample.rows.len()).min(MAX_EPOCHS).max(settings.epochs);
        Self(Softmax::fit(
            &encoded,
            0..encoded.len(),
            &Labels::plain(sample.classes),
            Settings { epochs, ..settings },
        ))
    }

    /// The probability of each class for `row`.
    pub fn predict(&self, examples: &Examples, row: Row, further: &[u32]) -> Vec<f32> {
        let mut probabilities = Vec::new();
        self.0.predict(Encoder::default().encode(examples, row, further), &mut probabilities);
        probabilities
    }

    /// Those of `values` that speak for `class` over its closest rival, strongest first.
    fn cues(&self, values: impl IntoIterator<Item = Value>, class: Class) -> Vec<Value> {
        let mut scores = Vec::new();
        let lead = |value: Value| {
            self.0.score(Input { features: &[value + 1], ..Input::default() }, &mut scores);
            let own = scores.swap_remove(class as usize);
            (own - scores.iter().copied().fold(f32::MIN, f32::max), value)
        };
        let mut leads: Vec<_> =
            values.into_iter().map(lead).filter(|&(lead, _)| lead > 0.0).collect();
        leads.sort_by(|a, b| b.0.total_cmp(&a.0));
        leads.into_iter().map(|(_, value)| value).collect()
    }

    /// The values of `row` that speak most for `class`.
    pub fn explain(&self, examples: &Examples, row: Row, class: Class) -> String {
        let cues = self.cues(examples.values(row).iter().copied(), class);
        let named: Vec<String> =
            cues.iter().take(CUES_SHOWN).map(|&value| examples.schema.describe(value)).collect();
        if named.is_empty() { "no single cue".to_owned() } else { named.join(", ") }
    }

    /// Whether a softmax that was read from a file can be used with `schema` and so many classes.
    pub fn fits(&self, schema: &Schema, classes: usize) -> bool {
        self.0.is_sound(classes, schema.numeric.len())
    }
}
