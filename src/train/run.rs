//! One model on its way through Baum-Welch: the whole seed's, or one fold's.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use rayon::prelude::*;

use super::estimate::{Estimator, Expected, Parameters};
use super::material::Material;
use super::sample::Sample;
use crate::Result;
use crate::hmm::{Counts, Emissions, Lattice};
use crate::lexicon::{UNKNOWN, total};
use crate::model::{Decoder, LEAST_PROBABILITY, Model};

/// Keeps the forward pass within `f32`.
const LEAST_EMISSION: f32 = 1e-18;

pub(super) struct Run<'a> {
    material: &'a Material<'a>,
    sample: &'a Sample,
    estimator: Box<dyn Estimator + 'a>,
    parameters: Arc<Parameters>,
    /// A row for each word and set of tags that the sample has, and each kind's row.
    emissions: Emissions,
    row_of: Vec<u32>,
    /// Each used slot of `emissions`, and the item of the joint table that it stands for.
    sources: Vec<(u32, u32)>,
    /// The E-step's result for the present parameters, once it is taken.
    counts: Option<Counts>,
}

impl<'a> Run<'a> {
    pub fn start(
        material: &'a Material,
        sample: &'a Sample,
        estimator: Box<dyn Estimator + 'a>,
    ) -> Self {
        let parameters = Arc::new(estimator.estimate(None));
        let (joint, states) = (&parameters.joint, &estimator.frame().states);
        let (mut emissions, mut sources, mut rows) =
            (Emissions::default(), Vec::new(), HashMap::new());
        let mut candidates = Vec::new();
        let mut row_of = |kind: usize| {
            if kind > 0 && sample.kind_frequencies[kind] == 0 {
                return 0;
            }
            let word = Some(material.word_of[kind])
                .filter(|&word| !joint[word as usize].is_empty())
                .unwrap_or(UNKNOWN);
            *rows.entry((word, material.limits_of[kind])).or_insert_with(|| {
                let limits = &material.limits[material.limits_of[kind] as usize];
                let allowed = |&item: &usize| {
                    limits.is_empty() || limits.contains(&states.tag(joint.items()[item].index))
                };
                let items = joint.span(word as usize).filter(allowed);
                candidates.splice(.., items.clone().map(|item| joint.items()[item]));
                let row = emissions.push(&candidates);
                sources.extend(
                    emissions.slots(row).zip(items).map(|(slot, item)| (slot as u32, item as u32)),
                );
                row
            })
        };
        let row_of = (0..material.word_of.len()).map(&mut row_of).collect();
        Self { material, sample, estimator, parameters, emissions, row_of, sources, counts: None }
    }

    /// The mean log-likelihood of a raw token, if there are any.
    pub fn log_likelihood(&mut self) -> Result<Option<f64>> {
        let tokens = self.sample.tokens as f64;
        Ok(if tokens > 0.0 { Some(self.expect()?.log_likelihood() / tokens) } else { None })
    }

    /// One iteration of Baum-Welch.
    pub fn iterate(&mut self) -> Result<()> {
        self.expect()?;
        let counts = self.counts.take().expect("the E-step was just taken");
        let mut candidates = vec![0.0; self.parameters.joint.items().len()];
        self.sources
            .iter()
            .for_each(|&(slot, item)| candidates[item as usize] += counts.emission(slot as usize));
        let expected = Expected { candidates, transitions: counts.transitions().collect() };
        self.parameters = Arc::new(self.estimator.estimate(Some(expected)));
        Ok(())
    }

    /// The present parameters, from which [`Self::model`] can make a model later.
    pub fn parameters(&self) -> Arc<Parameters> {
        Arc::clone(&self.parameters)
    }

    pub fn model(&self, parameters: &Parameters, decoder: Decoder) -> Model {
        let frame = self.estimator.frame();
        let mut lexicon = parameters.joint.clone();
        for word in 0..lexicon.len() {
            let row = lexicon.row_mut(word);
            let factor = 1.0 / total(row);
            row.iter_mut().for_each(|candidate| {
                candidate.value = (candidate.value * factor).max(LEAST_PROBABILITY)
            });
        }
        let all: f32 = parameters.state_totals.iter().sum();
        Model {
            words: frame.words.clone(),
            states: Arc::clone(&frame.states),
            lexicon,
            state_shares: parameters
                .state_totals
                .iter()
                .map(|total| (total / all).max(1e-20))
                .collect(),
            transitions: parameters.transitions.clone(),
            guesser: frame.guesser.clone(),
            decoder,
            second_look: None,
            hmm_calibration: Default::default(),
            added_words: BTreeSet::new(),
            seed_sentences: Vec::new(),
            lemmas: Default::default(),
            tokeniser: Default::default(),
            column: Default::default(),
            provenance: Default::default(),
        }
    }

    /// The E-step.
    fn expect(&mut self) -> Result<&Counts> {
        if self.counts.is_none() {
            let Parameters { joint, state_totals, .. } = &*self.parameters;
            for &(slot, item) in &self.sources {
                let candidate = joint.items()[item as usize];
                self.emissions.set_weight(
                    slot as usize,
                    (candidate.value / state_totals[candidate.at()]).max(LEAST_EMISSION),
                );
            }
            self.counts = self.count()?;
        }
        Ok(self
            .counts
            .get_or_insert_with(|| Counts::new(&self.parameters.transitions, &self.emissions)))
    }

    fn count(&self) -> Result<Option<Counts>> {
        let (transitions, next_block) = (&self.parameters.transitions, AtomicUsize::new(0));
        let count_some_blocks = |_| {
            let (mut counts, mut lattice, mut tokens) = (None, Lattice::default(), Vec::new());
            while let Some(&block) =
                self.sample.blocks.get(next_block.fetch_add(1, Ordering::Relaxed))
            {
                self.material.raw.blocks.read(block, &self.row_of, &mut tokens)?;
                Lattice::check_size(&self.emissions, &tokens)?;
                let counts =
                    counts.get_or_insert_with(|| Counts::new(transitions, &self.emissions));
                counts.add(&mut lattice, transitions, &self.emissions, &tokens);
            }
            Ok(counts)
        };
        // Each thread's counts cost a table of states by states, which a short text does not repay.
        let threads = rayon::current_num_threads()
            .min(1 + self.sample.tokens as usize / transitions.states().pow(2));
        let shares: Result<Vec<Option<Counts>>> =
            (0..threads).into_par_iter().map(count_some_blocks).collect();
        Ok(shares?.into_iter().flatten().reduce(Counts::merge))
    }
}
