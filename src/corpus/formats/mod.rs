//! One reader and one writer for each corpus format.

pub mod apertium;
pub mod conllu;
pub mod json;
pub mod slash;
pub mod text;
pub mod tokens;
pub mod vertical;

#[inline]
fn put<const N: usize>(out: &mut Vec<u8>, parts: [&str; N]) {
    for part in parts {
        out.extend_from_slice(part.as_bytes());
    }
}
