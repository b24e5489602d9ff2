#!/usr/bin/env python3
"""Times the Python package beside rustling's HMM, and one machine beside a local Dask cluster.

It needs `pip install . rustling distributed`.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import hmmtag
from common import CORPORA, REPOSITORY, main, read, sentences_of
from rustling.hmm import HiddenMarkovModel

TASK = CORPORA / "es-gsd"
SEED, RAW = TASK / "seed-10k.tagged", TASK / "raw.tok.gz"
EXAMPLE = REPOSITORY / "docs" / "examples" / "tag_with_dask.py"
RUNS = 7
SHARDS, COPIES_IN_A_SHARD = 16, 16


def seconds(job: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    result = job()
    spent = clock() - start
    del result
    return spent


def fresh(tagger: hmmtag.Tagger) -> hmmtag.Tagger:
    """A copy that has met no word yet."""
    return pickle.loads(pickle.dumps(tagger))


def time_lists(tagger: hmmtag.Tagger, text: str) -> None:
    seed = sentences_of(read(SEED))
    peer = HiddenMarkovModel(n_states=len(tagger.tags))
    peer.fit([[word for word, _ in s] for s in seed], [[tag for _, tag in s] for s in seed])
    jobs = {
        "rustling predict": lambda: peer.predict,
        "tag_sents, viterbi, first call": lambda: partial(
            fresh(tagger).tag_sents, decode="viterbi"
        ),
        "tag_sents, viterbi, later calls": lambda: partial(tagger.tag_sents, decode="viterbi"),
        "tag_sents, default, first call": lambda: fresh(tagger).tag_sents,
        "tag_sents, default, later calls": lambda: tagger.tag_sents,
    }
    times: dict[str, list[float]] = {name: [] for name in jobs}
    # In turns, so that a busy moment hurts all alike, and on new strings, which cache their UTF-8.
    for _ in range(RUNS):
        for name, prepare in jobs.items():
            sentences = [line.split() for line in text.splitlines()]
            times[name].append(seconds(partial(prepare(), sentences)))
    tokens, peers = len(text.split()), min(times["rustling predict"])
    for name, spent in times.items():
        print(f"{name:34}{tokens / min(spent) / 1e6:6.2f}M tokens/s{peers / min(spent):6.1f}x")


def time_single_calls(tagger: hmmtag.Tagger, text: str) -> None:
    sentences = [words[:20] for line in text.splitlines() if len(words := line.split()) >= 20]

    def tag_each(tagger: hmmtag.Tagger) -> None:
        for words in sentences:
            tagger.tag(words)

    for name, prepare in [("first pass", partial(fresh, tagger)), ("later passes", lambda: tagger)]:
        spent = min(seconds(partial(tag_each, prepare())) for _ in range(RUNS))
        print(f"tag, 20 tokens, {name:18}{spent / len(sentences) * 1e6:6.2f} µs a call")


def cluster() -> None:
    tagger, text, folder = hmmtag.train(SEED, RAW), read(RAW), Path.cwd()
    shards, model = folder / "shards", folder / "model.hmm"
    shards.mkdir()
    tagger.save(model)
    for number in range(SHARDS):
        (shards / f"{number}.tok").write_text(text * COPIES_IN_A_SHARD, encoding="utf-8")
    tokens = len(text.split()) * SHARDS * COPIES_IN_A_SHARD
    one_process = partial(tagger.tag_file, shards, folder / "all.vrt")
    dask = [sys.executable, EXAMPLE, model, shards, folder / "tagged"]
    jobs = {
        "tag_file, default, one core": partial(one_process, threads=1),
        "tag_file, default, all cores": one_process,
        "tag_file, viterbi, all cores": partial(one_process, decode="viterbi"),
        "Dask, default, all cores": partial(subprocess.check_output, dask),
    }
    print(f"{tokens:,} tokens in {SHARDS} shards, {os.cpu_count()} cores, by the wall clock")
    for name, job in jobs.items():
        spent = min(seconds(job, time.perf_counter) for _ in range(2))
        print(f"{name:34}{spent:6.1f} s{tokens / spent * 3600 / 1e9:6.0f} billion tokens an hour")


def calls() -> None:
    tagger, text = hmmtag.train(SEED, RAW), read(RAW)
    time_lists(tagger, text)
    time_single_calls(tagger, text)


if __name__ == "__main__":
    main(__doc__, calls, cluster)
