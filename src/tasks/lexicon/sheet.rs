//! Tables and word lists, as typed or as a spreadsheet saves them.

use std::path::Path;

use crate::corpus::{Encoding, Source, nfc, plain_cell, read_text, safe_cell};
use crate::lexicon::Strings;
use crate::{Error, Result};

const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// A header may stand below this many lines of title.
const TITLE_LINES: usize = 10;

/// Trimmed cells in NFC, under a header. Empty rows are left out.
pub struct Sheet {
    /// What messages call the file.
    pub name: String,
    pub header: Vec<String>,
    /// Each row's line in the file.
    pub lines: Vec<u64>,
    columns: Vec<Strings>,
}

fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == nfc(b).to_lowercase()
}

/// Calls `visit` with the line and cells of each row that is not empty, until it says to stop.
fn for_each_row(text: &str, delimiter: u8, mut visit: impl FnMut(u64, &[&str]) -> bool) {
    let mut builder = csv::ReaderBuilder::new();
    // In a TSV, a lone quotation mark is a word, and must not swallow the lines after it.
    builder.delimiter(delimiter).has_headers(false).flexible(true).quoting(delimiter != b'\t');
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    while reader.read_record(&mut record).expect("text in memory is UTF-8") {
        let cells: Vec<&str> =
            record.iter().map(|cell| plain_cell(unquoted(cell.trim()))).collect();
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else { continue };
        // The reader stands just past the row's line end.
        if !visit(reader.position().line() - 1, &cells[..=last]) {
            return;
        }
    }
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim)
}

/// The delimiter, line and cells of the first row that names `column`.
fn find_header(text: &str, column: &str) -> Option<(u8, u64, Vec<String>)> {
    let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
        let (mut header, mut rows) = (None, 0);
        for_each_row(text, delimiter, |line, cells| {
            // Further down a plain list, the column's name is just a word.
            if (rows == 0 || cells.len() > 1) && cells.iter().any(|cell| same_name(cell, column)) {
                header = Some((
                    delimiter,
                    line,
                    cells.iter().map(|&cell| cell.to_owned()).collect::<Vec<_>>(),
                ));
            }
            rows += 1;
            header.is_none() && rows <= TITLE_LINES
        });
        header
    });
    headers.min_by_key(|&(_, line, _)| line)
}

impl Sheet {
    /// A table whose header names `column`.
    pub fn read(source: &Source, encoding: Option<Encoding>, column: &str) -> Result<Self> {
        let (name, text) = (source.name(), read_text(source, encoding)?);
        let text = nfc(&text);
        let Some((delimiter, line, header)) = find_header(&text, column) else {
            return Err(Error::file(
                name,
                format!(
                    "no column is called \"{column}\"; the table must start with a row of column names"
                ),
            ));
        };
        Self::fill(name, &text, delimiter, line, header)
    }

    /// A table whose header names `column`, or a word a line, which becomes that column.
    pub fn read_words(source: &Source, encoding: Option<Encoding>, column: &str) -> Result<Self> {
        let (name, text) = (source.name(), read_text(source, encoding)?);
        let text = nfc(&text);
        let (delimiter, line, header) =
            find_header(&text, column).unwrap_or((b'\t', 0, vec![column.to_owned()]));
        Self::fill(name, &text, delimiter, line, header)
    }

    /// The two `columns` of a table, or the first two if no header names them.
    pub fn read_pairs(
        source: &Source,
        encoding: Option<Encoding>,
        columns: [&str; 2],
    ) -> Result<Vec<(String, String)>> {
        let (name, text) = (source.name(), read_text(source, encoding)?);
        let text = nfc(&text);
        let named = find_header(&text, columns[0]).and_then(|(delimiter, line, header)| {
            let [first, second] =
                columns.map(|column| header.iter().position(|cell| same_name(cell, column)));
            Some((delimiter, line, first?, second?))
        });
        let start = text.trim_start().lines().next().unwrap_or_default();
        let delimiter = DELIMITERS
            .into_iter()
            .find(|delimiter| start.as_bytes().contains(delimiter))
            .unwrap_or(b'\t');
        let (delimiter, header_line, first, second) = named.unwrap_or((delimiter, 0, 0, 1));
        let (mut pairs, mut lone) = (Vec::new(), None);
        for_each_row(&text, delimiter, |line, cells| {
            match [first, second].map(|column| cells.get(column).filter(|cell| !cell.is_empty())) {
                _ if line <= header_line => {}
                [Some(&first), Some(&second)] => pairs.push((first.to_owned(), second.to_owned())),
                // A root has no parent, and a word may have no class yet, but a space is a slip.
                _ if cells.len() == 1
                    && cells[0].contains(' ')
                    && !text
                        .lines()
                        .nth(line as usize - 1)
                        .is_some_and(|whole| whole.contains(char::from(delimiter))) =>
                {
                    lone = Some(line)
                }
                _ => {}
            }
            lone.is_none()
        });
        let expected = format!(
            "expected two columns, {} and {}, with a tab or comma between them",
            columns[0], columns[1]
        );
        match lone {
            Some(line) => Err(Error::line(name, line, expected)),
            None if pairs.is_empty() => Err(Error::file(name, expected)),
            None => Ok(pairs),
        }
    }

    fn fill(
        name: String,
        text: &str,
        delimiter: u8,
        header_line: u64,
        header: Vec<String>,
    ) -> Result<Self> {
        let mut named = hashbrown::HashSet::new();
        if let Some(twice) =
            header.iter().find(|column| !column.is_empty() && !named.insert(column.to_lowercase()))
        {
            return Err(Error::line(
                name,
                header_line,
                format!("two columns are called \"{twice}\"; rename one"),
            ));
        }
        // A cell may have several lines, but not ones that look like rows.
        let swallows_rows = |cell: &str| {
            cell.contains('\n')
                && cell
                    .lines()
                    .skip(1)
                    .any(|line| line.split(char::from(delimiter)).count() == header.len())
        };
        let (mut columns, mut lines, mut failure) =
            (vec![Strings::default(); header.len()], Vec::new(), None);
        for_each_row(text, delimiter, |line, cells| {
            if line <= header_line || cells == header {
                return true;
            }
            if cells.len() > header.len() {
                let remedy = if header_line == 0 {
                    "give a word a line, or start with a row of column names"
                } else {
                    "name every column, and quote a cell that holds the separator"
                };
                failure = Some((
                    line,
                    format!("this row has {} cells, not {}; {remedy}", cells.len(), header.len()),
                ));
            } else if let Some(cell) = cells.iter().find(|cell| swallows_rows(cell)) {
                let start = line - cell.matches('\n').count() as u64;
                failure = Some((start, "a quotation mark opens here and takes in the rows below; close it or delete it".to_owned()));
            }
            for (column, cell) in columns.iter_mut().zip(cells.iter().chain(std::iter::repeat(&"")))
            {
                column.push(cell);
            }
            lines.push(line);
            failure.is_none()
        });
        match failure {
            Some((line, message)) => Err(Error::line(name, line, message)),
            None if lines.is_empty() => Err(Error::file(name, "there are no words in it")),
            None => Ok(Self { name, header, lines, columns }),
        }
    }

    /// The cells under the heading `name`, whatever its capitals.
    pub fn column(&self, name: &str) -> Option<&Strings> {
        self.header
            .iter()
            .position(|heading| same_name(heading, name))
            .map(|column| &self.columns[column])
    }

    /// The same, or an error that lists the columns.
    pub fn require(&self, name: &str) -> Result<&Strings> {
        let missing = || {
            Error::file(
                &self.name,
                format!("no column is called \"{name}\"; there are: {}", self.header.join(", ")),
            )
        };
        self.column(name).ok_or_else(missing)
    }
}

/// `rows` as CSV if `path` ends in `.csv`, else as TSV. No cell is a formula to a spreadsheet.
pub fn write_sheet(path: &Path, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let is_csv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    let mut writer = csv::WriterBuilder::new()
        .delimiter(if is_csv { b',' } else { b'\t' })
        .from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row.iter().map(|cell| safe_cell(cell).into_owned()))
            .expect("rows are of one length");
    }
    writer.into_inner().expect("memory takes every write")
}
