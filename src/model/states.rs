//! The HMM's states: the boundary, one for each tag, and those of the commonest words.

use serde::{Deserialize, Serialize};

use crate::corpus::TagId;
use crate::lexicon::Vocabulary;
use crate::rows::{Rows, flat};

/// State 0 is the boundary, and state `t + 1` is tag `t` on a word with no state of its own.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct States {
    /// The boundary's entry is the number of tags.
    #[serde(with = "flat")]
    tag_of: Vec<TagId>,
    /// The words with states of their own, in lower case.
    owners: Vocabulary,
    owned: Rows<u32>,
}

impl States {
    /// No word has a state of its own yet.
    pub fn plain(tags: usize) -> Self {
        let tag_of = std::iter::once(tags).chain(0..tags).map(|tag| tag as TagId).collect();
        Self { tag_of, owners: Vocabulary::default(), owned: Rows::default() }
    }

    /// Gives a new word, in lower case, a state for each of `tags`.
    pub fn add_word(&mut self, word: &str, tags: impl Iterator<Item = TagId>) {
        let first = self.len() as u32;
        self.tag_of.extend(tags);
        self.owners.intern(word);
        self.owned.push(first..self.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.tag_of.len()
    }

    #[inline(always)]
    pub fn tag(&self, state: u32) -> TagId {
        self.tag_of[state as usize]
    }

    /// The function from a tag to its state on `word`.
    pub fn for_word(&self, word: &str) -> impl Fn(usize) -> u32 + use<'_> {
        let owner = (self.owners.len() > 0).then(|| self.owners.id(&word.to_lowercase())).flatten();
        let owned = owner.map_or(&[][..], |owner| &self.owned[owner as usize]);
        move |tag| {
            owned
                .iter()
                .copied()
                .find(|&state| usize::from(self.tag(state)) == tag)
                .unwrap_or(tag as u32 + 1)
        }
    }

    pub fn is_sound(&self, tags: usize) -> bool {
        self.tag_of.starts_with(&Self::plain(tags).tag_of)
            && self.tag_of[1..].iter().all(|&tag| usize::from(tag) < tags)
            && self.owners.is_sound()
            && self.owned.is_sound()
            && self.owned.len() == self.owners.len()
            && self.owned.items().iter().all(|&state| (1..self.len()).contains(&(state as usize)))
    }
}
