//! Seeds that are tiny, empty, partly labelled or mistaken.

use super::*;

const RECIPES: [&str; 2] = ["--recipe default", "--recipe paper"];

#[test]
fn an_unseen_word_or_transition_does_not_ruin_the_sentence() {
    let scratch = Scratch::new();
    scratch.write("seed.tagged", "the/D cat/N naps/V ./P\n");
    for recipe in RECIPES {
        for decoder in ["viterbi", "posterior"] {
            scratch.stderr(&format!("train --seed seed.tagged {recipe} --decode {decoder}"));
            assert_eq!(tags(&scratch, "the blick naps ."), "D N V P", "{recipe} {decoder}");
            assert_eq!(tags(&scratch, "naps the the ."), "V D D P", "{recipe} {decoder}");
        }
    }
}

#[test]
fn a_seed_with_no_digits_capitals_or_rare_words_trains() {
    let scratch = Scratch::new();
    scratch.write("raw.tok", "mi go\nZed go 7\n");
    for copies in [1, 50] {
        scratch.write("seed.tagged", "mi/PRON go/V\n".repeat(copies));
        for recipe in RECIPES {
            scratch.stderr(&format!("train --seed seed.tagged --reestimate raw.tok {recipe}"));
            assert_eq!(tags(&scratch, "Zed 42 !").split(' ').count(), 3);
            assert_eq!(tags(&scratch, "mi go"), "PRON V");
        }
    }
}

#[test]
fn an_empty_seed_gets_a_plain_message() {
    let scratch = Scratch::new();
    for content in ["", "\n\n", "dog/_ barks/_\n"] {
        scratch.write("seed.tagged", content);
        assert_has(
            &scratch.fail("train --seed seed.tagged"),
            "seed.tagged: there are no tagged words",
        );
    }
}

#[test]
fn an_unlabelled_word_is_not_a_tag() {
    let scratch = Scratch::new();
    scratch.write("seed.tagged", "the/D cat/N naps/V\nthe/D dog/_ naps/V\n");
    for recipe in RECIPES {
        assert_has(
            &scratch.stderr(&format!("train --seed seed.tagged {recipe}")),
            "5 tagged tokens, 3 tags",
        );
        assert_eq!(tags(&scratch, "the dog naps"), "D N V");
    }
}

#[test]
fn a_giant_tagset_is_refused_with_a_remedy() {
    let scratch = Scratch::new();
    scratch.write(
        "seed.tagged",
        (1..=20_000).map(|number| format!("w\tN-{number}\n")).collect::<String>(),
    );
    let message = scratch.fail("train --seed seed.tagged");
    ["20,000 distinct tags", "N-1", "GB", "--column", "--tag-map"]
        .iter()
        .for_each(|part| assert_has(&message, part));
}

#[test]
fn a_seed_without_sentence_breaks_is_still_cross_validated() {
    let scratch = Scratch::with_sample();
    scratch.write(
        "seed.tagged",
        scratch.read("seed.tagged").replace("\n\n", "\n").replace("\t.\n", "\tSTOP\n"),
    );
    assert_has(&scratch.stderr(TRAIN), "in cross-validation");
}

#[test]
fn one_endless_sentence_trains_and_tags() {
    let scratch = Scratch::with_sample();
    scratch.write("endless.tok", "the old blick walks to work and ".repeat(43_000));
    for recipe in RECIPES {
        scratch.stderr(&format!("train --seed seed.tagged --reestimate endless.tok --iterations 1 --curve c.csv {recipe}"));
        assert!(
            column(&scratch.read("c.csv"), "perplexity")
                .iter()
                .all(|perplexity| perplexity.is_finite())
        );
        for flags in ["", "--decode viterbi"] {
            let tagged = scratch.stdout(&format!("tag endless.tok --to vertical {flags}"));
            assert_eq!(tagged.matches("the\tDT\n").count(), 43_000);
        }
    }
}

#[test]
fn contradictory_settings_are_refused() {
    let scratch = Scratch::with_sample();
    for (flags, part) in [
        ("--reestimate raw.txt", "--seed"),
        ("--seed seed.tagged --weighting frequency", "--dict"),
        ("--seed seed.tagged --iterations 2", "--reestimate"),
        ("--seed seed.tagged --recipe paper --decode refined", "default recipe"),
        ("--seed seed.tagged --recipe default --open-tags NN", "--recipe paper"),
    ] {
        assert_has(&scratch.fail(&format!("train {flags}")), part);
    }
}

#[test]
fn over_a_thousand_tags_are_learnt_through_their_parts() {
    // A word's three syllables spell the three parts of its tag, and each word is seen only once.
    let syllable =
        |number: usize| ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru", "sa"][number];
    let token = |stem: &str, number: usize| {
        let [first, second, third] = [number % 11, number / 11 % 11, number / 121].map(syllable);
        format!(
            "{first}{stem}{second}{third}\t{first}|Second={second}|Third={third}\n{}",
            if number.is_multiple_of(7) { "\n" } else { "" }
        )
    };
    let text =
        |stem: &str| (0..1331).map(|number| token(stem, number * 400 % 1331)).collect::<String>();
    let scratch = Scratch::new();
    scratch.write("seed.tagged", text("x")).write("test.tagged", text("yz"));
    assert_has(&scratch.stderr("train --seed seed.tagged"), "1,331 tags");
    assert!(accuracy(&scratch, "test.tagged", "") > 90.0);
    assert_has(&scratch.stderr("train --seed seed.tagged --recipe paper"), "100 open tags");
}

#[test]
fn a_seed_given_twice_does_not_flatter_the_cross_validation() {
    let scratch = Scratch::with_sample();
    let [once, twice] = ["seed.tagged", "seed.tagged seed.tagged"].map(|seeds| {
        scratch.stderr(&format!("train --seed {seeds} --curve c.csv"));
        column(&scratch.read("c.csv"), "cv_accuracy")[0]
    });
    assert!((once - twice).abs() < 2.0, "{once} {twice}");
}

#[test]
fn curly_quotes_are_tagged_as_the_seeds_straight_ones() {
    let scratch = Scratch::new();
    scratch.write("seed.tagged", "we/P said/V \"/Q dogs/N \"/Q\ncats/N did/V n't/NEG\n".repeat(3));
    scratch.stderr("train --seed seed.tagged");
    assert_eq!(tags(&scratch, "“ cats ” n’t did"), "Q N Q NEG V");
}
