//! What must hold of every format, tried on generated input.

use std::io::{self, Read};

use clap::ValueEnum;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Result;

/// Bits of every format's syntax, so that generated files get past the first check.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    " ", " ", " ", "\n", "\n", "\n\n", "\r\n", "\t", "\t", ".", ". ", ".\n", " .\n", ",", ", ", ";", "\"", "'", "’", "-", "-\n", "/", "_",
    "\\", "|", "+", "#", "%%", "=", "*", "^", "$", "[", "]", "<", ">", "(", ")", "»", "?", "…", "@", "://", "\u{301}", "\u{A0}", "\u{200D}",
    "\u{FEFF}", "İ", "é", "猫", "a", "the", "The", "du", "Du", "l'", "n't", "Mr.", "1", "500", "1-2", "N", "V;PST", "SENT", "word", "tag",
    "sentence", "lemma", "<s>\n", "</s>\n", "<Entries>\n", "^a/a<n>/a<v>$", "^./.<sent>$", "^b/*b$", "a/N", "a\tN\n", "1,a,N\n", "2,b,V\n",
    "1\ta\ta\tN\tNN\t_\t0\troot\t_\tSpaceAfter=No\n", "1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n", "2\tle\t_\tD\t_\tA=B\t_\t_\t_\t_\n",
];

fn settings() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1994),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn soup(most: usize) -> impl Strategy<Value = String> {
    // A file that draws on few fragments is more often valid.
    prop::collection::vec(select(FRAGMENTS), 2..14)
        .prop_flat_map(move |few| prop::collection::vec(select(few), 0..most))
        .prop_map(|fragments| fragments.concat())
}

fn tagged_sentences() -> impl Strategy<Value = Vec<Sentence>> {
    let word = "[a-cA\u{E9}\u{732B}0-2/_,;\"'=+#%<>^$*@|\\[\\]\\\\.-]{1,4}";
    let tag = select(
        &["N", "v", "PRP$", ".", ",", "''", "\"", "-LRB-", "N|Sg", "pr+det|m", "#", "_"][..],
    );
    let token = (word, tag).prop_map(|(word, tag)| Token::tagged(word, tag));
    prop::collection::vec(prop::collection::vec(token, 1..6), 1..5)
}

fn pairs(sentences: &[Sentence]) -> Vec<Vec<(&str, Option<&str>)>> {
    sentences
        .iter()
        .map(|tokens| tokens.iter().map(|token| (&*token.word, token.tag.as_deref())).collect())
        .collect()
}

fn options() -> ReadOptions {
    let mut du = Token::tagged("de", "P");
    du.multiword = Some(Box::new(Multiword { form: "du".into(), words: 2 }));
    let others = ["le", "l'", "a", "Mr.", "the", "the", "the", "a", "n't", "1 500", "a the", "."];
    let seed = [du].into_iter().chain(others.map(|word| Token::tagged(word, "N"))).collect();
    ReadOptions { tokeniser: Tokeniser::learn(&[seed]), offsets: true, ..ReadOptions::default() }
}

/// Hands out a few bytes at a time, as a slow pipe does.
struct Trickle(io::Cursor<String>, u64);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

/// `source` written again, in its own format if `format` is none, with one tag for every word.
fn retagged(source: Source, format: Option<Format>) -> Result<String> {
    let (mut assembler, mut rendered, mut out) =
        (Assembler::default(), Rendered::default(), Vec::new());
    for_each_batch(&[source], &options(), |batch| {
        let labels = Labels {
            names: &TagNames::new(["X"]),
            predictions: &Predictions { tags: vec![0; batch.len()], ..Predictions::default() },
            lemma_of: None,
            readings: &vec![0; batch.len()],
            unit_style: UnitStyle::WithAll,
            has_probabilities: false,
            has_alternatives: false,
        };
        let own = Some(batch.format()).filter(|own| own.holds_tags());
        render(batch, &labels, format.or(own).unwrap_or(Format::Conllu), &mut rendered)?;
        assembler.write(&rendered, &mut out).unwrap();
        Ok(())
    })?;
    Ok(String::from_utf8(out).unwrap())
}

proptest! {
    #![proptest_config(settings())]

    #[test]
    fn what_is_written_reads_back_the_same(sentences in tagged_sentences()) {
        for &format in Format::value_variants().iter().filter(|format| format.holds_tags() && **format != Format::Json) {
            for column in [Column::Xpos, Column::UposFeats] {
                let bytes = write_sentences(&sentences, format, column).unwrap();
                let source = Source::from_text("file", bytes).with_format(format);
                let read = read_tagged(&[source], &ReadOptions { column, ..ReadOptions::default() });
                if sentences.iter().flatten().any(|token| token.tag.is_some()) {
                    prop_assert_eq!(pairs(&read.as_ref().unwrap().sentences), pairs(&sentences), "{}", format);
                }
            }
        }
    }

    #[test]
    fn json_holds_the_words_and_tags(sentences in tagged_sentences()) {
        let bytes = write_sentences(&sentences, Format::Json, Column::Upos).unwrap();
        let lines: Vec<serde_json::Value> = serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect();
        let token = |token: &serde_json::Value| Token::tagged(token["word"].as_str().unwrap(), token["tag"].as_str().unwrap());
        let read: Vec<Sentence> = lines.iter().map(|line| line["tokens"].as_array().unwrap().iter().map(token).collect()).collect();
        prop_assert_eq!(read, sentences);
    }

    #[test]
    fn a_dictionary_reads_back_the_same(sentences in tagged_sentences()) {
        let entries: Vec<_> = pairs(&sentences).concat().into_iter().filter_map(|(word, tag)| Some((word.to_owned(), tag?.to_owned()))).collect();
        let source = Source::from_text("file", write_dictionary(entries.iter().map(|(word, tag)| (word, [tag]))));
        let mut read = Vec::new();
        read_dictionary(&source.with_format(Format::Dict), &ReadOptions::default(), |word, tag, _| read.push((word.into(), tag.into()))).unwrap();
        prop_assert_eq!(read, entries);
    }

    #[test]
    fn no_bytes_make_a_reader_panic(text in soup(60), noise in prop::collection::vec(any::<u8>(), 0..3), at in any::<prop::sample::Index>()) {
        let mut bytes = text.into_bytes();
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..at, noise);
        for format in Format::value_variants().iter().map(Some).chain([None]) {
            let source = Source { format: format.copied(), ..Source::from_text("file", bytes.clone()) };
            read_dictionary(&source, &ReadOptions::default(), |_, _, _| {}).ok();
            if let Ok(seed) = read_tagged(std::slice::from_ref(&source), &ReadOptions::default()) {
                Tokeniser::learn(&seed.sentences).split(&String::from_utf8_lossy(&bytes)).ok();
            }
            for to in [None, Some(Format::Json), Some(Format::Conllu)] {
                retagged(source.clone(), to).ok();
            }
        }
    }

    #[test]
    fn the_result_does_not_depend_on_how_the_bytes_arrive(text in soup(60), step in 1..4000u64, copies in select(&[1, 1, 1, 1, 900][..])) {
        // Only what lies past the start of a file, which is read to judge its layout, gets cut freely.
        let text = text.repeat(copies);
        for &format in Format::value_variants().iter().filter(|format| !format.is_dictionary()) {
            let whole = Source::from_text("file", text.clone()).with_format(format);
            let trickle = Source::from_reader("file", Trickle(io::Cursor::new(text.clone()), step)).with_format(format);
            prop_assert!(retagged(whole, None).ok() == retagged(trickle, None).ok(), "{}", format);
        }
    }

    #[test]
    fn the_tokeniser_loses_and_adds_nothing(text in soup(40)) {
        let visible = |text: &str| text.replace(|char: char| char.is_whitespace() || char == '\u{FEFF}', "");
        if let Ok(sentences) = Tokeniser::default().split(&text) {
            prop_assert!(sentences.iter().flatten().all(|word| !word.is_empty()));
            prop_assert_eq!(visible(&sentences.concat().concat()), visible(&text));
        }
    }
}
