//! The shell commands in the README and the docs, run as they are printed.
#![cfg(unix)]

mod common;

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use common::Scratch;

/// Stands for building and installing, which has been done.
const CARGO: &str = r#"cargo() { if [ "$1" = run ]; then shift 3; hmmtag "$@"; fi; }"#;

/// Runs a page's `sh` blocks in `scratch`, as if it were the repository, and returns their output.
fn run_page(scratch: &Scratch, page: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    if !scratch.path("corpora").exists() {
        symlink(root.join("corpora"), scratch.path("corpora")).unwrap();
    }
    let text = fs::read_to_string(root.join(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let script = format!("{CARGO}\n{}", blocks.collect::<String>());
    let binaries = Path::new(env!("CARGO_BIN_EXE_hmmtag")).parent().unwrap();
    let output = Command::new("bash")
        .args(["-euxo", "pipefail", "-c", &script])
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
        .current_dir(scratch.path("."))
        .output()
        .unwrap();
    assert!(output.status.success(), "{page}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_readme() {
    let output = run_page(&Scratch::new(), "README.md");
    assert!(output.starts_with("She/PRP opened/VBD the/DT window/NN ./.\n"), "{output}");
}

#[test]
#[ignore = "needs HMMTAG_DATA and apertium-eng-spa"]
fn the_tutorial_and_the_lexicon_page() {
    let scratch = Scratch::with_real_data();
    // With the files in place, the download script only checks them.
    fs::create_dir(scratch.path("ud")).unwrap();
    for entry in fs::read_dir(scratch.path("data/samples/conllu")).unwrap() {
        let packed = entry.unwrap().path();
        let mut copy = File::create(scratch.path("ud").join(packed.file_stem().unwrap())).unwrap();
        let mut unpacked = flate2::read::GzDecoder::new(File::open(packed).unwrap());
        std::io::copy(&mut unpacked, &mut copy).unwrap();
    }
    let output = run_page(&scratch, "docs/tutorial.md");
    assert!(output.contains("cantaban\tVERB\tcantar\n"), "{output}");
    let output = run_page(&scratch, "docs/lexicon.md");
    assert!(output.contains("natation  f") && output.contains("fromage   m"), "{output}");
}
