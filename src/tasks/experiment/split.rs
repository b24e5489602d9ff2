//! Random divisions of a corpus into text to train on and text to test on.

use crate::Result;
use crate::corpus::{ReadOptions, Sentence, Source};
use crate::eval::{Gold, TagMap};

/// A corpus's sentences in the order of one draw.
pub(super) struct Draw<'a>(Vec<&'a Sentence>);

/// Text to test on, both as the trainer and as the scorer take it.
pub(super) struct Test {
    pub source: Source,
    pub gold: Gold,
}

impl<'a> Draw<'a> {
    /// The same `number` always gives the same order.
    pub fn new(corpus: &'a [Sentence], number: usize) -> Self {
        let mut order = Vec::from_iter(corpus);
        fastrand::Rng::with_seed(number as u64).shuffle(&mut order);
        Self(order)
    }

    /// The first sentences that have `tokens` tagged tokens between them.
    pub fn first(&self, tokens: usize) -> Source {
        Source::from_sentences(self.0[..self.cut(tokens)].iter().copied().cloned())
    }

    /// The sentences after those.
    pub fn after(&self, tokens: usize, tag_map: Option<&TagMap>) -> Result<Test> {
        let rest = self.0[self.cut(tokens)..].iter().copied().cloned();
        Test::new(Source::from_sentences(rest), tag_map)
    }

    /// Leaves at least one sentence on each side.
    fn cut(&self, tokens: usize) -> usize {
        let mut sum = 0;
        let short = self.0.iter().take_while(|sentence| {
            sum += tagged_tokens(sentence);
            sum < tokens
        });
        (short.count() + 1).min(self.0.len() - 1)
    }
}

impl Test {
    pub fn new(source: Source, tag_map: Option<&TagMap>) -> Result<Self> {
        let gold =
            Gold::read(std::slice::from_ref(&source), &ReadOptions::default(), tag_map.cloned())?;
        Ok(Self { source, gold })
    }
}

pub(super) fn tagged_tokens(sentence: &Sentence) -> usize {
    sentence.iter().filter(|token| token.tag.is_some()).count()
}
