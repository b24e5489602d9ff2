//! `hmmtag suggest`.

use super::*;

#[test]
fn picks_are_within_budget_harder_than_average_and_fit_for_the_seed() {
    let scratch = Scratch::with_sample();
    scratch.stderr(TRAIN);
    scratch.stderr("suggest raw.txt --tokens 200 -o next.tagged");
    assert!((180..=200).contains(&pairs(&scratch.read("next.tagged")).len()));
    assert_eq!(scratch.stdout("tag next.tagged"), scratch.read("next.tagged"));
    let doubt = |file: &str| {
        let tokens = json_tokens(&scratch, file);
        tokens.iter().map(|token| 1.0 - token["probability"].as_f64().unwrap()).sum::<f64>()
            / tokens.len() as f64
    };
    assert!(doubt("next.tagged") > 1.5 * doubt("raw.txt"));
    scratch.stderr("train --seed seed.tagged next.tagged");
    assert_has(&scratch.fail("suggest raw.txt -o next.tagged"), "may hold your corrections");
}

#[test]
fn picks_are_varied() {
    let scratch = Scratch::with_sample();
    scratch.stderr(TRAIN);
    let alike: String = ["the", "a", "his", "her", "my", "our", "the", "the"]
        .map(|word| format!("blick zorp {word} frobs\n"))
        .concat();
    scratch.write("pool.tok", alike + "the wug dax .\nwe fep toma .\n");
    let picked = scratch.stdout("suggest pool.tok --tokens 16");
    assert!(
        picked.contains("wug") && picked.contains("toma") && picked.contains("blick"),
        "{picked}"
    );
}

#[test]
fn what_the_seed_has_is_not_picked_again() {
    let scratch = Scratch::with_sample();
    scratch.write("pool.tok", "the caf\u{E9} zorps .\n").stderr(TRAIN);
    scratch.stderr("suggest pool.tok -o next.csv");
    assert!(scratch.read("next.csv").starts_with("\u{FEFF}sentence,word,tag\n"));
    scratch.stderr("train --seed seed.tagged next.csv");
    assert_has(&scratch.fail("suggest pool.tok"), "no new sentence");
}
