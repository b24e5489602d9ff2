//! The command and inputs that made a page.

use std::ffi::OsString;
use std::path::Path;

use super::table::Table;

#[derive(Debug, Clone)]
pub struct Origin {
    pub(super) command: String,
    pub(super) inputs: Table,
}

impl Origin {
    /// This process's command line, quoted so that a shell would read it back.
    pub fn of_this_command() -> Self {
        // The command that pip installs has Python's own arguments before the program's name.
        let is_program = |word: OsString| {
            Path::new(&word).ends_with("hmmtag") || Path::new(&word).ends_with("hmmtag.exe")
        };
        let program = std::env::args_os().position(is_program).unwrap_or(0);
        let arguments =
            std::env::args_os().skip(program + 1).map(|word| quoted(&word.to_string_lossy()));
        let command = Vec::from_iter(["hmmtag".to_owned()].into_iter().chain(arguments)).join(" ");
        Self { command, inputs: Table::new(["input", "file"]) }
    }

    /// Adds inputs that have one `role`, such as "seed".
    pub fn with(mut self, role: &str, names: impl IntoIterator<Item = impl ToString>) -> Self {
        names.into_iter().for_each(|name| self.inputs.row([role, &name.to_string()]));
        self
    }
}

fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./:,+=@%".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
