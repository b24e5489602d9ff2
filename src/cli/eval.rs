//! `hmmtag eval`.

use std::path::PathBuf;

use super::tag::ReadArgs;
use super::{note, print};
use crate::corpus::Source;
use crate::eval::{Gold, TagMap};
use crate::model::Decoder;
use crate::output::{check_outputs, write_bytes};
use crate::report::{Origin, scores_json, scores_page, scores_text, to_json};
use crate::tagger::Tagger;
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Text with its right tags
    #[arg(required = true)]
    gold: Vec<Source>,

    /// The model to score; give two for a paired test [default: model.hmm, unless --predicted]
    #[arg(short, long)]
    model: Vec<PathBuf>,

    /// Score another tagger's output; give two, or a model too, for a paired test
    #[arg(long, value_name = "FILE")]
    predicted: Vec<Source>,

    /// How tags are chosen [default: the model's way]
    #[arg(long)]
    decode: Option<Decoder>,

    /// Collapse gold and predicted tags before scoring; `hmmtag tagsets` lists the names
    #[arg(long, value_name = "NAME|FILE")]
    tag_map: Option<PathBuf>,

    /// Print the scores as JSON
    #[arg(long)]
    json: bool,

    /// Also write a page with a confusion map and the commonest errors
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    match args.model.len() + args.predicted.len() {
        0 => args.model.push("model.hmm".into()),
        1 | 2 => {}
        _ => return Err(Error::invalid("give at most two of --model and --predicted in all")),
    }
    let files = args.gold.iter().chain(&args.predicted).filter_map(Source::path);
    let inputs = files.chain(args.model.iter().chain(&args.tag_map).map(PathBuf::as_path));
    check_outputs(args.report.as_deref(), inputs)?;
    super::check_report(args.report.as_deref())?;

    let taggers = args.model.iter().map(Tagger::load).collect::<Result<Vec<_>>>()?;
    let options = match taggers.first() {
        Some(tagger) => args.read.options_for(tagger.column(), tagger.tokeniser()),
        None => args.read.options(),
    };
    let tag_map = args.tag_map.as_ref().map(TagMap::load).transpose()?;
    let gold = Gold::read(&args.gold, &options, tag_map)?;
    gold.warnings.iter().for_each(|warning| note(format_args!("Warning: {warning}.")));

    let by_models =
        args.model.iter().zip(&taggers).map(|(path, tagger)| {
            gold.score_model(&path.display().to_string(), tagger, args.decode)
        });
    let by_others = args.predicted.iter().map(|output| gold.score_output(output, &options));
    let scored = by_models.chain(by_others).collect::<Result<Vec<_>>>()?;
    let (first, second) = (&scored[0], scored.get(1));

    if let Some(path) = &args.report {
        let origin = Origin::of_this_command()
            .with("gold text", args.gold.iter().map(Source::name))
            .with("model", args.model.iter().map(|path| path.display()))
            .with("other tagger's output", args.predicted.iter().map(Source::name))
            .with("tag map", args.tag_map.iter().map(|path| path.display()));
        write_bytes(path, scores_page(&gold.sentences, first, second, &origin).as_bytes())?;
    }
    print(if args.json { to_json(&scores_json(first, second)) } else { scores_text(first, second) })
}
