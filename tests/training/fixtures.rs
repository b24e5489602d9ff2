//! Models that a release saved must open, and give the same answers, in every later one.

use super::*;

#[test]
fn models_of_format_version_1_tag_as_they_did() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    let scratch = Scratch::with_copy_of(&folder);
    for (expected, arguments) in [
        ("refined", "tag -m default.hmm text.txt --lemma"),
        ("viterbi", "tag -m default.hmm text.txt --decode viterbi"),
        ("paper", "tag -m paper.hmm text.txt"),
        ("choices", "choose -m choose.model --apply open.conllu"),
    ] {
        assert_eq!(scratch.stdout(arguments), scratch.read(&format!("{expected}.expected")));
    }
}
