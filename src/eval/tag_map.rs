//! Collapsing one tagset into another.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use hashbrown::{HashMap, HashSet};

use super::tagsets::{TAG_MAPS, UD};
use crate::corpus::{Sentence, Source, nfc, read_text};
use crate::{Error, Result};

/// Ends a rule that covers every tag with that beginning. A star would not do: Brown has `BED*`.
const ANY_ENDING: &str = "...";
/// What tagsets put between the parts of a tag.
const SEPARATORS: [char; 8] = ['|', '(', ')', ',', '<', '>', '.', ';'];
const MOST_TAGS_NAMED: usize = 40;

/// Rules that replace fine tags with coarse ones.
#[derive(Debug, Clone, Default)]
pub struct TagMap {
    name: String,
    whole_tags: HashMap<String, String>,
    /// In the spelling of `loosely`, longest first.
    beginnings: Vec<(String, String)>,
    targets: BTreeSet<String>,
}

impl TagMap {
    /// The built-in map of that name (`penn`, `brown`, `cgn`, `eagles`, `apertium`), or else a file
    /// with a fine and a coarse tag on each line.
    ///
    /// # Errors
    /// The file cannot be read, or a line is not a rule.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        if let Some((name, text)) = TAG_MAPS.iter().find(|(name, _)| path.as_os_str() == *name) {
            let mut map = Self::parse(name, text)?;
            // Also the UD tags that no rule leads to, so that UD text passes through whole.
            map.targets.extend(UD.tags().map(|line| line.tag.to_owned()));
            return Ok(map);
        }
        if !path.exists() {
            let names = TAG_MAPS.map(|(name, _)| name).join(", ");
            let message = format!("no such file, and no built-in tag map ({names})");
            return Err(Error::file(path.display(), message));
        }
        let text = read_text(&Source::file(path), None)?;
        Self::parse(&path.display().to_string(), &text)
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        let mut map = Self { name: name.to_owned(), ..Self::default() };
        for (number, line) in (1..).zip(nfc(text).lines()) {
            let fields: Vec<&str> = line.split_whitespace().collect();
            let (fine, coarse) = match fields[..] {
                // `#` is also a Penn tag, so a line of two fields is always a rule.
                [fine, coarse] => (fine, coarse),
                [] => continue,
                [first, ..] if first.starts_with('#') => continue,
                _ => {
                    let message = format!(
                        "expected a tag and its replacement with a tab between, but found \"{line}\""
                    );
                    return Err(Error::line(name, number, message));
                }
            };
            let earlier = map.whole_tags.insert(fine.to_owned(), coarse.to_owned());
            if let Some(earlier) = earlier.filter(|earlier| earlier != coarse) {
                let message = format!("{fine} maps to both {earlier} and {coarse}; keep one line");
                return Err(Error::line(name, number, message));
            }
            if let Some(start) = fine.strip_suffix(ANY_ENDING).filter(|start| !start.is_empty()) {
                map.beginnings.push((loosely(start), coarse.to_owned()));
            }
            map.targets.insert(coarse.to_owned());
        }
        if map.targets.is_empty() {
            return Err(Error::file(name, "this tag map has no rules"));
        }
        map.beginnings.sort_by_key(|(start, _)| Reverse(start.len()));
        Ok(map)
    }

    /// The replacement for `tag`. A tag that is itself a replacement stays, unless it has a rule.
    /// This searches the rules, so call it once a tag, not once a token.
    pub fn map(&self, tag: &str) -> Option<&str> {
        let by_beginning = || {
            let parts = loosely(&format!("{tag}|"));
            let rule = self.beginnings.iter().find(|(start, _)| parts.starts_with(start));
            rule.map(|(_, coarse)| coarse)
        };
        let found = self.whole_tags.get(tag).or_else(|| self.targets.get(tag));
        // NLTK's maps are in upper case, though corpora such as Brown are not.
        let found = found.or_else(|| self.whole_tags.get(&tag.to_uppercase()));
        found.or_else(by_beginning).map(String::as_str)
    }

    /// Whether `tag` is one of the replacements.
    pub(crate) fn is_coarse(&self, tag: &str) -> bool {
        self.targets.contains(tag)
    }

    /// Replaces every tag in `sentences`, or names those that the map lacks.
    pub(crate) fn apply(&self, sentences: &mut [Sentence]) -> Result<()> {
        let tags = sentences.iter().flatten().filter_map(|token| token.tag.as_deref());
        let fine = Vec::from_iter(HashSet::<_>::from_iter(tags).into_iter().map(String::from));
        let coarse: HashMap<&String, &str> = fine.iter().zip(self.map_all(&fine)?).collect();
        for tag in sentences.iter_mut().flatten().filter_map(|token| token.tag.as_mut()) {
            coarse[&*tag].clone_into(tag);
        }
        Ok(())
    }

    /// The replacement for each of `tags`, in order.
    ///
    /// # Errors
    /// The map lacks some of them; the message names those.
    pub fn map_all(&self, tags: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<&str>> {
        let (mut mapped, mut lacking) = (Vec::new(), BTreeSet::new());
        for tag in tags {
            match self.map(tag.as_ref()) {
                Some(coarse) => mapped.push(coarse),
                None => drop(lacking.insert(tag.as_ref().to_owned())),
            }
        }
        if lacking.is_empty() {
            return Ok(mapped);
        }
        let mut named = Vec::from_iter(lacking.iter().take(MOST_TAGS_NAMED).cloned()).join("  ");
        if lacking.len() > MOST_TAGS_NAMED {
            named += &format!("  and {} more", lacking.len() - MOST_TAGS_NAMED);
        }
        Err(Error::invalid(format!(
            "the tag map {} has no rule for: {named}\nAdd a line for each to a map file; \
             `hmmtag tagsets NAME --map` prints a built-in map to start from",
            self.name
        )))
    }
}

/// One spelling for `N(soort,ev)`, `N|soort|ev` and `<n><soort><ev>`.
fn loosely(tag: &str) -> String {
    tag.trim_start_matches('<').replace("><", "|").replace(SEPARATORS, "|").to_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::TAGSETS;

    #[test]
    fn built_in_maps_take_each_spelling_of_their_tags() {
        for (name, tag, coarse) in [
            ("penn", "#", "SYM"),
            ("penn", "SCONJ", "SCONJ"),
            ("brown", "nn$-tl", "NOUN"),
            ("brown", "PPS+BEZ", "PRON"),
            ("brown", "FW-NN", "X"),
            ("cgn", "N(eigen,ev,basis,zijd,stan)", "PROPN"),
            ("cgn", "VNW|aanw|det|stan|prenom|zonder|evon", "DET"),
            ("cgn", "LET()", "PUNCT"),
            ("eagles", "vsip3s0", "AUX"),
            ("eagles", "ADP", "ADP"),
            ("apertium", "<np><ant><m>", "PROPN"),
            ("apertium", "n.sg", "NOUN"),
            ("apertium", "pr", "ADP"),
        ] {
            assert_eq!(TagMap::load(name).unwrap().map(tag), Some(coarse), "{name} {tag}");
        }
    }

    #[test]
    fn built_in_maps_lead_to_ud_and_penn_is_covered() {
        let [ud, penn] = TAGSETS;
        assert_eq!(ud.tags().count(), 17);
        for (name, _) in TAG_MAPS {
            let map = TagMap::load(name).unwrap();
            for target in &map.targets {
                assert!(ud.meaning(target).is_some(), "{name} {target}");
                assert_eq!(map.map(target), Some(target.as_str()));
            }
        }
        TagMap::load("penn").unwrap().map_all(penn.tags().map(|line| line.tag)).unwrap();
    }

    #[test]
    fn a_star_is_a_letter_and_every_lacking_tag_is_named() {
        let map = TagMap::parse("mine.map", "BED*\tVERB\n\n#   .\r\n...\t.\n").unwrap();
        assert_eq!(map.map_all(["bed*", "#", "..."]).unwrap(), ["VERB", ".", "."]);
        let message = map.map_all(["BEDZ", "#", "AT", "BEDZ"]).unwrap_err().to_string();
        assert!(message.contains("mine.map has no rule for: AT  BEDZ\n"), "{message}");
    }

    #[test]
    fn a_wrong_line_is_located() {
        let message = |text| TagMap::parse("m", text).unwrap_err().to_string();
        assert!(message("NN\tN\nNN\tV\n").starts_with("m:2: NN maps to both N and V"));
        assert!(message("NN\tN\n\nVB\n").starts_with("m:3: expected a tag"));
    }
}
