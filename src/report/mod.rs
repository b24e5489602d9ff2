//! Tables, curves and the HTML page.

mod chart;
mod curve;
mod experiment;
mod heat_map;
mod model;
mod origin;
mod page;
mod scores;
mod table;
mod templates;
mod terminal;
mod training;

pub use curve::CurveFormat;
#[cfg(feature = "python")]
pub use curve::{curve_rows, curve_svg};
pub use experiment::{EXPERIMENT_FILES, experiment_files, experiment_text};
pub use model::{
    LEXICON_HEADER, TRANSITIONS_HEADER, describe_model, describe_tag, describe_word, write_lexicon,
    write_transitions,
};
pub use origin::Origin;
pub use scores::{scores_json, scores_page, scores_text};
pub use table::{Table, figure, to_json};
pub use terminal::{CurveTable, terminal_plot};
pub use training::training_page;
