//! Tags sentences on one thread.

use std::sync::Arc;

use super::cache::Cache;
use super::refiner::{Glimpse, Refiner, Scene};
use crate::corpus::{Predictions, TagId};
use crate::hmm::{BOUNDARY, Lattice};
use crate::learn::dense::{largest, position_of_max};
use crate::model::{Decoder, Model, SecondLook};
use crate::{Error, Result};

/// How to tag, and what to report beside the tags.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct TagOptions {
    /// `None` is the model's own choice.
    pub decode: Option<Decoder>,
    /// Report each tag's probability, and whether its word was guessed.
    pub probabilities: bool,
    /// Also report every tag whose probability is at least this share of the best one's.
    pub threshold: Option<f32>,
}

/// A [`Tagger`](crate::Tagger) with scratch space and a cache of its own. Make one for each thread,
/// and keep it: it gets faster as it meets words again.
#[derive(Debug)]
pub struct Worker {
    model: Arc<Model>,
    decoder: Decoder,
    options: TagOptions,
    cache: Cache,
    /// How many times the cache has started afresh.
    restarts: u32,
    lattice: Lattice,
    refiner: Box<Refiner>,
    /// The last sentence between two boundaries, and the states chosen for it.
    tokens: Vec<u32>,
    path: Vec<u32>,
    /// The positions in it where the HMM is unsure.
    doubtful: Vec<u32>,
    calibrated: Vec<f32>,
}

impl Worker {
    pub(crate) fn new(model: Arc<Model>, options: TagOptions) -> Result<Self> {
        let decoder = options.decode.unwrap_or(model.decoder);
        if options.threshold.is_some_and(|threshold| !(0.0..=1.0).contains(&threshold)) {
            return Err(Error::invalid(
                "the threshold is a share of the best tag's probability, from 0 to 1",
            ));
        }
        if decoder == Decoder::Refined && model.second_look.is_none() {
            return Err(Error::invalid(
                "this model has no second look, so it cannot decode as refined; use posterior or viterbi",
            ));
        }
        let cache = Cache::new(decoder == Decoder::Viterbi);
        Ok(Self {
            model,
            decoder,
            options,
            cache,
            restarts: 0,
            lattice: Lattice::default(),
            refiner: Box::default(),
            tokens: Vec::new(),
            path: Vec::new(),
            doubtful: Vec::new(),
            calibrated: Vec::new(),
        })
    }

    /// Tags one sentence and appends the result to `predictions`.
    ///
    /// # Errors
    /// If the sentence has more candidate tags in all than the stated limit.
    pub fn tag<'a>(
        &mut self,
        words: impl IntoIterator<Item = &'a str>,
        predictions: &mut Predictions,
    ) -> Result<()> {
        self.start_sentence();
        self.tokens.extend(words.into_iter().map(|word| self.cache.token(&self.model, word)));
        self.decode(predictions)
    }

    /// As [`Self::tag`], where each word must take one of its given tags. An empty set leaves it free.
    ///
    /// # Panics
    /// If a given tag is not one of the model's.
    pub fn tag_within<'a>(
        &mut self,
        words: impl IntoIterator<Item = (&'a str, &'a [TagId])>,
        predictions: &mut Predictions,
    ) -> Result<()> {
        self.start_sentence();
        self.tokens.extend(
            words
                .into_iter()
                .map(|(word, allowed)| self.cache.token_within(&self.model, word, allowed)),
        );
        self.decode(predictions)
    }

    /// For each word of the last sentence, whether it is known and whether it is ambiguous.
    pub(crate) fn known_and_ambiguous(&self) -> impl Iterator<Item = (bool, bool)> {
        let words = self.tokens[1..self.tokens.len() - 1].iter();
        words.map(|&token| {
            (self.cache.known[token as usize], self.cache.emissions.slots(token).len() > 1)
        })
    }

    /// For each word of the last sentence, a number that this worker gives no other spelling.
    #[cfg(feature = "python")]
    pub(crate) fn word_numbers(&self) -> impl Iterator<Item = u64> {
        let words = self.tokens[1..self.tokens.len() - 1].iter();
        words.map(|&token| u64::from(self.restarts) << 32 | u64::from(token))
    }

    pub(crate) fn is_known(&self, word: usize) -> bool {
        self.cache.known[self.tokens[word + 1] as usize]
    }

    /// The candidates of a word of the last sentence, after posterior decoding.
    pub(crate) fn posteriors(&self, word: usize) -> impl Iterator<Item = (TagId, f32)> {
        let tags = self.cache.tags(&self.model, self.tokens[word + 1]);
        tags.zip(self.lattice.posteriors(word + 1).iter().copied())
    }

    /// Shows what the second look would see of a word of the last sentence.
    pub(crate) fn glimpse(&mut self, word: usize, see: impl FnOnce(Glimpse)) {
        let Self { model, cache, tokens, path, refiner, .. } = self;
        refiner.glimpse(Scene { model, cache, tokens, path }, word + 1, see);
    }

    fn start_sentence(&mut self) {
        if self.cache.is_full() {
            self.restarts += 1;
            (self.cache, self.refiner) =
                (Cache::new(self.decoder == Decoder::Viterbi), Box::default());
        }
        self.tokens.clear();
        self.tokens.push(BOUNDARY);
    }

    fn decode(&mut self, predictions: &mut Predictions) -> Result<()> {
        let Self { model, cache, lattice, tokens, path, doubtful, refiner, .. } = self;
        tokens.push(BOUNDARY);
        Lattice::check_size(&cache.emissions, tokens)?;
        let with_probabilities = self.options.probabilities || self.options.threshold.is_some();
        if self.decoder == Decoder::Viterbi {
            lattice.viterbi(&model.transitions, &cache.emissions, tokens, path);
        }
        if self.decoder != Decoder::Viterbi || with_probabilities {
            lattice.forward_backward(&model.transitions, &cache.emissions, tokens);
        }
        if self.decoder != Decoder::Viterbi {
            lattice.most_probable(&cache.emissions, path, SecondLook::SURE, doubtful);
        }
        if let Some(second_look) =
            model.second_look.as_ref().filter(|_| self.decoder == Decoder::Refined)
        {
            refiner.refine(second_look, Scene { model, cache, tokens, path }, doubtful, lattice);
            for position in doubtful.iter().map(|&position| position as usize) {
                let best = position_of_max(lattice.posteriors(position));
                path[position] =
                    cache.emissions.state(cache.emissions.slots(tokens[position]).start + best);
            }
        }
        predictions
            .tags
            .extend(path[1..path.len() - 1].iter().map(|&state| model.states.tag(state)));
        if with_probabilities {
            self.report_probabilities(predictions);
        }
        Ok(())
    }

    fn report_probabilities(&mut self, predictions: &mut Predictions) {
        let Self { model, cache, calibrated, .. } = self;
        let second_look = model.second_look.as_ref().filter(|_| self.decoder == Decoder::Refined);
        let mut doubtful = self.doubtful.iter().peekable();
        for position in 1..self.tokens.len() - 1 {
            let calibration = match second_look {
                Some(look) if doubtful.next_if_eq(&&(position as u32)).is_some() => {
                    &look.revised_calibration
                }
                Some(look) => &look.sure_calibration,
                None => &model.hmm_calibration,
            };
            let token = self.tokens[position];
            let (known, chosen) =
                (cache.known[token as usize], model.states.tag(self.path[position]));
            self.lattice.posteriors(position).clone_into(calibrated);
            calibration.of(known).apply(calibrated);
            let candidates = cache.tags(model, token).zip(calibrated.iter().copied());
            let own = candidates
                .clone()
                .find(|&(tag, _)| tag == chosen)
                .map_or(0.0, |(_, probability)| probability);
            predictions.probabilities.push(own);
            predictions.guessed.push(!known);

            let Some(threshold) = self.options.threshold else { continue };
            let (floor, alternatives) =
                (threshold * largest(calibrated), &mut predictions.alternatives);
            alternatives.push((chosen, own));
            let others = alternatives.len();
            alternatives.extend(
                candidates.filter(|&(tag, probability)| tag != chosen && probability >= floor),
            );
            alternatives[others..].sort_by(|a, b| b.1.total_cmp(&a.1));
            predictions.alternative_ends.push(alternatives.len() as u32);
        }
    }
}
