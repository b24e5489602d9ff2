//! Writing files without harming the ones already there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Error, Result};

/// Writes `path` through `fill`. An earlier file stays whole unless all of the new one is on disk.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
) -> Result<()> {
    let failed = |source| Error::io(path.display(), source);
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        let mut writer = BufWriter::new(File::create(path).map_err(failed)?);
        fill(&mut writer)?;
        return writer.flush().map_err(failed);
    }
    // Resolving first keeps a symbolic link a link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = tempfile::Builder::new()
        .prefix(".hmmtag-")
        .make_in(folder_of(&target), |draft| File::create_new(draft))
        .map_err(failed)?;
    if let Some(found) = existing {
        draft.as_file().set_permissions(found.permissions()).map_err(failed)?;
    }
    let mut writer = BufWriter::new(draft.as_file());
    fill(&mut writer)?;
    writer.flush().map_err(failed)?;
    drop(writer);
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist(&target).map_err(|refused| failed(refused.error))?;
    Ok(())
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
        if inputs.iter().any(overwrites) {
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
