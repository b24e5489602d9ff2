//! A model's tags, and the parts that compound tags such as `NOUN|Number=Sing` share.

use serde::{Deserialize, Serialize};

use super::Vocabulary;
use crate::corpus::TagId;
use crate::learn::softmax::Labels;
use crate::rows::Rows;

/// The parts of a tag, its part of speech first.
pub fn parts(tag: &str) -> impl Iterator<Item = &str> + Clone {
    tag.split(['|', '+']).filter(|part| !part.is_empty())
}

/// The part of speech of a compound tag, or else the tag.
pub fn head(tag: &str) -> &str {
    parts(tag).next().unwrap_or(tag)
}

/// Tags in alphabetical order.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tagset {
    names: Vec<String>,
}

impl Tagset {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let sorted: std::collections::BTreeSet<&str> = names.into_iter().collect();
        Self { names: sorted.into_iter().map(String::from).collect() }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn id(&self, name: &str) -> Option<TagId> {
        self.names.binary_search_by(|tag| tag.as_str().cmp(name)).ok().map(|id| id as TagId)
    }

    /// The tag that is most like `name`: of the same part of speech if there is one, then with the
    /// most parts in common and the fewest others.
    pub fn nearest(&self, name: &str) -> TagId {
        let likeness = |tag: &str| {
            let shared =
                parts(tag).filter(|part| parts(name).any(|other| other == *part)).count() as i32;
            (head(tag) == head(name), 3 * shared - parts(tag).count() as i32)
        };
        self.id(name).unwrap_or_else(|| {
            (0..self.len()).rev().max_by_key(|&id| likeness(&self.names[id])).unwrap_or(0) as TagId
        })
    }

    /// For each tag, a number that it shares with the tags of the same part of speech.
    pub fn heads(&self) -> Vec<u32> {
        let mut heads = Vocabulary::default();
        self.names.iter().map(|name| heads.intern(head(name))).collect()
    }

    /// For each tag, the numbers of the parts that other tags have too.
    fn shared_parts(&self) -> Rows<u32> {
        let mut holders = hashbrown::HashMap::<&str, u32>::new();
        self.names
            .iter()
            .flat_map(|name| parts(name))
            .for_each(|part| *holders.entry(part).or_default() += 1);
        let mut shared = Vocabulary::default();
        let numbered = |name: &String| {
            let numbers =
                parts(name).filter(|part| holders[part] > 1).map(|part| shared.intern(part));
            numbers.collect::<std::collections::BTreeSet<_>>()
        };
        self.names.iter().map(numbered).collect()
    }

    /// The tags as labels that share weights through their parts.
    pub fn labels(&self) -> Labels {
        Labels::sharing(&self.shared_parts())
    }
}
