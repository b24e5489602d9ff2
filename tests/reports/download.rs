//! The script that fetches Universal Dependencies files, run against a local mirror.
#![cfg(unix)]

use std::fs::{self, File};
use std::process::Command;

use crate::common::Scratch;

#[test]
#[ignore = "needs HMMTAG_DATA and curl"]
fn pinned_files_are_fetched_and_altered_ones_refused() {
    const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpora/download-ud.sh");
    let scratch = Scratch::with_real_data();
    let mut mirrored = Vec::new();
    for line in fs::read_to_string(SCRIPT).unwrap().lines().filter(|line| line.starts_with("UD_")) {
        let [repository, commit, file, _] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let folder = scratch.path(&format!("mirror/{repository}/{commit}"));
        fs::create_dir_all(&folder).unwrap();
        let packed = File::open(scratch.path(&format!("data/samples/conllu/{file}.gz"))).unwrap();
        let mut copy = File::create(folder.join(file)).unwrap();
        std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut copy).unwrap();
        mirrored.push(folder.join(file));
    }
    let fetch = |folder: &str| {
        let mirror = format!("file://{}", scratch.path("mirror").display());
        let output = Command::new("sh")
            .arg(SCRIPT)
            .arg(scratch.path(folder))
            .env("UD_BASE_URL", mirror)
            .output();
        (output.unwrap().status.success(), fs::read_dir(scratch.path(folder)).unwrap().count())
    };
    assert_eq!(fetch("whole"), (true, 7));
    fs::write(&mirrored[2], "altered").unwrap();
    assert_eq!(fetch("altered"), (false, 2));
}
