//! How far each kind of dictionary is trusted.

use std::collections::{BTreeMap, BTreeSet};

use hmmtag::Tagger;

use super::*;

type Entries = BTreeMap<String, BTreeSet<String>>;

fn entries_of(text: &str) -> Entries {
    let mut entries = Entries::new();
    for (word, tags) in pairs(text) {
        entries.entry(word.into()).or_default().extend(tags.split('\t').map(String::from));
    }
    entries
}

/// The sample's dictionary with every pair of its seed and test text added.
fn complete(scratch: &Scratch) -> Entries {
    entries_of(
        &["lexicon.dict", "seed.tagged", "test.tagged"].map(|name| scratch.read(name)).join("\n"),
    )
}

fn train_with(scratch: &Scratch, entries: &Entries) -> (String, Tagger) {
    let lines = entries
        .iter()
        .flat_map(|(word, tags)| tags.iter().map(move |tag| format!("{word}\t{tag}\n")));
    scratch.write("mine.dict", lines.collect::<String>());
    (
        scratch.stderr(&format!("{TRAIN} --dict mine.dict")),
        Tagger::load(scratch.path("model.hmm")).unwrap(),
    )
}

fn accuracy_without_dictionary(scratch: &Scratch) -> f64 {
    scratch.stderr(TRAIN);
    accuracy(scratch, "test.tagged", "")
}

#[test]
fn a_complete_one_restricts_the_candidates_even_of_words_that_the_raw_text_lacks() {
    let scratch = Scratch::with_sample();
    let mut entries = complete(&scratch);
    entries.insert("zorbingly".into(), ["DT".into()].into());
    let (log, tagger) = train_with(&scratch, &entries);
    assert_has(&log, "restricts the candidates");
    assert_has(&log, "covers 100.0% of the seed");
    for (word, listed) in &entries {
        assert!(
            tagger
                .candidates(word)
                .iter()
                .all(|&(tag, _)| listed.contains(&tagger.tags()[usize::from(tag)])),
            "{word}"
        );
    }
}

#[test]
fn one_with_gaps_is_evidence_and_still_helps() {
    let scratch = Scratch::with_sample();
    let (mut entries, mut random) = (complete(&scratch), fastrand::Rng::with_seed(3));
    entries.values_mut().for_each(|tags| tags.retain(|_| random.f32() > 0.1));
    let without = accuracy_without_dictionary(&scratch);
    assert_has(&train_with(&scratch, &entries).0, "has gaps");
    assert!(accuracy(&scratch, "test.tagged", "") > without + 1.0);
}

#[test]
fn one_in_another_tagset_helps_with_no_mapping_and_lends_no_tags() {
    let scratch = Scratch::with_sample();
    let mut entries = complete(&scratch);
    entries.values_mut().for_each(|tags| {
        *tags = tags.iter().map(|tag| format!("x{}", tag.to_lowercase())).collect()
    });
    let without = accuracy_without_dictionary(&scratch);
    let (log, tagger) = train_with(&scratch, &entries);
    assert_has(&log, "another tagset");
    assert!(accuracy(&scratch, "test.tagged", "") > without + 1.0);
    assert!(tagger.tags().iter().all(|tag| !tag.starts_with('x')));
    assert_has(
        &scratch.fail(&format!("{TRAIN} --dict mine.dict --recipe paper")),
        "not the seed's",
    );
}

#[test]
fn one_made_from_the_seed_changes_no_tag() {
    let scratch = Scratch::with_sample();
    scratch.stderr(TRAIN);
    let without = scratch.stdout("tag test.tagged");
    assert_has(
        &train_with(&scratch, &entries_of(&scratch.read("seed.tagged"))).0,
        "made from the seed",
    );
    assert_eq!(scratch.stdout("tag test.tagged"), without);
}

#[test]
fn a_listed_tag_stays_a_candidate_however_unlikely_the_guesser_finds_it() {
    let scratch = Scratch::with_sample();
    let mut entries = complete(&scratch);
    entries.insert("zorbing".into(), ["VBG".into(), "DT".into()].into());
    train_with(&scratch, &entries);
    assert_eq!(tags(&scratch, "She opened zorbing window ."), "PRP VBD DT NN .");
}

#[test]
fn one_that_lists_every_seed_word_leaves_other_words_guessable() {
    let scratch = Scratch::with_sample();
    scratch.stderr("train --seed seed.tagged --dict lexicon.dict");
    assert_eq!(tags(&scratch, "Helen Marsh came in 1998 ."), "NNP NNP VBD IN CD .");
    let with_dictionary = accuracy(&scratch, "test.tagged", "");
    scratch.stderr("train --seed seed.tagged");
    assert!(with_dictionary > accuracy(&scratch, "test.tagged", ""));
}
