//! Scores on the real data sets. The reference scores are TiMBL 6.5's and Weka 3.6.14's.

use crate::{Scratch, json, number};

const GENDER: &str = "lexicon predict data/lexicon/nl-gender/nouns.tsv --target gender";
const ENGLISH: &str = "--corpus data/corpora/en-brown/raw.tok.gz data/corpora/en-ewt/raw.tok.gz";

fn accuracy(scratch: &Scratch, arguments: &str) -> f64 {
    number(&json(scratch, arguments)["accuracy"])
}

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn dutch_gender() {
    let scratch = Scratch::with_real_data();
    assert!(accuracy(&scratch, GENDER) >= 91.5);
    for (options, timbl) in [("ib1 --folds loo", 89.96), ("igtree", 89.90)] {
        let ours = accuracy(&scratch, &format!("{GENDER} --features letters --learner {options}"));
        assert!((ours - timbl).abs() <= 0.3, "{options}: {ours}");
    }
}

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn english_parts_of_speech() {
    let scratch = Scratch::with_real_data();
    let entries = scratch.read("data/lexicon/en-speechpart/entries.tsv");
    let nouns =
        entries.lines().filter(|line| line.ends_with("Noun") || line.ends_with("\tspeechpart"));
    scratch.write("nouns.tsv", nouns.collect::<Vec<_>>().join("\n")).write("all.tsv", &entries);
    for (job, least) in
        [("all.tsv", 75.0), ("nouns.tsv", 82.0), ("all.tsv --learner tree", 71.55 - 1.0)]
    {
        let ontology = "--ontology data/lexicon/en-speechpart/ontology.tsv.gz";
        let ours = accuracy(
            &scratch,
            &format!("lexicon predict {job} --target speechpart {ontology} {ENGLISH}"),
        );
        assert!(ours >= least, "{job}: {ours}");
    }
}

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn english_verb_classes() {
    let (scratch, folder) = (Scratch::with_real_data(), "data/lexicon/en-verbclass");
    let files =
        format!("--words {folder}/gold.tsv --gold {folder}/gold.tsv --forms {folder}/forms.tsv");
    let f1 = |method| {
        number(
            &json(&scratch, &format!("lexicon cluster {ENGLISH} {files} --clusters 114 {method}"))
                ["f1"],
        )
    };
    assert!(f1("") > 0.13);
    // SciPy's and tomotopy's.
    assert!((f1("--method counts") - 0.114).abs() < 0.002);
    assert!(f1("--method hdp") > 0.061);
}

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn copulas_and_locatives() {
    let scratch = Scratch::with_real_data();
    for (name, j48) in [("es-copula", 91.61), ("ja-locative", 89.35)] {
        let ours = accuracy(
            &scratch,
            &format!(
                "choose --train data/lexicon/{name}/train.conllu.gz --test data/lexicon/{name}/test.conllu.gz"
            ),
        );
        assert!(ours >= j48 - 1.0, "{name}: {ours}");
    }
}
