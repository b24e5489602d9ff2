//! Tables for the terminal, the HTML page and spreadsheets.

use std::fmt;

use serde::Serialize;

/// Rows of text under a header. Its `Display` form lines the columns up.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Table {
    header: Vec<String>,
    /// Whether each column holds numbers, which stand to the right.
    numeric: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` marks a column of numbers.
    pub fn new(header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Self::default();
        for heading in header {
            let heading = heading.as_ref();
            table.numeric.push(heading.starts_with('>'));
            table.header.push(heading.trim_start_matches('>').to_owned());
        }
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || std::iter::once(&self.header).chain(&self.rows);
        let mut widths = vec![0; self.header.len()];
        for line in lines() {
            for (width, cell) in widths.iter_mut().zip(line) {
                *width = cell.chars().count().max(*width);
            }
        }
        for line in lines() {
            let cells = line.iter().zip(&widths).zip(&self.numeric);
            let padded = cells.map(|((cell, &width), &numeric)| {
                let padding = " ".repeat(width - cell.chars().count());
                if numeric { padding + cell } else { format!("{cell}{padding}") }
            });
            writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

/// A figure to two decimals, or a dash where there is none.
pub fn figure(value: impl Into<Option<f64>>) -> String {
    value.into().map_or("-".to_owned(), |value| format!("{value:.2}"))
}

/// `rows` as CSV, with their field names for a header.
pub fn to_csv(rows: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect("rows are flat");
    }
    writer.into_inner().expect("memory takes every write")
}

/// `value` as indented JSON with a final newline.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("keys are strings") + "\n"
}
