//! Corpus patterns such as `many <plural>`: the pattern file, and counting them.

use hashbrown::HashMap;

use crate::tasks::lexicon::text::Text;
use crate::{Error, Result};

/// The patterns used when the user names none.
pub const ENGLISH: &str = include_str!("../english.patterns");
const WORD: &str = "<word>";

/// What stands before and after the stem.
type Affixes = (String, String);

struct Pattern {
    feature: usize,
    form: String,
    /// The alternatives at each place, nearest the form first.
    before: Vec<Vec<String>>,
    after: Vec<Vec<String>>,
}

/// A parsed pattern file.
pub struct Patterns {
    /// One for each count.
    pub names: Vec<String>,
    /// The rules that make each form.
    forms: HashMap<String, Vec<(Affixes, Affixes)>>,
    patterns: Vec<Pattern>,
}

fn is_form(token: &str) -> bool {
    token.starts_with('<') && token.ends_with('>')
}

impl Patterns {
    /// Parses `content`, which messages call `file`.
    pub fn parse(file: &str, content: &str) -> Result<Self> {
        let identity = vec![Default::default()];
        let mut parsed = Self {
            names: Vec::new(),
            forms: [(WORD.to_owned(), identity)].into(),
            patterns: Vec::new(),
        };
        for (line, number) in content.to_lowercase().lines().map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') {
                parsed.add_line(line).map_err(|message| Error::line(file, number, message))?;
            }
        }
        if parsed.patterns.is_empty() {
            return Err(Error::file(
                file,
                "there are no patterns; write lines such as \"verb: must|could <word>\"",
            ));
        }
        Ok(parsed)
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let (name, body) = line
            .split_once(':')
            .ok_or("expected a name and a colon, as in \"verb: must|could <word>\"")?;
        let name = name.trim();
        if is_form(name) {
            let affixes = |side: &str| {
                side.trim().split_once('*').map(|(start, end)| (start.to_owned(), end.to_owned()))
            };
            for rule in body.split(',').map(str::trim) {
                let sides =
                    rule.split_once('>').and_then(|(from, to)| affixes(from).zip(affixes(to)));
                let sides =
                    sides.ok_or(format!("\"{rule}\" is not a rule such as \"*y > *ies\""))?;
                self.forms.entry_ref(name).or_default().push(sides);
            }
            return Ok(());
        }
        let tokens: Vec<&str> = body.split_whitespace().collect();
        let places: Vec<usize> =
            (0..tokens.len()).filter(|&place| is_form(tokens[place])).collect();
        let [place] = places[..] else {
            return Err(format!("a pattern needs exactly one form, such as {WORD}"));
        };
        let form = tokens[place].to_owned();
        if !self.forms.contains_key(&form) {
            return Err(format!(
                "{form} is not defined; put a line such as \"{form}: * > *s\" above this one"
            ));
        }
        let feature = self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        });
        let alternatives = |token: &&str| token.split('|').map(str::to_owned).collect();
        let before = tokens[..place].iter().rev().map(alternatives).collect();
        self.patterns.push(Pattern {
            feature,
            form,
            before,
            after: tokens[place + 1..].iter().map(alternatives).collect(),
        });
        Ok(())
    }

    fn inflect(&self, form: &str, word: &str) -> Option<String> {
        self.forms[form].iter().find_map(|(from, to)| {
            let stem = word.strip_prefix(&from.0)?.strip_suffix(&from.1)?;
            Some([&to.0, stem, &to.1].concat())
        })
    }

    /// For each name, each of the lower-case `words`' share of its matches of all patterns.
    pub fn shares(&self, words: &[String], text: &Text) -> Vec<Vec<f32>> {
        let mut counts = vec![vec![0.0; words.len()]; self.names.len()];
        for pattern in &self.patterns {
            let ids = |places: &[Vec<String>]| -> Vec<Vec<u32>> {
                places
                    .iter()
                    .map(|place| place.iter().filter_map(|word| text.id(word)).collect())
                    .collect()
            };
            let (before, after) = (ids(&pattern.before), ids(&pattern.after));
            // No place accepts the boundary, so a pattern cannot run off the text.
            let matches = |&&position: &&u32| {
                let fits = |(place, token): (&Vec<u32>, u32)| place.contains(&token);
                before.iter().zip(text.before(position)).all(fits)
                    && after.iter().zip(text.after(position)).all(fits)
            };
            let mut known = HashMap::new();
            for (word, count) in words.iter().zip(&mut counts[pattern.feature]) {
                if let Some(form) =
                    self.inflect(&pattern.form, word).and_then(|form| text.id(&form))
                {
                    *count += *known.entry(form).or_insert_with(|| {
                        text.positions[form as usize].iter().filter(matches).count()
                    }) as f32;
                }
            }
        }
        for word in 0..words.len() {
            let total = counts.iter().map(|column| column[word]).sum::<f32>().max(1.0);
            // Rounded, so that a threshold reads well in a rule.
            counts
                .iter_mut()
                .for_each(|column| column[word] = (column[word] / total * 1e6).round() / 1e6);
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_patterns_count_forms_within_sentences() {
        let text = Text::of("Many flies must fly\nmuch\nfly and days\nit has never been");
        let patterns = Patterns::parse("english", ENGLISH).unwrap();
        let shares = patterns.shares(&["fly", "day", "never", "absent"].map(String::from), &text);
        let row = |word: usize| shares.iter().map(|column| column[word]).collect::<Vec<_>>();
        assert_eq!(
            patterns.names,
            ["singular", "plural", "count", "mass", "verb", "adverb", "adjective"]
        );
        assert_eq!(row(0), [0.4, 0.2, 0.2, 0.0, 0.2, 0.0, 0.0]);
        assert_eq!(row(1), [0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(row(2), [0.5, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0]);
        assert_eq!(row(3), [0.0; 7]);
    }
}
