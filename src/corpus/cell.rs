//! Keeping a spreadsheet from running a word as a formula.

use std::borrow::Cow;

/// `text` with an apostrophe before it if a spreadsheet would run it. Quoting is up to the caller.
pub fn safe_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// Undoes [`safe_cell`].
pub fn plain_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Text that looks guarded already is guarded again, so that reading it back is exact.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}
