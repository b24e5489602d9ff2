//! What a model holds, as text and as tables for other programs.

use std::io::{self, Write};

use super::table::{Table, figure};
use crate::corpus::{TagId, safe_cell};
use crate::eval::Tagset;
use crate::model::Decoder;
use crate::tagger::Tagger;

const START: &str = "<s>";
const END: &str = "</s>";

pub fn describe_model(name: &str, tagger: &Tagger) -> String {
    let (tags, made) = (tagger.tags(), tagger.provenance());
    let words = Vec::from_iter(tagger.words());
    let known = words.iter().filter(|word| tagger.is_known(word)).count();
    let mut table = Table::new(["model", name]);
    table.row(["seed", &format!("{} tagged tokens", made.seed_tokens)]);
    table.row(["raw text", &format!("{} tokens", made.raw_tokens)]);
    table.row(["iteration kept", &made.iteration.to_string()]);
    if let Some(accuracy) = made.cv_accuracy {
        table.row(["accuracy", &format!("{accuracy:.2}% in cross-validation")]);
    }
    table.row(["decoder", decoder_name(tagger.decoder())]);
    table.row([
        "words",
        &format!("{}, of which {known} are in the seed or a dictionary", words.len()),
    ]);
    table.row(["lemmas", if tagger.has_lemmas() { "yes" } else { "no" }]);
    table.row(["CoNLL-U column", &tagger.column().to_string()]);
    table.row(["tags", &tags.len().to_string()]);

    let tag_list = match Tagset::holding(tags) {
        Some(tagset) => {
            let mut table = Table::new(["tag", &format!("meaning in {}", tagset.title)]);
            tags.iter().for_each(|tag| table.row([tag, tagset.meaning(tag).unwrap_or_default()]));
            table.to_string()
        }
        None => tags.join("  ") + "\n",
    };
    format!("{table}\n{tag_list}")
}

pub fn describe_word(tagger: &Tagger, word: &str) -> String {
    let mut table =
        Table::new([">%", "tag"].into_iter().chain(tagger.has_lemmas().then_some("lemma")));
    for (tag, chance) in tagger.candidates(word) {
        let lemma = tagger.lemma(word, tag).unwrap_or_default();
        table.row([&percent(chance), &tagger.tags()[usize::from(tag)], lemma]);
    }
    let standing = if tagger.is_known(word) { "known" } else { "in neither seed nor dictionary" };
    format!("The word {word:?} is {standing}. Its candidates, out of context:\n{table}")
}

pub fn describe_tag(tagger: &Tagger, tag: TagId) -> String {
    let mut next = Vec::from_iter(next_tags(tagger, Some(tag)));
    next.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut table = Table::new([">%", "next tag"]);
    next.into_iter().for_each(|(name, chance)| table.row([&percent(chance), name]));
    let name = &tagger.tags()[usize::from(tag)];
    format!("What follows {name}, where {END} is the end of the sentence:\n{table}")
}

pub const LEXICON_HEADER: &str = "word,tag,probability,known";
pub const TRANSITIONS_HEADER: &str = "from,to,probability";

/// CSV of each word's candidates, with `P(tag | word)`.
pub fn write_lexicon(tagger: &Tagger, out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(LEXICON_HEADER.split(','))?;
    for word in tagger.words() {
        let known = tagger.is_known(word);
        for (tag, chance) in tagger.candidates(word) {
            let tag = &tagger.tags()[usize::from(tag)];
            table.serialize((safe_cell(word), safe_cell(tag), chance, known))?;
        }
    }
    table.flush()
}

/// CSV of `P(to | from)` for each pair of tags, the sentence's start and end included.
pub fn write_transitions(tagger: &Tagger, out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(TRANSITIONS_HEADER.split(','))?;
    let sources = tagger.tags().iter().zip(0..).map(|(name, id)| (name.as_str(), Some(id)));
    for (from, id) in [(START, None)].into_iter().chain(sources) {
        for (to, chance) in next_tags(tagger, id) {
            table.serialize((safe_cell(from), safe_cell(to), chance))?;
        }
    }
    table.flush()
}

pub(super) fn decoder_name(decoder: Decoder) -> &'static str {
    match decoder {
        Decoder::Viterbi => "viterbi",
        Decoder::Posterior => "posterior",
        Decoder::Refined => "refined",
    }
}

fn next_tags(tagger: &Tagger, tag: Option<TagId>) -> impl Iterator<Item = (&str, f32)> {
    tagger.tags().iter().map(String::as_str).chain([END]).zip(tagger.transitions(tag))
}

fn percent(chance: f32) -> String {
    figure(100.0 * f64::from(chance))
}
