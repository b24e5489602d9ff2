//! One written form that is several words, and several that are one.

use std::ops::Range;

use super::chars::{cut_like, is_mark, key, starts_lower, starts_upper};
use super::patterns::is_spaced_number;
use super::rules::{Ending, Form};
use super::words::{LONGEST_WORD, Piece, Splitter};

impl Splitter<'_> {
    pub(super) fn split_known(&mut self, range: Range<usize>, form: &Form) {
        let is_exception = form.except_after.as_ref().is_some_and(|contexts| {
            let before = self
                .pieces
                .last()
                .map_or("", |last| last.word.as_deref().unwrap_or(&self.text[last.range.clone()]));
            contexts.contains(&key(before))
        });
        if form.is_usually_split == is_exception || form.words.is_empty() {
            self.keep(range);
        } else {
            self.expand(range, &form.words);
        }
    }

    pub(super) fn split_ending(&mut self, range: Range<usize>, key: &str, ending: &Ending) {
        let stem = &key[..key.len() - ending.written.len()];
        let end = range.start + cut_like(&self.text[range.clone()], stem);
        if ending.stem_end.is_empty() && adds_up(&ending.words, &ending.written) && end < range.end
        {
            if ending.written.contains(is_mark) && range.len() <= LONGEST_WORD {
                self.split(range.start..end, ",");
            } else {
                self.keep(range.start..end);
            }
            self.expand(end..range.end, &ending.words);
        } else {
            self.expand(range, &[&[[stem, &ending.stem_end].concat()], &ending.words[..]].concat());
        }
    }

    /// Makes `words` of `range`: its own pieces if they add up to it, else copies in its case.
    fn expand(&mut self, range: Range<usize>, words: &[String]) {
        let written = &self.text[range.clone()];
        if let [before @ .., _] = words
            && adds_up(words, &key(written))
        {
            let mut start = range.start;
            for word in before {
                let end = start + cut_like(&self.text[start..range.end], word);
                self.keep(std::mem::replace(&mut start, end)..end);
            }
            return self.keep(start..range.end);
        }
        for (index, word) in words.iter().enumerate() {
            let capitals = match index {
                0 if starts_upper(written) && !written.contains(char::is_lowercase) => word.len(),
                0 if !starts_lower(written) => word.chars().next().map_or(0, char::len_utf8),
                _ => 0,
            };
            let word = if capitals == 0 {
                word.clone()
            } else {
                word[..capitals].to_uppercase() + &word[capitals..]
            };
            self.pieces.extend(
                (!word.is_empty()).then(|| Piece { range: range.clone(), word: Some(word) }),
            );
        }
    }

    /// Joins the pieces that make one token with spaces in it, as `12 500` or `Hà Nội` may.
    pub fn join_phrases(&mut self) {
        let (rules, text) = (self.rules, self.text);
        let is_number = |piece: &Piece| text.as_bytes()[piece.range.start].is_ascii_digit();
        let may_have_number = || self.pieces.windows(2).any(|pair| pair.iter().all(is_number));
        if rules.phrases.is_empty() && !(rules.has_spaced_numbers && may_have_number()) {
            return;
        }
        let (pieces, mut at) = (std::mem::take(&mut self.pieces), 0);
        while let Some(first) = pieces.get(at) {
            let mut phrase = key(&text[first.range.clone()]);
            let mut last = at;
            for (index, pair) in pieces[at..].windows(2).enumerate().take(8) {
                let may_go_on = rules.phrases.contains_key(&*phrase)
                    || phrase.starts_with(|char: char| char.is_ascii_digit());
                if !may_go_on
                    || pair[0].range.end >= pair[1].range.start
                    || pair.iter().any(|piece| piece.word.is_some())
                {
                    break;
                }
                phrase.to_mut().extend([" ", &key(&text[pair[1].range.clone()])]);
                if rules.phrases.get(&*phrase) == Some(&true)
                    || rules.has_spaced_numbers && is_spaced_number(&phrase)
                {
                    last = at + index + 1;
                }
            }
            let range = first.range.start..pieces[last].range.end;
            let word = match last == at {
                true => first.word.clone(),
                false => Some(text[range.clone()].split_whitespace().collect::<Vec<_>>().join(" ")),
            };
            self.pieces.push(Piece { range, word });
            at = last + 1;
        }
    }
}

fn adds_up(words: &[String], whole: &str) -> bool {
    words.iter().try_fold(whole, |rest, word| rest.strip_prefix(word.as_str())) == Some("")
}
