//! `hmmtag vocab`.

use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<()> {
    Err(Error::invalid("this command is not built yet"))
}
