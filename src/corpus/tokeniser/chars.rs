//! Kinds of characters. A *mark* is punctuation or a symbol; the rest make up words.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use crate::corpus::nfc;

pub const LETTER: char = 'a';
pub const DIGIT: char = '9';
/// The class of what lies beyond a word's edge.
pub const EDGE: char = ' ';

/// Accents, joiners, soft hyphens and skin tones belong to the character before them.
#[inline]
pub fn is_attached(char: char) -> bool {
    !char.is_ascii()
        && (matches!(char, '\u{AD}' | '\u{200C}'..='\u{200F}' | '\u{2060}' | '\u{1F3FB}'..='\u{1F3FF}')
            || char >= '\u{300}' && is_combining_mark(char))
}

#[inline]
pub fn is_mark(char: char) -> bool {
    !is_letter(char) && !char.is_numeric() && !is_attached(char)
}

/// `char::is_alphabetic`, whose tables are slow, with the commonest alphabets answered first.
#[inline]
pub fn is_letter(char: char) -> bool {
    matches!(char, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ʯ' | 'Ѐ'..='ҁ' | 'ά'..='ώ')
        || char.is_alphabetic()
}

pub fn class_of(char: char) -> char {
    if char.is_numeric() { DIGIT } else { LETTER }
}

/// From the first letter or digit of `text` to the last, with its accents.
pub fn core_of(text: &str) -> Option<Range<usize>> {
    let is_base = |char: char| !is_mark(char) && !is_attached(char);
    let (start, last) = (text.find(is_base)?, text.rfind(is_base)?);
    Some(start..text[last..].find(is_mark).map_or(text.len(), |length| last + length))
}

/// What a form is looked up by: composed, in lower case, with one kind of apostrophe.
#[inline]
pub fn key(text: &str) -> Cow<'_, str> {
    let is_key = |byte: u8| byte.is_ascii() && !byte.is_ascii_uppercase();
    if text.bytes().all(is_key) {
        return text.into();
    }
    let mut key = String::with_capacity(text.len() + 1);
    write_key(text, &mut key);
    key.into()
}

/// Replaces `key` with the [`key`] of `text`.
pub fn write_key(text: &str, key: &mut String) {
    key.clear();
    for char in nfc(text).chars() {
        match char {
            ..'\u{80}' => key.push(char.to_ascii_lowercase()),
            'ß'..='ÿ' | 'а'..='џ' => key.push(char),
            _ => key.extend(plain(char).to_lowercase()),
        }
    }
}

pub fn plain(char: char) -> char {
    if char == '’' { '\'' } else { char }
}

/// Where `text` is cut to leave as many characters on the left as `like` has, accents aside.
pub fn cut_like(text: &str, like: &str) -> usize {
    let count = like.chars().filter(|&char| !is_attached(char)).count();
    text.char_indices()
        .filter(|&(_, char)| !is_attached(char))
        .nth(count)
        .map_or(text.len(), |(at, _)| at)
}

pub fn starts_lower(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

pub fn starts_upper(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
}

/// The marks that end sentences, in the scripts that have their own.
pub fn is_stop(char: char) -> bool {
    matches!(char, '.' | '!' | '?') || !char.is_ascii() && "…。！？।॥؟۔։።፧။។‽".contains(char)
}

pub fn is_full_stop(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(is_stop) && chars.next().is_none()
}

/// The brackets and quotes that close even where a space comes before them.
pub fn is_closer(char: char) -> bool {
    matches!(char, ')' | ']' | '}' | '»' | '”' | '’' | '›' | '」' | '』' | '）')
}

pub fn is_quote(char: char) -> bool {
    matches!(char, '"' | '\'' | '“' | '‘' | '«')
}

/// Whether `text` is mostly in a script written without spaces, and has not been given any.
pub fn is_unsegmented(text: &str) -> bool {
    // Each character weighs the share of an improbably long mean word that it makes up.
    let weight = |char: char| match char {
        ..'\u{E00}' => 0.0,
        _ => match char.script() {
            Script::Han | Script::Hiragana | Script::Katakana => 1.0 / 3.5,
            Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar => 1.0 / 10.0,
            Script::Tibetan => 1.0 / 15.0,
            _ => 0.0,
        },
    };
    !text.is_ascii()
        && text.chars().map(weight).sum::<f32>() > text.split_whitespace().count() as f32
}
