//! All the scores of one tagging of one gold text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde::Serialize;

use super::significance::{PairedTest, confidence_interval, paired_test};
use super::{Accuracy, Tagging, Tally};
use crate::corpus::Sentence;

/// How a tagging compares with the gold tags. Unlabelled gold words are left out.
#[derive(Debug, Clone, Default)]
pub struct Scores {
    /// Without a model to ask about the words, only `all` is filled.
    pub accuracy: Accuracy,
    /// What each word's most frequent tag would score.
    pub baseline: Tally,
    /// The commonest gold tag first.
    pub tags: Vec<TagScore>,
    /// The commonest first.
    pub confusions: Vec<Confusion>,
    /// Tokens whose gold tag is not one of the tagger's.
    pub foreign_tokens: u64,
    sentences: Vec<Tally>,
}

/// Scores are in percent, and `None` where there is nothing to divide by.
#[derive(Debug, Clone, Serialize)]
pub struct TagScore {
    pub tag: String,
    pub gold: u64,
    pub predicted: u64,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: f64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Confusion {
    pub gold: String,
    pub predicted: String,
    pub count: u64,
}

impl Scores {
    pub fn new(gold: &[Sentence], tagging: &Tagging) -> Self {
        let mut scores = Self::default();
        let mut pairs = HashMap::<(&str, &str), u64>::new();
        let mut positions = 0..;
        for sentence in gold {
            let mut tally = Tally::default();
            for (token, position) in sentence.iter().zip(&mut positions) {
                let Some(tag) = token.tag.as_deref() else { continue };
                let predicted = tagging.tag(position);
                *pairs.entry((tag, predicted)).or_default() += 1;
                tally.add(tag == predicted);
                match tagging.lookups.get(position) {
                    Some(word) => {
                        scores.accuracy.add(tag == predicted, word.known, word.ambiguous);
                        scores.baseline.add(tag == tagging.tags[usize::from(word.baseline)]);
                    }
                    None => scores.accuracy.all.add(tag == predicted),
                }
            }
            scores.sentences.extend((tally.total > 0).then_some(tally));
        }
        (scores.tags, scores.confusions) = break_down(pairs);
        let foreign = scores.tags.iter().filter(|score| !tagging.tags.contains(&score.tag));
        scores.foreign_tokens = foreign.map(|score| score.gold).sum();
        scores
    }

    /// The scores of any classifier, from each case's gold and predicted class.
    pub fn of_pairs<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut scores, mut pairs) = (Self::default(), HashMap::new());
        for (gold, predicted) in cases {
            *pairs.entry((gold, predicted)).or_default() += 1;
            scores.accuracy.all.add(gold == predicted);
        }
        (scores.tags, scores.confusions) = break_down(pairs);
        scores
    }

    pub fn sentence_count(&self) -> usize {
        self.sentences.len()
    }

    /// The 95% bootstrap interval of the accuracy on all tokens.
    pub fn interval(&self) -> Option<[f64; 2]> {
        confidence_interval(&self.sentences)
    }

    /// How this differs from `other`, which scored the same gold text.
    pub fn compare(&self, other: &Self) -> PairedTest {
        paired_test(&self.sentences, &other.sentences)
    }
}

/// `pairs` counts the tokens of each gold and predicted tag.
fn break_down(pairs: HashMap<(&str, &str), u64>) -> (Vec<TagScore>, Vec<Confusion>) {
    let pairs = BTreeMap::from_iter(pairs);
    let errors = pairs.iter().filter(|((gold, predicted), _)| gold != predicted);
    let mut confusions = Vec::from_iter(errors.map(|(&(gold, predicted), &count)| Confusion {
        gold: gold.to_owned(),
        predicted: predicted.to_owned(),
        count,
    }));
    confusions.sort_by_key(|confusion| Reverse(confusion.count));
    (tag_scores(&pairs), confusions)
}

fn tag_scores(pairs: &BTreeMap<(&str, &str), u64>) -> Vec<TagScore> {
    let mut totals = BTreeMap::<&str, (u64, u64)>::new();
    for (&(gold, predicted), count) in pairs {
        totals.entry(gold).or_default().0 += count;
        totals.entry(predicted).or_default().1 += count;
    }
    let scores = totals.into_iter().map(|(tag, (gold, predicted))| {
        let right = pairs.get(&(tag, tag)).copied().unwrap_or(0);
        TagScore {
            tag: tag.to_owned(),
            gold,
            predicted,
            precision: Tally { right, total: predicted }.percent(),
            recall: Tally { right, total: gold }.percent(),
            f1: 200.0 * right as f64 / (gold + predicted) as f64,
        }
    });
    let mut scores: Vec<TagScore> = scores.collect();
    scores.sort_by_key(|score| Reverse(score.gold));
    scores
}
