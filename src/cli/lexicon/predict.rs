//! `hmmtag lexicon predict`.

use std::path::PathBuf;

use super::{name_of, scores_text};
use crate::Result;
use crate::cli::tag::ReadArgs;
use crate::cli::{note, print};
use crate::corpus::{Source, nfc};
use crate::learn::ib1::Metric;
use crate::output::{check_outputs, write_bytes};
use crate::report::{Table, to_json};
use crate::tasks::lexicon::predict::{Group, Job, Learner, Outcome};
use crate::tasks::lexicon::write_sheet;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The lexicon: TSV or CSV with a header
    table: Source,

    /// The column to learn
    #[arg(long, value_name = "COLUMN")]
    target: String,

    /// New entries to fill in: a word a line, or a table with the lexicon's other columns
    #[arg(long, value_name = "WORDS")]
    apply: Option<Source>,

    /// Write the new entries here, as TSV or (.csv) CSV
    #[arg(short, long, value_name = "FILE", requires = "apply")]
    output: Option<PathBuf>,

    /// [default: whichever is best on this table]
    #[arg(long)]
    learner: Option<Learner>,

    /// Folds of the cross-validation; row i is in fold i mod N
    #[arg(long, value_name = "N|loo", default_value = "10", value_parser = parse_folds)]
    folds: usize,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Raw text in which to see how each word is used
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Features")]
    corpus: Vec<Source>,

    /// Patterns to count in the corpus [default: English ones]
    #[arg(long, value_name = "FILE", requires = "corpus", help_heading = "Features")]
    patterns: Option<Source>,

    /// Links (child, parent) above the entries' `concept` column
    #[arg(long, value_name = "FILE", help_heading = "Features")]
    ontology: Option<Source>,

    /// Use just these groups of features [default: those that suit the learner]
    #[arg(long, value_name = "GROUP", value_delimiter = ',', help_heading = "Features")]
    features: Vec<Group>,

    /// Leave these groups out
    #[arg(
        long,
        value_name = "GROUP",
        value_delimiter = ',',
        hide_possible_values = true,
        help_heading = "Features"
    )]
    without: Vec<Group>,

    /// Columns not to learn from
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', help_heading = "Features")]
    ignore: Vec<String>,

    /// The column that holds the word
    #[arg(long, value_name = "COLUMN", default_value = "word", help_heading = "Features")]
    word_column: String,

    /// How many last letters are features
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=32), help_heading = "Features")]
    letters: u8,

    /// The letters that make a syllable's nucleus [default: Latin, Greek, Cyrillic and IPA vowels]
    #[arg(long, value_name = "LETTERS", help_heading = "Features")]
    vowels: Option<String>,

    /// How ib1 compares two values
    #[arg(long, default_value = "overlap", help_heading = "Nearest neighbours")]
    metric: Metric,

    /// In ib1, all entries at the N nearest distances vote
    #[arg(short = 'k', long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..), help_heading = "Nearest neighbours")]
    neighbours: u8,

    #[command(flatten)]
    read: ReadArgs,
}

fn parse_folds(text: &str) -> Result<usize, &'static str> {
    if text == "loo" {
        return Ok(usize::MAX);
    }
    text.parse()
        .ok()
        .filter(|&folds| folds >= 2)
        .ok_or("give a number from 2 up, or loo to leave one out at a time")
}

pub fn run(args: Args) -> Result<()> {
    let inputs = [&args.table]
        .into_iter()
        .chain(&args.apply)
        .chain(&args.corpus)
        .chain(&args.patterns)
        .chain(&args.ontology);
    check_outputs(args.output.as_deref(), inputs.filter_map(Source::path))?;
    let job = Job {
        read: args.read.options(),
        table: args.table,
        target: args.target,
        word_column: args.word_column,
        ignore: args.ignore,
        apply: args.apply,
        ontology: args.ontology,
        corpus: args.corpus,
        patterns: args.patterns,
        learner: args.learner,
        folds: args.folds,
        features: args.features,
        without: args.without,
        letters: args.letters.into(),
        vowels: args.vowels.map(|vowels| nfc(&vowels).to_lowercase()),
        metric: args.metric,
        neighbours: args.neighbours.into(),
    };
    let outcome = job.run()?;
    outcome.notes.iter().for_each(|line| note(format_args!("note: {line}")));

    let rows = outcome.predictions.iter().map(|new| {
        vec![
            new.word.clone(),
            new.prediction.clone(),
            format!("{:.3}", new.confidence),
            new.reason.clone(),
        ]
    });
    if let Some(path) = &args.output {
        let header =
            [&job.word_column, &job.target, "confidence", "reason"].map(str::to_owned).to_vec();
        write_bytes(path, &write_sheet(path, [header].into_iter().chain(rows.clone())))?;
    }
    if args.json {
        return print(to_json(&outcome));
    }
    let mut text = summary(&outcome);
    if args.output.is_none() && !outcome.predictions.is_empty() {
        let mut table = Table::new([&job.word_column, &job.target, ">confidence", "reason"]);
        rows.for_each(|row| table.row(row));
        text += &format!("\n{table}");
    }
    print(text)
}

fn summary(outcome: &Outcome) -> String {
    let Outcome { target, folds, scores, .. } = outcome;
    let rules = outcome.rules.as_ref().map_or(String::new(), |rules| format!("{rules}\n"));
    let how =
        if outcome.chosen { " (the best on this table; each fold chose its own)" } else { "" };
    let learner = name_of(outcome.learner);
    format!(
        "{rules}{target} of {} entries, in {folds} folds\nlearner: {learner}{how}\n\n{}",
        scores.scored,
        scores_text(scores)
    )
}
