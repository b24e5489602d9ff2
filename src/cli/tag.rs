//! `hmmtag tag`.

mod read_args;

pub use read_args::{ReadArgs, formats};

use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args, _null_flush: bool) -> Result<()> {
    Err(Error::invalid("this command is not built yet"))
}
