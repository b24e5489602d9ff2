//! The features of a target: its neighbours in the tree and in the sentence, never its own word.

use super::targets::Word;
use crate::lexicon::features::ending;

/// Tokens on each side that are features.
const NEIGHBOURS: usize = 2;
/// The dependents whose lemmas are features. Those of the others are too many, and fit noise.
const CLOSE_RELATIONS: [&str; 10] =
    ["advmod", "aux", "case", "cc", "compound", "cop", "det", "expl", "fixed", "mark"];

/// The features of the target at `at`, as names and values.
pub fn describe(
    words: &[Word],
    children: &[Vec<usize>],
    at: usize,
    lemmas: bool,
) -> Vec<(String, String)> {
    let mut surroundings = Surroundings { words, children, at, lemmas, features: Vec::new() };
    surroundings.describe();
    surroundings.features
}

struct Surroundings<'a> {
    words: &'a [Word],
    children: &'a [Vec<usize>],
    at: usize,
    lemmas: bool,
    features: Vec<(String, String)>,
}

impl Surroundings<'_> {
    fn add(&mut self, name: String, text: &str) {
        if text != "_" {
            self.features.push((name, text.to_owned()));
        }
    }

    fn describe(&mut self) {
        let (words, at) = (self.words, self.at);
        self.add("relation".to_owned(), &words[at].relation);
        self.dependents("target", at);
        let ancestors = std::iter::successors(words[at].head, |&node| words[node].head);
        for (role, node) in ["head", "grandparent"].into_iter().zip(ancestors) {
            self.word(role, node, true);
            self.add(format!("{role} relation"), &words[node].relation);
            let distance =
                ["0", "1", "2", "3-5", "3-5", "3-5"].get(node.abs_diff(at)).unwrap_or(&"6+");
            self.add(
                format!("{role} place"),
                &format!("{distance} {}", if node < at { "before" } else { "after" }),
            );
            self.dependents(role, node);
            if words[node].choice.is_none() {
                for (key, value) in
                    words[node].feats.split('|').filter_map(|feature| feature.split_once('='))
                {
                    self.add(format!("{role} {key}"), value);
                }
                if self.lemmas {
                    let Word { lemma, upos, .. } = &words[node];
                    self.add(format!("{role} ending"), ending(lemma, 2));
                    self.add(format!("{role} word"), &format!("{lemma}/{upos}"));
                }
            }
        }
        for distance in 1..=NEIGHBOURS {
            for (sign, node) in [('-', at.checked_sub(distance)), ('+', Some(at + distance))] {
                node.filter(|&node| node < words.len()).into_iter().for_each(|node| {
                    self.word(&format!("token{sign}{distance}"), node, distance == 1)
                });
            }
        }
        // A feature has one value: the first, which is that of the nearest word.
        self.features.sort_by(|a, b| a.0.cmp(&b.0));
        self.features.dedup_by(|a, b| a.0 == b.0);
    }

    /// A target shows nothing of itself, not to the other targets either: its choice is an answer.
    fn word(&mut self, role: &str, node: usize, with_lemma: bool) {
        let word = &self.words[node];
        if word.choice.is_some() {
            return self.add(format!("{role} is a target"), "");
        }
        self.add(format!("{role} upos"), &word.upos);
        self.add(format!("{role} xpos"), &word.xpos);
        if self.lemmas && with_lemma {
            self.add(format!("{role} lemma"), &word.lemma);
        }
    }

    fn dependents(&mut self, role: &str, node: usize) {
        let (words, at) = (self.words, self.at);
        let mut children: Vec<usize> = self.children[node]
            .iter()
            .copied()
            .filter(|&child| child != at && Some(child) != words[at].head)
            .collect();
        children.sort_by_key(|child| child.abs_diff(node));
        for child in children {
            let relation = &words[child].relation;
            self.add(format!("{role} has {relation}"), "");
            if relation != "punct" {
                self.word(
                    &format!("{role}'s {relation}"),
                    child,
                    CLOSE_RELATIONS.contains(&&relation[..]),
                );
            }
        }
    }
}
