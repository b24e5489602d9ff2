#!/usr/bin/env python3
"""Times every command, format, decoder, recipe and interface on one sentence, on a usual input and
on ten times that. The Python part needs the package installed in the Python that runs this."""

import gzip
import json
import sys
from collections.abc import Callable
from pathlib import Path

import inputs
from common import (
    BINARY,
    CORPORA,
    DATA,
    REPOSITORY,
    as_vertical,
    cost,
    hmmtag,
    main,
    read,
    run,
    sentences_of,
    write,
)

SEED = CORPORA / "es-gsd/seed-10k.tagged"
LINES = read(CORPORA / "es-gsd/raw.tok.gz").splitlines(keepends=True)
DECODERS = ("viterbi", "posterior", "refined")
RECIPES = ("default", "paper")


def sizes(make: Callable[[str], str], name: str, lines: int = len(LINES) // 2) -> list[str]:
    """Three files, made from one sentence, from `lines` of them, and from ten times as many."""
    texts = (LINES[0], "".join(LINES[:lines]), "".join((LINES * 5)[: 10 * lines]))
    return [write(f"{size}-{name}", make(text)) for size, text in enumerate(texts)]


def row(label: str, files: list[str], *command: object, program: object = BINARY) -> None:
    """Times `command` with each of `files` in the place of `{}`."""
    costs = [
        cost(program, *(file if part == "{}" else part for part in command), runs=runs)
        for file, runs in zip(files, (3, 2, 1), strict=True)
    ]
    cells = "".join(f"{spent.wall:8.3f} s{spent.megabytes:6.0f} MB" for spent in costs)
    print(f"{label:36}{cells}{costs[2].wall / costs[1].wall:7.1f}x", flush=True)


def prepare() -> list[str]:
    raw = sizes(str, "raw.tok")
    hmmtag("train", "--seed", SEED, "--reestimate", raw[1])
    return raw


def tagged(form: str) -> Callable[[str], str]:
    return lambda text: hmmtag("tag", "--from", "tokens", "--to", form, stdin=text)


def commands() -> None:
    raw, train = prepare(), ("train", "-o", "other.hmm", "--seed")
    for recipe in RECIPES:
        row(f"train, {recipe}", raw, *train, SEED, "--reestimate", "{}", "--recipe", recipe)
    seeds = sizes(tagged("vertical"), "seed.tagged", 350)
    row("train, by the seed's size", seeds, *train, "{}")
    row("train --report", raw, *train, SEED, "--reestimate", "{}", "--report", "train.html")
    for decoder in DECODERS:
        row(f"tag, {decoder}", raw, "tag", "{}", "--decode", decoder)
    row("tag --threshold", raw, "tag", "{}", "--threshold", 0.1)
    gold = sizes(tagged("vertical"), "gold.tagged", 2000)
    row("eval", gold, "eval", "{}")
    row("eval --report", gold, "eval", "{}", "--report", "eval.html")
    row("suggest", raw, "suggest", "{}")
    row("vocab", raw, "vocab", "{}")
    row("inspect --export", ["model.hmm"] * 3, "inspect", "{}", "--export", "tables")
    corpora = sizes(tagged("vertical"), "corpus.tagged", 600)
    row("experiment", [seeds[1], *corpora[1:]], "experiment", "{}", "--out", "study")


def lexicon() -> None:
    raw = prepare()
    row("lexicon extend", raw, "lexicon", "extend", "--seed", SEED, "--corpus", "{}")
    words = hmmtag("vocab", raw[1]).splitlines(keepends=True)[100:]
    cluster = ("lexicon", "cluster", "--corpus", raw[1], "--words", "{}")
    lists = [write(f"{count}.txt", "".join(words[:count])) for count in (3, 300, 3000)]
    for method in ("vectors", "counts", "hdp"):
        row(f"lexicon cluster, {method}", lists, *cluster, "--method", method)
    nouns = read(DATA / "lexicon/nl-gender/nouns.tsv").splitlines(keepends=True)
    counts = (20, len(nouns) // 10, len(nouns))
    tables = [write(f"{count}.tsv", "".join(nouns[:count])) for count in counts]
    for learner in ("softmax", "tree", "ib1", "igtree"):
        predict = ("lexicon", "predict", "{}", "--target", "gender", "--learner", learner)
        row(f"lexicon predict, {learner}", tables, *predict)
    blocks = read(DATA / "lexicon/es-copula/train.conllu.gz").strip().split("\n\n")
    parts = (blocks[:100], blocks, blocks * 10)
    banks = [write(f"{len(part)}.conllu", "\n\n".join(part) + "\n\n") for part in parts]
    row("choose", banks, "choose", "--train", "{}", "--test", banks[1])


def formats() -> None:
    raw = prepare()
    for form in ("text", "lines"):
        row(f"tag --from {form}", raw, "tag", "{}", "--from", form)
    for form in ("slash", "underscore", "vertical", "csv", "tsv", "conllu", "apertium"):
        row(f"tag, {form} to itself", sizes(tagged(form), form), "tag", "{}", "--from", form)
    row("tag --to json", raw, "tag", "{}", "--to", "json")
    for name in raw:
        Path(f"{name}.gz").write_bytes(gzip.compress(Path(name).read_bytes(), 3))
    row("tag from gzip", [f"{name}.gz" for name in raw], "tag", "{}")
    row("tag to gzip", raw, "tag", "{}", "-o", "out.vrt.gz")


def hard_inputs() -> None:
    raw, train = prepare(), ("train", "-o", "other.hmm", "--reestimate", "{}", "--seed")
    tag_with_other = ("tag", "{}", "-m", "other.hmm")

    french = sentences_of(read(CORPORA / "fr-sequoia/seed-10k.tagged"))
    seed = list(inputs.with_finer_tags(french))
    count = len({tag for sentence in seed for _, tag in sentence})
    text = read(CORPORA / "fr-sequoia/raw.tok.gz")
    french_raw = sizes(lambda spanish: (text * 6)[: len(spanish)], "french.tok")
    write("fine.tagged", as_vertical(seed))
    for recipe in RECIPES:
        label = f"{count} tags, {recipe}"
        row(f"{label}: train", french_raw, *train, "fine.tagged", "--recipe", recipe)
        row(f"{label}: tag", french_raw, *tag_with_other)

    unknown = sizes(lambda text: inputs.with_new_words(text, 0.8), "unknown.tok", 4000)
    row("unknown words: train", unknown, *train, SEED)
    row("unknown words: tag", unknown, "tag", "{}")

    tags = sorted({tag for sentence in french for _, tag in sentence})
    words = hmmtag("vocab", french_raw[2], CORPORA / "fr-sequoia/seed-10k.tagged").splitlines()
    own = {word: f"\t{tag}" for sentence in french for word, tag in sentence}
    lines = inputs.dictionary(len(words), tags, 20).splitlines()
    entries = (
        word + own.get(word, "") + line[line.index("\t") :] + "\n"
        for word, line in zip(words, lines, strict=True)
    )
    wide = (CORPORA / "fr-sequoia/seed-10k.tagged", "--dict", write("wide.dict", "".join(entries)))
    for recipe in RECIPES:
        row(f"20 tags a word, {recipe}: train", french_raw, *train, *wide, "--recipe", recipe)
        row(f"20 tags a word, {recipe}: tag", french_raw, *tag_with_other)

    endless = sizes(lambda text: text.replace("\n", " "), "endless.tok", 5000)
    row("one endless sentence: train", endless, *train, SEED)
    row("one endless sentence: tag", endless, "tag", "{}")

    folders = [f"{count}-files" for count in (1, 2000, 20_000)]
    for folder in folders:
        Path(folder).mkdir()
        for number in range(int(folder.split("-")[0])):
            write(f"{folder}/{number}.txt", LINES[number])
    row("small files: train", folders, *train, SEED)
    row("small files: tag", folders, "tag", "{}")
    row("a seed of one sentence: train", raw, *train, write("one.tagged", as_vertical(french[:1])))


def interfaces() -> None:
    raw, manifest = prepare(), REPOSITORY / "Cargo.toml"
    build = ("cargo", "bench", "--manifest-path", manifest, "--bench", "api", "--no-run")
    messages = map(json.loads, run(*build, "--message-format", "json").splitlines())
    api = next(m["executable"] for m in messages if m.get("target", {}).get("name") == "api")
    for recipe in RECIPES:
        row(f"Rust: train, {recipe}", raw, "train", recipe, SEED, "{}", program=api)
    for decoder in DECODERS:
        row(f"Rust: tag, {decoder}", raw, "tag", decoder, "model.hmm", "{}", program=api)

    def python(label: str, statement: str) -> None:
        script = f"import hmmtag, sys; _, seed, file = sys.argv; {statement}"
        row(f"Python: {label}", raw, "-c", script, SEED, "{}", program=sys.executable)

    load, lists = "tagger = hmmtag.Tagger.load('model.hmm')", "map(str.split, open(file))"
    for recipe in RECIPES:
        python(f"train, {recipe}", f"hmmtag.train(seed, file, recipe='{recipe}')")
    python("train from lists", f"hmmtag.train(seed, {lists})")
    for decoder in DECODERS:
        python(f"tag_sents, {decoder}", f"{load}; tagger.tag_sents({lists}, decode='{decoder}')")
    python("tag", f"{load}; all(map(tagger.tag, {lists}))")
    python("tag_text", f"{load}; tagger.tag_text(open(file).read())")
    python("tag_file", f"{load}; tagger.tag_file(file, 'out.vrt')")


if __name__ == "__main__":
    print(f"{'':36}{'one sentence':>19}{'usual':>19}{'ten times':>19}{'growth':>8}")
    main(__doc__, commands, lexicon, formats, hard_inputs, interfaces)
