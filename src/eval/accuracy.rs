//! Accuracy on the five groups of tokens that the 1994 paper reports.

/// How many tokens a group has, and how many of them were tagged right.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    /// Tokens with the right tag.
    pub right: u64,
    /// All tokens of the group.
    pub total: u64,
}

impl Tally {
    /// Counts one token.
    pub fn add(&mut self, right: bool) {
        self.right += u64::from(right);
        self.total += 1;
    }

    /// Accuracy in percent, or `None` for an empty group.
    pub fn percent(self) -> Option<f64> {
        (self.total > 0).then(|| 100.0 * self.right as f64 / self.total as f64)
    }
}

/// Accuracy on all tokens and on four groups of them.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Accuracy {
    /// Every token that has a gold tag.
    pub all: Tally,
    /// Words that the seed or a dictionary lists.
    pub known: Tally,
    /// The other words.
    pub unknown: Tally,
    /// Words with more than one candidate tag.
    pub ambiguous: Tally,
    /// Words that are both known and ambiguous.
    pub known_ambiguous: Tally,
}

impl Accuracy {
    /// Counts one token in each group that it belongs to.
    pub fn add(&mut self, right: bool, known: bool, ambiguous: bool) {
        self.all.add(right);
        if known { &mut self.known } else { &mut self.unknown }.add(right);
        if ambiguous {
            self.ambiguous.add(right);
        }
        if known && ambiguous {
            self.known_ambiguous.add(right);
        }
    }

    /// Each group under the name that tables and files give it.
    pub fn groups(&self) -> [(&'static str, Tally); 5] {
        [
            ("all", self.all),
            ("known", self.known),
            ("unknown", self.unknown),
            ("ambiguous", self.ambiguous),
            ("known_ambiguous", self.known_ambiguous),
        ]
    }
}
