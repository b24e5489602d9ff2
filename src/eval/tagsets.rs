//! The tagsets and tag maps of `tagsets/`, built into the program.

/// A tagset whose tags have a stated meaning.
#[derive(Debug, Clone, Copy)]
pub struct Tagset {
    pub name: &'static str,
    pub title: &'static str,
    table: &'static str,
}

/// One line of a tagset.
#[derive(Debug, Clone, Copy)]
pub struct TagMeaning {
    pub tag: &'static str,
    /// "open" or "closed".
    pub class: &'static str,
    pub meaning: &'static str,
}

pub(super) const UD: Tagset = Tagset {
    name: "ud",
    title: "Universal Dependencies",
    table: include_str!("../../tagsets/ud.tsv"),
};

pub const TAGSETS: [Tagset; 2] = [
    UD,
    Tagset { name: "penn", title: "Penn Treebank", table: include_str!("../../tagsets/penn.tsv") },
];

/// Each map's name and text. The first line of the text is a comment that describes it.
pub const TAG_MAPS: [(&str, &str); 5] = [
    ("penn", include_str!("../../tagsets/penn.map")),
    ("brown", include_str!("../../tagsets/brown.map")),
    ("cgn", include_str!("../../tagsets/cgn.map")),
    ("eagles", include_str!("../../tagsets/eagles.map")),
    ("apertium", include_str!("../../tagsets/apertium.map")),
];

impl Tagset {
    /// The built-in tagset that holds every one of `tags`.
    pub fn holding(tags: &[String]) -> Option<Self> {
        TAGSETS.into_iter().find(|tagset| tags.iter().all(|tag| tagset.meaning(tag).is_some()))
    }

    pub fn tags(self) -> impl Iterator<Item = TagMeaning> {
        self.table.lines().skip(1).filter_map(|line| {
            let (tag, rest) = line.split_once('\t')?;
            let (class, meaning) = rest.split_once('\t')?;
            Some(TagMeaning { tag, class, meaning })
        })
    }

    pub fn meaning(self, tag: &str) -> Option<&'static str> {
        self.tags().find(|line| line.tag == tag).map(|line| line.meaning)
    }
}
