//! What is measured at each iteration, and which one is kept.

use super::*;

fn kept(csv: &str) -> usize {
    column(csv, "kept").iter().position(|&kept| kept == 1.0).unwrap()
}

fn first_best(scores: &[f64]) -> usize {
    scores.iter().position(|score| scores.iter().all(|other| score >= other)).unwrap()
}

#[test]
fn the_kept_iteration_is_the_best_in_cross_validation_and_is_the_saved_model() {
    let scratch = Scratch::with_sample();
    for recipe in ["default", "paper"] {
        let log = scratch.stderr(&format!(
            "{TRAIN} --recipe {recipe} --iterations 4 --eval test.tagged --curve c.csv"
        ));
        let csv = scratch.read("c.csv");
        assert_eq!(column(&csv, "iteration"), [0.0, 1.0, 2.0, 3.0, 4.0]);
        assert_eq!(kept(&csv), first_best(&column(&csv, "cv_accuracy")));
        assert_has(&log, &format!("Kept iteration {}", kept(&csv)));
        let measured = accuracy(&scratch, "test.tagged", "--decode posterior");
        assert!((column(&csv, "accuracy")[kept(&csv)] - measured).abs() < 0.01);
        assert_has(
            &log,
            &format!("{:.2}% on the evaluation text", accuracy(&scratch, "test.tagged", "")),
        );
    }
}

#[test]
fn dev_chooses_and_eval_only_reports() {
    let scratch = Scratch::with_sample();
    scratch.stderr(&format!(
        "{TRAIN} --recipe paper --dict lexicon.dict --iterations 6 --dev test.tagged --curve c.csv"
    ));
    assert_eq!(
        kept(&scratch.read("c.csv")),
        first_best(&column(&scratch.read("c.csv"), "dev_accuracy"))
    );
    scratch.stderr(&format!("{TRAIN} -o plain.hmm"));
    scratch.stderr(&format!("{TRAIN} -o reported.hmm --eval test.tagged"));
    assert!(scratch.bytes("plain.hmm") == scratch.bytes("reported.hmm"));
}

#[test]
fn keep_last_skips_cross_validation() {
    let scratch = Scratch::with_sample();
    scratch.stderr(&format!("{TRAIN} --iterations 3 --keep last --curve c.csv"));
    assert_eq!(kept(&scratch.read("c.csv")), 3);
    assert!(column(&scratch.read("c.csv"), "cv_accuracy").iter().all(|accuracy| accuracy.is_nan()));
    assert_has(&scratch.fail("tag --decode refined new.txt"), "no second look");
}

#[test]
fn no_held_out_tag_reaches_its_fold() {
    // Each word occurs once, with a random tag: only a leak can do better than chance.
    let mut random = fastrand::Rng::with_seed(7);
    let (mut seed, mut raw, mut dictionary) = (String::new(), String::new(), String::new());
    for number in 1..=1500 {
        let word: String = (0..8).map(|_| random.lowercase()).collect();
        let line = format!("{word}\t{}\n", ["A", "B", "C", "D"][random.usize(0..4)]);
        seed += &(line.clone() + if number % 10 == 0 { "\n" } else { "" });
        raw += &(word + if number % 10 == 0 { "\n" } else { " " });
        dictionary += &line;
    }
    let scratch = Scratch::new();
    scratch.write("seed.tagged", seed).write("raw.tok", raw).write("own.dict", dictionary);
    for flags in [
        "",
        "--dict own.dict",
        "--recipe paper",
        "--recipe paper --dict own.dict",
        "--weighting counts --dict seed.tagged",
    ] {
        scratch.stderr(&format!(
            "train --seed seed.tagged --reestimate raw.tok --iterations 2 --curve c.csv {flags}"
        ));
        let estimates = column(&scratch.read("c.csv"), "cv_accuracy");
        assert!(estimates.iter().all(|&estimate| estimate < 31.0), "{flags}: {estimates:?}");
    }
}

#[test]
fn the_model_is_the_same_at_any_thread_count() {
    let scratch = Scratch::with_sample();
    scratch.write("long.txt", scratch.read("raw.txt").repeat(80));
    for recipe in ["default", "paper"] {
        let models = [1, 2, 5].map(|threads| {
            let flags = format!("--recipe {recipe} --threads {threads} --iterations 2");
            scratch.stderr(&format!(
                "train --seed seed.tagged --reestimate long.txt --dict lexicon.dict {flags}"
            ));
            scratch.bytes("model.hmm")
        });
        assert!(models[0] == models[1] && models[0] == models[2], "{recipe}");
    }
}

#[test]
fn a_pipe_trains_as_the_file_does() {
    let scratch = Scratch::with_sample();
    // More tokens than are kept in memory.
    let text = "the cat naps on a mat .\n".repeat(320_000);
    scratch.write("raw.tok", &text);
    let train = "train --seed seed.tagged --iterations 2 --keep last";
    scratch.stderr(&format!("{train} --reestimate raw.tok -o file.hmm"));
    let log = scratch.succeed(&format!("{train} --reestimate tokens:- -o pipe.hmm"), text).1;
    assert_has(&log, "2,240,000 raw tokens");
    assert!(scratch.bytes("file.hmm") == scratch.bytes("pipe.hmm"));
}

#[test]
fn tags_in_raw_text_count_only_with_keep_tags() {
    let scratch = Scratch::new();
    scratch
        .write("seed.tagged", "a/D run/N\nwe/P run/V\n")
        .write("raw.tagged", "we/_ run/N\n".repeat(50));
    for (flag, want) in [("", "P V"), ("--keep-tags", "P N")] {
        scratch.stderr(&format!("train --seed seed.tagged --reestimate raw.tagged --recipe paper --iterations 1 --keep last {flag}"));
        assert_eq!(tags(&scratch, "we run"), want);
    }
}
