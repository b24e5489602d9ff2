"""Tagging gives the command line's tags, in the shapes that NLTK's users expect."""

import copy
import gzip
import pickle
import unicodedata
from pathlib import Path

import hmmtag
import numpy as np
import pandas as pd
import pytest
from conftest import RAW, TEST, Tagged, output_of, pairs_in, words_of

WORDS = ["She", "opened", "the", "window", "."]
PAIRS = list(zip(WORDS, ["PRP", "VBD", "DT", "NN", "."], strict=True))


@pytest.mark.parametrize("decode", ["viterbi", "posterior", "refined"])
def test_tags_are_the_command_lines(
    tagger: hmmtag.Tagger, model: Path, gold: Tagged, decode: str
) -> None:
    expected = pairs_in(output_of("tag", "-m", model, "--decode", decode, TEST))
    sentences = words_of(gold)
    assert [tagger.tag(words, decode=decode) for words in sentences] == expected
    # Enough for several batches.
    assert tagger.tag_sents(iter(sentences * 40), decode=decode) == expected * 40


def test_running_text_is_split_as_a_file_is(tagger: hmmtag.Tagger, model: Path) -> None:
    text, expected = RAW.read_text(encoding="utf-8"), pairs_in(output_of("tag", "-m", model, RAW))
    assert tagger.tag_text(text) == expected
    assert tagger.tag_text("\ufeff" + text.replace("\n", "\r\n")) == expected
    assert tagger.tag_text("\n\n".join([text] * 10)) == expected * 10
    assert tagger.tag_text("She opened the window.") == [PAIRS]


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series, pd.Index, pd.array])
def test_a_sentence_is_any_sequence_of_strings(tagger: hmmtag.Tagger, kind: type) -> None:
    assert tagger.tag(kind(WORDS)) == PAIRS
    assert tagger.tag_sents([kind(WORDS)]) == [PAIRS]


def test_nothing_gives_nothing(tagger: hmmtag.Tagger) -> None:
    assert tagger.tag([]) == tagger.tag_sents([]) == tagger.probabilities([]) == []
    assert tagger.tag_text("") == tagger.tag_text(" \n") == []
    assert tagger.tag_sents([[], WORDS, []]) == [[], PAIRS, []]
    assert tagger.tag_sents([[]] * 20_000) == [[]] * 20_000


def test_the_callers_own_words_come_back(tagger: hmmtag.Tagger) -> None:
    words = [unicodedata.normalize("NFD", "café"), "", " ", "\n", "\n?", "a\0b", "\U0001f600"]
    tagged = tagger.tag(words)
    assert all(a is b and tag in tagger.tags for a, (b, tag) in zip(words, tagged, strict=True))
    assert tagger.tag(["café", *words[1:]])[0][1] == tagged[0][1]


def test_a_list_that_a_generator_refills_is_read_in_time(tagger: hmmtag.Tagger) -> None:
    buffer: list[str] = []
    refilled = (buffer.__setitem__(slice(None), words) or buffer for words in [WORDS, ["She"]])
    assert tagger.tag_sents(refilled) == [PAIRS, tagger.tag(["She"])]


def test_probabilities(tagger: hmmtag.Tagger, model: Path, gold: Tagged) -> None:
    written = output_of("tag", "-m", model, "--probabilities", TEST)
    rows = [line.split("\t") for line in written.splitlines() if line]
    sentences = words_of(gold)
    triples = [token for s in tagger.tag_sents(sentences, probabilities=True) for token in s]
    spreads = [token for words in sentences for token in tagger.probabilities(words)]
    for row, (word, tag, chance), (same, spread) in zip(rows, triples, spreads, strict=True):
        assert [word, tag] == row[:2] and chance == pytest.approx(float(row[2]), abs=1e-3)
        assert same is word and next(iter(spread.items())) == (tag, chance)
        assert 0.8 < sum(spread.values()) < 1.0001
    assert any(len(spread) > 1 for _, spread in spreads)


def test_accuracy_is_a_share_of_the_tokens(tagger: hmmtag.Tagger, gold: Tagged) -> None:
    tagged = tagger.tag_sents(words_of(gold))
    pairs = zip(sum(tagged, []), sum(gold, []), strict=True)
    right = [ours == theirs for ours, theirs in pairs]
    assert tagger.accuracy(gold) == tagger.accuracy(TEST) == sum(right) / len(right)
    assert tagger.accuracy(gold, tag_map="penn") > tagger.accuracy(gold)
    assert tagger.accuracy([[*PAIRS[:3], ("window", "VB"), (".", None)]]) == 0.75


def test_copies_tag_alike(tagger: hmmtag.Tagger, model: Path, gold: Tagged) -> None:
    expected = tagger.tag_sents(words_of(gold), probabilities=True)
    loaded = hmmtag.Tagger.load(str(model))
    pickled = [pickle.loads(pickle.dumps(tagger, n)) for n in range(pickle.HIGHEST_PROTOCOL + 1)]
    for other in [loaded, copy.deepcopy(tagger), *pickled]:
        assert other.tag_sents(words_of(gold), probabilities=True) == expected
    assert (pickled[0].curve, pickled[0].notes) == (tagger.curve, tagger.notes)
    assert (loaded.curve, loaded.notes, loaded._repr_svg_()) == ([], [], None)


def test_a_dictionary_changes_only_the_copy(tagger: hmmtag.Tagger) -> None:
    words = ["She", "opened", "the", "blick", "."]
    assert tagger.with_dictionary({"blick": "RB"}).tag(words)[3] == ("blick", "RB")
    assert tagger.tag(words)[3] == ("blick", "NN")


def test_tag_file_writes_what_the_command_does(
    tagger: hmmtag.Tagger, model: Path, tmp_path: Path
) -> None:
    tagger.tag_file(RAW, tmp_path / "out.conllu.gz", probabilities=True)
    expected = output_of("tag", "-m", model, "--to", "conllu", "--probabilities", RAW)
    assert gzip.decompress((tmp_path / "out.conllu.gz").read_bytes()).decode() == expected

    tagger.tag_file([WORDS], tmp_path / "out", to="slash")
    assert (tmp_path / "out").read_text() == "She/PRP opened/VBD the/DT window/NN ./.\n"
    with pytest.raises(ValueError, match="also an input"):
        tagger.tag_file(tmp_path / "out", tmp_path / "out")
    with (tmp_path / "out").open() as opened, pytest.raises(ValueError, match="also an input"):
        tagger.tag_file(opened, tmp_path / "out")


def test_a_long_text_gives_each_word_its_own_pair(tagger):
    class Marked(str):
        pass

    # More distinct words than a worker remembers, so its numbers are used again.
    sentences = [["the", f"w{number}", Marked("book")] for number in range(210_000)]
    tagged = tagger.tag_sents(sentences, decode="viterbi")
    assert [[word for word, _ in sentence] for sentence in tagged] == sentences
    assert all(mine[2][0] is given[2] for mine, given in zip(tagged, sentences, strict=True))
    assert tagged[-1] == tagger.tag(sentences[-1], decode="viterbi")
