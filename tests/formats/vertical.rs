use crate::{Scratch, assert_says, toy};

#[test]
fn every_dialect_of_a_seed_gives_the_same_model() {
    let scratch = Scratch::new();
    let clean = scratch.learned_from(
        "a.tagged",
        "The\tD\ncats\tN\n,\t,\n.\tSENT\n\nnaps\tV\nblick\t_\n.\tSENT\n\n",
    );
    for (name, content) in [
        (
            "treetagger",
            "The\tD\tthe\ncats\tN\tcat\n,\t,\t,\n.\tSENT\t.\nnaps\tV\tnap\nblick\t_\t<unknown>\n.\tSENT\t.\n",
        ),
        (
            "tnt.tt",
            "%% made by hand\nThe\t\t\tD\ncats\t\tN\n,\t,\n.\t\tSENT\n\nnaps\tV\nblick\t_\n.\tSENT\n",
        ),
        ("spaced.txt", "The   D\ncats  N\n,     ,\n.     SENT\n\nnaps V\nblick _\n. SENT\n"),
        (
            "hunpos",
            "The\tD\t\ncats\tN\t\n,\t,\t\n.\tSENT\t\n\nnaps\tV\t\nblick\t_\t\n.\tSENT\t\n\n",
        ),
        (
            "cwb.vrt",
            "<text id=\"a b\">\n<s>\nThe\tthe\tD\ncats\tcat\tN\n<g/>\n,\t,\t,\n.\t.\tSENT\n</s>\n<s>\nnaps\tnap\tV\nblick\tblick\t_\n.\t.\tSENT\n</s>\n</text>\n",
        ),
        (
            "numbered",
            "1\tThe\tD\n2\tcats\tN\n3\t,\t,\n4\t.\tSENT\n\n1\tnaps\tV\n2\tblick\t_\n3\t.\tSENT\n",
        ),
        (
            "header.tsv",
            "POS\tWord\nD\tThe\nN\tcats\n,\t,\nSENT\t.\n\t\nV\tnaps\n_\tblick\nSENT\t.\n",
        ),
        (
            "excel.csv",
            "\u{FEFF}My corpus;;\r\n;;\r\nSentence;Token;Tag\r\n1;The;D\r\n1;cats;N\r\n1;,;,\r\n1;.;SENT\r\n2;naps;V\r\n2;blick;_\r\n2;.;SENT\r\n",
        ),
        ("quoted.csv", "\"The\",\"D\"\ncats, N\n\",\",\",\"\n.,SENT\n,\nnaps,V\nblick,_\n.,SENT\n"),
        ("underscore.txt", "The_D cats_N ,_, ._SENT\nnaps_V blick__ ._SENT\n"),
    ] {
        assert_eq!(scratch.learned_from(name, content), clean, "{name}");
    }
}

#[test]
fn markup_and_other_columns_pass_through() {
    let model = toy();
    let with = |tags: [&str; 2]| {
        format!("%% note\n<s id=\"1\">\nThe{}\n<b>\ncat{}\n</b>\n</s>\n", tags[0], tags[1])
    };
    assert_eq!(model.tag("--from vertical", with(["", ""])), with(["\tD", "\tN"]));
    assert_eq!(
        model.tag("--from vertical", with(["\t?\tthe\t7", "\t?\tcat\t8"])),
        with(["\tD\tthe\t7", "\tN\tcat\t8"])
    );
    assert_eq!(
        model.tag_file("", "a.csv", "id;word;note\n1;The;-1\n2;cat;\"a;b\"\n"),
        "id;word;note;tag\n1;The;-1;D\n2;cat;\"a;b\";N\n"
    );
}

#[test]
fn sentences_end_at_a_number_a_tag_or_failing_those_a_stop() {
    let (model, expected) = (toy(), "cat/N ./P\nThe/D dog/N\n");
    assert_eq!(
        model.tag("--from csv --to slash", "Sentence #,Word\nS1,cat\n,.\nS2,The\n,dog\n"),
        expected
    );
    assert_eq!(
        model.tag(
            "--from vertical --to slash --sentence-tag $.",
            "cat\tNN\n.\t$.\nThe\tART\ndog\tNN\n"
        ),
        expected
    );
    assert_eq!(model.tag("--from vertical --to slash", "cat\n.\nThe\ndog\n"), expected);
}

#[test]
fn a_word_without_its_tag_is_an_error_in_a_seed() {
    let scratch = Scratch::new();
    let message =
        scratch.write("seed.tagged", "a\tD\nb\tN\ncat N\n").fail("train --seed seed.tagged");
    assert_says(&message, &["seed.tagged:3:", "\"cat N\"", "spaces instead of a tab"]);
    let message =
        scratch.write("seed.tsv", "cats\tN\tcat\ndogs\t\tdog\n").fail("train --seed seed.tsv");
    assert_says(&message, &["seed.tsv:2:", "has no tag"]);
}

#[test]
fn a_header_is_no_token() {
    let (model, rows) = (toy(), "cat,N\n's,POS\n.,P\n".repeat(10));
    for header in ["Word,POS", "mot,catégorie"] {
        let tagged = model.tag("--from csv", format!("{header}\n{rows}"));
        assert!(tagged.starts_with(&format!("{header}\ncat,N\n")), "{tagged}");
    }
}

#[test]
fn a_sheet_that_would_be_misread_is_refused() {
    let model = toy();
    model.write("comma.csv", "word,tag\nYes,X\n,,,\nsir,N\n");
    assert_says(&model.fail("tag comma.csv"), &["comma.csv:3:", "in quotes"]);
    model.write("texts.csv", "id,text\n1,The ferry left early.\n");
    assert_says(&model.fail("tag texts.csv"), &["whole sentences", "--from lines"]);
    model.write("a.csv", "word;tag\nThe;D\n").write("b.csv", "sentence,word,tag\n1,dog,N\n");
    assert_says(&model.fail("tag a.csv b.csv"), &["b.csv", "not those of a.csv"]);
}

#[test]
fn tagging_a_sheet_again_replaces_its_probabilities() {
    let model = toy();
    let sheet = model.tag("--from tokens --to csv --threshold 0", "The blick\n");
    assert_eq!(model.tag("--from csv --threshold 0", &sheet), sheet);
    assert_eq!(model.tag("--from csv", &sheet), model.tag("--from tokens --to csv", "The blick\n"));
}

#[test]
fn a_short_title_does_not_make_an_empty_row_too_wide() {
    let sheet = "My corpus\nword,tag\ncat,N\n,\ndog,N\n";
    assert_eq!(toy().tag_file("--to slash", "a.csv", sheet), "cat/N\ndog/N\n");
}

#[test]
fn a_first_tag_in_the_wrong_case_is_no_header() {
    let scratch = Scratch::new();
    scratch.write("seed.tagged", "dog\tNoun\n".to_owned() + &"cat\tNOUN\n".repeat(30));
    assert_says(&scratch.stderr("train --seed seed.tagged"), &["31 tagged tokens", "in case"]);
}
