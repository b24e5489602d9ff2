//! Runs the real binary in a scratch folder.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// A folder that is the working directory of every command, and is removed afterwards.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds a copy of the English sample.
    pub fn with_sample() -> Self {
        Self::with_copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpora/en"))
    }

    pub fn with_copy_of(folder: &Path) -> Self {
        let scratch = Self::new();
        for entry in fs::read_dir(folder).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), scratch.0.path().join(entry.file_name())).unwrap();
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `hmmtag` with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hmmtag"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref());
        std::thread::scope(|scope| {
            // The command may rightly end before it has read everything.
            scope.spawn(move || pipe.write_all(bytes).ok());
            child.wait_with_output().unwrap()
        })
    }

    /// Standard output and standard error of a command that must succeed.
    pub fn succeed(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> (String, String) {
        let output = self.run(arguments, stdin);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "hmmtag {arguments}\n{stderr}");
        (String::from_utf8(output.stdout).unwrap(), stderr)
    }

    pub fn stdout(&self, arguments: &str) -> String {
        self.succeed(arguments, "").0
    }

    pub fn stderr(&self, arguments: &str) -> String {
        self.succeed(arguments, "").1
    }

    /// The message of a command that must fail without a panic.
    pub fn fail(&self, arguments: &str) -> String {
        let output = self.run(arguments, "");
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "hmmtag {arguments}: {}\n{stderr}",
            output.status
        );
        stderr
    }

    /// A folder in which `data` leads to the real corpora, if `HMMTAG_DATA` names them.
    #[cfg(unix)]
    pub fn with_real_data() -> Self {
        let data = std::env::var_os("HMMTAG_DATA")
            .expect("HMMTAG_DATA must name the folder of real corpora");
        let scratch = Self::new();
        std::os::unix::fs::symlink(fs::canonicalize(data).unwrap(), scratch.path("data")).unwrap();
        scratch
    }
}
