use serde_json::Value;

use crate::{assert_says, toy, trained};

fn tokens(json: &str) -> Vec<Value> {
    let sentence =
        |line| serde_json::from_str::<Value>(line).unwrap()["tokens"].as_array().unwrap().clone();
    json.lines().flat_map(sentence).collect()
}

#[test]
fn output_is_in_the_inputs_format_where_that_holds_tags() {
    let model = toy();
    assert_eq!(model.tag_file("", "a.tok", "The cat\n"), "The\tD\ncat\tN\n\n");
    assert_eq!(model.tag_file("", "b.tagged", "The/X cat/X\n"), "The/D cat/N\n");
    assert_eq!(model.tag_file("", "c.tagged", "The_X cat_X\n"), "The_D cat_N\n");
    assert_eq!(model.stdout("tag b.tagged a.tok"), "The/D cat/N\nThe/D cat/N\n");
    model.stdout("tag a.tok a.tok -o out.csv");
    assert_eq!(model.read("out.csv"), "sentence,word,tag\n1,The,D\n1,cat,N\n2,The,D\n2,cat,N\n");
    model.stdout("tag a.tok -o out.conllu.gz");
    assert_eq!(model.stdout("tag out.conllu.gz --to slash"), "The/D cat/N\n");
    assert_says(&model.fail("tag a.tok -o a.tok"), &["also an input"]);
}

#[test]
fn a_folder_stands_for_its_visible_files_in_order() {
    let model = toy();
    std::fs::create_dir_all(model.path("in/deeper")).unwrap();
    model
        .write("in/b.txt", "cat")
        .write("in/a.tok", "The")
        .write("in/deeper/c.txt", "dog")
        .write("in/.DS_Store", b"\0\xFF");
    assert_eq!(model.stdout("tag in --to slash"), "The/D\ncat/N\ndog/N\n");
}

#[test]
fn json_offsets_count_characters_of_the_input() {
    let text = "The  café naps.\n\nA «blick» naps.\n".repeat(4000);
    let (tokens, chars) =
        (tokens(&toy().tag("--to json", &text)), text.chars().collect::<Vec<_>>());
    assert_eq!(tokens.len(), 40_000);
    for token in &tokens {
        let [start, end] = ["start", "end"].map(|edge| token[edge].as_u64().unwrap() as usize);
        assert_eq!(token["word"], chars[start..end].iter().collect::<String>());
    }
    assert_eq!([&tokens[0]["guessed"], &tokens[1]["guessed"]], [false, true]);
}

#[test]
fn a_threshold_lists_the_tags_within_that_share_of_the_best() {
    let model = toy();
    let listed = |flags: &str| -> Vec<f64> {
        let line = model.tag(flags, "blick");
        line.trim().split('\t').skip(2).step_by(2).map(|cell| cell.parse().unwrap()).collect()
    };
    let all = listed("--threshold 0");
    assert!(all.len() > 1 && (all.iter().sum::<f64>() - 1.0).abs() < 0.001, "{all:?}");
    let between = (all[1] / all[0] + 1.0) / 2.0;
    assert_eq!(listed(&format!("--threshold {between}")), all[..1]);
    assert_eq!(listed("--probabilities"), all[..1]);
    model.write("all.map", "D\tX\nN\tX\nV\tX\nP\tX\n");
    assert_eq!(model.tag("--tag-map all.map --threshold 0", "blick"), "blick\tX\t1.0000\n\n");
    assert_says(&model.fail("tag --probabilities --to slash"), &["no room"]);
}

#[test]
fn given_tags_are_ignored_unless_they_are_to_be_kept() {
    let (model, input) = (toy(), "The\t_\ncat\tV\nnaps\tD\tN\n.\tD|D\n\n");
    assert_eq!(model.tag("--from vertical --to slash", input), "The/D cat/N naps/V ./P\n");
    assert_eq!(
        model.tag("--from vertical --keep-tags", input),
        "The\tD\ncat\tV\nnaps\tN\n.\tD\n\n"
    );
    assert_eq!(model.tag("--from slash --keep-tags", "The cat/V"), "The/D cat/V\n");
    assert_says(
        &model.write("a.vrt", "The\ncat\tNOPE\n").fail("tag --keep-tags a.vrt"),
        &["a.vrt:2:", "NOPE"],
    );
}

#[test]
fn slashes_and_spaces_in_word_slash_tag() {
    let model = trained("seed.tagged", "[ and/or/CC  7/8/NUM ] //SYM cats/nns dog/_\n", "");
    assert_eq!(
        model.tag("--from tokens --to slash", "and/or 7/8 / cats"),
        "and/or/CC 7/8/NUM //SYM cats/nns\n"
    );
    for token in ["dog/", "dog"] {
        model.write("bad.tagged", format!("a/D b/N c/V\nthe/D {token}\n"));
        assert_says(
            &model.fail("train --seed bad.tagged"),
            &["bad.tagged:2:", &format!("{token:?}")],
        );
    }
}

#[test]
fn a_token_keeps_its_spaces_or_is_refused() {
    let seed = "Hà Nội\tPROPN\n12 500\tNUM\n\n";
    let model = trained("seed.tagged", seed, "");
    assert_eq!(model.stdout("tag seed.tagged"), seed);
    assert_eq!(model.tag("--from vertical", "Hà Nội\n12 500\n\n"), seed);
    assert_eq!(model.tag("", "Hà Nội 12 500"), seed);
    assert_says(
        &model.fail("tag seed.tagged --to slash"),
        &["seed.tagged:1:", "Hà Nội", "--to vertical"],
    );
}

#[test]
fn a_formula_stays_text_in_a_sheet() {
    let model = toy();
    let sheet = model.tag("--from tokens --to csv", "=1+1 a,\"b\"");
    assert_says(&sheet, &["\n1,'=1+1,", "\n1,\"a,\"\"b\"\"\","]);
    assert_eq!(tokens(&model.tag("--from csv --to json", sheet))[0]["word"], "=1+1");
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let model = toy();
    model
        .write("word.txt", format!("Fine.\n{}", "a".repeat(70_000)))
        .write("line.tok", "a ".repeat(2_000_001));
    assert_says(&model.fail("tag word.txt"), &["word.txt:2:", "limit of 65536 bytes"]);
    assert_says(&model.fail("tag line.tok"), &["line.tok:1:", "limit of 2000000 tokens"]);
}
