//! Where sentences end, and which full stops belong to their words.

use super::chars::{
    core_of, is_closer, is_mark, is_quote, is_stop, key, starts_lower, starts_upper,
};
use super::rules::{Rules, SHORT_WORD};

/// How many closing marks and spaces may follow a sentence's last stop.
const MOST_CLOSERS: usize = 8;

impl Rules {
    /// Whether a sentence ends with `before`. `next` is what follows on the same line, up to a space;
    /// at the end of a line the answer needs nothing more, so a pipe gets it at once.
    pub fn ends_sentence(&self, before: &str, next: &str) -> bool {
        let mut stopped = before;
        for _ in 0..MOST_CLOSERS {
            match stopped.chars().next_back() {
                Some(last) if is_closer(last) => {
                    stopped = stopped[..stopped.len() - last.len_utf8()].trim_end()
                }
                Some(last) if is_quote(last) => {
                    stopped = &stopped[..stopped.len() - last.len_utf8()]
                }
                _ => break,
            }
        }
        let is_continued = !next.is_empty()
            && next.chars().all(|char| is_closer(char) || is_stop(char) || char == ',');
        if !stopped.ends_with(is_stop) || is_continued {
            return false;
        }
        let is_bare = stopped.len() == before.len();
        let Some(stem) = stopped.strip_suffix('.').filter(|stem| !stem.ends_with(is_stop)) else {
            let trails_off = stopped.ends_with(['.', '…']);
            return !starts_lower(next) || self.has_lower_starts && is_bare && !trails_off;
        };
        let word =
            stem.rsplit(|char| is_mark(char) && !matches!(char, '.' | '-')).next().unwrap_or(stem);
        let word = core_of(word).map_or("", |core| &word[core.start..]);
        let last_part = word.rsplit('-').next().unwrap_or(word);
        if self.is_abbreviation(word, next)
            || last_part != word && self.is_abbreviation(last_part, next)
        {
            self.is_starter(next)
        } else {
            is_bare || !starts_lower(next)
        }
    }

    /// Whether `word` is capitalised, and would not be inside a sentence.
    pub fn is_starter(&self, word: &str) -> bool {
        let first = core_of(word).and_then(|core| word[core].split(is_mark).next());
        first.is_some_and(|first| starts_upper(first) && self.starters.contains_key(&*key(first)))
    }

    /// Whether the full stop after `word` is its own. `next` is what follows the stop.
    pub(super) fn is_abbreviation(&self, word: &str, next: &str) -> bool {
        if word.len() > 40 || !word.ends_with(|char: char| !is_mark(char) && !char.is_numeric()) {
            return false;
        }
        let mut stem = key(word).into_owned();
        let length = stem.chars().count();
        let is_word = self.short_words.contains_key(&stem) || self.forms.contains_key(&stem);
        let is_dotted = stem.contains('.')
            && stem
                .split('.')
                .all(|part| part.chars().count() <= 2 && !part.contains(char::is_numeric));
        let has_no_vowel =
            stem.bytes().all(|byte| byte.is_ascii_lowercase() && !b"aeiouy".contains(&byte));
        stem.push('.');
        let is_mid_sentence = !next.is_empty() && !self.is_starter(next);
        if self.forms.contains_key(&stem) {
            return !is_word || is_mid_sentence;
        }
        let is_capitalised = starts_upper(word);
        let is_title = has_no_vowel
            && is_capitalised
            && word.ends_with(char::is_lowercase)
            && length <= SHORT_WORD;
        let goes_on = next.starts_with([',', ';'])
            || starts_lower(next) && (is_capitalised || !self.has_lower_starts)
            || is_capitalised && next.starts_with(char::is_numeric) && !next.ends_with(['.', ')']);
        let looks_short = if length == 1 && is_capitalised || is_title {
            !is_word || is_mid_sentence
        } else {
            !is_word && (is_dotted || length <= SHORT_WORD && goes_on)
        };
        looks_short && !self.splits_initials
    }
}
