//! Word classes from raw text, after Mistica, Lau and Baldwin.

mod contexts;
mod dendrogram;
mod pairs;
mod vectors;

use hashbrown::HashSet;
use serde::Serialize;

pub use contexts::Side;
use contexts::{Window, count_distances, vector_distances};
pub use pairs::{Agreement, PairScores};

use super::Sheet;
use super::text::Text;
use crate::corpus::{ReadOptions, Source};
use crate::learn::hdp::topic_mixtures;
use crate::learn::wpgma::{Cut, Dendrogram};
use crate::lexicon::Vocabulary;
use crate::rows::Rows;
use crate::{Error, Result};

/// The table of distances grows with the square of this: 200 MB.
const MAX_WORDS: usize = 10_000;

/// How a word's contexts become a point.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Topic mixtures from a hierarchical Dirichlet process
    Hdp,
    /// Square roots of the context words' relative frequencies
    Counts,
    /// Word vectors learnt from the whole corpus
    #[default]
    Vectors,
}

/// What to cluster, and how.
pub struct Job {
    pub corpus: Vec<Source>,
    pub words: Source,
    pub forms: Option<Source>,
    pub gold: Option<Source>,
    pub read: ReadOptions,
    pub method: Method,
    /// Without these two, the method's own window.
    pub window: Option<usize>,
    pub side: Option<Side>,
    /// Without one, the square root of the number of words is the number of clusters.
    pub cut: Option<Cut>,
    pub sweeps: usize,
    pub seed: u64,
}

/// The word classes that were found.
#[derive(Serialize)]
pub struct Clustering {
    pub method: Method,
    pub window: usize,
    pub side: Side,
    /// How many topics the Dirichlet process used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topics: Option<usize>,
    #[serde(flatten)]
    pub agreement: Option<Agreement>,
    /// In the dendrogram's order.
    pub clusters: Vec<Vec<String>>,
    /// The words that were left out because the corpus has none of their forms.
    pub missing: Vec<String>,
    #[serde(skip)]
    words: Vec<String>,
    #[serde(skip)]
    cluster_of: Vec<usize>,
    #[serde(skip)]
    dendrogram: Dendrogram,
}

impl Job {
    pub fn run(&self) -> Result<Clustering> {
        let list = Sheet::read_words(&self.words, self.read.encoding, "word")?;
        let mut lower = Vocabulary::default();
        let is_new = |word: &&str| {
            !word.is_empty() && lower.len() == lower.intern(&word.to_lowercase()) as usize
        };
        let listed: Vec<&str> = list.require("word")?.iter().filter(is_new).collect();
        if listed.len() > MAX_WORDS {
            return Err(Error::file(
                &list.name,
                format!(
                    "{} words are more than the limit of {MAX_WORDS}; list fewer",
                    listed.len()
                ),
            ));
        }
        let pairs = |source: &Option<Source>, columns| {
            source
                .as_ref()
                .map(|source| Sheet::read_pairs(source, self.read.encoding, columns))
                .transpose()
        };
        let (paradigms, gold) =
            (pairs(&self.forms, ["lemma", "form"])?, pairs(&self.gold, ["word", "class"])?);
        let text = Text::read(&self.corpus, &self.read)?;

        let all_forms = forms_of(&lower, &paradigms.unwrap_or_default(), &text);
        let (found, missing): (Vec<usize>, Vec<usize>) =
            (0..listed.len()).partition(|&word| !all_forms[word].is_empty());
        if found.len() < 2 {
            return Err(Error::file(
                &list.name,
                format!("the corpus has {} of these words, and clustering needs two", found.len()),
            ));
        }
        let cut = self.cut.unwrap_or(Cut::Count(found.len().isqrt().max(2)));
        if let Cut::Count(count) = cut
            && count > found.len()
        {
            return Err(Error::invalid(format!(
                "{count} clusters cannot be made of the {} words that the corpus has; ask for fewer",
                found.len()
            )));
        }
        let (width, side) =
            if self.method == Method::Vectors { (5, Side::Both) } else { (2, Side::After) };
        let window =
            Window { width: self.window.unwrap_or(width), side: self.side.unwrap_or(side) };
        let (distances, topics) = self.distances(
            &text,
            &found.iter().map(|&word| all_forms[word].iter().copied()).collect(),
            window,
        );
        let dendrogram = Dendrogram::new(distances, found.len());
        let cluster_of = dendrogram.cut(cut);

        let spelt =
            |words: &[usize]| words.iter().map(|&word| listed[word].to_owned()).collect::<Vec<_>>();
        let words = spelt(&found);
        let leaves = dendrogram.leaves();
        let members = leaves.chunk_by(|&a, &b| cluster_of[a] == cluster_of[b]);
        let clusters: Vec<Vec<String>> = members
            .map(|members| members.iter().map(|&word| words[word].clone()).collect())
            .collect();
        let agreement = gold
            .map(|gold| {
                agreement(
                    &lower,
                    &gold,
                    found.iter().copied().zip(cluster_of.iter().copied()),
                    clusters.len(),
                )
            })
            .transpose()?;
        let (method, missing) = (self.method, spelt(&missing));
        Ok(Clustering {
            method,
            window: window.width,
            side: window.side,
            topics,
            agreement,
            clusters,
            missing,
            words,
            cluster_of,
            dendrogram,
        })
    }

    /// The distances between the rows of `forms`, and the number of topics if there are any.
    fn distances(
        &self,
        text: &Text,
        forms: &Rows<u32>,
        window: Window,
    ) -> (Vec<f32>, Option<usize>) {
        if self.method == Method::Vectors {
            return (vector_distances(&vectors::vectors(text, forms, window)), None);
        }
        let (documents, vocabulary) = window.documents(text, forms);
        if self.method == Method::Counts {
            return (count_distances(&documents, vocabulary), None);
        }
        let mixtures = topic_mixtures(&documents, vocabulary, self.sweeps, self.seed);
        let rows: Vec<Vec<f32>> = mixtures.rows().into_iter().map(|row| row.to_vec()).collect();
        (vector_distances(&rows), Some(mixtures.ncols()))
    }
}

/// The forms of each word that occur in `text`. A word is a form of itself unless it is given to others only.
fn forms_of(words: &Vocabulary, paradigms: &[(String, String)], text: &Text) -> Rows<u32> {
    let mut pairs = Vec::new();
    for (lemma, form) in paradigms {
        pairs.extend(words.id(&lemma.to_lowercase()).zip(text.id(form)));
    }
    let taken: HashSet<u32> = pairs.iter().map(|&(_, form)| form).collect();
    let has_forms: HashSet<u32> = pairs.iter().map(|&(word, _)| word).collect();
    for (spelling, word) in words.iter().zip(0..) {
        let own =
            text.id(spelling).filter(|form| !taken.contains(form) || !has_forms.contains(&word));
        pairs.extend(own.map(|form| (word, form)));
    }
    pairs.sort_unstable();
    pairs.dedup();
    Rows::grouped(words.len(), pairs.iter().map(|&(word, form)| (word as usize, form)))
}

/// Scores (word, cluster) `members` against (word, class) `gold`.
fn agreement(
    words: &Vocabulary,
    gold: &[(String, String)],
    members: impl Iterator<Item = (usize, usize)>,
    clusters: usize,
) -> Result<Agreement> {
    let mut classes = Vocabulary::default();
    let number = |(word, class): &(String, String)| {
        Some((words.id(&word.to_lowercase())? as usize, classes.intern(class)))
    };
    let memberships: Vec<_> = gold.iter().filter_map(number).collect();
    let classes_of = Rows::grouped(words.len(), memberships.iter().copied());
    let scored: Vec<_> = members
        .map(|(word, cluster)| (cluster, &classes_of[word]))
        .filter(|(_, classes)| !classes.is_empty())
        .collect();
    if scored.len() < 2 {
        return Err(Error::invalid(
            "the gold file has a class for fewer than two of the clustered words; its columns should be word, then class",
        ));
    }
    Ok(Agreement::new(&scored, clusters))
}
