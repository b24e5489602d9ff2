"""The English sample, as files and in memory, and the installed command to compare with."""

import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path

import hmmtag
import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "corpora" / "en"
SEED, RAW, TEST = SAMPLE / "seed.tagged", SAMPLE / "raw.txt", SAMPLE / "test.tagged"
DICTIONARY = SAMPLE / "lexicon.dict"
COMMAND = Path(sysconfig.get_path("scripts")) / "hmmtag"

Tagged = list[list[tuple[str, str]]]
ModelBytes = Callable[[hmmtag.Tagger], bytes]


def run(*arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
    command = [str(COMMAND), *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=60)


def output_of(*arguments: object, stdin: str = "") -> str:
    done = run(*arguments, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pairs_in(vertical: str) -> Tagged:
    blocks = [block.splitlines() for block in vertical.strip().split("\n\n")]
    return [[(line.split("\t")[0], line.split("\t")[1]) for line in block] for block in blocks]


def words_of(sentences: Tagged) -> list[list[str]]:
    return [[word for word, _ in sentence] for sentence in sentences]


@pytest.fixture(scope="session")
def tagger() -> hmmtag.Tagger:
    return hmmtag.train(seed=SEED, reestimate=RAW)


@pytest.fixture(scope="session")
def model(tagger: hmmtag.Tagger, tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("model") / "model.hmm"
    tagger.save(path)
    return path


@pytest.fixture
def seed() -> Tagged:
    return pairs_in(SEED.read_text(encoding="utf-8"))


@pytest.fixture
def gold() -> Tagged:
    return pairs_in(TEST.read_text(encoding="utf-8"))


@pytest.fixture
def bytes_of(tmp_path: Path) -> ModelBytes:
    def saved(tagger: hmmtag.Tagger) -> bytes:
        tagger.save(tmp_path / "saved.hmm")
        return (tmp_path / "saved.hmm").read_bytes()

    return saved
