use std::collections::{HashMap, HashSet};

use crate::{Scratch, assert_refused};

/// The share of the sample's test tokens, of those that `dictionary` lists, whose tag it lists first.
fn accuracy(scratch: &Scratch, dictionary: &str) -> f64 {
    let best: HashMap<&str, &str> = dictionary.lines().filter_map(word_and_tag).collect();
    let test = scratch.read("test.tagged");
    let right: Vec<bool> =
        tokens(&test).filter_map(|(word, tag)| Some(*best.get(word)? == tag)).collect();
    assert!(right.len() > 20);
    right.iter().filter(|&&right| right).count() as f64 / right.len() as f64
}

fn word_and_tag(line: &str) -> Option<(&str, &str)> {
    let mut fields = line.split('\t');
    fields.next().zip(fields.next())
}

fn tokens(vertical: &str) -> impl Iterator<Item = (&str, &str)> {
    vertical.lines().filter_map(word_and_tag)
}

#[test]
fn a_seed_gives_a_dictionary_of_new_words_that_training_takes() {
    let scratch = Scratch::with_sample();
    scratch.stdout("lexicon extend --seed seed.tagged --corpus raw.txt test.tagged -o new.dict");
    let (dictionary, seed) = (scratch.read("new.dict"), scratch.read("seed.tagged"));
    let known: HashSet<&str> = tokens(&seed).map(|(word, _)| word).collect();
    assert!(dictionary.lines().all(|line| !known.contains(word_and_tag(line).unwrap().0)));
    assert!(accuracy(&scratch, &dictionary) > 0.7);
    scratch.stdout("train --seed seed.tagged --dict new.dict");
    assert!(
        !scratch
            .stdout("lexicon extend --seed seed.tagged --corpus raw.txt --threshold 1")
            .lines()
            .any(|line| line.split('\t').count() != 2)
    );
}

#[test]
fn a_dictionary_alone_will_do() {
    let scratch = Scratch::with_sample();
    let half: String =
        scratch.read("lexicon.dict").lines().step_by(2).flat_map(|line| [line, "\n"]).collect();
    let dictionary = scratch
        .write("half.dict", half)
        .stdout("lexicon extend --dict half.dict --corpus raw.txt --min-count 2");
    assert!(accuracy(&scratch, &dictionary) > 0.3);
    assert_refused(&scratch, "lexicon extend --dict half.dict --corpus -", "save it to a file");
    assert_refused(
        &scratch,
        "lexicon extend --dict half.dict --corpus raw.txt -o half.dict",
        "also an input",
    );
}
