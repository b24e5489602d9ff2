use crate::common::Scratch;
use crate::json;

#[test]
fn a_printed_map_works_as_the_built_in_one() {
    let scratch = Scratch::with_sample();
    assert!(scratch.stdout("tagsets").contains("eagles"));
    assert!(scratch.stdout("tagsets ud").contains("proper noun"));
    scratch.write(
        "mine.map",
        format!("\u{feff}{}", scratch.stdout("tagsets penn --map").replace('\n', "\r\n")),
    );
    let scores = |map| {
        json(&scratch, &format!("eval test.tagged --predicted test.tagged --json --tag-map {map}"))
    };
    assert_eq!(scores("mine.map"), scores("penn"));
    assert_eq!(scores("penn")["tags"][0]["tag"], "NOUN");
}

#[test]
fn every_command_names_the_tags_that_a_map_lacks() {
    let scratch = Scratch::with_sample();
    scratch.write("gaps.map", scratch.stdout("tagsets penn --map").replace("PRP$\tPRON\n", ""));
    scratch.stderr("train --seed seed.tagged --recipe paper");
    for command in [
        "train --seed seed.tagged",
        "eval test.tagged",
        "tag new.txt",
        "experiment seed.tagged --out out",
    ] {
        let message = scratch.fail(&format!("{command} --tag-map gaps.map"));
        assert!(message.contains("no rule for: PRP$\n"), "{command}: {message}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs HMMTAG_DATA"]
fn built_in_maps_cover_the_real_corpora() {
    let scratch = Scratch::with_real_data();
    for (map, file) in [
        ("penn", "en-ewt/test.tagged"),
        ("brown", "paper-en/test.tagged"),
        ("brown", "en-brown/test.tagged"),
        ("cgn", "nl-lassy/test.tagged"),
        ("cgn", "nl-lassy/seed-40k.tagged"),
    ] {
        let file = format!("data/corpora/{file}");
        let scores =
            json(&scratch, &format!("eval {file} --predicted {file} --tag-map {map} --json"));
        assert!((14..=17).contains(&scores["tags"].as_array().unwrap().len()), "{map} {file}");
    }
}
