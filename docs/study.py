#!/usr/bin/env python3
"""Measures the tables and pictures of study.md again, and the README's curve.

Usage: HMMTAG_DATA=FOLDER docs/study.py [HMMTAG]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Cell = Callable[[Json], str]
Rows = list[tuple[str, Cell]]

DOCS = Path(__file__).resolve().parent
STUDIES = {
    "English": "paper-en/test.tagged --seed-sizes 1k,2k,5k,10k",
    "French": "fr-sequoia/seed-40k.tagged fr-sequoia/test.tagged",
    "Dutch": "nl-lassy/seed-40k.tagged nl-lassy/test.tagged",
    "Dutch, collapsed": "nl-lassy/seed-40k.tagged nl-lassy/test.tagged --tag-map cgn",
    "Spanish": "es-gsd/seed-40k.tagged es-gsd/test.tagged",
}
CURVE = (
    "train --seed en-brown/seed-10k.tagged --reestimate en-brown/raw.tok.gz"
    " --eval en-brown/test.tagged --iterations 8"
)


def run(study: Json, name: str, stopping: str = "fixed", decoder: str = "") -> Json:
    """The last such run, which is the posterior one where there are two."""
    wanted = {"experiment": name, "stopping": stopping, "draw": None}
    runs: list[Json] = [r for r in study["runs"] if wanted.items() <= r.items()]
    return [r for r in runs if decoder in ("", r["decoder"])][-1]


def at(name: str, *iterations: int, column: str = "accuracy", decoder: str = "") -> Cell:
    def cell(study: Json) -> str:
        curve = run(study, name, decoder=decoder)["curve"]
        return ", ".join(f"{curve[i][column]:.2f}" for i in iterations)

    return cell


def best(name: str) -> Cell:
    def cell(study: Json) -> str:
        row = max(run(study, name)["curve"], key=lambda row: row["accuracy"])
        return f"{row['accuracy']:.2f} ({row['iteration']})"

    return cell


def kept(name: str, column: str) -> Cell:
    def cell(study: Json) -> str:
        unaided = run(study, name, "cross_validation")
        row = next(row for row in unaided["curve"] if row["kept"])
        return f"{(unaided | row)[column]:.2f} ({row['iteration']})"

    return cell


def default_start(study: Json) -> str:
    return f"{run(study, 'default', 'cross_validation')['curve'][0]['accuracy']:.2f}"


TABLES: dict[str, Rows] = {
    "corpora": [
        ("Tagged tokens", lambda study: f"{study['tokens']:,}"),
        ("Tags", lambda study: str(study["tags"])),
    ],
    "start": [
        ("Most frequent tag", lambda study: f"{run(study, 'seed')['baseline']:.2f}"),
        ("Seed alone", at("seed", 0)),
        ("With the equiprobable dictionary", at("equiprobable", 0)),
        ("With the frequency-weighted one", at("frequency", 0)),
        ("With the ideal one", at("ideal", 0)),
        ("Unseen test", at("unseen", 0)),
        ("Self-test", at("self_test", 0)),
        ("Self-test with Viterbi", at("self_test", 0, decoder="viterbi")),
        ("Default recipe", kept("default", "final_accuracy")),
        ("Default recipe with the dictionary", kept("default_dictionary", "final_accuracy")),
    ],
    "iterations": [
        ("Self-test at 2, 5, 10", at("self_test", 2, 5, 10)),
        ("Unseen test at 1, 10", at("unseen", 1, 10)),
        ("Seed alone at 1, 10", at("seed", 1, 10)),
        ("Seed alone, best", best("seed")),
        ("Equiprobable at 1, 3, 40", at("equiprobable", 1, 3, 40)),
        ("Frequency-weighted at 1, 40, 100", at("frequency", 1, 40, 100)),
        ("Default recipe's HMM at 0", default_start),
        ("Default recipe's HMM, kept", kept("default", "accuracy")),
    ],
    "unknown": [
        ("Known words at 0, 10", at("seed", 0, 10, column="known")),
        ("Unknown words at 0, 10", at("seed", 0, 10, column="unknown")),
        ("Unknown words, default recipe's HMM", kept("default", "unknown")),
    ],
    "stopping": [
        (f"{title}: {which}", cell)
        for title, name in [
            ("Seed alone", "seed"),
            ("Equiprobable", "equiprobable"),
            ("Frequency-weighted", "frequency"),
        ]
        for which, cell in [("kept", kept(name, "accuracy")), ("best", best(name))]
    ],
}
# The paper's figures for the Susanne corpus, by row.
PUBLISHED = {
    "Tags": "230",
    "Seed alone": "77.84",
    "With the ideal one": "93.51",
    "Self-test": "97.80",
    "Self-test at 2, 5, 10": "97.25, 96.62, 95.85",
    "Seed alone, best": "80.35",
    "Equiprobable at 1, 3, 40": "92.92, 93.81, 92.87",
    "Frequency-weighted at 1, 40, 100": "88.91, 93.01, 93.05",
}
# Its figures for other languages, each with the nearest of ours.
LANGUAGES = [
    ("French", "unseen text, 10 iterations", "98.44 (268 tags)", at("equiprobable", 10)),
    ("Dutch", "iterations 1, 10", "83.57, 88.53 (317 tags)", at("equiprobable", 1, 10)),
    ("Dutch, collapsed", "iterations 1, 10", "96.04, 95.19 (10 tags)", at("equiprobable", 1, 10)),
    ("Spanish", "ambiguous, self-test", "95.52 (28 tags)", at("self_test", 0, column="ambiguous")),
    ("Spanish", "ambiguous, unseen", "85.09", at("unseen", 0, column="ambiguous")),
]


def table(name: str, studies: dict[str, Json]) -> str:
    if name == "languages":
        lines = [["Language", "Measure", "1994", "Ours"]]
        lines += [[*row, cell(studies[row[0]])] for *row, cell in LANGUAGES]
    else:
        lines = [["", *studies]]
        lines += [[title, *map(cell, studies.values())] for title, cell in TABLES[name]]
        if any(line[0] in PUBLISHED for line in lines):
            for line in lines:
                line.insert(1, PUBLISHED.get(line[0], "") if line[0] else "English, 1994")
    lines.insert(1, ["---"] * len(lines[0]))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def main() -> None:
    program = os.path.abspath(sys.argv[1]) if len(sys.argv) > 1 else "hmmtag"
    corpora = Path(os.environ["HMMTAG_DATA"]) / "corpora"

    def hmmtag(*arguments: str | Path) -> None:
        subprocess.run([program, *arguments], cwd=corpora, check=True, stdout=subprocess.DEVNULL)

    studies = {}
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        for language, arguments in STUDIES.items():
            hmmtag("experiment", *arguments.split(), "--out", out)
            studies[language] = json.loads((out / "results.json").read_text())
            name = language.lower().replace(", ", "-")
            shutil.copy(out / "plots.svg", DOCS / "images" / f"study-{name}.svg")
        hmmtag(*CURVE.split(), "-o", out / "model.hmm", "--curve", DOCS / "images" / "curve.svg")

    page = DOCS / "study.md"
    text = re.sub(
        r"(<!-- table: (\w+) -->\n\n)(?:\|.*\n)*",
        lambda found: found[1] + table(found[2], studies),
        page.read_text(encoding="utf-8"),
    )
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
