//! Files in and out, through the real binary.

mod apertium;
#[path = "../common/mod.rs"]
mod common;
mod conllu;
mod dictionaries;
mod output;
mod pipes;
mod saved_files;
mod tokeniser;
mod vertical;

use common::Scratch;

const SEED: &str = "The/D cat/N naps/V ./P\nThe/D dog/N runs/V ./P\nA/D cat/N sees/V the/D naps/N ./P\n\
                    The/D dog/N sees/V a/D cat/N ./P\n";

/// A folder with a `model.hmm` trained on `seed`, which is saved as `name`.
fn trained(name: &str, seed: &str, flags: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(name, seed).stdout(&format!("train --seed {name} --keep last {flags}"));
    scratch
}

fn toy() -> Scratch {
    trained("seed.tagged", SEED, "")
}

impl Scratch {
    /// What `hmmtag tag` with `flags` makes of `input`.
    fn tag(&self, flags: &str, input: impl AsRef<[u8]>) -> String {
        self.succeed(&format!("tag {flags}"), input).0
    }

    /// The same for a file called `name`.
    fn tag_file(&self, flags: &str, name: &str, content: impl AsRef<[u8]>) -> String {
        self.write(name, content).stdout(&format!("tag {flags} {name}"))
    }

    /// What a model of the seed `content` says of some sentences, which shows any count that differs.
    fn learned_from(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        self.write(name, content).stdout(&format!("train --seed {name} --keep last -o other.hmm"));
        self.tag(
            "-m other.hmm --from tokens --threshold 0",
            "The cat naps . blick\nnaps caf\u{E9} , The\n",
        )
    }
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} is not all in: {message}");
}
