//! The frame of a saved file: magic, format version, length and checksum around a postcard body.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, output};

/// Follows the magic. A transfer in text mode changes it.
const LINE_ENDS: &[u8; 4] = b"\r\n\x1a\n";
const HEADER: usize = 28;

/// One kind of saved file.
pub struct Envelope {
    /// The file's first bytes.
    pub magic: &'static [u8; 8],
    /// The one version of the body's layout that is written and read.
    pub version: u32,
    /// What messages call such a file.
    pub kind: &'static str,
}

impl Envelope {
    pub fn seal(&self, body: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_stdvec(body).expect("plain data serialises");
        let (length, checksum) = (body.len() as u64, crc32fast::hash(&body));
        [
            &self.magic[..],
            LINE_ENDS,
            &self.version.to_le_bytes(),
            &length.to_le_bytes(),
            &checksum.to_le_bytes(),
            &body,
        ]
        .concat()
    }

    /// Writes the file atomically, unless it would replace one of another kind.
    pub fn save(&self, path: &Path, body: &impl Serialize) -> Result<()> {
        self.check_replaceable(path)?;
        output::write_bytes(path, &self.seal(body))
    }

    /// Reads a file's bytes. A file of another kind is refused before more than its start is read.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let failed = |source| Error::io(path.display(), source);
        let (mut file, mut bytes) = (File::open(path).map_err(failed)?, Vec::new());
        file.by_ref().take(self.magic.len() as u64).read_to_end(&mut bytes).map_err(failed)?;
        if bytes == self.magic {
            file.read_to_end(&mut bytes).map_err(failed)?;
        }
        Ok(bytes)
    }

    /// Refuses to replace a file of another kind.
    pub fn check_replaceable(&self, path: &Path) -> Result<()> {
        output::check_replaces_only(path, self.kind, self.magic)
    }

    /// The body of `bytes`, which messages call `name`.
    pub fn open<T: DeserializeOwned>(&self, name: &str, bytes: &[u8]) -> Result<T> {
        let kind = self.kind;
        let refuse = |message: String| Err(Error::file(name, message));
        let cut_short =
            || refuse(format!("the {kind} is cut short; copy it again or train it again"));
        if !bytes.starts_with(self.magic) {
            return refuse(format!("this is not a {kind}"));
        }
        let Some((header, body)) = bytes.split_at_checked(HEADER) else { return cut_short() };
        if &header[8..12] != LINE_ENDS {
            return refuse(format!(
                "the {kind}'s line ends were converted as if it were text; copy it again as a binary file"
            ));
        }
        let version: u32 = bytemuck::pod_read_unaligned(&header[12..16]);
        if version != self.version {
            let known = self.version;
            return refuse(format!(
                "the {kind} has format version {version}, and this hmmtag reads version {known}; upgrade hmmtag"
            ));
        }
        if (body.len() as u64) < bytemuck::pod_read_unaligned(&header[16..24]) {
            return cut_short();
        }
        if crc32fast::hash(body) != bytemuck::pod_read_unaligned::<u32>(&header[24..]) {
            return Err(self.damaged(name));
        }
        postcard::from_bytes(body).map_err(|_| self.damaged(name))
    }

    pub fn damaged(&self, name: &str) -> Error {
        Error::file(name, format!("the {} is damaged; copy it again or train it again", self.kind))
    }
}
