use crate::{Scratch, assert_refused, json, number, stem};

const LEARNERS: [&str; 4] = ["softmax", "tree", "ib1", "igtree"];

/// A table of `rows` rows under `header`.
fn table(header: &str, rows: usize, row: impl FnMut(usize) -> String) -> String {
    format!("{header}\n{}\n", (0..rows).map(row).collect::<Vec<_>>().join("\n"))
}

/// Ninety nouns; the third that end in -sel are neuter.
fn nouns() -> String {
    table("word\tgender", 90, |row| stem(row * 7) + ["ing\tde", "heid\tde", "sel\thet"][row % 3])
}

#[test]
fn every_learner_finds_a_suffix_and_gives_its_reason() {
    let scratch = Scratch::new();
    scratch.write("nouns.tsv", nouns()).write("new.txt", "Zuursel\nzaging\n");
    for (learner, reason) in LEARNERS.into_iter().zip(["sel (het)", "suffix", "sel (het)", " = "]) {
        let result = json(
            &scratch,
            &format!(
                "lexicon predict nouns.tsv --target gender --apply new.txt --learner {learner}"
            ),
        );
        assert_eq!(result["accuracy"], 100.0, "{learner}");
        assert!((number(&result["baseline"]) - 200.0 / 3.0).abs() < 1e-9);
        let [first, second] = &result["predictions"].as_array().unwrap()[..] else {
            panic!("{result}")
        };
        assert_eq!(
            [&first["word"], &first["prediction"], &second["prediction"]],
            ["Zuursel", "het", "de"]
        );
        assert!((0.6..=1.0).contains(&number(&first["confidence"])), "{first}");
        assert!(first["reason"].as_str().unwrap().contains(reason), "{first}");
    }
}

#[test]
fn row_i_is_in_fold_i_mod_n() {
    // Two folds each hold one class, and so learn only the other.
    let scratch = Scratch::new();
    scratch.write("t.tsv", table("word\tclass", 40, |row| stem(row) + ["x\ta", "z\tb"][row % 2]));
    let run = |folds| {
        json(
            &scratch,
            &format!(
                "lexicon predict t.tsv --target class --learner tree --features letters --folds {folds}"
            ),
        )
    };
    assert_eq!(
        [&run("2")["accuracy"], &run("3")["accuracy"], &run("loo")["accuracy"]],
        [0.0, 100.0, 100.0]
    );
    assert_eq!(run("2")["confusions"][0]["count"], 20);
}

#[test]
fn random_classes_score_at_chance() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    scratch.write(
        "t.tsv",
        table("word\tclass", 1200, |row| {
            format!("{}{}\t{}", stem(row % 1000), row / 1000, random.bool())
        }),
    );
    for options in ["", "--learner softmax", "--learner ib1 --folds loo"] {
        let accuracy = number(
            &json(&scratch, &format!("lexicon predict t.tsv --target class {options}"))["accuracy"],
        );
        assert!((45.0..55.0).contains(&accuracy), "{options}: {accuracy}");
    }
    assert_refused(
        &scratch,
        "lexicon predict t.tsv --target class --learner tree --folds loo",
        "limit of 1000",
    );
}

#[test]
fn the_default_takes_the_tree_where_the_softmax_cannot_learn() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let row = |row| {
        let (size, animate) = (random.u32(..100), random.u32(..4) == 0);
        format!("{},{size},{animate},{}", stem(row), (size > 30) != animate)
    };
    scratch.write("t.csv", table("word,size,animate,class", 400, row));
    let result = json(&scratch, "lexicon predict t.csv --target class --without spelling");
    assert_eq!(result["learner"], "tree");
    assert!(
        number(&result["accuracy"]) > 95.0
            && result["rules"].as_str().unwrap().contains("if size > 30:"),
        "{result}"
    );
    assert!(
        number(&json(&scratch, "lexicon predict t.csv --target class --ignore size")["accuracy"])
            < 80.0
    );
}

#[test]
fn ancestors_and_patterns_are_learnt_and_can_be_left_out() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(2));
    let mass: Vec<bool> = (0..120).map(|_| random.bool()).collect();
    let pick = |row: usize, choices: [&'static str; 2]| choices[usize::from(mass[row])];
    scratch.write(
        "t.tsv",
        table("word\tconcept\tkind", 120, |row| {
            format!("{}\tc{row}\t{}", stem(row), pick(row, ["count", "mass"]))
        }),
    );
    // Every concept has a parent of its own, and the hierarchy has a cycle.
    scratch.write(
        "o.tsv",
        table("stuff\tmatter\nmatter\tstuff", 120, |row| {
            format!("c{row}\tp{row}\np{row}\t{}", pick(row, ["thing", "stuff"]))
        }),
    );
    scratch.write(
        "raw.tok",
        table("so it is", 120, |row| format!("{} {} .", pick(row, ["one", "Much"]), stem(row))),
    );
    scratch.write(
        "own.patterns",
        "# A form with no change.\n<same>: * > *\nalone: <word>\nsingle: one|a <same> .\n",
    );
    let base = "lexicon predict t.tsv --target kind --learner tree";
    for (options, cue) in [
        ("--ontology o.tsv", "if kind of "),
        ("--corpus raw.tok", " pattern > "),
        ("--corpus raw.tok --patterns own.patterns", "alone pattern"),
    ] {
        let text = scratch.stdout(&format!("{base} {options}"));
        assert!(text.contains(cue) && text.contains("accuracy           100.00"), "{text}");
    }
    let blind = json(
        &scratch,
        &format!("{base} --ontology o.tsv --corpus raw.tok --without ancestors,patterns"),
    );
    assert!(number(&blind["accuracy"]) < 70.0);
    scratch.write("own.patterns", "\nsingle: one <plural>\n");
    assert_refused(
        &scratch,
        &format!("{base} --corpus raw.tok --patterns own.patterns"),
        "own.patterns:2: <plural> is not defined",
    );
}

#[test]
fn a_column_that_the_new_words_lack_does_not_count_in_the_score() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    scratch.write(
        "t.tsv",
        table("word\tarticle\tgender", 200, |row| {
            stem(row) + ["\tle\tm", "\tla\tf"][random.usize(..2)]
        }),
    );
    scratch
        .write("list.txt", "zaza\n")
        .write("table.csv", "Article,Word,gender\nla,zaza,\nle,zozo,m\n");
    let run = |new| json(&scratch, &format!("lexicon predict t.tsv --target gender --apply {new}"));
    assert!(number(&run("list.txt")["accuracy"]) < 65.0);
    let informed = run("table.csv");
    assert_eq!(informed["accuracy"], 100.0);
    assert_eq!(
        informed["predictions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|new| &new["prediction"])
            .collect::<Vec<_>>(),
        ["f"]
    );
}

#[test]
fn a_table_saved_by_a_spreadsheet_gives_the_same_result() {
    let scratch = Scratch::new();
    let clean = nouns().replace("me", "mé");
    let run = |content: &[u8]| {
        scratch
            .write("t.csv", content)
            .stdout("lexicon predict t.csv --target gender --learner ib1 --apply new.txt")
    };
    scratch.write("new.txt", "mésel\n");
    let expected = run(clean.as_bytes());
    let quoted: String =
        clean.lines().map(|line| format!("\"{}\"\n", line.replace('\t', "\",\""))).collect();
    let titled = format!(
        "\u{feff}My nouns;\r\n;\r\n{};\r\n",
        clean.replace('\t', " ; ").replace('\n', ";\r\n").replace("word", "Word")
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [
        quoted.as_bytes(),
        titled.as_bytes(),
        &utf16,
        clean.replace('é', "e\u{301}").trim_end().as_bytes(),
    ] {
        assert_eq!(run(variant), expected);
    }
}

#[test]
fn the_written_entries_hold_no_formula() {
    let scratch = Scratch::new();
    scratch.write("nouns.tsv", nouns()).write("new.txt", "=1+1sel\n");
    scratch.stdout("lexicon predict nouns.tsv --target gender --apply new.txt -o new.csv");
    assert!(scratch.read("new.csv").starts_with("word,gender,confidence,reason\n'=1+1sel,het,0."));
    assert_refused(
        &scratch,
        "lexicon predict nouns.tsv --target gender --apply new.txt -o nouns.tsv",
        "also an input",
    );
}

#[test]
fn bad_tables_are_refused_with_their_place() {
    let scratch = Scratch::new();
    for (content, expected) in [
        ("", "no column is called \"word\""),
        ("word,gender\n", "no words"),
        ("word,class\na,b\n", "there are: word, class"),
        ("word,gender,Gender\na,b,c\n", "t.csv:1: two columns"),
        ("word,gender\n\na,de\nb,het,3\n", "t.csv:4: this row has 3 cells"),
        ("word,gender\na,de\n,het\n", "t.csv:3: this row has no word"),
        ("word,gender\na,de\n\"b,het\nc,de\n", "t.csv:3: a quotation mark"),
        ("word,gender\na,de\nb,\"het\nc,de\n", "t.csv:3: a quotation mark"),
        ("word,gender\na,de\nb,de\n", "\"gender\" has 1"),
    ] {
        assert_refused(
            scratch.write("t.csv", content),
            "lexicon predict t.csv --target gender",
            expected,
        );
    }
    assert_eq!(
        json(
            scratch.write("t.csv", "word,gender\na,de\nb,het\n"),
            "lexicon predict t.csv --target gender"
        )["accuracy"],
        0.0
    );
}
