#!/usr/bin/env python3
"""Times training and tagging beside the peers, and at scale. Needs apertium, and from PyPI
rustling, python-crfsuite, scikit-learn and hmmlearn."""

import csv
from pathlib import Path

import inputs
from common import BINARY, CORPORA, Cost, cost, hmmtag, main, peer, read, run, write

SPANISH, PAPER = CORPORA / "es-gsd", CORPORA / "paper-en"


def training(task: Path, raw: object = None) -> tuple[object, ...]:
    return ("train", "--seed", task / "seed-10k.tagged", "--reestimate", raw or task / "raw.tok.gz")


def tagging() -> None:
    """The whole process, file to file, beside rustling's `predict` on lists in memory."""
    hmmtag(*training(SPANISH))
    text = read(SPANISH / "raw.tok.gz") * 10
    tokens, name = len(text.split()), write("raw.tok", text)
    rustling = float(run(*peer("rustling"), SPANISH))
    print(f"rustling  {rustling / 1e6:.1f}M tokens/s")

    def tag(decoder: str, threads: int) -> Cost:
        Path("raw.vrt").unlink(missing_ok=True)
        command = (BINARY, "tag", name, "--decode", decoder, "--threads", threads)
        return cost("sh", "-c", 'exec "$@" > raw.vrt', "-", *command)

    for decoder in ("viterbi", "posterior", "refined"):
        # In turns, so that a busy moment hurts both alike.
        turns = [(tag(decoder, 1), tag(decoder, 2)) for _ in range(9)]
        one, two = map(min, zip(*turns, strict=True))
        rate = tokens / one.wall
        print(f"{decoder:10}{rate / 1e6:.1f}M tokens/s, {rate / rustling:.1f} times", end=", ")
        print(f"{one.megabytes:.0f} MB; two threads {one.wall / two.wall:.2f} times one")


def baum_welch() -> None:
    """A pass is the difference between a long run and a short one, so it includes the M-step."""
    tokens = len(read(PAPER / "raw.tok.gz").split())
    run(*peer("apertium"), PAPER, ".")
    files = ("dictionary.dic", "raw.untagged", "tagset.tsx", "1.prob")
    passes = [
        cost("apertium-tagger", "-s", count, *files, "seed.tagged", "seed.untagged", runs=3).wall
        for count in (1, 11)
    ]
    apertium = 10 * tokens / (passes[1] - passes[0])
    print(f"apertium-tagger {apertium / 1e6:.2f}M tokens/s")
    paper = (*training(PAPER), "--dict", PAPER / "full.dict.gz", "--recipe", "paper")
    for threads in (1, 2):
        train = (BINARY, *paper, "--keep", "last", "--threads", threads, "--iterations")
        short, long = (cost(*train, count, runs=5).wall for count in (1, 401))
        rate = 400 * tokens / (long - short)
        print(
            f"hmmtag --threads {threads}: {rate / 1e6:.1f}M tokens/s, {rate / apertium:.0f} times"
        )


def hmmlearn() -> None:
    """The same curve from another implementation, which smooths and ends sentences its own way."""
    theirs = run(*peer("hmmlearn"), PAPER, "--iterations", 3).splitlines()
    paper = (*training(PAPER), "--dict", PAPER / "full.dict.gz", "--recipe", "paper")
    curve = ("--eval", PAPER / "test.tagged", "--curve", "curve.csv")
    hmmtag(*paper, *curve, "--decode", "viterbi", "--iterations", 3)
    ours = csv.DictReader(read("curve.csv").splitlines())
    for own, other in zip(ours, csv.DictReader(theirs, delimiter="\t"), strict=True):
        print(f"{own['iteration']}: hmmtag {own['accuracy'][:5]}, hmmlearn {other['accuracy']}")


def default_training() -> None:
    for task in (SPANISH, CORPORA / "en-brown"):
        ours = cost(BINARY, *training(task), runs=5)
        crf = cost(*peer("crf"), task, "seed-10k.tagged", "--raw", runs=2)
        print(f"{task.name}: {ours.wall:.2f} s, {ours.megabytes:.0f} MB", end="; ")
        print(f"the CRF {crf.wall:.1f} s, {crf.wall / ours.wall:.1f} times as long")


def scale() -> None:
    """Copies of the Spanish text, in each of which one token in a hundred is a new word."""
    text = read(SPANISH / "raw.tok.gz")
    for copies in (20, 200):
        with open("long.tok", "w", encoding="utf-8") as out:
            out.writelines(inputs.with_new_words(text, 0.011, 20_000 * n) for n in range(copies))
        types = hmmtag("vocab", "long.tok").count("\n")
        spent = cost(BINARY, *training(SPANISH, "long.tok"))
        print(f"{copies * len(text.split()):,} tokens, {types:,} types", end=": ")
        print(f"{spent.wall:.1f} s, {spent.megabytes:.0f} MB")
    for copies in (10, 100):
        spent = cost(BINARY, *training(SPANISH, write("long.tok", text * copies)))
        print(f"the same text {copies} times: {spent.wall:.1f} s, {spent.megabytes:.0f} MB")


def start() -> None:
    """From the start of the process to one tagged sentence."""
    words = inputs.dictionary(1_000_000, ["NOUN", "VERB", "ADJ", "PROPN"], 2)
    write("million.dict", read(SPANISH / "full.dict.gz") + words)
    write("one.txt", "El gato duerme en la casa.\n")
    for flags in ((), ("--dict", "million.dict")):
        hmmtag(*training(SPANISH), *flags)
        spent, size = cost(BINARY, "tag", "one.txt", runs=9), Path("model.hmm").stat().st_size
        print(f"{size / 1e6:.0f} MB model {' '.join(flags)}: {1000 * spent.wall:.0f} ms")


if __name__ == "__main__":
    main(__doc__, tagging, baum_welch, hmmlearn, default_training, scale, start)
