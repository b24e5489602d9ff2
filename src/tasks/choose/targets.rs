//! The places in CoNLL-U where a choice is made.

use super::surroundings::describe;
use crate::corpus::{ConlluRow, Encoding, Source, nfc, read_conllu};
use crate::learn::examples::Examples;
use crate::{Error, Result};

/// Tokens on each side that are shown.
const CONTEXT: usize = 6;

pub struct Word {
    line: u64,
    form: String,
    /// In lower case; the form where there is none.
    pub lemma: String,
    pub upos: String,
    pub xpos: String,
    pub feats: String,
    pub head: Option<usize>,
    /// Without its subtype.
    pub relation: String,
    /// For a target: what was chosen, if the text says.
    pub choice: Option<Option<String>>,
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
                targets.push(Target {
                    file: file.clone(),
                    line: word.line,
                    choice,
                    context,
                    has_head: word.relation != "_",
                    features: describe(&words, &children, at, lemmas),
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
