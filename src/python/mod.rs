//! The extension module `hmmtag._hmmtag`: Python's values to the library's and back.
//!
//! The package around it, with the type stubs, is in `hmmtag/`.

mod errors;
mod history;
mod job;
mod options;
mod sources;
mod tagger;
mod tagging;
mod tokens;
mod train;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

/// Runs the command line on `arguments`, the program's name first, and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let code = crate::cli::main(arguments);
        // Python's exit knows nothing of Rust's buffer.
        io::stdout().flush().ok();
        code
    })
}

#[pymodule]
fn _hmmtag(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<tagger::PyTagger>()?;
    module.add_function(wrap_pyfunction!(train::train, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
