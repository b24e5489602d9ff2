//! The study of Briscoe, Grefenstette, Padró and Serail (1994), on any tagged corpus.
//!
//! As in the paper, the text that is tested on is also, without its tags, the raw text.

mod design;
mod split;

use std::collections::BTreeSet;

use rayon::prelude::*;

pub use design::{Condition, Design};
use split::{Draw, Test, tagged_tokens};

use crate::corpus::{Entry, ReadOptions, Sentence, Source, read_tagged};
use crate::eval::{Accuracy, Scores, TagMap, Tagging};
use crate::model::Decoder;
use crate::train::{Curve, Keep, Trainer};
use crate::{Error, Result};

/// The paper's seed. A corpus under three times this size gives a third of itself.
const SEED_TOKENS: usize = 10_000;
const LEAST_SENTENCES: usize = 10;

#[derive(Debug, Clone)]
pub struct Experiment {
    pub corpus: Vec<Source>,
    /// These replace the dictionary that is otherwise made from the corpus.
    pub dictionaries: Vec<Source>,
    /// More raw text, for all but the self-test.
    pub reestimate: Vec<Source>,
    /// The points of the learning curves, in tokens.
    pub seed_sizes: Vec<usize>,
    pub draws: usize,
    /// Replaces the paper's numbers of iterations.
    pub iterations: Option<usize>,
    pub tag_map: Option<TagMap>,
    pub read: ReadOptions,
}

#[derive(Debug)]
pub struct Results {
    pub tokens: usize,
    pub tags: usize,
    /// Whether the dictionary was the user's, and not made from the corpus.
    pub real_dictionary: bool,
    pub warnings: Vec<String>,
    pub runs: Vec<Run>,
}

/// One model, trained and tested.
#[derive(Debug)]
pub struct Run {
    pub design: Design,
    /// On a learning curve, the seed size asked for and the number of the draw.
    pub point: Option<(usize, usize)>,
    pub seed_tokens: u64,
    pub curve: Curve,
    /// The kept model's decoder, and its accuracy. The curve knows nothing of a second look.
    pub decoder: Decoder,
    pub accuracy: Accuracy,
    pub baseline: Option<f64>,
}

/// The corpus, also in the forms of a dictionary.
struct Material {
    whole: Source,
    dictionaries: Vec<Source>,
}

impl Experiment {
    /// Tells `progress` how many runs there are in all, each time that one is done.
    pub fn run(&self, progress: impl Fn(usize) + Sync) -> Result<Results> {
        let mut corpus = read_tagged(&self.corpus, &self.read)?;
        corpus.sentences.retain(|sentence| tagged_tokens(sentence) > 0);
        let (sentences, tag_map) = (&corpus.sentences, self.tag_map.as_ref());
        let tokens = sentences.iter().map(tagged_tokens).sum();
        self.check(sentences.len(), tokens)?;

        let whole = Test::new(Source::from_sentences(sentences.clone()), tag_map)?;
        let real_dictionary = !self.dictionaries.is_empty();
        let dictionaries = if real_dictionary {
            self.dictionaries.clone()
        } else {
            vec![dictionary_of(sentences)]
        };
        let material = Material { whole: whole.source.clone(), dictionaries };
        let draw = Draw::new(sentences, 0);
        let split = |size| Ok::<_, Error>((draw.first(size), draw.after(size, tag_map)?));
        let (unseen, small) = (split(tokens * 2 / 3)?, split(SEED_TOKENS.min(tokens / 3))?);

        let designs = design::study(self.iterations);
        let learners = match real_dictionary {
            true => [Condition::Equiprobable, Condition::DefaultDictionary],
            false => [Condition::Seed, Condition::Default],
        };
        let total = designs.len() + self.draws * self.seed_sizes.len() * learners.len();
        let run = |design, seed: &Source, test: &Test| {
            self.run_one(design, seed, test, &material).inspect(|_| progress(total))
        };
        let runs = designs.into_par_iter().map(|design| match design.condition {
            Condition::SelfTest => run(design, &whole.source, &whole),
            Condition::Unseen => run(design, &unseen.0, &unseen.1),
            _ => run(design, &small.0, &small.1),
        });
        let mut runs: Vec<Run> = runs.collect::<Result<_>>()?;

        if let Some(&largest) = self.seed_sizes.iter().max() {
            for number in 1..=self.draws {
                let draw = Draw::new(sentences, number);
                let test = draw.after(largest, tag_map)?;
                for &size in &self.seed_sizes {
                    let seed = draw.first(size);
                    for learner in learners {
                        let point = Some((size, number));
                        runs.push(Run { point, ..run(learner.unaided(), &seed, &test)? });
                    }
                }
            }
        }
        let tags = whole.gold.sentences.iter().flatten().filter_map(|token| token.tag.as_ref());
        let tags = tags.collect::<hashbrown::HashSet<_>>().len();
        Ok(Results { tokens, tags, real_dictionary, warnings: corpus.warnings, runs })
    }

    fn check(&self, sentences: usize, tokens: usize) -> Result<()> {
        let name = Vec::from_iter(self.corpus.iter().map(Source::name)).join(", ");
        if sentences < LEAST_SENTENCES {
            let message = format!(
                "the experiment needs at least {LEAST_SENTENCES} tagged sentences, and this has {sentences}"
            );
            return Err(Error::file(name, message));
        }
        if let Some(size) = self.seed_sizes.iter().find(|&&size| size > tokens * 9 / 10) {
            let message = format!(
                "a seed of {size} of its {tokens} tagged tokens would leave too few to test on; keep --seed-sizes to {} or less",
                tokens * 9 / 10
            );
            return Err(Error::file(name, message));
        }
        match self.dictionaries.iter().chain(&self.reestimate).find(|source| source.is_pipe()) {
            Some(pipe) => Err(Error::file(
                pipe.name(),
                "every run reads this again, so it must be a file and not a pipe",
            )),
            None => Ok(()),
        }
    }

    fn run_one(
        &self,
        design: Design,
        seed: &Source,
        test: &Test,
        material: &Material,
    ) -> Result<Run> {
        let Design { condition, decode, iterations } = design;
        let more_text = self.reestimate.iter().filter(|_| condition != Condition::SelfTest);
        let trainer = Trainer {
            reestimate: [&test.source].into_iter().chain(more_text).cloned().collect(),
            dictionaries: match condition {
                Condition::SelfTest | Condition::Seed | Condition::Default => Vec::new(),
                Condition::Unseen => self.dictionaries.clone(),
                Condition::Ideal => vec![material.whole.clone()],
                _ => material.dictionaries.clone(),
            },
            eval: vec![test.source.clone()],
            recipe: Some(condition.recipe()),
            weighting: condition.weighting(),
            decode,
            iterations,
            keep: if iterations.is_some() { Keep::Last } else { Keep::Best },
            tag_map: self.tag_map.clone(),
            read: self.read.clone(),
            ..Trainer::new(seed.clone())
        };
        let training = trainer.train()?;
        let (tagger, gold) = (&training.tagger, &test.gold.sentences);
        let scores = Scores::new(gold, &Tagging::by_model(tagger, gold, None)?);
        Ok(Run {
            design,
            point: None,
            seed_tokens: tagger.provenance().seed_tokens,
            decoder: tagger.decoder(),
            accuracy: scores.accuracy,
            baseline: scores.baseline.percent(),
            curve: training.curve,
        })
    }
}

/// Each word with every tag that the corpus gives it.
fn dictionary_of(corpus: &[Sentence]) -> Source {
    let pairs =
        corpus.iter().flatten().filter_map(|token| Some((&token.word, token.tag.as_ref()?)));
    let entry = |(word, tag): (&String, &String)| Entry {
        form: word.clone(),
        tag: tag.clone(),
        lemma: None,
    };
    Source::from_entries(BTreeSet::from_iter(pairs).into_iter().map(entry))
}
