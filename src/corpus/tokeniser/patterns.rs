//! Things that look the same in every language: addresses, numbers and smileys.

use std::ops::Range;

use super::chars::is_mark;

/// The URL or e-mail address that `core` starts, which may take in marks up to `limit`.
pub fn address_in(text: &str, core: &Range<usize>, limit: usize) -> Option<Range<usize>> {
    let word = &text[core.clone()];
    let is_host_char = |char: char| !is_mark(char) || matches!(char, '.' | '-' | '_' | '+');
    let (head, rest) = word.split_at(word.find(|char| !is_host_char(char)).unwrap_or(word.len()));
    let is_host = |host: &str| {
        host.rsplit_once('.').is_some_and(|(name, top)| {
            name.len() > 1
                && (2..=4).contains(&top.len())
                && top.bytes().all(|byte| byte.is_ascii_lowercase())
        })
    };
    let is_url = rest.starts_with("://")
        || head.starts_with("www.")
        || head == "mailto" && rest.contains('@')
        || is_host(head) && rest.starts_with('/');
    if !is_url {
        let is_mail = rest.strip_prefix('@').is_some_and(|host| host.chars().all(is_host_char));
        return is_mail.then(|| core.clone());
    }
    let opens_bracket = word.matches('(').count() > word.matches(')').count();
    let is_own = |char: char| matches!(char, '/' | '=' | '#' | '_') || char == ')' && opens_bracket;
    let after = &text[core.end..limit];
    Some(core.start..core.end + after.find(|char| !is_own(char)).unwrap_or(after.len()).min(2))
}

/// `999-9999` for a telephone number; none unless `word` is digits with marks between them.
pub fn number_shape(word: &str) -> Option<String> {
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_punctuation());
    is_number.then(|| word.replace(|char: char| char.is_ascii_digit(), "9"))
}

/// The number and the letters of `375mm`.
pub fn split_unit(word: &str) -> Option<(&str, &str)> {
    let (number, unit) =
        word.split_at(word.find(|char: char| !matches!(char, '0'..='9' | '.' | ',' | ':'))?);
    (number.ends_with(|char: char| char.is_ascii_digit()) && unit.chars().all(char::is_alphabetic))
        .then_some((number, unit))
}

/// `12 500` or `1 000 000,5`.
pub fn is_spaced_number(phrase: &str) -> bool {
    let whole = phrase.split([',', '.']).next().unwrap_or(phrase);
    let is_group = |(index, group): (usize, &str)| {
        group.bytes().all(|byte| byte.is_ascii_digit())
            && (group.len() == 3 || index == 0 && group.len() < 3)
    };
    whole.contains(' ')
        && !phrase[whole.len()..].contains(' ')
        && whole.split(' ').enumerate().all(is_group)
}

pub fn is_smiley(marks: &str) -> bool {
    matches!(marks.as_bytes(), [b':' | b';' | b'=', b')' | b'('] | [b':' | b';', b'-', b')' | b'('])
}
