//! Telling dictionary formats apart. Several have three tab-separated fields, so each must show
//! something that the others cannot, and what is left in doubt is put to the user.

use super::tables::{is_header, is_weight, unimorph_part_of_speech};
use crate::corpus::formats::{apertium, conllu};
use crate::corpus::layout::{resembles, share};
use crate::corpus::lines::lines;
use crate::corpus::sentence::quoted;
use crate::corpus::{Format, Source};
use crate::{Error, Result};

/// The format of a dictionary that starts with `sample`; none if it is a tagged corpus of some kind.
pub fn format(source: &Source, sample: &str) -> Result<Option<Format>> {
    let name = source.name();
    match source.format_by_name() {
        // These extensions say little.
        None | Some(Format::Dict | Format::Text | Format::Tsv) => {}
        named => return Ok(named),
    }
    if apertium::is_stream(sample) {
        return Ok(Some(Format::Apertium));
    }
    if name.trim_end_matches(".gz").ends_with(".tagged") || conllu::is_conllu(sample) {
        return Ok(None);
    }
    if lines(sample).any(|line| matches!(line.trim(), "<Entries>" | "<IndexType>")) {
        return Ok(Some(Format::Freeling));
    }
    let has_tabs = lines(sample).any(|line| line.trim().contains('\t'));
    let split = |line| {
        str::split(line, if has_tabs { '\t' } else { ' ' }).map(str::trim).filter(|f| !f.is_empty())
    };
    let rows: Vec<Vec<&str>> = lines(sample)
        .map(|line| split(line).collect::<Vec<_>>())
        .filter(|row| row.len() > 1)
        .collect();
    let most = |test: fn(&[&str]) -> bool| share(&rows, |row| test(row)) > 0.8;
    let is_lemma = |column: usize| {
        let spelled: Vec<_> =
            rows.iter().filter(|row| row[0].contains(char::is_alphabetic)).collect();
        share(&spelled, |row| row.get(column).is_some_and(|cell| resembles(row[0], cell))) > 0.3
    };
    let is_table = source.format_by_name() == Some(Format::Tsv);
    let format = if rows.first().is_some_and(|row| {
        is_header(row[0], row[1]) && (row.len() > 2 || is_table)
            || row.contains(&"lemma")
                && row.len() > 2
                && row.iter().any(|cell| matches!(*cell, "word" | "form"))
    }) {
        Format::Tsv
    } else if has_tabs && most(is_analysis) {
        Format::Hfst
    } else if most(|row| row[1..].iter().all(|pair| is_tag_and_lemma(row[0], pair))) {
        Format::Treetagger
    } else if has_tabs
        && most(is_unimorph)
        && (is_lemma(1)
            || most(|row| !row[1].contains(';') && row.last().is_some_and(|f| f.contains(';'))))
    {
        Format::Unimorph
    } else if !has_tabs && is_lemma(1) && most(|row| row.len() % 2 == 1) {
        Format::Freeling
    } else if let Some(row) = rows
        .iter()
        .find(|row| row.len() > 2)
        .filter(|_| is_lemma(1) || is_lemma(2) || most(|row| row.len() == 3 && row[2] == "-"))
    {
        let other = if is_lemma(1) {
            format!("freeling:{name} for word, lemma, tag; unimorph:{name} for lemma, word, tag")
        } else {
            format!("treetagger:{name} for word, tag, lemma")
        };
        let message = format!(
            "a line such as {} could be read in more than one way; say which: {other}; dict:{name} for word, tag, tag",
            quoted(&row.join(" "))
        );
        return Err(Error::file(&name, message));
    } else if most(|row| row.iter().all(|token| token.contains('/'))) {
        Format::Slash
    } else if !has_tabs && is_prose(&rows) {
        return Err(Error::file(
            &name,
            "this is running text, not a dictionary; raw text goes to --reestimate",
        ));
    } else {
        Format::Dict
    };
    Ok(Some(format))
}

/// `NNS walk`, as against the two tags `NNS VBZ`.
fn is_tag_and_lemma(word: &str, cell: &str) -> bool {
    let is_tag = |part: &str| {
        word.starts_with(char::is_lowercase)
            && part.contains(char::is_uppercase)
            && !part.contains(char::is_lowercase)
    };
    cell.rsplit_once(' ').is_some_and(|(_, last)| !is_tag(last))
}

/// Tags repeat far more than words do.
fn is_prose(rows: &[Vec<&str>]) -> bool {
    let tags: Vec<&str> = rows.iter().flat_map(|row| row[1..].iter().copied()).take(1000).collect();
    tags.len() > 100
        && share(rows, |row| row.len() > 5) > 0.5
        && 3 * hashbrown::HashSet::<_>::from_iter(&tags).len() > tags.len()
}

/// `walks, walk+V+3Sg` or `walks, walk<v>`, perhaps with a weight.
fn is_analysis(row: &[&str]) -> bool {
    let Some((stem, _)) = row[1].split_once(['+', '<']) else { return row[1] == "[...cyclic...]" };
    let is_stem =
        stem == row[0] || stem.chars().any(|char| char.is_alphabetic() && !char.is_uppercase());
    match row {
        [_, analysis] => is_stem || analysis.ends_with("+?"),
        [_, _, weight] => is_weight(weight),
        _ => false,
    }
}

fn is_unimorph(row: &[&str]) -> bool {
    matches!(row, [_, _, features] if unimorph_part_of_speech(features).is_some())
}
