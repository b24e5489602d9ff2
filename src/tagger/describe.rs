//! What a model knows, in terms of words and tags.

use super::Tagger;
use crate::corpus::{TagId, nfc};
use crate::learn::dense::position_of_max;
use crate::lexicon::{Clues, UNKNOWN};
use crate::model::Provenance;

impl Tagger {
    /// Whether the seed or a dictionary has `word`.
    pub fn is_known(&self, word: &str) -> bool {
        self.model.words.find(&nfc(word)).is_known()
    }

    /// The tags that `word` may take, the likeliest first, with their probabilities out of context.
    pub fn candidates(&self, word: &str) -> Vec<(TagId, f32)> {
        let mut row = Vec::new();
        self.model.candidates(
            &self.model.words.find(&nfc(word)),
            &[],
            &mut Clues::default(),
            &mut row,
        );
        row.iter()
            .map(|candidate| (self.model.states.tag(candidate.index), candidate.value))
            .collect()
    }

    /// The words that the model holds: the seed's, then the raw text's, then the dictionaries'.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        // A line break marks the rows that stand for many words.
        self.model
            .words
            .vocabulary
            .iter()
            .skip(UNKNOWN as usize + 1)
            .filter(|word| !word.contains('\n'))
    }

    /// How the model came to be.
    pub fn provenance(&self) -> &Provenance {
        &self.model.provenance
    }

    /// The chance of each tag after `tag`, and last that of the sentence's end. `None` is its start.
    pub fn transitions(&self, tag: Option<TagId>) -> Vec<f32> {
        let (model, tags) = (&self.model, self.tags().len());
        let tag_of = |state: usize| usize::from(model.states.tag(state as u32));
        let sources =
            (0..model.states.len()).filter(|&state| tag_of(state) == tag.map_or(tags, usize::from));
        let total: f32 = sources.clone().map(|state| model.state_shares[state]).sum();
        let mut chances = vec![0.0; tags + 1];
        for source in sources {
            for (target, chance) in model.transitions.after(source).iter().enumerate() {
                chances[tag_of(target)] += chance * model.state_shares[source] / total;
            }
        }
        chances
    }

    /// The most-frequent-tag baseline: a word's commonest tag in the seed; else that of its dictionary
    /// tags which the seed has most often; else the commonest tag of the seed's rare words.
    pub(crate) fn baseline(&self) -> impl Fn(&str) -> TagId + '_ {
        let words = &self.model.words;
        let (counts, rare) = (words.tag_counts(f32::MAX), words.tag_counts(1.0));
        let fallback =
            position_of_max(if rare.iter().any(|&count| count > 0.0) { &rare } else { &counts })
                as TagId;
        move |text| {
            let text = nfc(text);
            let word = words.find(&text);
            let listed =
                words.dictionary.native_tags(word.listing).filter(|_| word.listing.is_own());
            let likeliest =
                listed.max_by(|&a, &b| counts[usize::from(a)].total_cmp(&counts[usize::from(b)]));
            word.seed.first().map(|tag| tag.index as TagId).or(likeliest).unwrap_or(fallback)
        }
    }
}
