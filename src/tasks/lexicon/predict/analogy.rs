//! What the known entries with the longest shared ending say about a word. In a language that
//! makes compounds or derives words by suffix, they are often the word's own head or its siblings.

use std::cmp::Reverse;

use crate::learn::examples::{Row, Sample};
use crate::lexicon::Vocabulary;
use crate::rows::Rows;

const LONGEST_ENDING: usize = 24;
/// No more entries than this are asked.
const WITNESSES: usize = 32;
const CLASSES_HEARD: usize = 3;
/// The longest link between the parts of a compound, in letters.
const LINK: usize = 2;

/// One ending of one word.
#[derive(Clone, Copy)]
struct Ending {
    id: u32,
    /// Whether what stands before it is an entry too, but for a link.
    follows_word: bool,
}

/// The endings of every row's word, shortest first.
pub struct Endings {
    endings: Rows<Ending>,
    distinct: usize,
    letters: Vec<usize>,
}

/// [`Endings`] with the rows of one sample as the known entries.
pub struct Analogies<'a> {
    endings: &'a Endings,
    sample: Sample<'a>,
    holders: Rows<Row>,
}

impl Endings {
    pub fn new(words: &[String]) -> Self {
        let entries: Vocabulary = words.iter().map(String::as_str).collect();
        let mut distinct = Vocabulary::default();
        let mut endings = Rows::default();
        for word in words {
            let starts: Vec<usize> = word
                .char_indices()
                .rev()
                .take(LONGEST_ENDING + LINK)
                .map(|(start, _)| start)
                .collect();
            let is_entry: Vec<bool> =
                starts.iter().map(|&start| entries.id(&word[..start]).is_some()).collect();
            endings.push(starts.iter().take(LONGEST_ENDING).enumerate().map(|(index, &start)| {
                Ending {
                    id: distinct.intern(&word[start..]),
                    follows_word: is_entry[index..].iter().take(LINK + 1).any(|&found| found),
                }
            }));
        }
        Self {
            endings,
            distinct: distinct.len(),
            letters: words.iter().map(|word| word.chars().count()).collect(),
        }
    }

    pub fn known<'a>(&'a self, sample: Sample<'a>) -> Analogies<'a> {
        let held = |&row: &Row| {
            self.endings[row as usize].iter().map(move |ending| (ending.id as usize, row))
        };
        Analogies {
            endings: self,
            sample,
            holders: Rows::grouped(self.distinct, sample.rows.iter().flat_map(held)),
        }
    }
}

impl Analogies<'_> {
    /// The length of the longest ending that `row` shares with other known entries, and those entries.
    pub fn nearest(&self, row: Row) -> Option<(usize, impl Iterator<Item = Row>)> {
        let others = move |ending: &Ending| {
            self.holders[ending.id as usize].iter().copied().filter(move |&other| other != row)
        };
        let endings = &self.endings.endings[row as usize];
        let last = endings.iter().rposition(|ending| others(ending).next().is_some())?;
        Some((last + 1, others(&endings[last]).take(WITNESSES)))
    }

    /// For each row: how its nearest entries vote, crossed with signs of how far to trust them.
    /// No row hears itself, so that training rows look like new ones.
    pub fn features(&self) -> Rows<u32> {
        let (letters, classes) = (&self.endings.letters, self.sample.classes);
        let (mut features, mut found, mut heard) = (Rows::default(), Vec::new(), Vec::new());
        for row in 0..letters.len() {
            if let Some((shared, witnesses)) = self.nearest(row as Row) {
                heard.clear();
                heard
                    .extend(witnesses.map(|other| {
                        (self.sample.class(other), letters[other as usize] == shared)
                    }));
                heard.sort_unstable();
                let mut camps: Vec<_> = heard.chunk_by(|a, b| a.0 == b.0).collect();
                camps.sort_by_key(|camp| Reverse(camp.len()));
                let rest = letters[row] - shared;
                let compound = usize::from(self.endings.endings[row][shared - 1].follows_word);
                for camp in camps.into_iter().take(CLASSES_HEARD) {
                    let (class, is_entry) = camp[camp.len() - 1];
                    let accord = usize::from(camp.len() == heard.len())
                        + usize::from(2 * camp.len() > heard.len());
                    // A second entry of the same word is another matter than a relative.
                    let signs: &[usize] = if is_entry && rest == 0 {
                        &[0]
                    } else {
                        &[
                            1,
                            1 + shared.min(7),
                            9 + camp.len().ilog2() as usize,
                            16 + 10 * usize::from(is_entry) + 5 * compound + rest.min(4),
                        ]
                    };
                    found.extend(
                        signs.iter().map(|sign| ((sign * 3 + accord) * classes + class) as u32),
                    );
                }
            }
            features.push(found.drain(..));
        }
        features
    }
}
