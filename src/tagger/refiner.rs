//! Takes the second look, with what it has worked out about each word kept for the next time.

use super::cache::Cache;
use crate::hmm::{BOUNDARY, Lattice};
use crate::learn::dense::{soften, vectorised};
use crate::lexicon::{Clues, DIMENSIONS};
use crate::model::{CONTEXT_WIDTH, Context, DENSE_UNIT, Model, Profile, SecondLook};
use crate::rows::Entry;

const UNSET: u32 = u32::MAX;

/// A sentence between two boundaries, and the states that the HMM gave it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub model: &'a Model,
    pub cache: &'a Cache,
    pub tokens: &'a [u32],
    pub path: &'a [u32],
}

/// All that the second look sees of one token, for training it.
pub(crate) struct Glimpse<'a> {
    pub hashes: &'a [u64],
    pub dense: &'a [f32],
    /// The candidates' tags, and their probabilities for the word out of context.
    pub prior: &'a [Entry],
}

#[derive(Debug, Default)]
pub(super) struct Refiner {
    /// By token, its place in `profiles`. Few words are ever near an uncertain one.
    profile_of: Vec<u32>,
    profiles: Vec<Profile>,
    /// By slot of the emissions, the part of its blended score that does not depend on the context.
    own_scores: Vec<f32>,
    context: Context,
    clues: Clues,
    prior: Vec<Entry>,
}

impl Refiner {
    /// Revises the posteriors of the tokens at `positions`.
    pub fn refine(
        &mut self,
        second_look: &SecondLook,
        scene: Scene,
        positions: &[u32],
        lattice: &mut Lattice,
    ) {
        vectorised(
            #[inline(always)]
            || {
                for position in positions.iter().map(|&position| position as usize) {
                    self.revise(second_look, scene, position, lattice.posteriors_mut(position));
                }
            },
        );
    }

    pub fn glimpse(&mut self, scene: Scene, position: usize, see: impl FnOnce(Glimpse)) {
        self.describe_context(scene, position);
        let vector = self.describe_word(scene, scene.tokens[position]);
        self.context.hashes.extend(&self.clues.hashes);
        let values = self.context.dense.iter().chain(&vector);
        let dense: Vec<f32> = values.map(|&value| DENSE_UNIT * f32::from(value)).collect();
        see(Glimpse { hashes: &self.context.hashes, dense: &dense, prior: &self.prior });
    }

    #[inline(always)]
    fn revise(
        &mut self,
        second_look: &SecondLook,
        scene: Scene,
        position: usize,
        posteriors: &mut [f32],
    ) {
        let (token, emissions) = (scene.tokens[position], &scene.cache.emissions);
        self.describe_context(scene, position);
        let span = emissions.slots(token);
        if self.own_scores.get(span.start).is_none_or(|score| score.is_nan()) {
            self.score_word(second_look, scene, token);
        }
        let [posterior_weight, context_weight, _] =
            second_look.blends[usize::from(scene.cache.known[token as usize])];
        let least = SecondLook::least_hope(posteriors);
        for (posterior, candidate) in posteriors.iter_mut().zip(span) {
            if *posterior < least {
                *posterior = f32::NEG_INFINITY;
                continue;
            }
            let (scorer, tag) =
                (&second_look.scorer, scene.model.states.tag(emissions.state(candidate)).into());
            let context = scorer.sparse_score(&self.context.hashes, tag)
                + DENSE_UNIT * scorer.dense_score(0, &self.context.dense, tag);
            *posterior = posterior_weight * posterior.ln()
                + context_weight * context
                + self.own_scores[candidate];
        }
        soften(posteriors);
    }

    #[inline(always)]
    fn describe_context(&mut self, scene: Scene, position: usize) {
        let last = scene.tokens.len() - 1;
        let places = [
            position.saturating_sub(2),
            position - 1,
            position,
            position + 1,
            last.min(position + 2),
        ];
        let (mut profiles, mut tags) = ([0; 5], [0; 5]);
        for (at, place) in places.into_iter().enumerate() {
            let token = scene.tokens[place];
            profiles[at] = match self.profile_of.get(token as usize) {
                Some(&profile) if profile != UNSET => profile,
                _ => self.add_profile(scene, token),
            };
            tags[at] = scene.model.states.tag(scene.path[place]);
        }
        self.context.describe(profiles.map(|profile| &self.profiles[profile as usize]), tags);
    }

    #[cold]
    fn add_profile(&mut self, scene: Scene, token: u32) -> u32 {
        self.recall_prior(scene, token);
        self.profile_of.resize(scene.cache.known.len(), UNSET);
        self.profile_of[token as usize] = self.profiles.len() as u32;
        self.profiles.push(Profile::new(
            scene.model,
            &scene.cache.word(scene.model, token),
            &self.prior,
        ));
        self.profile_of[token as usize]
    }

    #[cold]
    fn score_word(&mut self, second_look: &SecondLook, scene: Scene, token: u32) {
        let (vector, scorer) = (self.describe_word(scene, token), &second_look.scorer);
        let [_, context_weight, prior_weight] =
            second_look.blends[usize::from(scene.cache.known[token as usize])];
        self.own_scores.resize(scene.cache.emissions.capacity(), f32::NAN);
        for (score, tag) in
            self.own_scores[scene.cache.emissions.slots(token)].iter_mut().zip(&self.prior)
        {
            let own = scorer.sparse_score(&self.clues.hashes, tag.at())
                + DENSE_UNIT * scorer.dense_score(CONTEXT_WIDTH, &vector, tag.at());
            *score = context_weight * own + prior_weight * tag.value.ln();
        }
    }

    /// Fills `prior` and `clues` for a token that has a profile, and returns its vector.
    fn describe_word(&mut self, scene: Scene, token: u32) -> [i16; DIMENSIONS] {
        self.recall_prior(scene, token);
        let word = scene.cache.word(scene.model, token);
        let profile = &self.profiles[self.profile_of[token as usize] as usize];
        profile.own_features(scene.model, &word, &mut self.clues);
        profile.dense()
    }

    fn recall_prior(&mut self, scene: Scene, token: u32) {
        let Model { states, state_shares, .. } = scene.model;
        let emissions = &scene.cache.emissions;
        let candidates = emissions
            .slots(token)
            .filter(|_| token != BOUNDARY)
            .map(|slot| (emissions.state(slot), emissions.weight(slot)));
        self.prior.clear();
        self.prior.extend(candidates.map(|(state, weight)| {
            Entry::new(states.tag(state).into(), weight * state_shares[state as usize])
        }));
    }
}
