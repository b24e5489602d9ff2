use crate::{Scratch, assert_refused, json, number, stem};

const JOB: &str =
    "lexicon cluster --corpus raw.tok --words gold.tsv --forms forms.tsv --gold gold.tsv";

/// Twelve verbs in three classes, each with objects of its own. Only the past tense occurs.
fn verbs() -> Scratch {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let lines = |count, line: &mut dyn FnMut(usize) -> String| {
        (0..count).map(|index| line(index % 12) + "\n").collect::<String>()
    };
    let mut object = |verb: usize| format!("thing{}", verb % 3 * 5 + random.usize(..5));
    scratch.write(
        "raw.tok",
        lines(720, &mut |verb| format!("she {}ed {} {} .", stem(verb), object(verb), object(verb))),
    );
    scratch.write("forms.tsv", lines(12, &mut |verb| format!("{0}\t{0}ed\tV;PST", stem(verb))));
    scratch.write(
        "gold.tsv",
        format!(
            "word\tclass\nunseen\t0\n{}",
            lines(24, &mut |verb| format!("{}\t{}", stem(verb), verb % 3))
        ),
    );
    scratch
}

#[test]
fn every_method_finds_planted_classes() {
    let scratch = verbs();
    for method in ["vectors", "counts", "hdp"] {
        let result = json(&scratch, &format!("{JOB} --clusters 3 --method {method}"));
        assert_eq!([&result["precision"], &result["recall"], &result["f1"]], [1.0; 3], "{result}");
        assert_eq!(result["missing"][0], "unseen");
        // 18 of the 66 pairs share a class.
        assert!((number(&result["majority"]["f1"]) - 36.0 / 84.0).abs() < 1e-9);
    }
    let clusters = |options| {
        json(&scratch, &format!("{JOB} --method counts {options}"))["clusters"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        ["--distance 1", "--threshold 1.2", "--side before --distance 0.001", "--clusters 12"]
            .map(clusters),
        [3, 1, 1, 12]
    );
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let scratch = verbs();
    let run = |threads| {
        scratch.stdout(&format!("{JOB} --clusters 7 --svg tree.svg --threads {threads}"));
        scratch.read("tree.svg")
    };
    assert_eq!(run(1), run(3));
}

#[test]
fn words_stay_text_in_the_picture_and_the_table() {
    let scratch = Scratch::new();
    scratch
        .write("raw.tok", "a <script> b\nc =1+1 d\na R&D b\n")
        .write("words.txt", "<script>\n=1+1\nR&D\n");
    scratch
        .stdout("lexicon cluster --corpus raw.tok --words words.txt --svg tree.svg -o classes.csv");
    let svg = scratch.read("tree.svg");
    assert!(svg.contains("&lt;script&gt;") && svg.contains("R&amp;D") && !svg.contains("<script"));
    assert_eq!(svg.matches("fill=\"none\"").count(), 2);
    assert_eq!(scratch.read("classes.csv"), "word,class\n'=1+1,1\n<script>,2\nR&D,2\n");
}

#[test]
fn impossible_jobs_are_refused() {
    let scratch = verbs();
    assert_refused(&scratch, &format!("{JOB} --clusters 13"), "of the 12 words");
    assert_refused(&scratch, &format!("{JOB} --window 6"), "1..=5");
    assert_refused(
        &scratch,
        "lexicon cluster --corpus raw.tok --words gold.tsv",
        "the corpus has 0 of these words",
    );
    scratch.write("many.txt", (0..10_001).map(|word| format!("w{word}\n")).collect::<String>());
    assert_refused(&scratch, "lexicon cluster --corpus raw.tok --words many.txt", "limit of 10000");
    assert_refused(
        scratch.write("forms.tsv", "go\twent\nbe was\n"),
        JOB,
        "forms.tsv:2: expected two columns",
    );
}
