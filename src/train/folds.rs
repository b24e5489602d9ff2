//! Cutting the seed for cross-validation.

use hashbrown::{HashMap, HashSet};

use crate::corpus::{Sentence, Token};
use crate::lexicon::sentence_hash;

const FOLDS: usize = 5;
/// A smaller seed says nothing about which iteration is best.
const LEAST_TOKENS: usize = 50;

/// The sentences that one fold learns from, and those that it is tested on.
pub(super) struct Fold<'a> {
    pub training: Vec<&'a [Token]>,
    pub held_out: Vec<&'a [Token]>,
}

/// Folds of neighbouring sentences, so that a text's own words are as new to its fold as they would be
/// to the tagger. None, if the seed is too small.
pub(super) fn folds(seed: &[Sentence]) -> Vec<Fold<'_>> {
    let mut seen = HashSet::new();
    let distinct = seed.iter().filter(|sentence| seen.insert(hash_of(sentence)));
    let tokens: usize = distinct.map(|sentence| labelled(sentence)).sum();
    if tokens < LEAST_TOKENS {
        return Vec::new();
    }
    // A seed without sentence breaks still has to be shared out.
    let pieces = seed
        .iter()
        .flat_map(|sentence| sentence.chunks((tokens / (2 * FOLDS)).max(LEAST_TOKENS / 2)));
    // A file given twice must not put a sentence on both sides.
    let (mut before, mut fold_of) = (0, HashMap::new());
    let mut place = |piece: &[Token]| {
        *fold_of.entry(hash_of(piece)).or_insert_with(|| {
            let fold = (before * FOLDS / tokens).min(FOLDS - 1);
            before += labelled(piece);
            fold
        })
    };
    let placed: Vec<(usize, &[Token])> = pieces.map(|piece| (place(piece), piece)).collect();
    let pieces = |keep: &dyn Fn(usize) -> bool| {
        placed.iter().filter(|(fold, _)| keep(*fold)).map(|(_, piece)| *piece).collect()
    };
    let folds = (0..FOLDS).map(|number| Fold {
        training: pieces(&|fold| fold != number),
        held_out: pieces(&|fold| fold == number),
    });
    let has_labels = |pieces: &[&[Token]]| pieces.iter().any(|piece| labelled(piece) > 0);
    folds.filter(|fold| has_labels(&fold.held_out) && has_labels(&fold.training)).collect()
}

pub(super) fn hash_of(tokens: &[Token]) -> u64 {
    sentence_hash(tokens.iter().map(|token| token.word.as_str()))
}

fn labelled(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.tag.is_some()).count()
}
