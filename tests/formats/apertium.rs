use std::process::Command;

use crate::{Scratch, assert_says, trained};

const SEED: &str = "^the/the<det>$ ^saw/saw<n><sg>$ ^cuts/cut<vblex><pri>$^./.<sent>$\n\
                    ^I/I<prn>$ ^saw/see<vblex><past>$ ^the/the<det>$ ^zib/*zib$^./.<sent>$\n\
                    ^I/I<prn>$ ^run/run<vblex><pri>$ ^the/the<det>$ ^run/run<n><sg>$^./.<sent>$\n";

pub fn model() -> Scratch {
    trained("seed.apertium", &SEED.repeat(3), "")
}

#[test]
fn each_flag_gives_what_apertium_tagger_gives() {
    let (model, input) = (model(), "^the/the<det>$ ^saw/see<vblex><past>/saw<n><sg>$ ^zib/*zib$");
    assert_eq!(model.tag("--from apertium", input), "^the<det>$ ^saw<n><sg>$ ^*zib$");
    assert_eq!(model.tag("-p", input), "^the/the<det>$ ^saw/saw<n><sg>$ ^zib/*zib$");
    assert_eq!(
        model.tag("-f", input),
        "^the/the<det>$ ^saw/saw<n><sg>/see<vblex><past>$ ^zib/*zib$"
    );
    assert_eq!(model.succeed("-z tag", input).0, model.tag("", input));
    assert!(
        model.tag("--to vertical --lemma", input).starts_with("the\tdet\tthe\nsaw\tn|sg\tsaw\n")
    );
}

#[test]
fn unknown_words_teach_no_tag() {
    let tags = model().tag("--from tokens --threshold 0", "zib");
    assert!(!tags.contains('*'), "{tags}");
}

#[test]
fn a_reading_with_tags_never_trained_comes_out_whole() {
    let readings = ["hus<n><cmp>+bat<newtag><@+SUBJ>", "husbat<adj>", "give<vblex><past># up"];
    let tagged =
        model().tag("--from apertium", format!("^husbat/{}$ ^./.<sent>$", readings.join("/")));
    assert!(readings.iter().any(|reading| tagged == format!("^{reading}$ ^.<sent>$")), "{tagged}");
}

#[test]
fn escapes_and_blanks_come_back_byte_for_byte() {
    let input = "\u{FEFF}^km\\/h/km\\/h<abbr>$ ^C++/C++<np>$\r\n^\\$/\\$<mon>$ [[t:b:1]]^nitak/<p1>tak<v>$[<i>\\^<\\/i>\n^x/y$]\\\\ \\^";
    assert_eq!(model().tag("-p", input), input);
    assert_eq!(
        model().tag("-z", "^km\\/h/km\\/h<abbr>$ ^\\$/\\$<mon>$ ^a/b$^c<n>$"),
        "^km\\/h<abbr>$ ^\\$<mon>$ ^b$^c<n>$"
    );
}

#[test]
fn a_broken_stream_is_refused_with_its_line() {
    let model = model();
    model
        .write("cut.apertium", "^a/a<n>$\n^b/b<n> ^c/c<n>$")
        .write("open.apertium", "\n\n[<b> ^a/a<n>$");
    assert_says(&model.fail("tag cut.apertium"), &["cut.apertium:2:", "not closed"]);
    assert_says(&model.fail("tag open.apertium"), &["open.apertium:3:", "never closed"]);
}

#[test]
#[ignore = "needs apertium-eng-spa"]
fn a_whole_translation_runs_with_hmmtag_in_the_taggers_place() {
    let scratch = Scratch::with_sample();
    let shell = |script: &str| {
        let output = Command::new("bash")
            .args(["-eo", "pipefail", "-c", script])
            .current_dir(scratch.path("."))
            .env("HMMTAG", env!("CARGO_BIN_EXE_hmmtag"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    // apertium-tagger's own choices stand in for a hand-tagged seed.
    shell(
        r#"pair=/usr/share/apertium/apertium-eng-spa
        apertium-destxt raw.txt | lt-proc $pair/eng-spa.automorf.bin > raw.apertium
        apertium-tagger -g -p $pair/eng-spa.prob raw.apertium seed.apertium
        $HMMTAG train --seed seed.apertium --reestimate raw.apertium
        $HMMTAG vocab --seed seed.tagged raw.txt --apertium | lt-proc -z $pair/eng-spa.automorf.bin > words.apertium
        $HMMTAG train --seed seed.tagged --dict words.apertium -o penn.hmm
        mkdir modes
        sed "s|apertium-tagger -g \$2 [^ ]*|$HMMTAG tag --from apertium \$2 -m model.hmm|" /usr/share/apertium/modes/eng-spa.mode > modes/eng-spa.mode
        grep -q hmmtag modes/eng-spa.mode"#,
    );
    let translate = |flags: &str| {
        shell(&format!(
            "echo 'The old man opened the window. She saw a house.' | apertium {flags} eng-spa"
        ))
    };
    assert_eq!(translate("-d ."), translate(""));
    assert_says(&translate("-d ."), &["abrió la ventana"]);
}
