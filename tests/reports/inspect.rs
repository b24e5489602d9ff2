use std::collections::HashMap;

use crate::common::Scratch;
use crate::csv_rows;

fn trained() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("seed.tagged", "the/D can/N\n".repeat(3) + "we/P can/V =1+1/N\n");
    scratch.stderr("train --seed seed.tagged --recipe paper --keep last");
    scratch
}

#[test]
fn words_and_tags_show_the_seeds_counts() {
    let scratch = trained();
    assert!(scratch.stdout("inspect").contains("9 tagged tokens"));
    assert!(scratch.stdout("inspect --word can").contains("75.00  N\n25.00  V\n"));
    assert!(
        scratch.stdout("inspect model.hmm --word zib").contains("in neither seed nor dictionary")
    );
    assert!(scratch.stdout("inspect --tag D").lines().nth(2).unwrap().ends_with(" N"));
    assert!(scratch.fail("inspect --tag Q").contains("no tag \"Q\""));
}

#[test]
fn exported_rows_are_distributions_and_formulas_stay_text() {
    let scratch = trained();
    scratch.stderr("inspect --export tables");
    for (file, key, keys) in [
        ("tables/lexicon.csv", "word", ["'=1+1", "can", "the", "we"].as_slice()),
        ("tables/transitions.csv", "from", &["<s>", "D", "N", "P", "V"]),
    ] {
        let mut sums = HashMap::<String, f64>::new();
        for row in csv_rows(&scratch, file) {
            *sums.entry(row[key].clone()).or_default() +=
                row["probability"].parse::<f64>().unwrap();
        }
        assert_eq!(sums.len(), keys.len(), "{sums:?}");
        assert!(keys.iter().all(|&key| (sums[key] - 1.0).abs() < 1e-4), "{sums:?}");
    }
}
