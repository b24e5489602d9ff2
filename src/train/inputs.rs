//! Reading and checking all that a trainer names.

use std::collections::BTreeSet;

use super::progress::{Watcher, counted};
use super::{Recipe, Trainer, Weighting};
use crate::corpus::limits::MAX_TAGS;
use crate::corpus::{self, ReadOptions, Sentence, Source, Tokeniser, nfc, tags_in};
use crate::eval::TagMap;
use crate::lexicon::{Entries, KeptTags, RawText, Tagset};
use crate::{Error, Result};

/// The files' contents, with tags already mapped.
pub(super) struct Inputs {
    pub seed: Vec<Sentence>,
    pub eval: Vec<Sentence>,
    pub dev: Vec<Sentence>,
    pub raw: RawText,
    /// Each with whether it uses the seed's tagset. The readings in the raw text are one of them.
    pub dictionaries: Vec<(Entries, bool)>,
    pub tags: Tagset,
    pub tokeniser: Tokeniser,
}

impl Inputs {
    pub fn read(trainer: &Trainer, recipe: Recipe, watcher: &mut Watcher) -> Result<Self> {
        watcher.stage("reading the seed")?;
        let map = trainer.tag_map.as_ref();
        let seed = read_gold(&trainer.seed, trainer, watcher)?;
        let seed_tags = checked_tagset(tags_in(&seed), "seed")?;
        let (eval, dev) = (
            read_gold(&trainer.eval, trainer, watcher)?,
            read_gold(&trainer.dev, trainer, watcher)?,
        );
        let options = ReadOptions { tokeniser: Tokeniser::learn(&seed), ..trainer.read.clone() };

        watcher.stage("reading the dictionaries")?;
        let mut dictionaries = Vec::new();
        for source in &trainer.dictionaries {
            let mut entries = match trainer.weighting {
                Some(Weighting::Counts) => entries_of_corpus(source, &options)?,
                _ => Entries::read(source, &options)?,
            };
            map_tags(&mut entries, map, recipe)?;
            let native = seed.is_empty() || is_native(&entries, &seed, &seed_tags);
            if !native && recipe == Recipe::Paper {
                let message = "its tags are not the seed's, which --recipe paper needs; use the default recipe, or --tag-map";
                return Err(Error::file(source.name(), message));
            }
            dictionaries.push((entries, native));
        }
        let tagset = |dictionaries: &[(Entries, bool)]| {
            let listed = dictionaries
                .iter()
                .filter(|(_, native)| *native)
                .flat_map(|(entries, _)| entries.tags.iter());
            checked_tagset(
                seed_tags.names().iter().map(String::as_str).chain(listed),
                "seed and dictionary",
            )
        };

        let tags = tagset(&dictionaries)?;
        let id_of = |tag: &str| tags.id(map.map_or(Some(tag), |map| map.map(tag))?);
        let kept = KeptTags { id_of: &id_of, names: tags.names() };
        let raw = RawText::read(&trainer.reestimate, &options, Some(kept), |tokens| {
            watcher.stage(&format!("reading the raw text: {}", counted(tokens, "token")))
        })?;
        if let Some(source) = trainer.reestimate.first().filter(|_| raw.tokens == 0) {
            return Err(Error::file(source.name(), "there is no text to re-estimate on"));
        }
        let mut readings = readings_in(&raw);
        if !readings.pairs.is_empty() {
            map_tags(&mut readings, map, Recipe::Default)?;
            let native = seed.is_empty() || is_native(&readings, &seed, &seed_tags);
            dictionaries.push((readings, native));
        }
        let tags = tagset(&dictionaries)?;
        for (sources, text) in [(&trainer.dev, &dev), (&trainer.eval, &eval)] {
            if let Some(source) = sources.first() {
                corpus::check_same_tagset(&source.name(), text, "the model", tags.names())?;
            }
        }
        Ok(Self { tags, seed, eval, dev, raw, dictionaries, tokeniser: options.tokeniser })
    }
}

fn read_gold(
    sources: &[Source],
    trainer: &Trainer,
    watcher: &mut Watcher,
) -> Result<Vec<Sentence>> {
    let Some(first) = sources.first() else { return Ok(Vec::new()) };
    let mut corpus = corpus::read_tagged(sources, &trainer.read)?;
    if tags_in(&corpus.sentences).next().is_none() {
        return Err(Error::file(first.name(), "there are no tagged words in it"));
    }
    corpus
        .warnings
        .into_iter()
        .try_for_each(|warning| watcher.note(format!("Warning: {warning}.")))?;
    if let Some(map) = &trainer.tag_map {
        map.apply(&mut corpus.sentences)?;
    }
    Ok(corpus.sentences)
}

fn checked_tagset<'a>(tags: impl Iterator<Item = &'a str>, origin: &str) -> Result<Tagset> {
    let tags = Tagset::new(tags);
    if tags.len() <= MAX_TAGS {
        return Ok(tags);
    }
    let sample: Vec<&str> =
        tags.names().iter().step_by(tags.len() / 4).take(4).map(String::as_str).collect();
    // Each fold holds a few tables of tags by tags.
    let gigabytes = 100.0 * (tags.len() as f64).powi(2) / 1e9;
    Err(Error::invalid(format!(
        "found {} in the {origin} ({}, ...), past the limit of {MAX_TAGS}; training would need about {gigabytes:.0} GB of memory. \
         Is the tag in another column (--column)? If not, collapse the tags with --tag-map",
        counted(tags.len(), "distinct tag"),
        sample.join(", "),
    )))
}

fn entries_of_corpus(source: &Source, options: &ReadOptions) -> Result<Entries> {
    let mut entries = Entries::default();
    let sentences = corpus::read_tagged(std::slice::from_ref(source), options)?.sentences;
    for token in sentences.iter().flatten() {
        if let Some(tag) = &token.tag {
            entries.push(&token.word, tag, token.lemma.as_deref());
        }
    }
    Ok(entries)
}

fn readings_in(raw: &RawText) -> Entries {
    let mut readings = Entries::default();
    for kind in (0..raw.kinds.len()).map(|kind| raw.kind(kind)).filter(|kind| kind.is_analysed()) {
        kind.tags().for_each(|tag| readings.push(kind.word, tag, None));
    }
    readings
}

fn map_tags(entries: &mut Entries, map: Option<&TagMap>, recipe: Recipe) -> Result<()> {
    let Some(map) = map else { return Ok(()) };
    let covered = entries.tags.iter().filter(|tag| map.map(tag).is_some()).count();
    // A dictionary in a tagset that the map is not for is still evidence as it stands.
    if recipe == Recipe::Paper || 2 * covered > entries.tags.len() {
        let names: Vec<String> =
            map.map_all(entries.tags.iter())?.into_iter().map(String::from).collect();
        entries.rename_tags(&names);
    }
    Ok(())
}

/// Whether a dictionary uses the seed's tagset: it mostly gives the seed's words their tags or, if
/// it has too few of those words to tell, most of its tags have the names of the seed's.
fn is_native(entries: &Entries, seed: &[Sentence], seed_tags: &Tagset) -> bool {
    let tags_by_word = entries.tags_by_word();
    let checks = seed.iter().flatten().filter_map(|token| {
        let (word, tag) =
            (entries.words.id(&nfc(&token.word))?, entries.tags.id(token.tag.as_deref()?));
        Some((word, tag.is_some_and(|tag| tags_by_word[word as usize].contains(&tag))))
    });
    let checks: BTreeSet<(u32, bool)> = checks.collect();
    if checks.len() >= 20 {
        return 2 * checks.iter().filter(|(_, listed)| *listed).count() > checks.len();
    }
    let named: Vec<bool> = entries.tags.iter().map(|tag| seed_tags.id(tag).is_some()).collect();
    checks.iter().any(|(_, listed)| *listed)
        || 2 * entries.pairs.iter().filter(|(_, tag)| named[*tag as usize]).count()
            >= entries.pairs.len()
}
