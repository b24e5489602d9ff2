use crate::{Scratch, assert_refused, json, number};

/// "Ana es ADJECTIVE", with a copula that gives its lemma away in every column.
fn sentence(adjective: &str, copula: &str, mark: &str) -> String {
    format!(
        "# text = Ana {copula} {adjective}\n1\tAna\tAna\tPROPN\t_\t_\t3\tnsubj\t_\t_\n\
         2\t{copula}-form\t{copula}\t{copula}\t{copula}\tVerb={copula}\t3\tcop\t_\t{mark}\n\
         3\t{adjective}\t{adjective}\tADJ\t_\t_\t0\troot\t_\t_\n\n"
    )
}

fn marked(adjective: &str, copula: &str) -> String {
    sentence(adjective, copula, &format!("SpaceAfter=No|Choice={copula}"))
}

fn spanish() -> Scratch {
    let text = [("alta", "ser"), ("joven", "ser"), ("harta", "estar")]
        .map(|(adjective, copula)| marked(adjective, copula))
        .concat();
    let scratch = Scratch::new();
    scratch.write("train.conllu", text.repeat(10)).write("test.conllu", text);
    scratch
}

#[test]
fn prints_the_tree_and_the_scores() {
    let scratch = spanish();
    let text = scratch.stdout("choose --train train.conllu --test test.conllu --learner tree");
    assert!(
        text.starts_with("if head lemma = harta: estar (10 of 10)\nelse: ser (20 of 20)\n"),
        "{text}"
    );
    for options in ["", "--test test.conllu", "--test test.conllu --between Ser,estar"] {
        let result = json(&scratch, &format!("choose --train train.conllu {options}"));
        assert_eq!(
            [
                &result["accuracy"],
                &result["classes"][1]["precision"],
                &result["classes"][1]["recall"]
            ],
            [100.0; 3]
        );
    }
    let blind = json(&scratch, "choose --train train.conllu --test test.conllu --no-lemmas");
    assert_eq!(blind["accuracy"], blind["baseline"]);
}

#[test]
fn no_target_shows_its_own_or_a_neighbouring_targets_word() {
    // Two targets side by side, one the other's head, always agree; nothing else tells what they are.
    let mut random = fastrand::Rng::with_seed(1);
    let pair = |_| {
        let word = ["de", "ni"][random.usize(..2)];
        let row = |id, head| {
            format!(
                "{id}\t{word}\t{word}\t{word}\t{word}\tCase={word}\t{head}\tcase:{word}\t_\tChoice={word}\n"
            )
        };
        row(1, 2) + &row(2, 0) + "\n"
    };
    let text: String = (0..200).map(pair).collect();
    let result =
        json(Scratch::new().write("t.conllu", text), "choose --train t.conllu --test t.conllu");
    assert!(number(&result["accuracy"]) < 60.0, "{result}");
}

#[test]
fn a_saved_model_chooses_in_new_text_as_the_fresh_one_does() {
    let scratch = spanish();
    scratch.write("new.conllu", sentence("harta", "ser", "_") + &sentence("alta", "_", "Choice=?"));
    for learner in ["both", "tree", "softmax"] {
        let fresh = json(
            &scratch,
            &format!(
                "choose --train train.conllu --between ser,estar --learner {learner} --apply new.conllu -o m.choice"
            ),
        );
        let saved = &json(&scratch, "choose -m m.choice --apply new.conllu")["predictions"];
        assert_eq!(&fresh["predictions"], saved);
        assert_eq!(
            [&saved[0]["written"], &saved[0]["prediction"], &saved[1]["prediction"]],
            ["ser", "estar", "ser"]
        );
        assert!(
            saved[0]["line"] == 3 && saved[0]["reason"].as_str().unwrap().contains("lemma = harta"),
            "{saved}"
        );
    }
    let mut bytes = scratch.bytes("m.choice");
    *bytes.last_mut().unwrap() ^= 1;
    assert_refused(
        scratch.write("flipped", &bytes),
        "choose -m flipped --apply new.conllu",
        "damaged",
    );
    assert_refused(
        scratch.write("short", &bytes[..50]),
        "choose -m short --apply new.conllu",
        "cut short",
    );
    assert_refused(&scratch, "choose -m new.conllu --apply new.conllu", "not a word-choice model");
    assert_refused(&scratch, "choose --train train.conllu -o new.conllu", "this file exists");
}

#[test]
fn text_that_cannot_be_learnt_from_or_chosen_in_is_refused() {
    let scratch = spanish();
    assert_refused(&scratch, "choose --train train.conllu --between ser,haber", "\"haber\"");
    assert_refused(&scratch, "choose --train train.conllu -o train.conllu", "also an input");
    let good = marked("alta", "ser");
    for (text, expected) in [
        (sentence("alta", "ser", "_"), "no word has Choice="),
        (good.replace("3\tcop", "4\tcop"), "t.conllu:3: the head \"4\""),
        (good.replace("3\tcop", "_\t_"), "parse it first"),
        (marked("alta", "de"), "one of the model's choices"),
    ] {
        assert_refused(
            scratch.write("t.conllu", text),
            "choose --train train.conllu --test t.conllu",
            expected,
        );
    }
}
