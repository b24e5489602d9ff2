//! Writing files without harming the ones already there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::{Error, Result};

/// Writes `path` through `fill`. An earlier file stays whole unless all of the new one is on disk.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
) -> Result<()> {
    let failed = |source| Error::io(path.display(), source);
    let write_to = |file: &File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush().map_err(failed)
    };
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        return write_to(&File::create(path).map_err(failed)?);
    }
    // Resolving first keeps a symbolic link a link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = AtomicWriteFile::open(target).map_err(failed)?;
    write_to(draft.as_file())?;
    draft.commit().map_err(failed)
}

/// Writes `bytes` to `path` atomically.
pub(crate) fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |out| {
        out.write_all(bytes).map_err(|source| Error::io(path.display(), source))
    })
}

/// Refuses, before any work is done, outputs that are inputs, repeat, or have no folder.
pub(crate) fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let inputs: Vec<&Path> = inputs.into_iter().collect();
    let mut earlier = Vec::new();
    for output in outputs {
        let failed = |source| Error::io(output.display(), source);
        if output.is_dir() {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        let folder = fs::canonicalize(folder_of(output)).map_err(failed)?;
        let overwrites = |input: &&Path| {
            if input.is_dir() {
                output.exists()
                    && fs::canonicalize(input).is_ok_and(|input| folder.starts_with(input))
            } else {
                // Opening a named pipe to compare it would block.
                output.is_file()
                    && input.is_file()
                    && same_file::is_same_file(output, input).unwrap_or(false)
            }
        };
        let is_stdin = || Some(Handle::from_path(output).ok()? == Handle::stdin().ok()?);
        if inputs.iter().any(overwrites) || output.is_file() && is_stdin() == Some(true) {
            return Err(Error::file(
                output.display(),
                "this file is also an input; choose another name for the output",
            ));
        }
        let resolved = folder.join(output.file_name().unwrap_or_default());
        if earlier.contains(&resolved) {
            return Err(Error::file(
                output.display(),
                "two outputs have this name; give each its own",
            ));
        }
        earlier.push(resolved);
    }
    Ok(())
}

/// The first bytes of the file that writing `path` would replace; none if nothing would be lost.
pub(crate) fn start_of_replaced(path: &Path) -> Result<Option<Vec<u8>>> {
    if !path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
        return Ok(None);
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(64).read_to_end(&mut start))
        .map_err(|source| Error::io(path.display(), source))?;
    Ok(Some(start))
}

/// Refuses to replace a file that does not begin as a `kind` does: `-o corpus.txt` is an easy slip,
/// and would cost the user a corpus.
pub(crate) fn check_replaces_only(path: &Path, kind: &str, beginning: &[u8]) -> Result<()> {
    match start_of_replaced(path)? {
        Some(start) if !start.starts_with(beginning) => Err(Error::file(
            path.display(),
            format!("this file exists and is not a {kind}; choose another name for the output"),
        )),
        _ => Ok(()),
    }
}

/// Refuses to replace a file that was written for the user to correct.
pub(crate) fn check_is_new(path: &Path) -> Result<()> {
    let message = "this file exists, and may hold your corrections; choose another name";
    start_of_replaced(path)?.map_or(Ok(()), |_| Err(Error::file(path.display(), message)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
