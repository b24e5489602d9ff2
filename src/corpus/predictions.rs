//! What a tagger says about a run of tokens, in the form that the writers take.

/// An index into a model's list of tags.
pub type TagId = u16;

/// One entry a token in each list that was asked for; the other lists stay empty.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Predictions {
    /// Each token's tag.
    pub tags: Vec<TagId>,
    /// The calibrated probability of each token's tag.
    pub probabilities: Vec<f32>,
    /// Whether the word is in neither seed nor dictionary. Filled along with `probabilities`.
    pub guessed: Vec<bool>,
    /// The tags within the threshold, token after token, each token's own tag first.
    pub alternatives: Vec<(TagId, f32)>,
    /// Where each token's alternatives end.
    pub alternative_ends: Vec<u32>,
}

impl Predictions {
    /// Empties the lists and keeps their memory.
    pub fn clear(&mut self) {
        self.tags.clear();
        self.probabilities.clear();
        self.guessed.clear();
        self.alternatives.clear();
        self.alternative_ends.clear();
    }

    /// The tags of `token` that are within the threshold.
    pub fn alternatives_of(&self, token: usize) -> &[(TagId, f32)] {
        let start = token.checked_sub(1).map_or(0, |before| self.alternative_ends[before]);
        &self.alternatives[start as usize..self.alternative_ends[token] as usize]
    }
}
