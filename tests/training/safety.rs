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

#[test]
fn a_slip_in_an_outputs_name_costs_no_file() {
    let scratch = Scratch::with_sample();
    scratch.write("lexicon.csv", "word,gloss\n").stderr("train --seed seed.tagged -o other.hmm");
    for (file, command) in [
        ("other.hmm", "tag new.txt -m model.hmm -o other.hmm"),
        ("seed.tagged", "eval --report seed.tagged test.tagged"),
        ("test.tagged", "train --seed seed.tagged --report test.tagged"),
        ("lexicon.csv", "inspect --export ."),
        ("lexicon.dict", "lexicon extend --seed seed.tagged --corpus raw.txt -o lexicon.dict"),
    ] {
        let before = scratch.write("model.hmm", scratch.bytes("other.hmm")).bytes(file);
        assert_has(&scratch.fail(command), file);
        assert!(scratch.bytes(file) == before, "{command}");
    }
    let gold = std::fs::File::open(scratch.path("test.tagged")).unwrap();
    let output = scratch.command("tag -o test.tagged").stdin(gold).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "also an input");
}

#[test]
fn texts_in_another_tagset_or_of_another_kind_are_refused() {
    let scratch = Scratch::with_sample();
    scratch.write("other.tagged", scratch.read("test.tagged").replace('\t', "\tX-"));
    for flags in ["other.tagged", "--dev other.tagged", "--eval other.tagged"] {
        assert_has(
            &scratch.fail(&format!("train --seed seed.tagged {flags}")),
            "other.tagged: its tags",
        );
    }
    assert_has(&scratch.fail("train --seed lexicon.dict"), "this is a dictionary");
    assert_has(&scratch.fail("train --seed seed.tagged --dict raw.txt"), "running text");
}
