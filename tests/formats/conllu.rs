use crate::{Scratch, assert_says, trained};

/// Rows are written with spaces here, and comments with `~` for theirs.
fn file(rows: &str) -> String {
    rows.replace(' ', "\t").replace('~', " ")
}

const GOLD: &str = "#~note~=~x\n1-2 zum _ _ _ _ _ _ _ Odd=1\n1 zu zu ADP APPR _ 3 case _ _\n\
                    2 dem der DET ART Case=Dat 3 det _ _\n2.1 ist sein AUX VA _ _ _ 3:cop _\n\
                    3 See See NOUN NN Case=Dat|Number=Sing 0 root _ SpaceAfter=No\n4 . . PUNCT $. _ 3 punct _ _\n\n";

/// `GOLD` with `columns` of its words emptied.
fn without(columns: &[usize]) -> String {
    let blank = |line: &str| {
        let is_word = line.split(' ').next().is_some_and(|id| id.parse::<u8>().is_ok());
        let cells = line
            .split(' ')
            .enumerate()
            .map(|(at, cell)| if is_word && columns.contains(&at) { "_" } else { cell });
        cells.collect::<Vec<_>>().join(" ") + "\n"
    };
    file(&GOLD.lines().map(blank).collect::<String>())
}

fn model(flags: &str) -> Scratch {
    trained("seed.conllu", &file(GOLD).repeat(3), flags)
}

#[test]
fn only_the_predicted_columns_change() {
    for (column, emptied) in [("upos", &[3][..]), ("xpos", &[4]), ("upos+feats", &[3, 5])] {
        let model = model(&format!("--column {column}"));
        assert_eq!(model.tag_file("", "in.conllu", without(emptied)), file(GOLD), "{column}");
    }
    let model = model("");
    assert_eq!(model.tag("", without(&[3, 4])), without(&[4]));
    assert_eq!(model.tag("--lemma", without(&[2, 3])), file(GOLD));
    assert_eq!(
        model.tag("", without(&[3]).replace('\n', "\r\n")),
        file(GOLD).replace('\n', "\r\n")
    );
    assert_eq!(model.tag("", without(&[3]).trim_end()), file(GOLD));
    assert_eq!(model.tag("--to slash", file(GOLD)), "zu/ADP dem/DET See/NOUN ./PUNCT\n");
}

#[test]
fn probabilities_join_what_misc_holds() {
    let model = model("");
    let tagged = model.tag("--probabilities", file(GOLD));
    assert_says(&tagged, &["\tSpaceAfter=No|TagProbability=", "\tOdd=1\n"]);
    assert_eq!(model.tag("--probabilities", &tagged), tagged);
}

#[test]
fn running_text_becomes_conllu_with_its_spacing_and_contractions() {
    let expected = "#~sent_id~=~1\n#~text~=~Zum~See.\n1-2 Zum _ _ _ _ _ _ _ _\n1 Zu _ ADP _ _ _ _ _ _\n\
                    2 dem _ DET _ _ _ _ _ _\n3 See _ NOUN _ _ _ _ _ SpaceAfter=No\n4 . _ PUNCT _ _ _ _ _ _\n\n";
    assert_eq!(model("").tag("--to conllu", "Zum See."), file(expected));
}

#[test]
fn errors_say_where_and_why() {
    let scratch = Scratch::new();
    let spaced = file(GOLD)
        .replace("1\tzu\tzu\tADP\tAPPR\t_\t3\tcase\t_\t_", "1 zu zu ADP APPR _ 3 case _ _");
    let message = scratch.write("seed.conllu", spaced).fail("train --seed seed.conllu");
    assert_says(
        &message,
        &["seed.conllu:3: expected 10 tab-separated fields, found 1 (spaces instead of tabs?)"],
    );
    let message =
        scratch.write("seed.conllu", without(&[4])).fail("train --seed seed.conllu --column xpos");
    assert_says(&message, &["seed.conllu", "xpos", "--column"]);
}
