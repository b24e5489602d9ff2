//! The places where a choice is made, and the features of their surroundings.

use crate::corpus::{ConlluRow, Encoding, Source, nfc, read_conllu};
use crate::learn::examples::Examples;
use crate::lexicon::features::ending;
use crate::{Error, Result};

/// Tokens on each side that are features, and that are shown.
const NEIGHBOURS: usize = 2;
const CONTEXT: usize = 6;

struct Word {
    line: u64,
    form: String,
    /// In lower case; the form where there is none.
    lemma: String,
    upos: String,
    xpos: String,
    feats: String,
    head: Option<usize>,
    /// Without its subtype.
    relation: String,
    /// For a target: what was chosen, if the text says.
    choice: Option<Option<String>>,
}

impl Word {
    fn new(row: ConlluRow, words: usize, between: &[String]) -> Result<Self, String> {
        let [_, form, lemma, upos, xpos, feats, head, relation, _, misc] =
            row.fields.map(|field| nfc(&field).into_owned());
        let head = match head.parse::<usize>() {
            Ok(head) if head <= words => head.checked_sub(1),
            _ if head == "_" => None,
            _ => return Err(format!("the head \"{head}\" is not a word of this sentence")),
        };
        let lower = form.to_lowercase();
        let lemma = if lemma == "_" { lower.clone() } else { lemma.to_lowercase() };
        let mark = misc.split('|').find_map(|item| item.trim().strip_prefix("Choice="));
        let choice = match mark {
            Some("" | "?" | "_") => Some(None),
            _ if between.is_empty() => mark.map(|choice| Some(choice.to_owned())),
            _ => [&lemma, &lower]
                .into_iter()
                .find(|word| between.contains(word))
                .map(|word| Some(word.clone())),
        };
        let relation = relation.split(':').next().unwrap_or_default().to_owned();
        Ok(Self { line: row.line, form, lemma, upos, xpos, feats, head, relation, choice })
    }
}

/// One place where a word is to be chosen.
pub struct Target {
    pub file: String,
    pub line: u64,
    /// What the text has, unless it leaves the choice open.
    pub choice: Option<String>,
    /// The words around it, with the target in brackets.
    pub context: String,
    pub has_head: bool,
    features: Vec<(String, String)>,
}

/// The tokens marked `Choice=`, or with a lemma or form in `between` if that lists any.
pub fn read_targets(
    sources: &[Source],
    encoding: Option<Encoding>,
    between: &[String],
    lemmas: bool,
) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for source in sources {
        let file = source.name();
        for mut sentence in read_conllu(source, encoding)? {
            sentence.rows.retain(ConlluRow::is_word);
            let length = sentence.rows.len();
            let word = |(row, id): (ConlluRow, usize)| {
                let line = row.line;
                if row.fields[0].parse() != Ok(id) {
                    return Err(Error::line(
                        &file,
                        line,
                        format!("expected word {id}; is a blank line missing above?"),
                    ));
                }
                Word::new(row, length, between).map_err(|message| Error::line(&file, line, message))
            };
            let words = sentence.rows.into_iter().zip(1..).map(word).collect::<Result<Vec<_>>>()?;
            let mut children = vec![Vec::new(); length];
            words.iter().enumerate().for_each(|(child, word)| {
                children
                    .get_mut(word.head.unwrap_or(length))
                    .into_iter()
                    .for_each(|list| list.push(child))
            });
            for (at, word) in words.iter().enumerate() {
                let Some(choice) = word.choice.clone() else { continue };
                let shown = |index: usize| {
                    if index == at { format!("[{}]", word.form) } else { words[index].form.clone() }
                };
                let context = (at.saturating_sub(CONTEXT)..length.min(at + CONTEXT + 1))
                    .map(shown)
                    .collect::<Vec<_>>()
                    .join(" ");
                let mut surroundings = Surroundings {
                    words: &words,
                    children: &children,
                    at,
                    lemmas,
                    features: Vec::new(),
                };
                surroundings.describe();
                targets.push(Target {
                    file: file.clone(),
                    line: word.line,
                    choice,
                    context,
                    has_head: word.relation != "_",
                    features: surroundings.features,
                });
            }
        }
    }
    if targets.is_empty() {
        let names = sources.iter().map(Source::name).collect::<Vec<_>>().join(", ");
        let message = match between {
            [] => "no word has Choice= in its MISC column; mark the targets, or name them as in --between ser,estar".to_owned(),
            _ => format!("no word has the lemma or form {}", between.join(" or ")),
        };
        return Err(Error::file(names, message));
    }
    Ok(targets)
}

/// Gives the empty rows of `examples` the features of `targets`.
pub fn fill(mut examples: Examples, targets: &[Target]) -> Examples {
    for (row, target) in targets.iter().enumerate() {
        for (name, text) in &target.features {
            let feature = examples.feature(name);
            examples.set(row, feature, text);
        }
    }
    examples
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
            self.word(role, node);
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
                    self.add(format!("{role} ending"), ending(&words[node].lemma, 2));
                }
            }
        }
        for distance in 1..=NEIGHBOURS {
            for (sign, node) in [('-', at.checked_sub(distance)), ('+', Some(at + distance))] {
                node.filter(|&node| node < words.len())
                    .into_iter()
                    .for_each(|node| self.word(&format!("token{sign}{distance}"), node));
            }
        }
        // A feature has one value: the first, which is that of the nearest word.
        self.features.sort_by(|a, b| a.0.cmp(&b.0));
        self.features.dedup_by(|a, b| a.0 == b.0);
    }

    /// A target shows nothing of itself, not to the other targets either: its choice is an answer.
    fn word(&mut self, role: &str, node: usize) {
        let word = &self.words[node];
        if word.choice.is_some() {
            return self.add(format!("{role} is a target"), "");
        }
        self.add(format!("{role} upos"), &word.upos);
        self.add(format!("{role} xpos"), &word.xpos);
        if self.lemmas {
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
                self.word(&format!("{role}'s {relation}"), child);
            }
        }
    }
}
