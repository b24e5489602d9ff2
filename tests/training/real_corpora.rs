//! Accuracy on real corpora.
#![cfg(unix)]

use super::probabilities::calibration_error;
use super::*;

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn the_paper_recipe_matches_an_independent_implementation() {
    let (scratch, task) = (Scratch::with_real_data(), "data/corpora/paper-en");
    let equiprobable = [(0, 96.74), (1, 97.00), (3, 96.73), (10, 96.00), (40, 95.15)];
    let frequency = [(0, 96.70), (1, 97.08), (40, 95.46), (100, 94.90)];
    for (weighting, figures) in [("equiprobable", &equiprobable[..]), ("frequency", &frequency)] {
        scratch.stderr(&format!(
            "train --seed {task}/seed-10k.tagged --reestimate {task}/raw.tok.gz --dict {task}/full.dict.gz \
             --weighting {weighting} --eval {task}/test.tagged --iterations 100 --keep last --curve c.csv"
        ));
        let curve = column(&scratch.read("c.csv"), "accuracy");
        figures.iter().for_each(|&(iteration, want)| {
            // After so many iterations, the floor under tiny probabilities has had time to tell.
            let tolerance = if iteration == 100 { 0.3 } else { 0.05 };
            assert!((curve[iteration] - want).abs() < tolerance, "{weighting} {iteration}")
        });
    }
}

#[test]
#[ignore = "needs HMMTAG_DATA"]
fn the_default_recipe_beats_every_peer_and_is_calibrated() {
    let scratch = Scratch::with_real_data();
    let peers = scratch.read("data/corpora/peers.tsv");
    let rows = peers.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let best: Vec<_> = rows.filter(|row| row[1] == "crf+raw").collect();
    assert!(best.len() >= 7);
    for row in best {
        let task = format!("data/corpora/{}", row[0]);
        scratch
            .stderr(&format!("train --seed {task}/seed-10k.tagged --reestimate {task}/raw.tok.gz"));
        let gold = format!("{task}/test.tagged");
        assert!(accuracy(&scratch, &gold, "") > row[3].parse::<f64>().unwrap() + 0.3, "{task}");
        assert!(calibration_error(&scratch, &gold, "") < 1.5, "{task}");
    }
}
