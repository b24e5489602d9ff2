"""Training gives the command line's model, whatever form the input takes."""

import gzip
import io
import json
import pickle
import sqlite3
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import hmmtag
import numpy as np
import pandas as pd
import pytest
from conftest import DICTIONARY, RAW, SEED, TEST, ModelBytes, Tagged, output_of, run, words_of


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, []),
        ({"dictionary": DICTIONARY}, ["--dict", DICTIONARY]),
        ({"dev": TEST, "decode": "viterbi"}, ["--dev", TEST, "--decode", "viterbi"]),
        ({"iterations": 3, "keep": "last"}, ["--iterations", 3, "--keep", "last"]),
        ({"recipe": "paper"}, ["--recipe", "paper"]),
        ({"open_tags": ["NN", "JJ"]}, ["--open-tags", "NN", "JJ"]),
        ({"open_tags": "NN JJ"}, ["--open-tags", "NN", "JJ"]),
        ({"tag_map": "penn", "threads": 1}, ["--tag-map", "penn"]),
        (
            {"dictionary": DICTIONARY, "weighting": "frequency"},
            ["--dict", DICTIONARY, "--weighting", "frequency"],
        ),
        ({"column": "xpos", "sentence_tag": ","}, ["--column", "xpos", "--sentence-tag", ","]),
    ],
)
def test_keywords_do_what_the_flags_do(
    keywords: dict[str, Any], flags: list[object], tmp_path: Path, bytes_of: ModelBytes
) -> None:
    output_of("train", "--seed", SEED, "--reestimate", RAW, "-o", tmp_path / "cli.hmm", *flags)
    assert bytes_of(hmmtag.train(SEED, RAW, **keywords)) == (tmp_path / "cli.hmm").read_bytes()


def test_every_form_of_a_seed_gives_one_model(
    seed: Tagged, tmp_path: Path, bytes_of: ModelBytes
) -> None:
    text = SEED.read_text(encoding="utf-8")
    first, second = text.split("\n\n", 1)
    (tmp_path / "a.tagged").write_text(first + "\n", encoding="utf-8")
    (tmp_path / "b.tagged").write_text(second, encoding="utf-8")
    table = pd.DataFrame(
        [(number, *pair) for number, sentence in enumerate(seed) for pair in sentence],
        columns=["sentence", "word", "tag"],
    )
    forms = {
        "str": str(SEED),
        "prefix": f"vertical:{SEED}",
        "paths": [tmp_path / "a.tagged", str(tmp_path / "b.tagged")],
        "glob": iter(sorted(tmp_path.glob("*.tagged"))),
        "text file": io.StringIO("\ufeff" + text.replace("\n", "\r\n")),
        "binary file": io.BytesIO(gzip.compress(text.encode("utf-16"))),
        "pairs": seed,
        "generators": (iter(sentence) for sentence in seed),
        "lists": json.loads(json.dumps(seed)),
        "arrays": [np.array(sentence) for sentence in seed],
        "table": (zip(g.word, g.tag, strict=True) for _, g in table.groupby("sentence")),
        "untidy": [[], *([(f" {w}", f"{t}\n") for w, t in s] + [("\n", "_SP")] for s in seed)],
    }
    expected = bytes_of(hmmtag.train(SEED))
    for name, form in forms.items():
        assert bytes_of(hmmtag.train(form)) == expected, name


def test_every_form_of_raw_text_gives_one_model(
    gold: Tagged, tmp_path: Path, bytes_of: ModelBytes
) -> None:
    sentences, path = words_of(gold), tmp_path / "raw.tok"
    path.write_text("".join(" ".join(words) + "\n" for words in sentences), encoding="utf-8")
    expected = bytes_of(hmmtag.train(SEED, path))
    spaced = [["\n", *words, "", " "] for words in sentences]
    with path.open(encoding="utf-8") as opened:
        for form in [sentences, gold, pd.Series(sentences), map(tuple, sentences), spaced, opened]:
            assert bytes_of(hmmtag.train(SEED, form)) == expected
    assert bytes_of(hmmtag.train(SEED, gold, keep_tags=True)) != expected


def test_every_form_of_a_dictionary_gives_one_model(bytes_of: ModelBytes) -> None:
    rows = [line.split() for line in DICTIONARY.read_text(encoding="utf-8").splitlines()]
    rows = [(word, sorted(tags)) for word, *tags in rows]
    expected = bytes_of(
        hmmtag.train(SEED, dictionary=io.StringIO("\n".join("\t".join([w, *t]) for w, t in rows)))
    )
    assert expected != bytes_of(hmmtag.train(SEED))
    for form in [
        dict(rows),
        {word: set(tags) for word, tags in rows},
        {word: " ".join(tags) for word, tags in rows},
        ((word, tag) for word, tags in rows for tag in tags),
        [[(word, tag) for tag in tags] for word, tags in rows],
    ]:
        assert bytes_of(hmmtag.train(SEED, dictionary=form)) == expected


def test_encoding_is_for_bytes_and_leaves_decoded_text_alone(tmp_path: Path) -> None:
    text = "él\tPRON\nrió\tVERBØ\n"
    (tmp_path / "seed.vrt").write_bytes(text.encode("latin-1"))
    for form in [tmp_path / "seed.vrt", io.StringIO(text)]:
        assert hmmtag.train(form, encoding="latin-1").tags == ["PRON", "VERBØ"]


def test_a_generator_is_streamed(gold: Tagged) -> None:
    class Sentence(list[str]):
        pass

    alive: list[weakref.ref[Sentence]] = []

    def sentences() -> Iterator[Sentence]:
        for words in words_of(gold) * 100:
            assert len(alive) < 3 or alive[-2]() is None
            sentence = Sentence(words)
            alive.append(weakref.ref(sentence))
            yield sentence

    tokens = 100 * sum(map(len, gold))
    assert f"{tokens:,} raw tokens" in hmmtag.train(SEED, sentences()).notes[0]


def test_a_generator_runs_on_the_calling_thread(gold: Tagged) -> None:
    # SQLite refuses a cursor on any thread but its own.
    database = sqlite3.connect(":memory:")
    database.execute("create table texts (text)")
    database.executemany("insert into texts values (?)", [(" ".join(s),) for s in words_of(gold)])
    sentences = (text.split() for (text,) in database.execute("select text from texts"))
    assert f"{sum(map(len, gold))} raw tokens" in hmmtag.train(SEED, sentences).notes[0]
    database.close()


def test_the_callers_exceptions_come_back_as_they_were() -> None:
    raised = ValueError("the corpus server is down")

    def sentences() -> Iterator[list[str]]:
        yield ["fine"]
        raise raised

    def complain(line: str) -> None:
        raise raised

    for keywords in [{"reestimate": sentences()}, {"progress": complain}]:
        with pytest.raises(ValueError) as caught:
            hmmtag.train(SEED, **keywords)
        assert caught.value is raised


def test_curve_and_progress_are_the_command_lines(tmp_path: Path) -> None:
    curves = ["--curve", tmp_path / "c.json", "--curve", tmp_path / "c.svg"]
    inputs = ["--seed", SEED, "--reestimate", RAW, "--eval", TEST]
    done = run("train", *inputs, "-o", tmp_path / "m.hmm", *curves)
    lines: list[str] = []
    tagger = hmmtag.train(SEED, RAW, eval=TEST, progress=lines.append)

    assert lines == done.stderr.splitlines()[:-1]
    assert tagger.notes and set(tagger.notes) < set(lines)
    assert tagger.curve == json.loads((tmp_path / "c.json").read_text())
    assert tagger._repr_svg_() == tagger.curve._repr_svg_() == (tmp_path / "c.svg").read_text()
    assert ElementTree.fromstring(tagger.curve.svg).tag.endswith("svg")
    table = pd.DataFrame(tagger.curve)
    assert list(table.iteration) == list(range(len(table)))
    assert table.kept.sum() == 1 and table.accuracy.between(50, 100).all()
    assert pickle.loads(pickle.dumps(tagger.curve)).svg == tagger.curve.svg


def test_a_slip_in_the_seed_is_a_warning(seed: Tagged) -> None:
    with pytest.warns(UserWarning, match='"nn" differs only in case') as warnings:
        hmmtag.train([*seed, [("dog", "nn")]])
    assert warnings[0].filename == __file__


def test_save_spares_the_training_files(tmp_path: Path) -> None:
    copy = tmp_path / "seed.tagged"
    copy.write_bytes(SEED.read_bytes())
    with pytest.raises(ValueError, match="also an input"):
        hmmtag.train(copy).save(copy)
    assert copy.read_bytes() == SEED.read_bytes()
