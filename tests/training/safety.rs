//! A failed run loses nothing.

use std::process::Stdio;

use super::*;

#[test]
fn an_output_that_is_an_input_is_refused() {
    let scratch = Scratch::with_sample();
    let seed = scratch.read("seed.tagged");
    for flags in ["-o seed.tagged", "-o ./raw.txt", "--report seed.tagged"] {
        assert_has(&scratch.fail(&format!("{TRAIN} {flags}")), "also an input");
    }
    assert_has(&scratch.fail(&format!("{TRAIN} -o a.csv --curve ./a.csv")), "two outputs");
    assert_eq!(scratch.read("seed.tagged"), seed);
}

#[test]
fn a_file_that_is_no_model_is_not_overwritten_by_one() {
    let scratch = Scratch::with_sample();
    let gold = scratch.read("test.tagged");
    assert_has(&scratch.fail(&format!("{TRAIN} -o test.tagged")), "not a hmmtag model");
    assert_eq!(scratch.read("test.tagged"), gold);
}

#[test]
fn an_earlier_model_survives_a_failed_or_killed_run() {
    let scratch = Scratch::with_sample();
    scratch.stderr("train --seed seed.tagged");
    let earlier = scratch.bytes("model.hmm");
    scratch.write("bad.txt", b"caf\xe9\n");
    scratch.fail("train --seed seed.tagged --reestimate bad.txt");
    let mut waiting = scratch.command("train --seed seed.tagged --reestimate -");
    let mut waiting = waiting.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    waiting.kill().unwrap();
    waiting.wait().unwrap();
    assert!(scratch.bytes("model.hmm") == earlier);
}

#[test]
fn a_missing_folder_is_found_before_training() {
    let message = Scratch::with_sample().fail(&format!("{TRAIN} -o nowhere/model.hmm"));
    assert!(message.starts_with("hmmtag: nowhere/model.hmm"), "{message}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    assert_has(&Scratch::with_sample().fail(&format!("{TRAIN} -o /dev/full")), "No space left");
}
