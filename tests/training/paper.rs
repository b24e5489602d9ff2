//! The 1994 recipe.

use hmmtag::{Source, Trainer, Weighting};

use super::*;

#[test]
fn plain_baum_welch_never_lowers_the_likelihood() {
    let scratch = Scratch::with_sample();
    for inputs in [
        "--seed seed.tagged",
        "--dict lexicon.dict",
        "--seed seed.tagged --dict lexicon.dict --weighting frequency",
    ] {
        scratch.stderr(&format!("train {inputs} --reestimate raw.txt --recipe paper --iterations 25 --keep last --curve c.csv"));
        let curve = column(&scratch.read("c.csv"), "log_likelihood");
        assert!(
            curve.windows(2).all(|pair| pair[1] >= pair[0] - 1e-6) && curve[25] > curve[0],
            "{inputs}: {curve:?}"
        );
    }
}

#[test]
fn perplexity_is_per_word_with_the_boundary_transitions() {
    let scratch = Scratch::new();
    scratch.write("seed.tagged", "a/X b/Y\nc/X b/Y\n").write("raw.tok", "a b\n");
    scratch.stderr("train --seed seed.tagged --reestimate raw.tok --recipe paper --curve c.csv");
    // Each of the three transitions is 2.01 / 2.03, `a` is half of X, and `b` is all of Y.
    let likelihood: f64 = (2.01f64 / 2.03).powi(3) * 0.5;
    assert!((column(&scratch.read("c.csv"), "perplexity")[0] - likelihood.powf(-0.5)).abs() < 0.01);
}

#[test]
fn each_weighting_gives_the_counts_worked_by_hand() {
    let probability_of_n = |weighting, name: &str, dictionary: &str| {
        let seed = Source::from_text("seed.tagged", "run/N dog/N cat/N go/V\n");
        let mut trainer = Trainer::new(seed).dictionary(Source::from_text(name, dictionary));
        trainer.weighting = Some(weighting);
        let tagger = trainer.train().unwrap().tagger;
        tagger.candidates("run").iter().find(|(tag, _)| Some(*tag) == tagger.tag_id("N")).unwrap().1
    };
    let close = |got: f32, want: f32| assert!((got - want).abs() < 1e-5, "{got} {want}");
    close(probability_of_n(Weighting::Equiprobable, "a.dict", "run\tN\tV\n"), 1.0 / 2.0);
    // N has 3 + 1 of the 6 shares of the one count that is added to the seed's.
    close(probability_of_n(Weighting::Frequency, "a.dict", "run\tN\tV\n"), (1.0 + 4.0 / 6.0) / 2.0);
    close(probability_of_n(Weighting::Counts, "a.tagged", "run/N run/V run/V run/V\n"), 1.0 / 4.0);
}

#[test]
fn unknown_words_take_the_open_tags() {
    let scratch = Scratch::with_sample();
    scratch.stderr("train --seed seed.tagged --open-tags VB,JJ");
    assert!(
        tags(&scratch, "the blick zorp .")
            .split(' ')
            .skip(1)
            .take(2)
            .all(|tag| ["VB", "JJ"].contains(&tag))
    );
    assert_has(&scratch.fail("train --seed seed.tagged --open-tags NOUN"), "\"NOUN\"");
}

#[test]
fn a_dictionary_and_raw_text_train_without_a_seed() {
    let scratch = Scratch::new();
    scratch.write("a.dict", "the\tD\ncat\tN\nnaps\tV\nwalks\tN\tV\n");
    scratch.write("raw.tok", "the cat naps\nthe walks naps\nthe cat walks\n");
    assert_has(
        &scratch.stderr("train --dict a.dict --reestimate raw.tok"),
        "perplexity has settled",
    );
    assert_eq!(tags(&scratch, "the walks walks"), "D N V");
}

#[test]
fn tags_that_nothing_separates_are_named() {
    let scratch = Scratch::new();
    scratch.write("a.dict", "ka\tA\tB\nlo\tA\tB\n").write("raw.tok", "ka lo ka lo\n");
    assert_has(
        &scratch.stderr("train --dict a.dict --reestimate raw.tok"),
        "nothing separates A from B",
    );
}
