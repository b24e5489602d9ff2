//! Probabilities and alternatives.

use super::*;

/// Expected calibration error in points, over ten bins of equal width.
pub fn calibration_error(scratch: &Scratch, gold: &str, flags: &str) -> f64 {
    let (tokens, gold) = (json_tokens(scratch, &format!("{gold} {flags}")), scratch.read(gold));
    let mut gaps = [0.0; 10];
    for (token, (_, tag)) in tokens.iter().zip(pairs(&gold)) {
        let probability = token["probability"].as_f64().unwrap();
        gaps[((probability * 10.0) as usize).min(9)] +=
            probability - f64::from(token["tag"] == tag);
    }
    100.0 * gaps.iter().map(|gap| gap.abs()).sum::<f64>() / tokens.len() as f64
}

#[test]
fn the_mean_probability_is_near_the_accuracy() {
    let scratch = Scratch::with_sample();
    scratch.stderr(TRAIN);
    for decoder in ["--decode viterbi", "--decode posterior", "--decode refined"] {
        let tokens = json_tokens(&scratch, &format!("test.tagged {decoder}"));
        let mean = 100.0
            * tokens.iter().map(|token| token["probability"].as_f64().unwrap()).sum::<f64>()
            / tokens.len() as f64;
        let accuracy = accuracy(&scratch, "test.tagged", decoder);
        assert!((mean - accuracy).abs() < 4.0, "{decoder}: {mean} against {accuracy}");
    }
}

#[test]
fn a_word_is_guessed_if_the_seed_lacks_it() {
    let scratch = Scratch::with_sample();
    scratch.stderr(TRAIN);
    let seed = scratch.read("seed.tagged");
    let seed = pairs(&seed);
    for token in json_tokens(&scratch, "test.tagged") {
        assert_eq!(
            token["guessed"],
            seed.iter().all(|(word, _)| token["word"] != *word),
            "{token}"
        );
    }
}
