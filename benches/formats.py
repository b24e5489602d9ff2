#!/usr/bin/env python3
"""Measures the tokeniser, each reader and writer, and tagging an Apertium stream."""

import difflib
import json
from pathlib import Path

from common import BINARY, DATA, cost, main, peer, read, run


def cpu_seconds(*command: object) -> float:
    return cost(*command, runs=5).cpu


def texts_and_words(treebank: str) -> list[tuple[str, list[str]]]:
    sentences = []
    for block in treebank.strip().split("\n\n"):
        lines = block.split("\n")
        text = next(
            line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")
        )
        rows = [line.split("\t") for line in lines]
        sentences.append((text, [row[1] for row in rows if row[0].isdigit()]))
    return sentences


def train_for_test_text(name: str) -> list[tuple[str, list[str]]]:
    dev, test = (DATA / f"samples/conllu/{name}-ud-{part}.conllu.gz" for part in ("dev", "test"))
    run(BINARY, "train", "--seed", dev, "--keep", "last")
    return texts_and_words(read(test))


def tokeniser() -> None:
    """Word F1 with a sentence a line, and sentence-end F1 with all lines joined by spaces."""
    for name in ("en_ewt", "fr_sequoia", "wo_wtb"):
        gold = train_for_test_text(name)
        lines = "".join(text + "\n" for text, _ in gold)
        right = total = 0
        tagged = run(BINARY, "tag", "--from", "lines", "--to", "json", stdin=lines).splitlines()
        for (_, words), line in zip(gold, tagged, strict=True):
            found = [token["word"] for token in json.loads(line)["tokens"]]
            matches = difflib.SequenceMatcher(
                None, words, found, autojunk=False
            ).get_matching_blocks()
            right += sum(match.size for match in matches)
            total += len(words) + len(found)
        ends = {at for at, char in enumerate(lines) if char == "\n"}
        running = run(BINARY, "tag", "--to", "json", stdin=lines.replace("\n", " "))
        found_ends = {json.loads(line)["tokens"][-1]["end"] for line in running.splitlines()}
        sentence_f1 = 200 * len(ends & found_ends) / (len(ends) + len(found_ends))
        print(f"{name:12}word F1 {200 * right / total:.2f}   sentence F1 {sentence_f1:.1f}")


def speed() -> None:
    """A rate is of a whole process, so it includes counting words, or tagging them."""
    one = ("--threads", 1)
    run(
        BINARY,
        "train",
        "--seed",
        DATA / "samples/conllu/es_gsd-ud-test.conllu.gz",
        "--keep",
        "last",
    )
    Path("raw.tok").write_text(read(DATA / "corpora/es-gsd/raw.tok.gz") * 3, encoding="utf-8")
    tag = (BINARY, "tag", *one, "--decode", "viterbi")
    print(f"{'MB/s':12}{'read':>8}{'write':>8}{'both':>8}")
    for name in ("tokens", "slash", "vertical", "csv", "conllu", "apertium", "json"):
        path = Path("raw.tok" if name == "tokens" else f"raw.{name}")
        writing = reading = both = None
        if name != "tokens":
            run(*tag, "raw.tok", "--to", name, "-o", path)
            writing = cpu_seconds(*tag, "raw.tok", "--to", name)
        if name != "json":
            reading = cpu_seconds(BINARY, "vocab", *one, f"{name}:{path}")
            both = cpu_seconds(*tag, f"{name}:{path}")
        rates = (
            f"{path.stat().st_size / 1e6 / time:8.0f}" if time else " " * 8
            for time in (reading, writing, both)
        )
        print(f"{name:12}{''.join(rates)}")
    for name in ("en_ewt", "fr_sequoia", "wo_wtb"):
        gold = train_for_test_text(name)
        text = "".join(text + "\n" for text, _ in gold).encode()
        size = Path("raw.txt").write_bytes(text * (20_000_000 // len(text)))
        seconds = cpu_seconds(BINARY, "vocab", *one, "-m", "model.hmm", "raw.txt")
        print(f"{'text':12}{size / 1e6 / seconds:8.0f}  {name}")


def apertium() -> None:
    """Both taggers get the same hand-tagged seed and the same analysed streams."""
    for name in ("paper-en", "en-ewt"):
        task = DATA / "corpora" / name
        run(*peer("apertium"), task, ".")
        seed = ("seed.tagged", "seed.untagged")
        run("apertium-tagger", "-s", 0, "dictionary.dic", "tagset.tsx", "0.prob", *seed)
        run(
            "apertium-tagger",
            "-s",
            1,
            "dictionary.dic",
            "raw.untagged",
            "tagset.tsx",
            "1.prob",
            *seed,
        )
        run(
            BINARY,
            "train",
            "--from",
            "apertium",
            "--seed",
            "seed.tagged",
            "--reestimate",
            "raw.untagged",
        )
        Path("long.untagged").write_bytes(Path("raw.untagged").read_bytes() * 10)
        taggers = {
            "apertium-tagger -s 0": ("apertium-tagger", "-g", "0.prob"),
            "apertium-tagger -s 1": ("apertium-tagger", "-g", "1.prob"),
            "hmmtag": (BINARY, "tag", "--threads", 1, "--from", "apertium"),
            "hmmtag --decode viterbi": (
                BINARY,
                "tag",
                "--threads",
                1,
                "--from",
                "apertium",
                "--decode",
                "viterbi",
            ),
        }
        # In turns, so that a busy moment hurts all alike.
        turns = [[cost(*c, "long.untagged").cpu for c in taggers.values()] for _ in range(7)]
        seconds = dict(zip(taggers, map(min, zip(*turns, strict=True)), strict=True))
        for label, command in taggers.items():
            Path("test.out").write_text(run(*command, "test.untagged"), encoding="utf-8")
            accuracy = run(*peer("apertium"), task, ".", "--score", "test.out").strip()
            ratio = seconds["apertium-tagger -s 1"] / seconds[label]
            print(f"{name:10}{label:26}{accuracy:>6}%{ratio:6.1f}x")


if __name__ == "__main__":
    main(__doc__, tokeniser, speed, apertium)
