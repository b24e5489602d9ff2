//! `hmmtag completions`.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, STDOUT, print};
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// The shell to print a completion script for
    shell: Option<Shell>,

    /// Print the man page instead, with every command's options
    #[arg(long)]
    man: bool,
}

pub fn run(args: Args) -> Result<()> {
    // The generators panic on a closed pipe, so they write to memory.
    let mut text = Vec::new();
    match args.shell {
        Some(shell) => clap_complete::generate(shell, &mut Cli::command(), "hmmtag", &mut text),
        None => write_man_page(&mut text).map_err(|source| Error::io(STDOUT, source))?,
    }
    print(String::from_utf8_lossy(&text))
}

fn write_man_page(out: &mut Vec<u8>) -> io::Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    program.get_subcommands().try_for_each(|command| write_section(command, out))
}

/// One section for `command`, in which its own page's sections become subsections.
fn write_section(command: &clap::Command, out: &mut Vec<u8>) -> io::Result<()> {
    let (page, mut body) = (Man::new(command.clone()), Vec::new());
    page.render_description_section(&mut body)?;
    page.render_synopsis_section(&mut body)?;
    page.render_options_section(&mut body)?;
    let heading = command.get_bin_name().unwrap_or_default().to_uppercase();
    let body = String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS ");
    out.extend(format!(".SH \"{heading}\"\n{body}").bytes());
    command.get_subcommands().try_for_each(|inner| write_section(inner, out))
}
