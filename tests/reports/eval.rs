use serde_json::json;

use crate::common::Scratch;
use crate::json;

fn with_gold() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("gold.tagged", "the/D can/N rusts/V\nwe/P can/V fish/V hm/_\nfish/N swim/V\n");
    scratch
}

#[test]
fn another_taggers_scores_are_those_worked_by_hand() {
    let scratch = with_gold();
    // Other sentence ends, another format, and two verbs taken for nouns.
    scratch.write(
        "out.tagged",
        "the\tD\ncan\tN\nrusts\tV\nwe\tP\ncan\tN\n\nfish\tN\nhm\tD\nfish\tN\nswim\tV\n",
    );
    let scores = json(&scratch, "eval gold.tagged --predicted out.tagged --json");
    assert_eq!((&scores["tokens"], &scores["accuracy"]), (&json!(8), &json!(75.0)));
    assert_eq!(scores["confusions"], json!([{"gold": "V", "predicted": "N", "count": 2}]));
    let f1 = 200.0 / 3.0;
    assert_eq!(
        scores["tags"][0],
        json!({"tag": "V", "gold": 4, "predicted": 2, "precision": 100.0, "recall": 50.0, "f1": f1})
    );
    assert_eq!(
        scores["tags"][1],
        json!({"tag": "N", "gold": 2, "predicted": 4, "precision": 50.0, "recall": 100.0, "f1": f1})
    );
    assert!(scores["known"].is_null() && scores["baseline"].is_null());
}

#[test]
fn output_for_other_tokens_is_refused_at_its_line() {
    let scratch = with_gold();
    let message = |output: &str| {
        scratch.write("out.tagged", output).fail("eval gold.tagged --predicted out.tagged")
    };
    assert!(
        message("the/D can/N rusts/V\nwe/P cannot/V\n")
            .contains("out.tagged:2: \"cannot\" stands where line 2")
    );
    assert!(message("the/D can/N rusts/V\n").contains("ends before \"we\" on line 2"));
    assert!(
        message(&(scratch.read("gold.tagged") + "more/D\n"))
            .contains("out.tagged:4: \"more\" comes after")
    );
}

#[test]
fn groups_and_baseline_are_those_worked_by_hand() {
    let scratch = with_gold();
    scratch.write(
        "seed.tagged",
        "the/D can/N rusts/V\nthe/D can/N falls/V\nwe/P can/V go/V\nwe/P go/V\n",
    );
    scratch.stderr("train --seed seed.tagged --recipe paper --open-tags N,V --keep last");
    let scores = json(&scratch, "eval gold.tagged --json");
    // Known: the, can, rusts, we, can. Only "can" has two tags; "fish" and "swim" take both open ones.
    for (group, tokens) in
        [("all", 8), ("known", 5), ("unknown", 3), ("ambiguous", 5), ("known_ambiguous", 2)]
    {
        assert_eq!(scores["groups"][group]["tokens"], tokens, "{group}");
    }
    assert_eq!(
        (&scores["groups"]["known"]["share"], &scores["known"]),
        (&json!(62.5), &json!(100.0))
    );
    // "can" is always N, and unknown words are V, as the words seen once are: two errors.
    assert_eq!(scores["baseline"], 75.0);
}

#[test]
fn a_model_scores_as_its_own_output_does() {
    let scratch = Scratch::with_sample();
    scratch.stderr("train --seed seed.tagged --reestimate raw.txt");
    scratch.write("out.tagged", scratch.stdout("tag test.tagged"));
    let scores = json(&scratch, "eval test.tagged -m model.hmm --predicted out.tagged --json");
    assert_eq!(scores["tags"], scores["other"]["tags"]);
    assert_eq!(
        scores["comparison"],
        json!({"difference": 0.0, "interval": [0.0, 0.0], "p_value": 1.0})
    );

    let (gold, output) = (scratch.read("test.tagged"), scratch.read("out.tagged"));
    let same = gold.lines().zip(output.lines()).filter(|(a, b)| a == b && !a.is_empty()).count();
    assert_eq!(scores["groups"]["all"]["right"], same);
    let accuracy = scores["accuracy"].as_f64();
    assert!(scores["interval"][0].as_f64() < accuracy && accuracy < scores["interval"][1].as_f64());
}

#[test]
fn the_paired_test_tells_the_recipes_apart() {
    let scratch = Scratch::with_sample();
    scratch.stderr("train --seed seed.tagged --dict lexicon.dict -o new.hmm");
    scratch.stderr("train --seed seed.tagged --recipe paper -o old.hmm");
    let text = scratch.stdout("eval test.tagged -m new.hmm -m old.hmm");
    assert!(text.contains("new.hmm minus old.hmm: +") && text.contains("is significant"), "{text}");
}

#[test]
fn gold_that_cannot_be_scored_is_refused() {
    let scratch = Scratch::with_sample();
    scratch.stderr("train --seed seed.tagged --tag-map penn");
    assert!(scratch.fail("eval test.tagged").contains("--tag-map"));
    assert!(
        json(&scratch, "eval test.tagged --tag-map penn --json")["accuracy"].as_f64() > Some(75.0)
    );
    assert!(scratch.write("empty.tagged", "").fail("eval empty.tagged").contains("empty.tagged"));
    assert!(scratch.fail("eval test.tagged --report test.tagged").contains("also an input"));
}
