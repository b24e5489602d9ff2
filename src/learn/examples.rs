//! Examples as the symbolic learners see them: named values and numbers, row by row.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

/// The index of an example.
pub type Row = u32;
/// The index of a class.
pub type Class = u32;
/// One value of one nominal feature. Values are numbered across all features.
pub type Value = u32;

/// The names behind the numbers of [`Examples`].
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Schema {
    /// The nominal features.
    pub features: Vec<String>,
    /// Each value's feature and text. The text is empty for a feature that is merely there or not.
    pub values: Vec<(u32, String)>,
    /// The numeric features.
    pub numeric: Vec<String>,
}

impl Schema {
    /// The feature that `value` belongs to.
    pub fn feature_of(&self, value: Value) -> usize {
        self.values[value as usize].0 as usize
    }

    /// `feature = value` in words.
    pub fn describe(&self, value: Value) -> String {
        let (feature, text) = &self.values[value as usize];
        let feature = &self.features[*feature as usize];
        if text.is_empty() { feature.clone() } else { format!("{feature} = {text}") }
    }
}

/// Rows that have at most one value of each nominal feature. A missing number is NaN.
#[derive(Debug, Default, Clone)]
pub struct Examples {
    /// What the features and values are called.
    pub schema: Schema,
    /// One column for each numeric feature.
    pub numbers: Vec<Vec<f32>>,
    values: Vec<Vec<Value>>,
    feature_ids: HashMap<String, u32>,
    value_ids: Vec<HashMap<String, Value>>,
}

impl Examples {
    /// `rows` examples with no features yet.
    pub fn new(rows: usize) -> Self {
        Self { values: vec![Vec::new(); rows], ..Self::default() }
    }

    /// `rows` empty examples that number the values of `schema` as it does.
    pub fn continuing(schema: &Schema, rows: usize) -> Self {
        let mut examples = Self::new(rows);
        let features: Vec<u32> =
            schema.features.iter().map(|name| examples.feature(name)).collect();
        for (feature, text) in &schema.values {
            examples.value(features[*feature as usize], text);
        }
        examples
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.values.len()
    }

    /// The nominal feature called `name`, added if it is new.
    pub fn feature(&mut self, name: &str) -> u32 {
        *self.feature_ids.entry_ref(name).or_insert_with(|| {
            self.schema.features.push(name.to_owned());
            self.value_ids.push(HashMap::new());
            self.schema.features.len() as u32 - 1
        })
    }

    fn value(&mut self, feature: u32, text: &str) -> Value {
        *self.value_ids[feature as usize].entry_ref(text).or_insert_with(|| {
            self.schema.values.push((feature, text.to_owned()));
            self.schema.values.len() as Value - 1
        })
    }

    /// Gives `row` a value of a feature that it does not have yet.
    pub fn set(&mut self, row: usize, feature: u32, text: &str) {
        let value = self.value(feature, text);
        self.values[row].push(value);
    }

    /// Adds a nominal feature, with each row's value in turn.
    pub fn add_nominal<S: AsRef<str>>(
        &mut self,
        name: &str,
        column: impl IntoIterator<Item = Option<S>>,
    ) {
        let feature = self.feature(name);
        for (row, text) in column.into_iter().enumerate() {
            if let Some(text) = text {
                self.set(row, feature, text.as_ref());
            }
        }
    }

    /// Adds a numeric feature.
    pub fn add_numeric(&mut self, name: &str, column: Vec<f32>) {
        self.schema.numeric.push(name.to_owned());
        self.numbers.push(column);
    }

    /// The nominal values of `row`.
    pub fn values(&self, row: Row) -> &[Value] {
        &self.values[row as usize]
    }

    /// The value that `row` has for `feature`.
    pub fn value_of(&self, row: Row, feature: usize) -> Option<Value> {
        self.values(row).iter().copied().find(|&value| self.schema.feature_of(value) == feature)
    }
}

/// The rows to learn from, with their classes.
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a> {
    /// All rows, also those to predict.
    pub examples: &'a Examples,
    /// The rows that a learner may look at. Never empty.
    pub rows: &'a [Row],
    /// The class of every labelled row, by row.
    pub labels: &'a [Class],
    /// The number of classes.
    pub classes: usize,
}

impl Sample<'_> {
    /// The class of `row`.
    pub fn class(&self, row: Row) -> usize {
        self.labels[row as usize] as usize
    }

    /// How many of `rows` each class has.
    pub fn tally(&self, rows: &[Row]) -> Vec<u32> {
        let mut counts = vec![0; self.classes];
        rows.iter().for_each(|&row| counts[self.class(row)] += 1);
        counts
    }
}

/// A predicted class.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Verdict {
    /// The likeliest class.
    pub class: Class,
    /// Its estimated probability.
    pub confidence: f32,
}

impl Verdict {
    /// The first of the likeliest classes.
    pub fn likeliest(probabilities: &[f32]) -> Self {
        let classes = (0..probabilities.len()).rev();
        let best =
            classes.max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b])).unwrap_or(0);
        Self { class: best as Class, confidence: probabilities[best] }
    }

    /// The class with most `votes`, ties going to the one that is commoner `overall`, then to the first.
    /// One more vote is shared out as the classes are overall, so that a lone example is not certainty.
    pub fn by_vote(votes: &[u32], overall: &[u32]) -> Self {
        let class =
            (0..votes.len()).rev().max_by_key(|&class| (votes[class], overall[class])).unwrap_or(0);
        let prior = overall[class] as f32 / overall.iter().sum::<u32>() as f32;
        let confidence = (votes[class] as f32 + prior) / (votes.iter().sum::<u32>() + 1) as f32;
        Self { class: class as Class, confidence }
    }
}

#[cfg(test)]
pub(super) mod random {
    use super::*;

    /// Noisy examples whose class follows the first two features; a third of the values are absent.
    pub fn examples(seed: u64, rows: usize, features: usize) -> (Examples, Vec<Class>) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut examples = Examples::new(rows);
        let mut labels = vec![0; rows];
        for feature in 0..features {
            let column: Vec<u32> = (0..rows).map(|_| random.u32(..6)).collect();
            if feature < 2 {
                labels.iter_mut().zip(&column).for_each(|(label, value)| *label += value % 2);
            }
            let texts = column.iter().map(|value| (*value < 4).then(|| value.to_string()));
            examples.add_nominal(&format!("f{feature}"), texts);
        }
        labels.iter_mut().step_by(5).for_each(|label| *label = random.u32(..3));
        (examples, labels)
    }
}
