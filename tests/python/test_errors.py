"""Slips raise ordinary exceptions that name the cause."""

import io
import re
from pathlib import Path
from typing import Any

import hmmtag
import pandas as pd
import pytest
from conftest import SEED, run

TABLE = pd.DataFrame({"word": ["a"], "tag": ["DT"]})


@pytest.mark.parametrize(
    ("method", "argument", "kind", "message"),
    [
        ("tag", "She left.", TypeError, "tag_text"),
        ("tag", b"She left.", TypeError, "not the bytes"),
        ("tag", None, TypeError, "a list of tokens, not the NoneType"),
        ("tag", {"She", "left"}, TypeError, "no order"),
        ("tag", TABLE, TypeError, "one of its columns"),
        ("tag", ["in", 1994], TypeError, "not the int 1994"),
        ("tag", pd.Series(["a", float("nan")]), TypeError, "keep_default_na"),
        ("tag", [["She", "left"]], TypeError, "tag_sents"),
        ("tag", ["caf\udce9"], ValueError, r"'caf\udce9' holds a lone surrogate"),
        ("tag_sents", ["She", "left"], TypeError, "sentences[0]: expected a sentence"),
        ("tag_sents", [["a"]] * 9000 + [[None]], TypeError, "sentences[9000]: expected a word"),
        ("tag_sents", "She left.", TypeError, "tag_text"),
        ("tag_text", ["She", "left"], TypeError, "tag takes a list"),
        ("tag_text", Path("a.txt"), TypeError, "tag_file"),
        ("tag_text", "caf\udce9", ValueError, "lone surrogate"),
        ("accuracy", [], ValueError, "nothing to score"),
        ("accuracy", [["She", "left"]], TypeError, "gold[0]: expected a (word, tag) pair"),
        ("accuracy", [[("She", "PRON")]], ValueError, "not those of the model"),
        ("with_dictionary", {"a": "NOUN"}, ValueError, 'no tag "NOUN"'),
        ("save", "no/such/folder/model.hmm", FileNotFoundError, "no/such/folder/model.hmm"),
        ("load", SEED, ValueError, "seed.tagged"),
    ],
)
def test_tagging(
    tagger: hmmtag.Tagger, method: str, argument: object, kind: type[Exception], message: str
) -> None:
    with pytest.raises(kind, match=re.escape(message)):
        getattr(tagger, method)(argument)
    assert tagger.tag(["the"]) == [("the", "DT")]


@pytest.mark.parametrize(
    ("keywords", "kind", "message"),
    [
        ({"seed": None}, ValueError, "training needs tagged text"),
        ({"seed": []}, ValueError, "no tagged words"),
        ({"seed": 7}, TypeError, "seed: expected a path"),
        ({"seed": TABLE}, TypeError, "columns"),
        ({"seed": [("to", "TO"), ("be", "VB")]}, TypeError, "a list of lists of such pairs"),
        ({"seed": [[("a", "DT")], [("b", 3)]]}, TypeError, "seed[1]: expected a tag as a str"),
        ({"seed": [[("a",)]]}, TypeError, "a (word, tag) pair, not the tuple ('a',)"),
        ({"seed": [[("a", "D\tT")]]}, ValueError, "a tab"),
        ({"seed": [[("\ud800", "DT")]]}, ValueError, "lone surrogate"),
        ({"reestimate": iter([])}, ValueError, "no text to re-estimate on"),
        ({"reestimate": ["She left.", "He stayed."]}, FileNotFoundError, "io.StringIO(text)"),
        ({"reestimate": "She left.\nHe stayed."}, TypeError, "io.StringIO(text)"),
        ({"reestimate": [["She"], "left"]}, TypeError, "reestimate[1]: expected a sentence"),
        ({"reestimate": [["a\0b"]]}, ValueError, "reestimate[0]: 'a\\x00b' has"),
        ({"reestimate": io.BytesIO(b"caf\xe9 au lait")}, ValueError, "the file given:1"),
        ({"dictionary": {"a": 1}}, TypeError, "dictionary: expected a word's tag or tags"),
        ({"dictionary": [("a", None)]}, ValueError, "has no tag"),
        ({"decode": "beam"}, ValueError, "choose from viterbi, posterior, refined"),
        ({"encoding": "klingon"}, ValueError, "there is no encoding"),
        ({"iterations": -1}, ValueError, "negative"),
        ({"threads": 0}, ValueError, "from 1 to"),
        ({"progress": True}, TypeError, "such as print"),
    ],
)
def test_training(keywords: dict[str, Any], kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=re.escape(message)):
        hmmtag.train(**{"seed": SEED, **keywords})


def test_messages_are_the_command_lines(tmp_path: Path) -> None:
    (tmp_path / "bad.vrt").write_text("the\tDT\ndog\tNN\nbarks\n.\t.\n")
    for name, kind in [("bad.vrt", ValueError), ("missing.vrt", FileNotFoundError)]:
        with pytest.raises(kind) as caught:
            hmmtag.train(tmp_path / name)
        done = run("train", "--seed", tmp_path / name, "-o", tmp_path / "model.hmm")
        assert (done.returncode, done.stderr) == (1, f"hmmtag: {caught.value}\n")
