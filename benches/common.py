"""What the benchmarks share: the data, running and timing a process, and the command line."""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("HMMTAG", REPOSITORY / "target/release/hmmtag")).resolve()
DATA = Path(os.environ["HMMTAG_DATA"]).resolve()
CORPORA = DATA / "corpora"

Sentence = list[list[str]]


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def run(*command: object, stdin: str = "") -> str:
    words = [str(part) for part in command]
    done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(words)}\n{done.stderr}")
    return done.stdout


def hmmtag(*arguments: object, stdin: str = "") -> str:
    return run(BINARY, *arguments, stdin=stdin)


def peer(name: str) -> tuple[object, ...]:
    return (sys.executable, DATA / f"peers/{name}_peer.py")


def cost(*command: object, runs: int = 1) -> Cost:
    """The whole process's quickest run, with its standard output thrown away."""

    def once() -> Cost:
        # A child of this process would count this process's memory as its own.
        words = ["time", "-o", "cost", "-f", "%M", *map(str, command)]
        with open("errors", "w") as errors:
            start = time.perf_counter()
            child = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
        if status:
            sys.exit(f"{' '.join(words)}\n{read('errors')}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(read("cost")) / 1024)

    return min(once() for _ in range(runs))


def read(path: Path | str) -> str:
    content = Path(path).read_bytes()
    return (gzip.decompress(content) if Path(path).suffix == ".gz" else content).decode()


def write(name: str, text: str) -> str:
    Path(name).write_bytes(text.encode())
    return name


def sentences_of(vertical: str) -> list[Sentence]:
    blocks = vertical.strip("\n").split("\n\n")
    return [[line.split("\t") for line in block.split("\n")] for block in blocks]


def as_vertical(sentences: Iterable[Sentence]) -> str:
    return "".join("".join("\t".join(token) + "\n" for token in s) + "\n" for s in sentences)


def main(description: str | None, *parts: Callable[[], None]) -> None:
    """Runs the parts that the command line names, or else all, in a scratch folder."""
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(by_name)} (default: all)")
    for name in parser.parse_args().parts or by_name:
        if name not in by_name:
            parser.error(f"there is no part {name}")
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            print(f"== {name}", flush=True)
            by_name[name]()
