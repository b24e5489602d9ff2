//! What to train from, and how.

use crate::corpus::{ReadOptions, Source};
use crate::eval::TagMap;
use crate::model::Decoder;

/// The starting estimate and the M-step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Recipe {
    /// A guesser, word vectors, word states, anchored Baum-Welch and a second look
    #[default]
    Default,
    /// The method of Briscoe, Grefenstette, Padró and Serail (1994): counts and plain Baum-Welch
    Paper,
}

/// What a dictionary's entries count for in [`Recipe::Paper`].
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Weighting {
    /// Each word and tag that the seed lacks counts as seen once
    #[default]
    Equiprobable,
    /// Each word gets one count, shared among its tags by their frequency in the seed
    Frequency,
    /// The dictionary is a tagged corpus, whose true counts are used
    Counts,
}

/// Which iteration's model training returns.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Keep {
    /// The most accurate on the development text, or else in cross-validation
    #[default]
    Best,
    /// The last, without cross-validation, and so without a second look or calibration
    Last,
}

/// The inputs and settings of one training run. Every field has a sensible default, but there must
/// be a seed, or else a dictionary and raw text.
///
/// ```
/// use hmmtag::Trainer;
///
/// let training = Trainer::new("corpora/en/seed.tagged")
///     .reestimate("corpora/en/raw.txt")
///     .dictionary("corpora/en/lexicon.dict")
///     .train()?;
/// assert_eq!(training.tagger.tag(&["They", "walked", "."])?, ["PRP", "VBD", "."]);
/// # Ok::<(), hmmtag::Error>(())
/// ```
///
/// Sentences in memory do as well as files:
///
/// ```
/// use hmmtag::{Recipe, Source, Token, Trainer};
///
/// let sentence = [("the", "D"), ("cat", "N"), ("naps", "V")].map(|(word, tag)| Token::tagged(word, tag));
/// let mut trainer = Trainer::new(Source::from_sentences([sentence.to_vec()]));
/// trainer.recipe = Some(Recipe::Paper);
/// assert_eq!(trainer.train()?.tagger.tag(&["the", "blick", "naps"])?, ["D", "N", "V"]);
/// # Ok::<(), hmmtag::Error>(())
/// ```
#[derive(Debug, Default, Clone)]
#[non_exhaustive]
pub struct Trainer {
    /// Tagged text.
    pub seed: Vec<Source>,
    /// Raw text.
    pub reestimate: Vec<Source>,
    /// Dictionaries, in the seed's tagset or any other.
    pub dictionaries: Vec<Source>,
    /// Gold text on which accuracy is reported. It has no effect on the model.
    pub eval: Vec<Source>,
    /// Gold text that chooses the iteration, in place of cross-validation.
    pub dev: Vec<Source>,
    /// `None` is [`Recipe::Default`], unless there is no seed, or `weighting` or `open_tags` is given.
    pub recipe: Option<Recipe>,
    /// For [`Recipe::Paper`].
    pub weighting: Option<Weighting>,
    /// For [`Recipe::Paper`]: the tags of unknown words. If empty, those of the seed's rare words.
    pub open_tags: Vec<String>,
    /// The model's decoder. `None` is the most accurate that it has.
    pub decode: Option<Decoder>,
    /// Run exactly this many iterations, instead of stopping once they do not help.
    pub iterations: Option<usize>,
    /// Which iteration to keep.
    pub keep: Keep,
    /// Collapses the tags of seed, dictionaries and gold text.
    pub tag_map: Option<TagMap>,
    /// How to read the files. The tokeniser is learnt from the seed.
    pub read: ReadOptions,
}

impl Trainer {
    /// Default training from one tagged file or other source.
    pub fn new(seed: impl Into<Source>) -> Self {
        Self { seed: vec![seed.into()], ..Self::default() }
    }

    /// Adds raw text.
    pub fn reestimate(mut self, raw: impl Into<Source>) -> Self {
        self.reestimate.push(raw.into());
        self
    }

    /// Adds a dictionary.
    pub fn dictionary(mut self, dictionary: impl Into<Source>) -> Self {
        self.dictionaries.push(dictionary.into());
        self
    }

    /// The recipe that the settings call for, if they agree.
    pub(super) fn chosen_recipe(&self) -> crate::Result<Recipe> {
        let refuse = |message: &str| Err(crate::Error::invalid(message));
        if self.seed.is_empty() && (self.dictionaries.is_empty() || self.reestimate.is_empty()) {
            return refuse(
                "training needs tagged text (--seed), or else a dictionary (--dict) and raw text (--reestimate)",
            );
        }
        let implies_paper =
            self.seed.is_empty() || self.weighting.is_some() || !self.open_tags.is_empty();
        let recipe =
            self.recipe.unwrap_or(if implies_paper { Recipe::Paper } else { Recipe::Default });
        if recipe == Recipe::Default && implies_paper {
            return refuse(
                "the default recipe needs a seed, and takes neither --weighting nor --open-tags; use --recipe paper",
            );
        }
        if self.weighting.is_some() && self.dictionaries.is_empty() {
            return refuse("--weighting says how to weigh a dictionary; give one with --dict");
        }
        if self.decode == Some(Decoder::Refined)
            && (recipe == Recipe::Paper || self.keep == Keep::Last)
        {
            return refuse(
                "--decode refined needs the default recipe's cross-validation; drop --recipe paper and --keep last",
            );
        }
        if self.iterations.is_some_and(|count| count > 0) && self.reestimate.is_empty() {
            return refuse(
                "--iterations needs raw text to iterate over; give it with --reestimate",
            );
        }
        Ok(recipe)
    }
}
