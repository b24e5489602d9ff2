//! Adding up the probabilities of tags that a tag map gives one name.

use crate::corpus::{Predictions, TagId, TagNames};

/// `predictions` lists every candidate as an alternative; afterwards, each name within `threshold`.
pub fn merge_by_name(predictions: &mut Predictions, names: &TagNames, threshold: f32) {
    let (mut alternatives, mut ends) = (Vec::new(), Vec::new());
    let mut merged: Vec<(TagId, f32)> = Vec::new();
    for token in 0..predictions.tags.len() {
        merged.clear();
        for &(tag, probability) in predictions.alternatives_of(token) {
            match merged.iter_mut().find(|(other, _)| names.get(*other) == names.get(tag)) {
                Some((_, sum)) => *sum += probability,
                None => merged.push((tag, probability)),
            }
        }
        let floor = threshold * merged.iter().map(|tag| tag.1).fold(0.0, f32::max);
        if let [own, others @ ..] = &mut merged[..] {
            others.sort_by(|a, b| b.1.total_cmp(&a.1));
            predictions.probabilities[token] = own.1;
            alternatives.push(*own);
            alternatives.extend(others.iter().filter(|other| other.1 >= floor));
        }
        ends.push(alternatives.len() as u32);
    }
    (predictions.alternatives, predictions.alternative_ends) = (alternatives, ends);
}
