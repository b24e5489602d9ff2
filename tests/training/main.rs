//! Training and models, through the real binary and the library.

#[path = "../common/mod.rs"]
mod common;

mod curves;
mod dictionaries;
mod fixtures;
mod model_file;
mod odd_seeds;
mod paper;
mod probabilities;
mod real_corpora;
mod safety;
mod suggest;

use common::Scratch;
use serde_json::Value;

const TRAIN: &str = "train --seed seed.tagged --reestimate raw.txt";

/// The tags that the model in `scratch` gives to tokenised `text`, with a space between them.
fn tags(scratch: &Scratch, text: &str) -> String {
    let output = scratch.succeed("tag --from tokens --to vertical", text).0;
    output.lines().filter_map(|line| line.split('\t').nth(1)).collect::<Vec<_>>().join(" ")
}

/// One column of a curve's CSV file; an empty cell is NaN.
fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut rows = csv.lines().map(|line| line.split(','));
    let at = rows.next().unwrap().position(|header| header == name).unwrap();
    let number = |cell: &str| {
        cell.parse().unwrap_or(cell.parse().map_or(f64::NAN, |kept: bool| f64::from(kept)))
    };
    rows.map(|mut row| number(row.nth(at).unwrap())).collect()
}

/// The words and tags of a vertical file.
fn pairs(vertical: &str) -> Vec<(&str, &str)> {
    vertical.lines().filter_map(|line| line.split_once('\t')).collect()
}

/// Accuracy in percent, counted here from the output of `tag`.
fn accuracy(scratch: &Scratch, gold: &str, flags: &str) -> f64 {
    let (gold, tagged) = (scratch.read(gold), scratch.stdout(&format!("tag {gold} {flags}")));
    let (gold, tagged) = (pairs(&gold), pairs(&tagged));
    assert_eq!(gold.len(), tagged.len());
    100.0 * gold.iter().zip(&tagged).filter(|(gold, tagged)| gold == tagged).count() as f64
        / gold.len() as f64
}

/// The tokens of `tag --to json`, sentence after sentence.
fn json_tokens(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    let output = scratch.stdout(&format!("tag --to json {arguments}"));
    output
        .lines()
        .flat_map(|line| {
            serde_json::from_str::<Value>(line).unwrap()["tokens"].as_array().unwrap().clone()
        })
        .collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
