//! Splitting what stands between two spaces into words.

use std::ops::Range;

use super::chars::{
    EDGE, class_of, core_of, is_attached, is_letter, is_mark, key, plain, starts_upper, write_key,
};
use super::patterns::{address_in, is_smiley, number_shape, split_unit};
use super::rules::{Beginning, Form, Rules};
use crate::corpus::scan;

/// No word with clitics is this long, and the bound keeps the work on junk linear.
pub const LONGEST_WORD: usize = 160;

/// Bytes of marks on either side that a form of the seed may have.
const MOST_OWN_MARKS: usize = 3;

/// A word, and where it was written.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub range: Range<usize>,
    /// The word, if it is not what was written. The words of a contraction share their range.
    pub word: Option<String>,
}

/// Collects the words of one sentence of `text`.
pub struct Splitter<'a> {
    pub(super) rules: &'a Rules,
    pub(super) text: &'a str,
    pub pieces: Vec<Piece>,
    /// Space to make keys in.
    key: String,
}

impl<'a> Splitter<'a> {
    pub fn new(rules: &'a Rules, text: &'a str) -> Self {
        Self { rules, text, pieces: Vec::new(), key: String::new() }
    }

    #[inline]
    pub fn keep(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.pieces.push(Piece { range, word: None });
        }
    }

    /// Splits `range`, which holds no space. `next` is what follows it on its line.
    #[inline]
    pub fn split(&mut self, range: Range<usize>, next: &str) {
        let written = &self.text[range.clone()];
        let onwards = &self.text.as_bytes()[range.start..];
        if scan::first(onwards, |block| !block.within(b'a'..=b'z')) >= written.len() {
            self.split_plain(range, written);
        } else {
            self.split_mixed(range, next);
        }
    }

    fn split_mixed(&mut self, mut range: Range<usize>, next: &str) {
        let mut key = std::mem::take(&mut self.key);
        while !range.is_empty() {
            let written = &self.text[range.clone()];
            let (letters, rest) =
                written.split_at(written.find(|char| !is_letter(char)).unwrap_or(written.len()));
            let end = range.start + letters.len();
            range.start = match *rest.as_bytes() {
                [] => {
                    write_key(written, &mut key);
                    self.split_plain(range.clone(), &key);
                    range.end
                }
                // The commonest case by far of those that `split_start` deals with.
                [b','] if !letters.is_empty() => {
                    write_key(letters, &mut key);
                    self.split_plain(range.start..end, &key);
                    self.keep(end..range.end);
                    range.end
                }
                _ => self.split_start(range.clone(), next),
            };
        }
        self.key = key;
    }

    /// Splits a run of letters, which may still be a contraction.
    #[inline]
    fn split_plain(&mut self, range: Range<usize>, key: &str) {
        if let Some(form) = self.rules.forms.get(key) {
            self.split_known(range, form);
        } else if let Some(ending) = self.rules.fused_ending_of(key) {
            self.split_ending(range, key, ending);
        } else {
            self.keep(range);
        }
    }

    /// Takes one or more words from the start of `range`, and returns where the rest begins.
    fn split_start(&mut self, range: Range<usize>, next: &str) -> usize {
        let text = self.text;
        let Some(core) = core_of(&text[range.clone()]) else {
            self.split_marks(range.clone());
            return range.end;
        };
        let core = range.start + core.start..range.start + core.end;
        if let Some(address) = address_in(text, &core, range.end) {
            self.split_marks(range.start..address.start);
            self.keep(address.clone());
            self.split_marks(address.end..range.end);
            return range.end;
        }
        if range.len() > LONGEST_WORD {
            return self.split_long(range, core, next);
        }
        let after_stop =
            text[core.end..range.end].strip_prefix('.').filter(|rest| !rest.starts_with('.'));
        let has_own_stop = after_stop.is_some_and(|rest| {
            self.rules.is_abbreviation(
                &text[core.clone()],
                if rest.starts_with([',', ';']) { rest } else { next },
            )
        });
        if let Some((known, form)) = self.known_around(&range, &core, has_own_stop) {
            self.split_marks(range.start..known.start);
            self.split_known(known.clone(), form);
            self.split_marks(known.end..range.end);
            return range.end;
        }
        if let Some(end) = self.clitic_end(&core) {
            self.split_marks(range.start..core.start);
            self.keep(core.start..end);
            return end;
        }
        let word = self.with_own_marks(&range, &core, has_own_stop);
        let key = key(&text[word.clone()]);
        let ending = self.rules.ending_of(&key);
        if ending.is_none()
            && let Some(end) = self.inner_break(&core)
        {
            self.split_before_break(range.start..end);
            return end;
        }
        self.split_marks(range.start..word.start);
        if let Some(ending) = ending {
            self.split_ending(word.clone(), &key, ending);
        } else {
            let unit = self.unit_start(&word).unwrap_or(word.end);
            self.keep(word.start..unit);
            self.keep(unit..word.end);
        }
        self.split_marks(word.end..range.end);
        range.end
    }

    /// Cuts something far longer than a word at its breaks, in one pass.
    fn split_long(&mut self, range: Range<usize>, mut core: Range<usize>, next: &str) -> usize {
        self.split_marks(range.start..core.start);
        while let Some(end) = self.inner_break(&core) {
            self.split_before_break(core.start..end);
            core.start = end;
        }
        if range.end - core.start <= LONGEST_WORD {
            self.split(core.start..range.end, next);
        } else {
            self.keep(core.clone());
            self.split_marks(core.end..range.end);
        }
        range.end
    }

    /// Splits a word and the marks that part it from the next, which are never its own but for a stop.
    fn split_before_break(&mut self, range: Range<usize>) {
        let written = &self.text[range.clone()];
        let mut end = range.start + core_of(written).map_or(0, |core| core.end);
        end += usize::from(
            self.text[end..range.end].starts_with('.')
                && range.end > end + 1
                && !written.ends_with(".."),
        );
        if end - range.start > LONGEST_WORD {
            self.keep(range.start..end);
        } else {
            self.split(range.start..end, "");
        }
        self.split_marks(end..range.end);
    }

    /// The longest form of the seed that is `core` with some of the marks around it.
    fn known_around(
        &self,
        range: &Range<usize>,
        core: &Range<usize>,
        has_own_stop: bool,
    ) -> Option<(Range<usize>, &'a Form)> {
        let before = self.text[range.start..core.start].char_indices();
        let starts = before.map(|(at, _)| range.start + at).chain([core.start]);
        let after = &self.text[core.end..range.end];
        let marks = if has_own_stop || !after.starts_with('.') { after } else { "" };
        let ends = marks.char_indices().rev().map(|(at, mark)| core.end + at + mark.len_utf8());
        let ends = ends
            .chain((!has_own_stop).then_some(core.end))
            .filter(|end| end - core.end <= MOST_OWN_MARKS);
        let form =
            |start, end| Some((start..end, self.rules.forms.get(&*key(&self.text[start..end]))?));
        starts
            .filter(|start| core.start - start <= MOST_OWN_MARKS)
            .find_map(|start| ends.clone().find_map(|end| form(start, end)))
    }

    fn clitic_end(&self, core: &Range<usize>) -> Option<usize> {
        let (at, mark) = self.text[core.clone()].char_indices().find(|&(_, char)| is_mark(char))?;
        let end = core.start + at + mark.len_utf8();
        (self.rules.beginnings.get(&*key(&self.text[core.start..end])) == Some(&Beginning::Clitic))
            .then_some(end)
    }

    /// `core` with the mark on either side that stays on it, as in `#tag`, `5%` or `etc.`.
    fn with_own_marks(
        &self,
        range: &Range<usize>,
        core: &Range<usize>,
        has_own_stop: bool,
    ) -> Range<usize> {
        let (before, word) = (&self.text[range.start..core.start], &self.text[core.clone()]);
        let class = |char: Option<char>| char.map_or(EDGE, class_of);
        let mut before = before.chars().rev();
        let lead = before.next().filter(|&mark| {
            before.next() != Some(mark)
                && self.rules.joins([EDGE, plain(mark), class(word.chars().next())])
        });
        let mut after = self.text[core.end..range.end].chars();
        let trail = after.next().filter(|&mark| match mark {
            '.' => has_own_stop,
            _ => {
                after.next() != Some(mark)
                    && self.rules.joins([class(word.chars().next_back()), plain(mark), EDGE])
            }
        });
        core.start - lead.map_or(0, char::len_utf8)..core.end + trail.map_or(0, char::len_utf8)
    }

    /// The end of the first marks inside `core` that part two words.
    fn inner_break(&self, core: &Range<usize>) -> Option<usize> {
        let word = &self.text[core.clone()];
        let known_number = (word.len() < LONGEST_WORD)
            .then(|| self.rules.numbers.get(&number_shape(word)?))
            .flatten();
        let mut part_start = 0;
        while let Some(start) = word[part_start..].find(is_mark).map(|at| part_start + at) {
            let end = start + word[start..].find(|char| !is_mark(char) && !is_attached(char))?;
            let (left, mut marks, right) =
                (&word[part_start..start], word[start..end].chars(), &word[end..]);
            let mark = plain(marks.next()?);
            let joint =
                [class_of(left.chars().next_back()?), mark, class_of(right.chars().next()?)];
            let is_bound = || {
                self.rules.beginnings.get(&*key(&word[part_start..end])) == Some(&Beginning::Bound)
            };
            let joins = match known_number {
                _ if marks.next().is_some() => {
                    word[start..end] == *".-" && left.chars().count() == 1 && starts_upper(right)
                }
                Some(&whole) if !matches!(mark, '.' | ',') => whole,
                // A missing space after a sentence.
                _ if mark == '.'
                    && starts_upper(right)
                    && left.len() > 2
                    && left.ends_with(char::is_lowercase) =>
                {
                    !right.chars().nth(1).is_none_or(char::is_lowercase)
                }
                _ => self.rules.joins(joint) || is_bound(),
            };
            if !joins {
                return Some(core.start + end);
            }
            part_start = end;
        }
        None
    }

    /// Where `mm` starts in `375mm`, if the seed splits such things.
    fn unit_start(&self, word: &Range<usize>) -> Option<usize> {
        let (number, unit) = split_unit(&self.text[word.clone()])?;
        let stays = self.rules.units.get(&*key(unit)).or(self.rules.units.get(""))?;
        (!stays).then_some(word.start + number.len())
    }

    fn split_marks(&mut self, range: Range<usize>) {
        let marks = &self.text[range.clone()];
        if marks.len() < 2 || self.rules.forms.contains_key(marks) || is_smiley(marks) {
            return self.keep(range);
        }
        let mut start = range.start;
        for ((_, left), (at, right)) in marks.char_indices().zip(marks.char_indices().skip(1)) {
            if !self.rules.joins_marks(plain(left), plain(right)) {
                self.keep(std::mem::replace(&mut start, range.start + at)..start);
            }
        }
        self.keep(start..range.end);
    }
}
