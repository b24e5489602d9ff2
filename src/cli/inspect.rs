//! `hmmtag inspect`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{note, print};
use crate::corpus::nfc;
use crate::output::{check_outputs, check_replaces_only, write_atomically};
use crate::report::{
    LEXICON_HEADER, TRANSITIONS_HEADER, describe_model, describe_tag, describe_word, write_lexicon,
    write_transitions,
};
use crate::tagger::Tagger;
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The model, as with -m
    #[arg(value_name = "MODEL", conflicts_with = "model")]
    path: Option<PathBuf>,

    /// The model to describe
    #[arg(short, long, default_value = "model.hmm")]
    model: PathBuf,

    /// Show this word's candidate tags (repeatable)
    #[arg(long, allow_hyphen_values = true)]
    word: Vec<String>,

    /// Show what follows this tag (repeatable)
    #[arg(long, allow_hyphen_values = true)]
    tag: Vec<String>,

    /// Write lexicon.csv and transitions.csv into this folder
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let path = args.path.unwrap_or(args.model);
    let tagger = Tagger::load(&path)?;
    let mut blocks = Vec::new();
    for word in &args.word {
        if word.trim().is_empty() {
            return Err(Error::invalid("--word needs a word"));
        }
        blocks.push(describe_word(&tagger, word));
    }
    for name in &args.tag {
        let tag = tagger.tag_id(&nfc(name)).ok_or_else(|| {
            Error::file(path.display(), format!("no tag {name:?}; `hmmtag inspect` lists the tags"))
        })?;
        blocks.push(describe_tag(&tagger, tag));
    }
    if let Some(folder) = &args.export {
        export(&tagger, &path, folder)?;
    } else if blocks.is_empty() {
        blocks.push(describe_model(&path.display().to_string(), &tagger));
    }
    print(blocks.join("\n"))
}

fn export(tagger: &Tagger, model: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|source| Error::io(folder.display(), source))?;
    let paths = ["lexicon.csv", "transitions.csv"].map(|name| folder.join(name));
    check_outputs(paths.iter().map(PathBuf::as_path), [model])?;
    for (path, header) in paths.iter().zip([LEXICON_HEADER, TRANSITIONS_HEADER]) {
        check_replaces_only(path, "table from hmmtag", header.as_bytes())?;
    }
    for (path, write) in paths.iter().zip([write_lexicon, write_transitions]) {
        write_atomically(path, |out| {
            write(tagger, out).map_err(|source| Error::io(path.display(), source))
        })?;
        note(format_args!("Wrote {}.", path.display()));
    }
    Ok(())
}
