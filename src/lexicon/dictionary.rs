//! The user's dictionaries, merged: each word's set of tags, and how far to trust it.

use serde::{Deserialize, Serialize};

use super::features::Feature;
use super::tagset::{head, parts};
use super::{Tagset, Vocabulary, mix};
use crate::corpus::TagId;
use crate::rows::{Rows, flat};

/// The class of a word that the dictionary lacks.
const UNLISTED: u32 = 0;
const FOREIGN: TagId = TagId::MAX;

/// How a word's entry bears on its candidates.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub struct Trust {
    /// Whether a word takes no tags but those listed for it.
    pub restricts: bool,
    /// Otherwise, what being listed adds to a tag's log odds.
    pub bonus: f32,
    /// The same, where only the word's lower-case form is listed.
    pub lower_case_bonus: f32,
}

/// A word's entry.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Listing {
    class: u32,
    /// The entry is that of the word's lower-case form.
    pub borrowed: bool,
}

impl Listing {
    /// Whether the word is listed, be it only in lower case.
    pub fn is_some(self) -> bool {
        self.class != UNLISTED
    }

    pub fn is_own(self) -> bool {
        self.class != UNLISTED && !self.borrowed
    }
}

/// Tags by word. The tags are the dictionary's own, which need not be the model's.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dictionary {
    tags: Vocabulary,
    /// The model's tag for each of `tags`, or [`FOREIGN`].
    #[serde(with = "flat")]
    native: Vec<TagId>,
    /// The distinct sets of tags: the ambiguity classes.
    classes: Rows<u32>,
    /// By word id. Words past the end are unlisted.
    #[serde(with = "flat")]
    class_of: Vec<u32>,
    pub trust: Trust,
}

impl Default for Dictionary {
    fn default() -> Self {
        let classes = [[]].into_iter().collect();
        Self {
            tags: Vocabulary::default(),
            native: Vec::new(),
            classes,
            class_of: Vec::new(),
            trust: Trust::default(),
        }
    }
}

impl Dictionary {
    /// The number of a dictionary tag, which stands for the model's tag `native` if that is given.
    pub fn intern_tag(&mut self, name: &str, native: Option<TagId>) -> u32 {
        let tag = self.tags.intern(name);
        self.native.resize(self.tags.len(), FOREIGN);
        self.native[tag as usize] = native.unwrap_or(self.native[tag as usize]);
        tag
    }

    /// Adds tags to the entries of words.
    pub fn add(&mut self, entries: impl Iterator<Item = (u32, impl Iterator<Item = u32>)>) {
        let mut known: hashbrown::HashMap<Vec<u32>, u32> =
            self.classes.iter().map(<[u32]>::to_vec).zip(0..).collect();
        let mut class = Vec::new();
        for (word, tags) in entries {
            self.class_of.resize(self.class_of.len().max(word as usize + 1), UNLISTED);
            class.clear();
            class.extend(
                tags.chain(self.classes[self.class_of[word as usize] as usize].iter().copied()),
            );
            class.sort_unstable();
            class.dedup();
            self.class_of[word as usize] = *known
                .entry_ref(&class[..])
                .or_insert_with(|| self.classes.push(class.iter().copied()));
        }
    }

    /// Takes a word's entry out.
    pub fn remove(&mut self, word: u32) {
        if let Some(class) = self.class_of.get_mut(word as usize) {
            *class = UNLISTED;
        }
        while self.class_of.pop_if(|class| *class == UNLISTED).is_some() {}
    }

    pub fn is_empty(&self) -> bool {
        self.class_of.is_empty()
    }

    /// The number of words listed.
    pub fn words(&self) -> usize {
        self.class_of.iter().filter(|&&class| class != UNLISTED).count()
    }

    pub fn has_foreign_tags(&self) -> bool {
        self.native.contains(&FOREIGN)
    }

    /// The entry of the word with this id.
    pub fn own(&self, word: u32) -> Listing {
        Listing {
            class: self.class_of.get(word as usize).copied().unwrap_or(UNLISTED),
            borrowed: false,
        }
    }

    /// The entry of `word`, whose id is given if it has one, or else of its lower-case form.
    pub fn find(&self, vocabulary: &Vocabulary, word: &str, id: Option<u32>) -> Listing {
        let listed = |id: Option<u32>| id.map(|id| self.own(id)).filter(|listing| listing.is_own());
        let borrowed = || {
            let lower = (!self.is_empty()).then(|| word.to_lowercase())?;
            Some(Listing { borrowed: true, ..listed(vocabulary.id(&lower))? })
        };
        listed(id).or_else(borrowed).unwrap_or_default()
    }

    /// The tags of an entry as the dictionary names them.
    pub fn tag_names(&self, listing: Listing) -> impl Iterator<Item = &str> + Clone {
        self.classes[listing.class as usize].iter().map(|&tag| self.tags.word(tag))
    }

    /// Those tags of an entry that are the model's.
    pub fn native_tags(&self, listing: Listing) -> impl Iterator<Item = TagId> + Clone {
        self.classes[listing.class as usize]
            .iter()
            .map(|&tag| self.native[tag as usize])
            .filter(|&tag| tag != FOREIGN)
    }

    /// A hash of an entry's set of tags, and one of their parts of speech.
    pub fn class_hashes(&self, listing: Listing) -> [u64; 2] {
        let names = self.tag_names(listing);
        let heads = names
            .clone()
            .enumerate()
            .filter(|&(at, name)| names.clone().take(at).all(|other| head(other) != head(name)));
        let tags = names
            .clone()
            .fold(0u64, |sum, name| sum.wrapping_add(Feature::ListedClass.of(0, name)));
        let heads = heads
            .fold(1u64, |sum, (_, name)| sum.wrapping_add(Feature::ListedHeads.of(0, head(name))));
        [mix(tags), mix(heads)]
    }

    /// Appends the hashes of an entry's features.
    pub fn features(&self, listing: Listing, capitalised: bool, hashes: &mut Vec<u64>) {
        if self.is_empty() {
            return;
        }
        let state = u64::from(listing.class != UNLISTED) + u64::from(listing.borrowed);
        hashes.push(Feature::Listed.of(2 * state + u64::from(capitalised), ""));
        if listing.class == UNLISTED {
            return;
        }
        let start = hashes.len();
        hashes.extend(self.class_hashes(listing));
        for name in self.tag_names(listing) {
            hashes.push(Feature::ListedTag.of(0, name));
            if head(name) != name {
                hashes.push(Feature::ListedHead.of(0, head(name)));
                hashes.extend(parts(name).skip(1).map(|part| Feature::ListedPart.of(0, part)));
            }
        }
        let mut distinct = hashes.split_off(start);
        distinct.sort_unstable();
        distinct.dedup();
        hashes.extend(distinct);
    }

    pub fn is_sound(&self, tags: &Tagset) -> bool {
        self.tags.is_sound()
            && self.classes.is_sound()
            && self.classes.len() > 0
            && self.native.len() == self.tags.len()
            && self.native.iter().all(|&tag| tag == FOREIGN || usize::from(tag) < tags.len())
            && self.classes.items().iter().all(|&tag| (tag as usize) < self.tags.len())
            && self.class_of.iter().all(|&class| (class as usize) < self.classes.len())
    }
}
