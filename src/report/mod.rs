//! Tables, curves and the HTML page.

mod chart;
mod curve;
mod table;
mod templates;
mod terminal;

pub use curve::{CurveFormat, curve_rows, curve_svg};
pub use table::{Table, figure, spreadsheet_text, to_csv, to_json};
pub use terminal::{CurveTable, terminal_plot};
