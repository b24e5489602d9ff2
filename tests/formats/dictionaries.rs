use crate::{assert_says, toy, trained};

#[test]
fn each_format_is_recognised_and_gives_its_tag_and_lemma() {
    let model = toy();
    for (name, content) in [
        ("treetagger.lex", "walks\tN walk\nwalked\tV walk\n"),
        (
            "freeling.src",
            "<IndexType>\nDB_MAP\n</IndexType>\n<Entries>\nwalks walk N\nwalked walk V\n</Entries>\n",
        ),
        ("freeling.txt", "walks walk N\nwalked walk V\n"),
        ("unimorph", "walk\twalks\tN\n\nwalk\twalked\tV\n"),
        (
            "hfst.txt",
            "walks\twalk+N\t0,000000\n\nzib\tzib+?\tinf\n\nwalked\twalk+V\t0.0\nwalked\t[...cyclic...]\n\n",
        ),
        ("flookup.txt", "walks\twalk<N>\n\nzib\t+?\n\nwalked\twalk<V>\n\n"),
        ("words.apertium", "^walks/walk<N>$\n^zib/*zib$\n^walked/walk<V>$\n"),
        ("sheet.csv", "Lemma;Word;POS\r\nwalk;walks;N\r\nwalk;walked;V\r\n"),
    ] {
        let tagged = model
            .write(name, content)
            .tag(&format!("--dict {name} --from tokens --lemma"), "walked walks");
        assert_eq!(tagged, "walked\tV\twalk\nwalks\tN\twalk\n\n", "{name}");
    }
}

#[test]
fn several_dictionaries_add_up() {
    let model = toy();
    model.write("a.dict", "word\ttag\r\nzib \tD\r\n\r\nlonely\r\n").write("b.dict", "zob P\n");
    assert_eq!(model.tag("--dict a.dict --dict b.dict --to slash", "zob zib"), "zob/P zib/D\n");
}

#[test]
fn features_become_parts_of_the_tag_with_the_part_of_speech_first() {
    let model = trained("seed.tagged", "cats/N|PL ran/V|PST\n", "");
    model.write("table", "walk\twalked\tPST;V\n").write("analyses", "dogs\thot+A#dog+N+PL\t0.0\n");
    assert_eq!(
        model.tag("--dict table --dict analyses --to slash", "walked dogs"),
        "walked/V|PST dogs/N|PL\n"
    );
}

#[test]
fn content_that_could_be_read_two_ways_is_put_to_the_user() {
    let model = toy();
    model.write("words.txt", "walks\tN\twalk\nwalked\tV\twalk\n");
    assert_says(
        &model.fail("tag --dict words.txt"),
        &["more than one way", "treetagger:words.txt", "dict:words.txt"],
    );
    assert_eq!(model.tag("--dict treetagger:words.txt --lemma", "walked"), "walked\tV\twalk\n\n");
    assert_says(
        &model.write("odd", "walks walk N\nwalked walk\n").fail("tag --dict freeling:odd"),
        &["odd:2:", "pairs"],
    );
}

#[test]
fn vocab_lists_words_commonest_first() {
    let model = toy();
    let vocab = |flags: &str| {
        model.succeed(&format!("vocab {flags}"), "b a/c $ b, cafe\u{301} caf\u{E9} b").0
    };
    assert_eq!(vocab("--from tokens"), "b\ncaf\u{E9}\n$\na/c\nb,\n");
    assert_eq!(vocab("--counts --min-count 2"), "b\t3\ncaf\u{E9}\t2\n");
    assert!(vocab("--from tokens --apertium").contains("\0\\$\n\0a\\/c\n\0"));
    assert!(model.stdout("vocab --counts seed.tagged").starts_with(".\t4\nThe\t3\ncat\t3\n"));
}

#[test]
fn vocab_counts_right_past_the_words_that_a_thread_remembers() {
    let text: String = (0..300_000).map(|number| format!("the w{}\n", number % 150_000)).collect();
    let scratch = crate::Scratch::new();
    let counts = scratch.write("long.tok", text).stdout("vocab long.tok --counts");
    assert!(counts.starts_with("the\t300000\n"));
    assert_eq!(counts.lines().filter(|line| line.ends_with("\t2")).count(), 150_000);
}
