//! Saving and loading.

use hmmtag::{Decoder, Predictions, TagOptions, Tagger, Trainer};

use super::*;

const HEADER: usize = 28;

fn mend_checksum(bytes: &mut [u8]) {
    let checksum = crc32fast::hash(&bytes[HEADER..]);
    bytes[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
}

fn trained() -> Tagger {
    Trainer::new("corpora/en/seed.tagged").reestimate("corpora/en/raw.txt").train().unwrap().tagger
}

fn predictions(tagger: &Tagger, decode: Decoder) -> Predictions {
    let options = TagOptions { decode: Some(decode), probabilities: true, threshold: Some(0.01) };
    let (mut worker, mut predictions) = (tagger.worker(options).unwrap(), Predictions::default());
    for sentence in std::fs::read_to_string("corpora/en/test.tagged").unwrap().split("\n\n") {
        worker.tag(pairs(sentence).iter().map(|pair| pair.0), &mut predictions).unwrap();
    }
    predictions
}

#[test]
fn a_saved_model_tags_as_the_one_in_memory() {
    let (tagger, scratch) = (trained(), Scratch::new());
    tagger.save(scratch.path("model.hmm")).unwrap();
    let loaded = Tagger::load(scratch.path("model.hmm")).unwrap();
    for decoder in [Decoder::Viterbi, Decoder::Posterior, Decoder::Refined] {
        assert_eq!(predictions(&loaded, decoder), predictions(&tagger, decoder));
    }
    assert!(loaded.to_bytes() == scratch.bytes("model.hmm"));
}

#[test]
fn each_kind_of_bad_model_has_its_own_message() {
    let (good, scratch) = (trained().to_bytes(), Scratch::new());
    let changed =
        |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let middle = good.len() / 2;
    for (bytes, message) in [
        (good[..middle].to_vec(), "cut short"),
        (good[..20].to_vec(), "cut short"),
        (changed(12, &999u32.to_le_bytes()), "format version 999"),
        (changed(middle, &[!good[middle]]), "damaged"),
        ([&good[..], b"more"].concat(), "damaged"),
        (good.iter().copied().filter(|&byte| byte != b'\r').collect(), "line ends"),
        (good.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]), "line ends"),
        (b"the\tDT\n".to_vec(), "not a hmmtag model"),
        (Vec::new(), "not a hmmtag model"),
    ] {
        scratch.write("bad.hmm", bytes);
        assert_has(&scratch.fail("tag -m bad.hmm"), message);
    }
}

#[test]
fn no_bytes_behind_a_right_checksum_make_loading_or_tagging_panic() {
    let seed = hmmtag::Source::from_text(
        "seed.tagged",
        "the/D|x cat/N|x naps/V\na/D|x Run/N|x ends/V\nwe/P run/V\n".repeat(8),
    );
    let dictionary = hmmtag::Source::from_text("a.dict", "run\tN|x\tV\ndog\tN|x\n");
    let good = Trainer::new(seed).dictionary(dictionary).train().unwrap().tagger.to_bytes();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    let rounds = std::env::var("HMMTAG_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let mut bytes = good.clone();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(HEADER..good.len())] =
                [0, 1, 0x7f, 0xff, random.u8(..)][random.usize(..5)];
        }
        mend_checksum(&mut bytes);
        match Tagger::from_bytes(&bytes) {
            Ok(tagger) => {
                assert_eq!(tagger.tag(&["the", "run", "Dog", "blicks"]).unwrap().len(), 4)
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_model_that_names_a_decoder_it_lacks_is_damaged() {
    let scratch = Scratch::with_sample();
    let [viterbi, mut bytes] = ["viterbi", "posterior"].map(|decoder| {
        scratch.stderr(&format!("train --seed seed.tagged --keep last --decode {decoder}"));
        scratch.bytes("model.hmm")
    });
    let decoder = (HEADER..bytes.len()).find(|&at| bytes[at] != viterbi[at]).unwrap();
    bytes[decoder] = Decoder::Refined as u8;
    mend_checksum(&mut bytes);
    assert_has(&Tagger::from_bytes(&bytes).unwrap_err().to_string(), "damaged");
}
