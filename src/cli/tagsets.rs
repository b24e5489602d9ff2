//! `hmmtag tagsets`.

use super::print;
use crate::eval::{TAG_MAPS, TAGSETS};
use crate::report::Table;
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show this tagset's tags, or else the map of this name
    name: Option<String>,

    /// Print the map as a file that --tag-map reads, to start your own from
    #[arg(long, requires = "name")]
    map: bool,
}

pub fn run(args: Args) -> Result<()> {
    let Some(name) = args.name else { return list() };
    if let Some(tagset) = TAGSETS.iter().find(|tagset| tagset.name == name && !args.map) {
        let mut table = Table::new(["tag", "class", "meaning"]);
        tagset.tags().for_each(|line| table.row([line.tag, line.class, line.meaning]));
        return print(table);
    }
    let map = TAG_MAPS.iter().find(|(known, _)| *known == name).ok_or_else(|| {
        Error::invalid(format!(
            "nothing built in is called \"{name}\"; `hmmtag tagsets` lists the names"
        ))
    })?;
    print(map.1)
}

fn list() -> Result<()> {
    let mut tagsets = Table::new(["tagset", ">tags", "from"]);
    for tagset in TAGSETS {
        tagsets.row([tagset.name, &tagset.tags().count().to_string(), tagset.title]);
    }
    let mut maps = Table::new(["--tag-map", "to the 17 UD tags from"]);
    for (name, text) in TAG_MAPS {
        maps.row([name, text.lines().next().unwrap_or_default().trim_start_matches("# ")]);
    }
    print(format_args!("{tagsets}\n{maps}\n`hmmtag tagsets NAME` shows one.\n"))
}
