//! A hierarchy of concepts, which may have several parents and even cycles.

use crate::lexicon::Vocabulary;
use crate::rows::Rows;

/// Concepts and their parents.
pub struct Ontology {
    pub concepts: Vocabulary,
    parents: Rows<u32>,
}

impl Ontology {
    /// From (child, parent) links.
    pub fn new<'a>(links: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut concepts = Vocabulary::default();
        let links: Vec<_> = links
            .map(|(child, parent)| (concepts.intern(child) as usize, concepts.intern(parent)))
            .collect();
        Self { parents: Rows::grouped(concepts.len(), links.iter().copied()), concepts }
    }

    /// For each of `concepts`, itself and all that it inherits from; nothing if it is unknown.
    pub fn ancestors<'a>(&self, concepts: impl Iterator<Item = &'a str>) -> Rows<u32> {
        let mut last_visit = vec![usize::MAX; self.concepts.len()];
        let climb = |(visit, concept): (usize, &str)| {
            let (mut found, mut pending) = (Vec::new(), Vec::from_iter(self.concepts.id(concept)));
            while let Some(concept) = pending.pop() {
                if std::mem::replace(&mut last_visit[concept as usize], visit) != visit {
                    found.push(concept);
                    pending.extend(&self.parents[concept as usize]);
                }
            }
            found
        };
        concepts.enumerate().map(climb).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diamonds_and_cycles_give_each_ancestor_once() {
        let links = [
            ("cat", "pet"),
            ("cat", "hunter"),
            ("pet", "animal"),
            ("hunter", "animal"),
            ("animal", "pet"),
        ];
        let ontology = Ontology::new(links.into_iter());
        let ancestors = ontology.ancestors(["cat", "stone", "animal"].into_iter());
        let names = |row: usize| {
            ancestors[row].iter().map(|&id| ontology.concepts.word(id)).collect::<Vec<_>>()
        };
        assert_eq!(names(0), ["cat", "hunter", "animal", "pet"]);
        assert!(names(1).is_empty());
        assert_eq!(names(2), ["animal", "pet"]);
    }
}
