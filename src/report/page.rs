//! A self-contained HTML page, put together from parts.

use serde::Serialize;

use super::chart::{Chart, to_svg};
use super::heat_map::HeatRow;
use super::origin::Origin;
use super::table::Table;
use super::templates::render;
use crate::eval::Mistake;

#[derive(Serialize)]
pub(super) enum Part<'a> {
    Heading(String),
    Text(String),
    Code(String),
    Table(Table),
    /// SVG, the one part that is not escaped again.
    Pictures(Vec<String>),
    HeatMap(Vec<HeatRow<'a>>),
    Mistakes(Vec<Mistake<'a>>),
}

#[derive(Serialize)]
pub(super) struct Page<'a> {
    title: &'static str,
    parts: Vec<Part<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(title: &'static str) -> Self {
        Self { title, parts: Vec::new() }
    }

    pub fn add(&mut self, part: Part<'a>) -> &mut Self {
        self.parts.push(part);
        self
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Part::Heading(text.into()))
    }

    pub fn text(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Part::Text(text.into()))
    }

    pub fn table(&mut self, table: Table) -> &mut Self {
        self.add(Part::Table(table))
    }

    /// A picture for each chart, so that they can stack on a narrow screen.
    pub fn charts(&mut self, charts: &[Chart]) -> &mut Self {
        self.add(Part::Pictures(charts.chunks(1).map(to_svg).collect()))
    }

    pub fn finish(mut self, origin: &Origin) -> String {
        self.heading("How this page was made");
        self.add(Part::Code(origin.command.clone())).table(origin.inputs.clone());
        self.text(concat!("Written by hmmtag ", env!("CARGO_PKG_VERSION"), "."));
        render("page.html", &self)
    }
}
