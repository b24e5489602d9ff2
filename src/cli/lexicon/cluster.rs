//! `hmmtag lexicon cluster`.

use std::path::PathBuf;

use super::name_of;
use crate::Result;
use crate::cli::tag::ReadArgs;
use crate::cli::{note, print};
use crate::corpus::Source;
use crate::learn::wpgma::Cut;
use crate::output::{check_outputs, write_bytes};
use crate::report::{Table, to_json};
use crate::tasks::lexicon::cluster::{Clustering, Job, Method, PairScores, Side};
use crate::tasks::lexicon::write_sheet;

const MISSING_SHOWN: usize = 5;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Raw text
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    corpus: Vec<Source>,

    /// The words to group: one a line, or a table with a `word` column
    #[arg(long, value_name = "FILE")]
    words: Source,

    /// Each word's forms (lemma, form), as in a UniMorph table
    #[arg(long, value_name = "FILE")]
    forms: Option<Source>,

    /// Classes to score against (word, class); a word may have several
    #[arg(long, value_name = "FILE")]
    gold: Option<Source>,

    /// How contexts become points
    #[arg(long, default_value = "vectors")]
    method: Method,

    /// Tokens of context [default: 5 for vectors, else 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    window: Option<u8>,

    /// Where the context is [default: both for vectors, else after]
    #[arg(long)]
    side: Option<Side>,

    /// Cut the tree into N clusters [default: the square root of the number of words]
    #[arg(long, value_name = "N", group = "cut", value_parser = clap::value_parser!(u32).range(1..))]
    clusters: Option<u32>,

    /// Cut the merges whose inconsistency coefficient is above T; from 0.71 to 1.15 is of use
    #[arg(long, value_name = "T", group = "cut", value_parser = parse_limit)]
    threshold: Option<f32>,

    /// Cut the merges above this distance
    #[arg(long, value_name = "D", group = "cut", value_parser = parse_limit)]
    distance: Option<f32>,

    /// Gibbs sweeps of hdp
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..))]
    sweeps: u16,

    /// Starts the random numbers of hdp
    #[arg(long, value_name = "N", default_value_t = 1)]
    random_seed: u64,

    /// Draw the dendrogram here
    #[arg(long, visible_alias = "dendrogram", value_name = "FILE.svg")]
    svg: Option<PathBuf>,

    /// Write each word's class here, as TSV or (.csv) CSV
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

fn parse_limit(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|limit| (0.0..f32::INFINITY).contains(limit))
        .ok_or("give a number from 0 up, such as 0.825")
}

pub fn run(args: Args) -> Result<()> {
    let inputs = args.corpus.iter().chain([&args.words]).chain(&args.forms).chain(&args.gold);
    check_outputs(
        args.svg.iter().chain(&args.output).map(PathBuf::as_path),
        inputs.filter_map(Source::path),
    )?;
    let count = args.clusters.map(|count| Cut::Count(count as usize));
    let job = Job {
        read: args.read.options(),
        corpus: args.corpus,
        words: args.words,
        forms: args.forms,
        gold: args.gold,
        method: args.method,
        window: args.window.map(usize::from),
        side: args.side,
        cut: count.or(args.threshold.map(Cut::Inconsistency)).or(args.distance.map(Cut::Distance)),
        sweeps: args.sweeps.into(),
        seed: args.random_seed,
    };
    let clustering = job.run()?;
    if let missing @ [_, ..] = &clustering.missing[..] {
        let (shown, more) = missing.split_at(missing.len().min(MISSING_SHOWN));
        let more =
            if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
        note(format_args!("note: not in the corpus, and left out: {}{more}", shown.join(", ")));
    }
    if let Some(path) = &args.svg {
        write_bytes(path, clustering.svg().as_bytes())?;
    }
    if let Some(path) = &args.output {
        let rows = clustering.clusters.iter().zip(1..).flat_map(|(words, class)| {
            words.iter().map(move |word| vec![word.clone(), format!("{class}")])
        });
        write_bytes(
            path,
            &write_sheet(
                path,
                [vec!["word".to_owned(), "class".to_owned()]].into_iter().chain(rows),
            ),
        )?;
    }
    print(if args.json { to_json(&clustering) } else { summary(&clustering) })
}

fn summary(clustering: &Clustering) -> String {
    let Clustering { clusters, window, .. } = clustering;
    let mut table = Table::new([">cluster", "words"]);
    clusters
        .iter()
        .zip(1..)
        .for_each(|(words, number)| table.row([format!("{number}"), words.join(", ")]));
    let words: usize = clusters.iter().map(Vec::len).sum();
    let (method, side) = (name_of(clustering.method), name_of(clustering.side));
    let topics = clustering.topics.map_or(String::new(), |topics| format!(", {topics} topics"));
    let mut text = format!(
        "{table}\n{words} words in {} clusters (method {method}, window {window}, side {side}{topics})\n",
        clusters.len()
    );
    if let Some(agreement) = &clustering.agreement {
        let mut table = Table::new([
            &format!("pairs of {} words", agreement.scored_words),
            ">precision",
            ">recall",
            ">f1",
        ]);
        for (name, PairScores { precision, recall, f1 }) in [
            ("clusters", agreement.scores),
            ("majority baseline", agreement.majority),
            ("random baseline", agreement.random),
        ] {
            table.row(
                [name.to_owned()]
                    .into_iter()
                    .chain([precision, recall, f1].map(|score| format!("{score:.3}"))),
            );
        }
        text += &format!("\n{table}");
    }
    text
}
