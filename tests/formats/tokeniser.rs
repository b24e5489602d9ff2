use hmmtag::{Multiword, Sentence, Token, Tokeniser};

use crate::{Scratch, assert_says, toy};

fn learned(seed: &str) -> Tokeniser {
    let sentence = |line: &str| line.split(' ').map(Token::new).collect();
    Tokeniser::learn(&seed.lines().map(sentence).collect::<Vec<Sentence>>())
}

fn split(tokeniser: &Tokeniser, text: &str) -> String {
    tokeniser
        .split(text)
        .unwrap()
        .iter()
        .map(|words| words.join(" "))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn the_same_text_is_split_as_each_seed_would_have_it() {
    let text = "Prof. Lee isn't well-paid; Kim's is $5.";
    let penn = learned("Prof. Day does n't know Ann 's well - known price , $ 3 .");
    assert_eq!(split(&penn, text), "Prof. Lee is n't well - paid ; Kim 's is $ 5 .");
    let brown = learned("Prof. Day doesn't know Ann's well-known price , $3 .");
    assert_eq!(split(&brown, text), "Prof. Lee isn't well-paid ; Kim's is $5 .");
    let french = learned("Vient -il aujourd'hui à l' école ?");
    assert_eq!(split(&french, "L’ami part-il aujourd'hui ?"), "L’ ami part -il aujourd'hui ?");
}

#[test]
fn contractions_are_expanded_and_extended_to_words_like_them() {
    let contraction = |form: &str, host: &str| {
        let multiword = Some(Box::new(Multiword { form: form.into(), words: 2 }));
        vec![Token { multiword, ..Token::tagged(host, "V") }, Token::tagged("lo", "P")]
    };
    let seed = [("hacerlo", "hacer"), ("verlo", "ver"), ("poderlo", "poder"), ("dalo", "dar")];
    let tokeniser = Tokeniser::learn(&seed.map(|(form, host)| contraction(form, host)));
    assert_eq!(split(&tokeniser, "Dalo, comerlo solo"), "Dar lo , comer lo solo");
}

#[test]
fn addresses_numbers_and_marks_stay_whole() {
    let text = "See (https://a.example/b_(c)?d=1-2), bo@a.example: 1,234.5 at 9:30... e\u{301}\u{25B}\u{303} 👩\u{200D}🔬!";
    let words = "See ( https://a.example/b_(c)?d=1-2 ) , bo@a.example : 1,234.5 at 9:30 ... e\u{301}\u{25B}\u{303} 👩\u{200D}🔬 !";
    assert_eq!(split(&Tokeniser::default(), text), words);
}

#[test]
fn sentences_end_at_stops_but_not_at_abbreviations() {
    let text = "Dr. J. Lee left the U.S. today. \"Why?\" she asked. « Non ! » Fin.";
    let words = "Dr. J. Lee left the U.S. today . | \" Why ? \" she asked . | « Non ! » | Fin .";
    assert_eq!(split(&Tokeniser::default(), text), words);
}

#[test]
fn wrapped_lines_join_and_headings_do_not() {
    let text = "Chapter 1\nWe took the long and well-\nknown road from there to\nParis. It rained\n\nall day";
    let words = "Chapter 1 | We took the long and well-known road from there to Paris . | It rained | all day";
    assert_eq!(split(&Tokeniser::default(), text), words);
    assert_eq!(
        toy().tag("--from lines --to slash", "The cat. The\ndog"),
        "The/D cat/N ./P The/D\ndog/N\n"
    );
}

#[test]
fn text_that_is_tokenised_already_loses_nothing() {
    let text = "a/b , c-d and e.f. x .\nAn Odd (head) line\nit goes on .\n";
    assert_eq!(split(&learned("a - b / c ."), text), text.trim_end().replace('\n', " | "));
}

#[test]
fn a_script_without_spaces_must_be_segmented_first() {
    let model = toy();
    for text in ["我们今天在学校学习中文。", "วันนี้เราเรียนภาษาไทยที่โรงเรียน"]
    {
        assert_says(&model.write("a.txt", text).fail("tag a.txt"), &["a.txt", "segment"]);
    }
    assert_eq!(split(&Tokeniser::default(), "我们 学习 中文 。"), "我们 学习 中文 。");
    assert_eq!(
        split(&Tokeniser::default(), "We say 中华人民共和国 there."),
        "We say 中华人民共和国 there ."
    );
}

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn real_tokenised_corpora_pass_through_as_text() {
    let scratch = Scratch::with_real_data();
    for task in ["en-brown", "en-ewt", "es-gsd", "fr-sequoia", "id-gsd", "nl-lassy", "wo-wtb"] {
        scratch.stdout(&format!(
            "train --seed data/corpora/{task}/seed-10k.tagged --recipe paper --keep last"
        ));
        let words = |format: &str| {
            scratch.stdout(&format!(
                "vocab -m model.hmm --counts {format}:data/corpora/{task}/raw.tok.gz"
            ))
        };
        let (text, tokens) = (words("text"), words("tokens"));
        let same: std::collections::HashSet<_> = text.lines().collect();
        let changed = tokens.lines().filter(|line| !same.contains(line)).count();
        assert!(changed * 1000 <= same.len(), "{task}: the counts of {changed} words changed");
    }
}
