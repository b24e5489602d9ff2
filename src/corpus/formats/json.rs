//! One JSON object a sentence, a line each.

use super::put;
use crate::corpus::chunk::count_chars;
use crate::corpus::{Batch, Format, Labels};

pub fn write(batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
    let (text, mut number) = (batch.text.as_bytes(), itoa::Buffer::new());
    let (mut byte, mut char) = (0, batch.first_char);
    for tokens in batch.sentences() {
        out.push(b'{');
        if batch.layout.is_one_of_many {
            write_member("\"file\":", &batch.layout.file, out);
            out.push(b',');
        }
        put(out, ["\"tokens\":["]);
        for token in tokens.clone() {
            put(out, [if token > tokens.start { ",{" } else { "{" }]);
            write_member("\"word\":", batch.word(token), out);
            write_member(",\"tag\":", labels.tag(token), out);
            match labels.lemma(token) {
                Some(lemma) => write_member(",\"lemma\":", &lemma, out),
                None if labels.lemma_of.is_some() => put(out, [",\"lemma\":null"]),
                None => {}
            }
            let is_in_text =
                batch.words[token].range().end <= text.len() && batch.format() != Format::Text;
            let place = if is_in_text { batch.words[token] } else { batch.place(token) }.range();
            if let Some(written) = text.get(place.clone()) {
                char += count_chars(&text[std::mem::replace(&mut byte, place.start)..place.start]);
                put(out, [",\"start\":", number.format(char)]);
                put(out, [",\"end\":", number.format(char + count_chars(written))]);
            }
            if let Some(probability) = labels.probability(token) {
                let guessed = if labels.predictions.guessed[token] { "true" } else { "false" };
                put(out, [",\"probability\":", probability.as_str(), ",\"guessed\":", guessed]);
            }
            for (rank, (tag, probability)) in labels.alternatives(token).enumerate() {
                let opening = if rank == 0 { ",\"alternatives\":[{\"tag\":" } else { ",{\"tag\":" };
                write_member(opening, labels.names.get(tag), out);
                put(out, [",\"probability\":", probability.as_str(), "}"]);
            }
            put(out, [if labels.has_alternatives { "]}" } else { "}" }]);
        }
        put(out, ["]}\n"]);
    }
}

#[inline]
fn write_member(name: &str, value: &str, out: &mut Vec<u8>) {
    put(out, [name]);
    serde_json::to_writer(out, value).expect("a string can be written to memory");
}
