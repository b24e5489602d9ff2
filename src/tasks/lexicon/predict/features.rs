//! The groups of features, and the examples that each learner gets.

use std::cmp::Reverse;

use super::entries::Entries;
use super::ontology::Ontology;
use super::patterns::{ENGLISH, Patterns};
use super::syllables::{Syllabifier, Syllable};
use super::{Job, Learner};
use crate::corpus::{nfc, read_text};
use crate::learn::examples::Examples;
use crate::lexicon::features::{ending, shape};
use crate::lexicon::{DIMENSIONS, Vector, Vocabulary};
use crate::rows::Rows;
use crate::tasks::lexicon::Sheet;
use crate::tasks::lexicon::text::Text;
use crate::{Error, Result};

const CONCEPT: &str = "concept";
/// The softmax takes every ancestor; the other learners take the commonest.
const ANCESTORS: usize = 256;
/// A column of numbers with no more values than this is a column of names; others get this many ranges.
const RANGES: usize = 10;

/// A group of features that can be asked for or left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Group {
    /// The last letters, one feature each
    Letters,
    /// Onset, nucleus and coda of the last syllable
    LastSyllable,
    /// Onset, nucleus and coda of the first syllable
    FirstSyllable,
    /// The number of syllables
    SyllableCount,
    /// Suffixes of 2 to 4 letters; for the softmax, of 1 to 6
    Suffixes,
    /// Prefixes of 1 to 4 letters
    Prefixes,
    /// Length, capitals, digits and hyphens
    Shape,
    /// For the softmax, the classes of the entries with the longest shared ending
    Analogy,
    /// All of the above
    Spelling,
    /// The table's other columns
    Columns,
    /// The concept's ancestors in --ontology
    Ancestors,
    /// Relative frequencies of the patterns in --corpus
    Patterns,
    /// For the softmax, frequencies and the tagger's word vectors from --corpus
    Vectors,
}

impl Job {
    /// Whether `learner` is to see `group`.
    pub(super) fn uses(&self, learner: Learner, group: Group) -> bool {
        use Group::*;
        let is_spelling = !matches!(group, Columns | Ancestors | Patterns | Vectors);
        let among =
            |groups: &[Group]| groups.contains(&group) || is_spelling && groups.contains(&Spelling);
        let usual: &[Group] = match learner {
            Learner::Ib1 | Learner::Igtree => {
                &[Letters, LastSyllable, Columns, Ancestors, Patterns]
            }
            Learner::Tree => &[Suffixes, Columns, Ancestors, Patterns],
            Learner::Softmax => &[Spelling, Columns, Ancestors, Patterns, Vectors],
        };
        let possible = learner == Learner::Softmax || !matches!(group, Analogy | Vectors);
        possible
            && among(if self.features.is_empty() { usual } else { &self.features })
            && !among(&self.without)
    }
}

/// What is known about the entries beyond the table, found once for all learners.
pub struct Evidence<'a> {
    job: &'a Job,
    entries: &'a Entries,
    /// With each entry's ancestors.
    ontology: Option<(Ontology, Rows<u32>)>,
    patterns: Vec<(String, Vec<f32>)>,
    vectors: Vec<Vector>,
    frequencies: Vec<f32>,
    pub notes: Vec<String>,
}

impl<'a> Evidence<'a> {
    pub fn gather(job: &'a Job, entries: &'a Entries, learners: &[Learner]) -> Result<Self> {
        let wanted = |group| learners.iter().any(|&learner| job.uses(learner, group));
        let mut evidence = Self {
            job,
            entries,
            ontology: None,
            patterns: Vec::new(),
            vectors: Vec::new(),
            frequencies: Vec::new(),
            notes: Vec::new(),
        };
        let all = entries.words.len();
        if let Some(source) = job.ontology.as_ref().filter(|_| wanted(Group::Ancestors)) {
            entries.table.require(CONCEPT)?;
            if !entries.columns.iter().any(|column| column.eq_ignore_ascii_case(CONCEPT)) {
                return Err(Error::invalid(
                    "--ontology needs a concept for every entry to learn from or fill in; add that column, or leave the ontology out",
                ));
            }
            let links = Sheet::read_pairs(source, job.read.encoding, ["child", "parent"])?;
            let ontology =
                Ontology::new(links.iter().map(|(child, parent)| (&child[..], &parent[..])));
            let ancestors = ontology.ancestors(entries.cells(CONCEPT));
            match ancestors.iter().filter(|found| found.is_empty()).count() {
                0 => {}
                unknown if unknown == all => {
                    return Err(Error::file(source.name(), "it has none of the table's concepts"));
                }
                unknown => evidence
                    .notes
                    .push(format!("the ontology lacks the concepts of {unknown} of {all} entries")),
            }
            evidence.ontology = Some((ontology, ancestors));
        }
        if !job.corpus.is_empty() && (wanted(Group::Patterns) || wanted(Group::Vectors)) {
            let patterns = match &job.patterns {
                Some(source) => {
                    Patterns::parse(&source.name(), &nfc(&read_text(source, job.read.encoding)?))?
                }
                None => Patterns::parse("the English patterns", ENGLISH)?,
            };
            let text = Text::read(&job.corpus, &job.read)?;
            let absent = entries.words.iter().filter(|word| text.id(word).is_none()).count();
            evidence.notes.extend(
                (absent > 0)
                    .then(|| format!("the corpus lacks the words of {absent} of {all} entries")),
            );
            evidence.patterns = patterns
                .names
                .iter()
                .cloned()
                .zip(patterns.shares(&entries.words, &text))
                .collect();
            if wanted(Group::Vectors) {
                let usage = text.usage()?;
                evidence.frequencies = entries
                    .words
                    .iter()
                    .map(|word| text.id(word).map_or(0.0, |id| text.frequency(id) as f32))
                    .collect();
                let vector =
                    |word: &String| usage.find(&text.vocabulary, word, text.id(word)).vector();
                evidence.vectors = entries.words.iter().map(vector).collect();
            }
        }
        Ok(evidence)
    }

    /// A row for each entry, with the features that `learner` is to see, in the form that it takes.
    pub fn examples(&self, learner: Learner) -> Examples {
        let uses = |group| self.job.uses(learner, group);
        let mut examples = Examples::new(self.entries.words.len());
        self.add_spelling(&mut examples, learner);
        if uses(Group::Columns) {
            // With an ontology, the concept belongs to that group, and is left out with it.
            let is_plain =
                |name: &&String| self.job.ontology.is_none() || !name.eq_ignore_ascii_case(CONCEPT);
            for name in self.entries.columns.iter().filter(is_plain) {
                add_column(&mut examples, learner, name, self.entries.cells(name));
            }
        }
        if let Some((ontology, ancestors)) =
            self.ontology.as_ref().filter(|_| uses(Group::Ancestors))
        {
            let mut holders = vec![0; ontology.concepts.len()];
            ancestors.items().iter().for_each(|&concept| holders[concept as usize] += 1);
            let mut commonest: Vec<usize> =
                (0..holders.len()).filter(|&concept| holders[concept] > 1).collect();
            commonest.sort_by_key(|&concept| Reverse(holders[concept]));
            commonest.truncate(if learner == Learner::Softmax { usize::MAX } else { ANCESTORS });
            let mut features = vec![None; holders.len()];
            for concept in commonest {
                features[concept] = Some(
                    examples
                        .feature(&format!("kind of {}", ontology.concepts.word(concept as u32))),
                );
            }
            for (row, ancestors) in ancestors.iter().enumerate() {
                ancestors
                    .iter()
                    .filter_map(|&concept| features[concept as usize])
                    .for_each(|feature| examples.set(row, feature, ""));
            }
        }
        for (name, shares) in self.patterns.iter().filter(|_| uses(Group::Patterns)) {
            add_numbers(&mut examples, learner, &format!("{name} pattern"), shares.clone());
        }
        if uses(Group::Vectors) && !self.vectors.is_empty() {
            add_numbers(&mut examples, learner, "corpus frequency", self.frequencies.clone());
            for axis in 0..DIMENSIONS {
                examples.add_numeric(
                    &format!("vector {axis}"),
                    self.vectors.iter().map(|vector| vector[axis]).collect(),
                );
            }
        }
        examples
    }

    fn add_spelling(&self, examples: &mut Examples, learner: Learner) {
        let (words, uses) = (&self.entries.words, |group| self.job.uses(learner, group));
        for back in (0..self.job.letters).filter(|_| uses(Group::Letters)) {
            let name = if back == 0 {
                "last letter".to_owned()
            } else {
                format!("letter {} from the end", back + 1)
            };
            let letters = words.iter().map(|word| {
                word.char_indices()
                    .nth_back(back)
                    .map(|(start, letter)| &word[start..][..letter.len_utf8()])
            });
            examples.add_nominal(&name, letters);
        }
        if [Group::LastSyllable, Group::FirstSyllable, Group::SyllableCount].into_iter().any(uses) {
            let syllabifier = Syllabifier::learn(words, self.job.vowels.as_deref());
            let split: Rows<Syllable> = words.iter().map(|word| syllabifier.split(word)).collect();
            for (group, which) in [(Group::LastSyllable, "last"), (Group::FirstSyllable, "first")] {
                for (index, part) in
                    ["onset", "nucleus", "coda"].into_iter().enumerate().filter(|_| uses(group))
                {
                    let texts = split.iter().map(|syllables| {
                        let Syllable { onset, nucleus, coda } = syllables
                            [if group == Group::LastSyllable { syllables.len() - 1 } else { 0 }];
                        Some([onset, nucleus, coda][index]).filter(|text| !text.is_empty())
                    });
                    examples.add_nominal(&format!("{which} {part}"), texts);
                }
            }
            if uses(Group::SyllableCount) {
                examples.add_nominal(
                    "syllables",
                    split.iter().map(|syllables| Some(syllables.len().to_string())),
                );
            }
        }
        let lengths = if learner == Learner::Softmax { 1..=6 } else { 2..=4 };
        for length in lengths.filter(|_| uses(Group::Suffixes)) {
            let suffixes = words
                .iter()
                .map(|word| Some(ending(word, length)).filter(|suffix| suffix.len() < word.len()));
            examples.add_nominal(&format!("suffix{length}"), suffixes);
        }
        for length in (1..=4).filter(|_| uses(Group::Prefixes)) {
            let prefixes = words
                .iter()
                .map(|word| word.char_indices().nth(length).map(|(end, _)| &word[..end]));
            examples.add_nominal(&format!("prefix{length}"), prefixes);
        }
        if uses(Group::Shape) {
            examples.add_nominal(
                "shape",
                self.entries
                    .spellings
                    .iter()
                    .map(|word| Some(shape(word)).filter(|shape| shape != "x")),
            );
            examples.add_nominal(
                "letters",
                words.iter().map(|word| Some(word.chars().count().to_string())),
            );
        }
    }
}

/// Adds one of the table's columns, as numbers if that is what it holds.
fn add_column<'a>(
    examples: &mut Examples,
    learner: Learner,
    name: &str,
    cells: impl Iterator<Item = &'a str> + Clone,
) {
    // A column may have the name of a built-in feature.
    let taken = examples.schema.features.iter().any(|feature| feature == name);
    let name = &if taken { format!("column {name}") } else { name.to_owned() };
    let mut distinct = Vocabulary::default();
    let values: Vec<u32> = cells.map(|cell| distinct.intern(cell)).collect();
    let number = |cell: &str| match cell {
        "" | "?" | "-" | "_" | "NA" | "N/A" | "NaN" => Some(f32::NAN),
        _ => cell.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite()),
    };
    if let Some(numbers) = distinct
        .iter()
        .map(number)
        .collect::<Option<Vec<f32>>>()
        .filter(|numbers| numbers.len() > RANGES)
    {
        return add_numbers(
            examples,
            learner,
            name,
            values.iter().map(|&value| numbers[value as usize]).collect(),
        );
    }
    // Of two values the commoner can go unsaid, which keeps a table of many flags sparse.
    let unsaid = (distinct.len() == 2 && distinct.id("").is_none())
        .then(|| u32::from(2 * values.iter().sum::<u32>() as usize > values.len()));
    let said = |&value: &u32| {
        Some(distinct.word(value)).filter(|text| !text.is_empty() && Some(value) != unsaid)
    };
    examples.add_nominal(name, values.iter().map(said));
}

/// The tree takes numbers as they are. The others get ranges of about equal size, and the softmax each number's rank too.
fn add_numbers(examples: &mut Examples, learner: Learner, name: &str, numbers: Vec<f32>) {
    if learner == Learner::Tree {
        return examples.add_numeric(name, numbers);
    }
    let mut sorted: Vec<f32> = numbers.iter().copied().filter(|number| !number.is_nan()).collect();
    sorted.sort_unstable_by(f32::total_cmp);
    let mut tops: Vec<f32> =
        (1..=RANGES).map(|range| sorted[(range * sorted.len()).div_ceil(RANGES) - 1]).collect();
    tops.dedup();
    let names: Vec<String> = tops.iter().map(|&top| format!("up to {top}")).collect();
    let range = |number: &f32| {
        Some(&names[tops.partition_point(|top| top < number)]).filter(|_| !number.is_nan())
    };
    examples.add_nominal(&format!("{name} range"), numbers.iter().map(range));
    if learner == Learner::Softmax {
        let rank = |number: &f32| {
            if number.is_nan() {
                0.0
            } else {
                sorted.partition_point(|other| other < number) as f32 / sorted.len() as f32 - 0.5
            }
        };
        examples.add_numeric(name, numbers.iter().map(rank).collect());
    }
}
