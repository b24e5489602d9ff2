//! The conditions of the 1994 study, and ours beside them.

use serde::Serialize;

use crate::model::Decoder;
use crate::train::{Recipe, Weighting};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// Trained and tested on the whole corpus.
    SelfTest,
    /// Trained on two thirds, tested on the rest.
    Unseen,
    /// The small seed with no dictionary.
    Seed,
    /// The seed's transitions and the whole corpus's word counts.
    Ideal,
    Equiprobable,
    Frequency,
    /// The default recipe on the small seed.
    Default,
    DefaultDictionary,
}

/// A condition, and how it is trained and decoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Design {
    pub condition: Condition,
    /// `None` is the model's own.
    pub decode: Option<Decoder>,
    /// `None` leaves it to cross-validation to stop, as `train` does.
    pub iterations: Option<usize>,
}

impl Condition {
    pub fn title(self) -> &'static str {
        match self {
            Self::SelfTest => "Self-test",
            Self::Unseen => "Unseen test",
            Self::Seed => "Seed, no dictionary",
            Self::Ideal => "Ideal dictionary",
            Self::Equiprobable => "Equiprobable dictionary",
            Self::Frequency => "Frequency-weighted",
            Self::Default => "Default recipe",
            Self::DefaultDictionary => "Default with dictionary",
        }
    }

    pub fn recipe(self) -> Recipe {
        match self {
            Self::Default | Self::DefaultDictionary => Recipe::Default,
            _ => Recipe::Paper,
        }
    }

    pub(super) fn weighting(self) -> Option<Weighting> {
        match self {
            Self::Ideal => Some(Weighting::Counts),
            Self::Equiprobable => Some(Weighting::Equiprobable),
            Self::Frequency => Some(Weighting::Frequency),
            _ => None,
        }
    }

    /// Trained as `train` would, with no gold text to say when to stop.
    pub(super) fn unaided(self) -> Design {
        Design { condition: self, decode: None, iterations: None }
    }
}

/// Every run of the study. `iterations` replaces the paper's numbers.
pub(super) fn study(iterations: Option<usize>) -> Vec<Design> {
    use Condition::*;
    use Decoder::{Posterior, Viterbi};
    let published = [
        (SelfTest, Viterbi, 10),
        (SelfTest, Posterior, 10),
        (Unseen, Viterbi, 10),
        (Unseen, Posterior, 10),
        (Seed, Posterior, 10),
        (Ideal, Posterior, 10),
        (Equiprobable, Posterior, 40),
        (Frequency, Posterior, 100),
    ];
    let fixed = published.map(|(condition, decoder, count)| Design {
        condition,
        decode: Some(decoder),
        iterations: iterations.or(Some(count)),
    });
    let unaided = [Seed, Ideal, Equiprobable, Frequency, Default, DefaultDictionary];
    fixed.into_iter().chain(unaided.map(Condition::unaided)).collect()
}
