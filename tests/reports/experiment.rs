use serde_json::Value;

use crate::common::Scratch;
use crate::{csv_rows, json};

fn results(scratch: &Scratch, folder: &str) -> Value {
    serde_json::from_str(&scratch.read(&format!("{folder}/results.json"))).unwrap()
}

fn runs<'a>(results: &'a Value, name: &'a str) -> impl Iterator<Item = &'a Value> {
    results["runs"].as_array().unwrap().iter().filter(move |run| run["experiment"] == name)
}

#[test]
fn the_self_test_is_what_train_and_eval_give() {
    let scratch = Scratch::with_sample();
    let tables = scratch.stdout("experiment seed.tagged --out out");
    scratch.stderr("train --seed seed.tagged --reestimate seed.tagged --recipe paper --iterations 10 --keep last");
    let results = results(&scratch, "out");
    for run in runs(&results, "self_test") {
        let decoder = run["decoder"].as_str().unwrap();
        let accuracy =
            &json(&scratch, &format!("eval seed.tagged --json --decode {decoder}"))["accuracy"];
        assert_eq!(&run["curve"][10]["accuracy"], accuracy);
        assert!(tables.contains(&format!("Self-test, {decoder}\n")));
    }
    for name in
        ["unseen", "seed", "ideal", "equiprobable", "frequency", "default", "default_dictionary"]
    {
        let run = runs(&results, name).next().unwrap();
        let [seed, test] = ["seed_tokens", "test_tokens"].map(|key| run[key].as_u64().unwrap());
        assert_eq!(results["tokens"], seed + test, "{name} trains and tests on different text");
    }
    let rows = csv_rows(&scratch, "out/results.csv");
    let frequency =
        rows.iter().filter(|row| row["experiment"] == "frequency" && row["stopping"] == "fixed");
    assert_eq!(frequency.count(), 101);
}

#[test]
fn learning_curves_sum_up_their_draws_alike_on_any_threads() {
    let scratch = Scratch::with_sample();
    let command = "experiment seed.tagged --iterations 1 --seed-sizes 1k,200 --draws 2";
    scratch.stdout(&format!("{command} --out one --threads 1"));
    scratch.stdout(&format!("{command} --out two --threads 2"));
    assert_eq!(scratch.read("one/results.csv"), scratch.read("two/results.csv"));

    let results = results(&scratch, "one");
    let small = runs(&results, "default").filter(|run| run["seed_size"] == 200);
    let [a, b] = small.map(|run| run["final_accuracy"].as_f64().unwrap()).collect::<Vec<_>>()[..]
    else {
        panic!("two draws")
    };
    let points = &results["learning_curves"][0]["points"];
    let close = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-9;
    assert!(a != b && close(&points[0]["mean"], (a + b) / 2.0));
    assert!(close(&points[0]["standard_deviation"], (a - b).abs() / 2_f64.sqrt()));
    assert!(points[1]["mean"].as_f64() > points[0]["mean"].as_f64());
}

#[test]
fn a_real_dictionary_and_more_text_are_swapped_in() {
    let scratch = Scratch::with_sample();
    scratch.write("tiny.dict", "the\tDT\n");
    scratch.stdout("experiment seed.tagged --iterations 1 --out own");
    scratch.stdout(
        "experiment seed.tagged --iterations 1 --out real --dict tiny.dict --reestimate raw.txt",
    );
    let (own, real) = (results(&scratch, "own"), results(&scratch, "real"));
    let start = |results, name| runs(results, name).next().unwrap()["curve"][0].clone();
    assert!(start(&own, "equiprobable")["unknown"].is_null());
    assert!(start(&real, "equiprobable")["unknown"].is_number());
    assert_ne!(start(&own, "seed")["perplexity"], start(&real, "seed")["perplexity"]);
    assert_eq!(start(&own, "self_test"), start(&real, "self_test"));
}

#[test]
fn an_experiment_that_cannot_be_done_is_refused() {
    let scratch = Scratch::with_sample();
    assert!(
        scratch
            .fail("experiment seed.tagged --out out --seed-sizes 1k,10k")
            .contains("too few to test on")
    );
    assert!(
        scratch
            .fail("experiment seed.tagged --out out --seed-sizes 1,000")
            .contains("such as 500 or 2k")
    );
    scratch.write("short.tagged", "a/D cat/N\n");
    assert!(
        scratch.fail("experiment short.tagged --out out").contains("at least 10 tagged sentences")
    );
}
