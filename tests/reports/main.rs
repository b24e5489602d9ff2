//! Scores, tag maps, pages and the experiment, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod browser;
mod download;
mod eval;
mod experiment;
mod inspect;
mod tagsets;

use common::Scratch;
use serde_json::Value;

fn json(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.stdout(arguments)).unwrap()
}

/// The rows of a CSV file, each by its column names.
fn csv_rows(scratch: &Scratch, name: &str) -> Vec<std::collections::HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(scratch.path(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(scratch.stdout(&format!("completions {shell}")).contains("seed-sizes"), "{shell}");
    }
    let page = scratch.stdout("completions --man");
    assert!(page.contains(".SH \"HMMTAG EVAL\"") && page.contains(r"\-\-predicted"), "{page}");
}
