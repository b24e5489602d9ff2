use std::io::Write;

use flate2::write::GzEncoder;

use crate::{Scratch, assert_says, toy, trained};

const CLEAN: &str = "The\tD\ncaf\u{E9}\tN\nnaps\tV\n\nThe\tD\nnaps\tN\n\n";

fn gzip(text: &str) -> Vec<u8> {
    let mut zipped = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(text.as_bytes()).unwrap();
    zipped.finish().unwrap()
}

/// The ways in which `text` gets saved.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let (first, second) = text.split_at(text.rfind("The").unwrap());
    let utf16 = || format!("\u{FEFF}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
    let mut savings = vec![
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
        [gzip(first), gzip(second)].concat(),
    ];
    let edits = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{FEFF}{first}\u{FEFF}{second}"),
        text.replace("\n\n", "\n\n\n \n\t\n").replace('\t', " \t"),
        format!("\n\n{}", text.replace('\n', " \n").trim_end()),
    ];
    savings.extend(edits.map(Vec::from));
    savings
}

#[test]
fn a_seed_gives_the_same_model_however_it_was_saved() {
    let scratch = Scratch::new();
    let clean = scratch.learned_from("seed.tagged", CLEAN);
    for content in savings(CLEAN).into_iter().chain([CLEAN.replace('\u{E9}', "e\u{301}").into()]) {
        assert_eq!(
            scratch.learned_from("seed.tagged", &content),
            clean,
            "{:?}",
            String::from_utf8_lossy(&content)
        );
    }
}

#[test]
fn text_and_dictionaries_give_the_same_tags_however_they_were_saved() {
    let (model, text, dictionary) =
        (toy(), "The caf\u{E9} naps.\n\nThe dog\nruns.\n", "caf\u{E9}\tP\n\nThe\tD\n");
    let clean = model.write("a.dict", dictionary).tag_file("--dict a.dict", "a.txt", text);
    assert!(clean.contains("caf\u{E9}\tP\n"));
    for (text, dictionary) in savings(text).into_iter().zip(savings(dictionary)) {
        assert_eq!(model.write("a.dict", dictionary).tag("--dict a.dict", &text), clean);
        assert_eq!(model.tag_file("--dict a.dict", "a.txt", text), clean);
    }
}

#[test]
fn words_are_looked_up_composed_and_come_out_as_they_went_in() {
    let model = toy();
    model.write("a.dict", "apr\u{E8}s\tP\n\u{25B}\u{303}\tD\n");
    assert!(
        model
            .tag("--dict a.dict --to slash", "apre\u{300}s \u{25B}\u{303}.")
            .starts_with("apre\u{300}s/P \u{25B}\u{303}/D ./")
    );
}

#[test]
fn other_encodings_are_named_and_never_guessed() {
    let model = toy();
    model
        .write("a.dict", b"a\tD\np\xE3o\tP\n")
        .write("a.txt", b"p\xE3o")
        .write("cut.gz", &gzip(CLEAN)[..20]);
    assert_says(&model.fail("tag --dict a.dict"), &["a.dict:2:", "0xE3", "--encoding"]);
    assert_eq!(model.stdout("tag --dict a.dict --encoding latin1 a.txt"), "pão\tP\n\n");
    assert_eq!(model.tag("--dict latin1:a.dict", "pão"), "pão\tP\n\n");
    assert_says(
        &model.write("b.txt", b"\x81\n").fail("tag --encoding shift_jis b.txt"),
        &["b.txt:1:", "Shift_JIS"],
    );
    assert_says(&model.write("c.txt", b"a\0b\0").fail("tag c.txt"), &["c.txt:1:", "utf-16le"]);
    assert_says(&model.fail("tag cut.gz"), &["cut.gz", "damaged"]);
}

#[test]
fn empty_in_gives_empty_out() {
    let model = toy();
    for format in ["text", "lines", "tokens", "slash", "vertical", "csv", "conllu", "apertium"] {
        assert_eq!(model.tag(&format!("--from {format}"), ""), "");
    }
    assert_eq!(model.tag("--from vertical", "\n\ncat\tX\n\n\n \n\ndog\tX"), "cat\tN\n\ndog\tN\n\n");
}

#[test]
fn a_tag_in_two_cases_gets_a_warning_with_its_line() {
    let model = trained("seed.tagged", "a/DET b/NOUN\nc/DET d/NOUN\ne/Noun\n", "");
    assert_says(
        &model.stderr("train --seed seed.tagged"),
        &["seed.tagged:3", "\"Noun\"", "\"NOUN\""],
    );
}
