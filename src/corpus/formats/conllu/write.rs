//! Writing CoNLL-U.

use std::borrow::Cow;
use std::ops::Range;

use super::{FEATS, FORM, ID, LEMMA, MISC, UPOS, XPOS};
use crate::corpus::formats::put;
use crate::corpus::lines::fields;
use crate::corpus::{Batch, Column, Labels, Rendered};

const PROBABILITY: &str = "TagProbability=";
const ALTERNATIVES: &str = "TagAlternatives=";

/// Copies the file with only the predicted columns changed.
pub fn rewrite(batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
    let (text, mut copied) = (batch.text, 0);
    for (token, place) in batch.places.iter().enumerate() {
        put(out, [&text[copied..place.start as usize]]);
        let mut cells = fields(text[place.range()].trim(), b'\t');
        write_row(std::array::from_fn(|_| cells.next().unwrap_or("_")), token, batch, labels, out);
        copied = place.end as usize;
    }
    put(out, [&text[copied..]]);
    // Without its closing blank line, a file's last sentence would run into the next file's first.
    let ending = &text[text.trim_end().len()..];
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    if ending.len() < text.len() {
        (ending.matches('\n').count()..2).for_each(|_| put(out, [line_end]));
    }
}

/// Writes sentences that came in another format.
pub fn write(batch: &Batch, labels: &Labels, rendered: &mut Rendered) {
    let (mut first, mut last) = (itoa::Buffer::new(), itoa::Buffer::new());
    let mut multiwords = &batch.multiwords[..];
    for (sentence, tokens) in batch.sentences().enumerate() {
        let own;
        (own, multiwords) =
            multiwords.split_at(multiwords.partition_point(|multiword| multiword.0 < tokens.end));
        let mut own = own.iter().peekable();
        let mut next = tokens.start;
        // Each written token, with its words and whether a space follows it.
        let written: Vec<(&str, Range<usize>, bool)> = std::iter::from_fn(|| {
            let start = Some(next).filter(|&start| start < tokens.end)?;
            while own.next_if(|multiword| multiword.0 < start).is_some() {}
            let (count, form) = own
                .next_if(|multiword| multiword.0 == start)
                .map_or((1, batch.words[start]), |found| (found.1, found.2));
            next = tokens.end.min(start + count.max(1));
            Some((
                batch.get(form),
                start..next,
                next == tokens.end || batch.has_space_after(next - 1),
            ))
        })
        .collect();

        put(&mut rendered.bytes, ["# sent_id = "]);
        rendered.write_number_of(sentence);
        let out = &mut rendered.bytes;
        put(out, ["\n# text = "]);
        for (form, words, has_space) in &written {
            put(
                out,
                [
                    form,
                    if words.end == tokens.end {
                        "\n"
                    } else if *has_space {
                        " "
                    } else {
                        ""
                    },
                ],
            );
        }
        for (form, words, has_space) in written {
            let mut row = ["_"; 10];
            row[MISC] = if has_space { "_" } else { "SpaceAfter=No" };
            if words.len() > 1 {
                let (first, last) = (
                    first.format(words.start - tokens.start + 1),
                    last.format(words.end - tokens.start),
                );
                put(
                    out,
                    [first, "-", last, "\t", form, "\t_\t_\t_\t_\t_\t_\t_\t", row[MISC], "\n"],
                );
                row[MISC] = "_";
            }
            for token in words {
                let mut row = row;
                (row[ID], row[FORM]) = (first.format(token - tokens.start + 1), batch.word(token));
                write_row(row, token, batch, labels, out);
                out.push(b'\n');
            }
        }
        out.push(b'\n');
    }
}

fn write_row(row: [&str; 10], token: usize, batch: &Batch, labels: &Labels, out: &mut Vec<u8>) {
    let (tag, lemma, misc) =
        (labels.tag(token), labels.lemma(token), with_probabilities(row[MISC], token, labels));
    let mut row = row;
    match batch.layout.column {
        Column::Upos => row[UPOS] = tag,
        Column::Xpos => row[XPOS] = tag,
        Column::UposFeats => (row[UPOS], row[FEATS]) = tag.split_once('|').unwrap_or((tag, "_")),
    }
    row[LEMMA] = lemma.as_deref().unwrap_or(row[LEMMA]);
    for field in &row[..MISC] {
        match field.as_bytes() {
            &[byte] => out.extend_from_slice(&[byte, b'\t']),
            _ => put(out, [field, "\t"]),
        }
    }
    put(out, [&misc]);
}

fn with_probabilities<'a>(misc: &'a str, token: usize, labels: &Labels) -> Cow<'a, str> {
    let Some(probability) = labels.probability(token) else { return misc.into() };
    let is_kept = |item: &&str| {
        *item != "_" && !item.starts_with(PROBABILITY) && !item.starts_with(ALTERNATIVES)
    };
    let mut misc: String =
        fields(misc, b'|').filter(is_kept).flat_map(|item| [item, "|"]).collect();
    misc.extend([PROBABILITY, probability.as_str()]);
    for (rank, (tag, probability)) in labels.alternatives(token).enumerate() {
        misc.extend(if rank == 0 { ["|", ALTERNATIVES] } else { [";", ""] });
        // MISC has no escape for its own separator.
        misc.extend([&labels.names.get(tag).replace('|', "+"), ":", probability.as_str()]);
    }
    misc.into()
}
