use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::{Scratch, toy};

/// Sends each question with the pipe left open, and expects its answer before the next.
fn converse(scratch: &Scratch, arguments: &str, exchanges: &[(&str, &str)]) {
    for threads in [1, 3] {
        let mut command = scratch.command(&format!("{arguments} --threads {threads}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, bytes) = mpsc::channel();
        std::thread::spawn(move || {
            std::io::BufReader::new(stdout).bytes().try_for_each(|byte| sender.send(byte.unwrap()))
        });
        for (question, answer) in exchanges {
            stdin.write_all(question.as_bytes()).unwrap();
            let heard =
                (0..answer.len()).map_while(|_| bytes.recv_timeout(Duration::from_secs(30)).ok());
            assert_eq!(String::from_utf8(heard.collect()).unwrap(), *answer, "{arguments}");
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
        assert_eq!(bytes.iter().count(), 0);
    }
}

#[test]
fn a_sentence_is_answered_as_soon_as_it_is_complete() {
    let (model, answer) = (toy(), "The\tD\ncat\tN\n.\tP\n\n");
    converse(
        &model,
        "tag",
        &[("The cat.\n", answer), ("The\n", ""), ("cat.\n", answer), ("cat\n\n", "cat\tN\n\n")],
    );
    converse(&model, "tag --from tokens", &[("A\n", "A\tD\n\n"), ("The cat .\n", answer)]);
    converse(&model, "tag --from lines", &[("The cat.\n", answer), ("The cat.\n", answer)]);
    converse(
        &model,
        "tag --from vertical",
        &[("The\ncat\n.\n\n", answer), ("The\ncat\n.\n\n", answer)],
    );
    converse(&model, "tag --from vertical", &[("<s>\ncat\n</s>\n", "<s>\ncat\tN\n</s>\n")]);
    let row = |tag| format!("1\tcat\t_\t{tag}\t_\t_\t_\t_\t_\t_\n\n");
    converse(&model, "tag", &[(&row("_"), &row("N")), (&row("_"), &row("N"))]);
}

#[test]
fn each_null_is_answered_and_clears_the_context() {
    let (model, run) = (crate::apertium::model(), "^run/run<n><sg>/run<vblex><pri>$\0");
    let answer = model.tag("-z", run);
    let before = [("^I/I<prn>$\0", "^I<prn>$\0"), ("^the/the<det>$\0", "^the<det>$\0")];
    converse(
        &model,
        "-z tag",
        &[(run, &answer), ("\0", "\0"), before[0], (run, &answer), before[1], (run, &answer)],
    );
}

#[test]
fn an_error_is_reported_while_the_pipe_stays_open() {
    let model = toy();
    let mut command = model.command("tag --from tokens --threads 3");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"\xE3\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn threads_and_pipes_change_nothing() {
    let model = Scratch::with_sample();
    model.stdout("train --seed seed.tagged --keep last");
    for text in
        [model.read("raw.txt").repeat(8), model.read("raw.txt").repeat(8).replace('\n', " ")]
    {
        let one = model.tag_file("--threads 1 --to conllu", "long.txt", &text);
        assert!(one == model.tag("--threads 4 --to conllu", &text));
    }
}
