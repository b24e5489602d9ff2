#!/usr/bin/env python3
"""Measures the tagger's accuracy on each task's test text, beside the peers' recorded scores."""

import csv
import json
import random
from collections.abc import Callable, Iterable
from statistics import mean

from common import (
    CORPORA,
    Sentence,
    as_vertical,
    hmmtag,
    main,
    peer,
    read,
    run,
    sentences_of,
    write,
)

TASKS = ["en-brown", "en-ewt", "es-gsd", "fr-sequoia", "id-gsd", "nl-lassy", "wo-wtb"]
ANALYSED = [task for task in TASKS if (CORPORA / task / "analyser.apertium.gz").exists()]


def train(task: str, *flags: object, seed: object = None, raw: bool = True) -> None:
    text = ["--reestimate", CORPORA / task / "raw.tok.gz"] if raw else []
    hmmtag("train", "--seed", seed or CORPORA / task / "seed-10k.tagged", *text, *flags)


def score(task: str, *flags: object, seed: object = None, raw: bool = True) -> float:
    train(task, *flags, seed=seed, raw=raw)
    return float(json.loads(hmmtag("eval", CORPORA / task / "test.tagged", "--json"))["accuracy"])


def row(label: str, measure: Callable[[str], float], tasks: Iterable[str] = TASKS) -> None:
    figures = {task: measure(task) for task in tasks}
    cells = "".join(f"{figures[task]:11.2f}" if task in figures else " " * 11 for task in TASKS)
    print(f"{label:28}{cells}{mean(figures.values()):11.2f}", flush=True)


def recorded(system: str) -> Callable[[str], float]:
    rows = csv.DictReader(read(CORPORA / "peers.tsv").splitlines(), delimiter="\t")
    wanted = (row for row in rows if (row["system"], row["seed"]) == (system, "10k"))
    return {row["task"]: float(row["accuracy"]) for row in wanted}.__getitem__


def with_dictionary(name: str) -> Callable[[str], float]:
    return lambda task: score(task, "--dict", CORPORA / task / name)


def peers() -> None:
    row("hmmtag", score)
    row("crf+raw", recorded("crf+raw"))
    row("hunpos", recorded("hunpos"))
    row("hmmtag, analyser", with_dictionary("analyser.apertium.gz"), ANALYSED)
    row("crf+raw+analyser", recorded("crf+raw+analyser"), ANALYSED)
    row("hmmtag, dictionary", with_dictionary("full.dict.gz"))
    row("crf+dict", recorded("crf+dict"))
    row("hunpos+dict", recorded("hunpos+dict"))


def small_seed() -> None:
    seed = "seed-2k.tagged"
    row("hmmtag, 2k", lambda task: score(task, seed=CORPORA / task / seed))
    row("crf+raw, 2k", lambda task: float(run(*peer("crf"), CORPORA / task, seed, "--raw")))


def left_out() -> None:
    row("no second look", lambda task: score(task, "--decode", "posterior"))
    row("no second look, Viterbi", lambda task: score(task, "--decode", "viterbi"))
    row("no Baum-Welch", lambda task: score(task, "--iterations", 0))
    row("no raw text", lambda task: score(task, raw=False))
    row("--recipe paper", lambda task: score(task, "--recipe", "paper"))


def gaps() -> None:
    def with_gaps(task: str) -> float:
        draw = random.Random(1).random
        entries = (line.split("\t") for line in read(CORPORA / task / "full.dict.gz").splitlines())
        kept = ([word, *(tag for tag in tags if draw() > 0.1)] for word, *tags in entries)
        text = "".join("\t".join(entry) + "\n" for entry in kept if entry[1:])
        return score(task, "--dict", write("gaps.dict", text))

    row("a tenth of pairs dropped", with_gaps)


def stopping() -> None:
    """How far the kept iteration is behind the best of ten, on the test curve."""

    def regret(recipe: str, dictionary: bool) -> Callable[[str], float]:
        def curve(task: str, *flags: object) -> list[dict[str, str]]:
            flags += ("--dict", CORPORA / task / "full.dict.gz") if dictionary else ()
            gold = CORPORA / task / "test.tagged"
            train(task, "--recipe", recipe, "--eval", gold, "--curve", "curve.csv", *flags)
            return list(csv.DictReader(read("curve.csv").splitlines()))

        def measure(task: str) -> float:
            kept = next(row for row in curve(task) if row["kept"] == "true")
            ten = curve(task, "--iterations", 10, "--keep", "last")
            return max(float(row["accuracy"]) for row in ten) - float(kept["accuracy"])

        return measure

    for recipe in ("default", "paper"):
        row(recipe, regret(recipe, dictionary=False))
        row(f"{recipe}, dictionary", regret(recipe, dictionary=True))


def calibration() -> None:
    """Expected calibration error in points, over ten bins of equal width."""

    def error(task: str) -> float:
        train(task)
        test = CORPORA / task / "test.tagged"
        lines = hmmtag("tag", test, "--to", "json").splitlines()
        tagged = [token for line in lines for token in json.loads(line)["tokens"]]
        gold = [tag for sentence in sentences_of(read(test)) for _, tag in sentence]
        excess = [0.0] * 10
        for token, tag in zip(tagged, gold, strict=True):
            probability = token["probability"]
            excess[min(int(10 * probability), 9)] += probability - (token["tag"] == tag)
        return 100 * sum(map(abs, excess)) / len(gold)

    row("calibration error", error)


def suggest() -> None:
    """From the 2k seed, 1,000 tokens a round, with the 40k seed's tags as the corrections."""

    def words(sentence: Sentence) -> str:
        return " ".join(token[0] for token in sentence)

    for task in ("en-brown", "nl-lassy"):
        seed = sentences_of(read(CORPORA / task / "seed-2k.tagged"))
        larger = sentences_of(read(CORPORA / task / "seed-40k.tagged"))
        pool = {words(sentence): sentence for sentence in larger if sentence not in seed}
        print(f"{task}: a random 10k gives {score(task):.2f}; chosen:", end="")
        for goal in range(3000, 12_000, 1000):
            accuracy = score(task, seed=write("seed.tagged", as_vertical(seed)))
            tokens = sum(map(len, seed))
            print(f" {accuracy:.2f} at {tokens},", end="", flush=True)
            text = write("pool.tok", "".join(line + "\n" for line in pool))
            picked = sentences_of(hmmtag("suggest", text, "--tokens", goal - tokens))
            seed += [pool.pop(words(sentence)) for sentence in picked]
        print()


if __name__ == "__main__":
    print(" " * 28 + "".join(f"{name:>11}" for name in [*TASKS, "mean"]))
    main(__doc__, peers, small_seed, left_out, gaps, stopping, calibration, suggest)
