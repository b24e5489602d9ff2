//! `hmmtag lexicon` and `hmmtag choose`, through the real binary.

mod choose;
mod cluster;
#[path = "../common/mod.rs"]
mod common;
mod extend;
mod predict;
#[cfg(unix)]
mod real;

use common::Scratch;
use serde_json::Value;

fn json(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.stdout(&format!("{arguments} --json"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
fn assert_refused(scratch: &Scratch, arguments: &str, expected: &str) {
    let message = scratch.fail(arguments);
    assert!(message.contains(expected), "hmmtag {arguments}\n{message}");
}

/// A different made-up stem for each number below 1,000.
fn stem(number: usize) -> String {
    let syllables = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru"];
    [number / 100, number / 10 % 10, number % 10].map(|digit| syllables[digit]).concat()
}
