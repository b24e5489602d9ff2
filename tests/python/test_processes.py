"""Threads, forks, signals and pipes."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hmmtag
import pytest
from conftest import COMMAND, RAW, ROOT, SEED, TEST, Tagged, output_of, run, words_of

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals and named pipes")


def test_threads_share_a_tagger(tagger: hmmtag.Tagger, gold: Tagged) -> None:
    jobs = [(words_of(gold)[start:] * 30, d) for start in range(8) for d in ["viterbi", None]]
    expected = [tagger.tag_sents(sentences, decode=decode) for sentences, decode in jobs]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: tagger.tag_sents(job[0], decode=job[1]), jobs)) == expected


def test_a_generator_may_use_the_tagger_that_reads_it(tagger: hmmtag.Tagger, gold: Tagged) -> None:
    assert tagger.accuracy(tagger.tag(words) for words in words_of(gold)) == 1
    nested = ([word for word, _ in tagger.tag(words)] for words in words_of(gold))
    assert tagger.tag_sents(nested) == tagger.tag_sents(words_of(gold))


@pytest.mark.parametrize("job", ["train", "tag_sents", "tag_text"])
def test_other_threads_run_meanwhile(tagger: hmmtag.Tagger, gold: Tagged, job: str) -> None:
    sentences, text = words_of(gold) * 1000, RAW.read_text(encoding="utf-8") * 50
    jobs: dict[str, Callable[[], object]] = {
        "train": lambda: hmmtag.train(str(SEED)),
        "tag_sents": lambda: tagger.tag_sents(sentences),
        "tag_text": lambda: tagger.tag_text(text),
    }
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    # The other thread now gets the GIL only if the job gives it up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        jobs[job]()
        assert ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_trains_and_tags(tagger: hmmtag.Tagger, gold: Tagged) -> None:
    def work() -> tuple[float, Tagged]:
        return hmmtag.train(SEED, RAW).accuracy(TEST), tagger.tag_sents(words_of(gold))

    expected = work()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(work() != expected), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


@posix
@pytest.mark.parametrize(
    "endless",
    [
        "hmmtag.train(seed, raw, iterations=10**9)",
        "hmmtag.train(seed, itertools.repeat(['the', 'dog']))",
        "hmmtag.train(seed, 'silent-pipe')",
        "tagger.tag_sents(itertools.repeat(['the', 'dog']))",
        "tagger.tag_file(itertools.repeat(['the', 'dog']), 'out.vrt')",
    ],
)
def test_ctrl_c_ends_a_call(endless: str, model: Path, tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "silent-pipe")
    script = f"""
import hmmtag, itertools, os, signal, sys, threading
seed, raw, tagger = sys.argv[1], sys.argv[2], hmmtag.Tagger.load(sys.argv[3])
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    {endless}
except KeyboardInterrupt:
    print(tagger.tag(["the"]))
"""
    command = [sys.executable, "-c", script, SEED, RAW, model]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout, done.stderr) == (0, "[('the', 'DT')]\n", "")
    assert not (tmp_path / "out.vrt").exists()


@posix
def test_ctrl_c_ends_the_command(tmp_path: Path) -> None:
    inputs = ["--seed", SEED, "--reestimate", RAW, "--iterations", str(10**9)]
    with subprocess.Popen(
        [COMMAND, "train", *inputs],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A shell makes its background jobs ignore the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stderr.readline().startswith(b"Read ")
            process.send_signal(signal.SIGINT)
            assert b"Traceback" not in process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert process.returncode == -signal.SIGINT


def test_a_closed_pipe_ends_the_command_quietly(model: Path) -> None:
    command = [COMMAND, "tag", "-m", model, *itertools.repeat(RAW, 50)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)


def test_the_command_has_its_name_and_exit_codes(tmp_path: Path) -> None:
    module = subprocess.check_output([sys.executable, "-m", "hmmtag", "--version"], text=True)
    assert module == output_of("--version") == f"hmmtag {hmmtag.__version__}\n"
    assert run("no-such-command").returncode == 2
    output_of("train", "--seed", SEED, "-o", tmp_path / "m", "--report", tmp_path / "r.html")
    assert "hmmtag train --seed" in (page := (tmp_path / "r.html").read_text(encoding="utf-8"))
    assert page.count("hmmtag train --seed") == page.count(">hmmtag train --seed")


def test_the_dask_example_tags_every_shard(model: Path, tmp_path: Path) -> None:
    shards, tagged = tmp_path / "shards", tmp_path / "tagged"
    shards.mkdir()
    paragraphs = RAW.read_text(encoding="utf-8").split("\n\n")
    for number in range(6):
        (shards / f"{number}.txt").write_text("\n\n".join(paragraphs[number::6]), encoding="utf-8")
    example = ROOT / "docs" / "examples" / "tag_with_dask.py"
    command = [sys.executable, example, model, shards, tagged, "--workers", "2"]
    assert "6 shards on 2 workers" in subprocess.check_output(command, text=True, timeout=120)
    for shard in shards.iterdir():
        expected = output_of("tag", "-m", model, "--to", "vertical", shard)
        assert (tagged / f"{shard.name}.vrt").read_text(encoding="utf-8") == expected
