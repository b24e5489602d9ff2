#!/usr/bin/env python3
"""Scores the lexicon commands, and times each learner beside TiMBL, J48 or tomotopy.

Both sides get the same features and folds, and one thread. Times are CPU seconds of whole
processes, but tomotopy's covers its training alone.
"""

import json
import os
import random
import re
import resource
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from common import BINARY, DATA, main, read, run

SETS = DATA / "lexicon"
ENGLISH = [DATA / "corpora" / name / "raw.tok.gz" for name in ("en-brown", "en-ewt")]
WEKA = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")

Row = list[str]


def lines_of(path: Path) -> list[str]:
    return read(path).splitlines()


def table(name: str) -> list[Row]:
    return [line.split("\t") for line in lines_of(SETS / name)[1:]]


def write(name: str, rows: Iterable[Sequence[str]], separator: str = "\t") -> str:
    Path(name).write_text("".join(separator.join(row) + "\n" for row in rows))
    return name


def timed(*command: object) -> tuple[str, float]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    return run(*command), used() - before


def splits(rows: list[Row], folds: int) -> Iterator[tuple[list[Row], list[Row]]]:
    for fold in range(folds):
        yield [row for index, row in enumerate(rows) if index % folds != fold], rows[fold::folds]


def compare(work: str, peer: str, ours: tuple[str, float], theirs: tuple[str, float]) -> None:
    times = f"{ours[1]:.2f} s against {theirs[1]:.2f} s, {theirs[1] / ours[1]:.1f} times as fast"
    print(f"{work}: hmmtag {ours[0]}, {peer} {theirs[0]}; {times}", flush=True)


class Bench:
    def __init__(self, scale: int) -> None:
        self.scale = scale
        self.random = random.Random(1)

    def hmmtag(self, *arguments: object) -> tuple[Any, float]:
        output, seconds = timed(BINARY, *arguments, "--json", "--threads", 1)
        return json.loads(output), seconds

    def predict(self, rows: list[Row], *options: object) -> tuple[str, float]:
        """Cross-validates rows of features that end in their class."""
        header = ["word", *(f"f{index}" for index in range(len(rows[0]) - 1)), "class"]
        name = write("table.tsv", [header, *(["w", *row] for row in rows)])
        result, seconds = self.hmmtag(
            "lexicon", "predict", name, "--target", "class", "--features", "columns", *options
        )
        return f"{result['accuracy']:.2f}", seconds

    def defaults(self) -> None:
        """The default settings on each data set, at its own size."""
        entries = SETS / "en-speechpart/entries.tsv"
        lines = [line.split("\t") for line in lines_of(entries)]
        nouns = write("nouns.tsv", [lines[0], *(row for row in lines if row[2].endswith("Noun"))])
        evidence = [
            "--target",
            "speechpart",
            "--ontology",
            SETS / "en-speechpart/ontology.tsv.gz",
            "--corpus",
            *ENGLISH,
        ]
        jobs: dict[str, list[object]] = {
            "nl-gender": ["lexicon", "predict", SETS / "nl-gender/nouns.tsv", "--target", "gender"],
            "en-speechpart": ["lexicon", "predict", entries, *evidence],
            "mass against count": ["lexicon", "predict", nouns, *evidence],
            "en-verbclass": [*verb_clustering(), "--corpus", *ENGLISH],
        }
        for name in ("es-copula", "ja-locative"):
            jobs[name] = [
                "choose",
                "--train",
                SETS / name / "train.conllu.gz",
                "--test",
                SETS / name / "test.conllu.gz",
            ]
        for name, job in jobs.items():
            result, seconds = self.hmmtag(*job)
            score = (
                f"{result['accuracy']:.2f}" if "accuracy" in result else f"F1 {result['f1']:.3f}"
            )
            print(f"{name}: {score} in {seconds:.2f} s", flush=True)

    def indonesian(self) -> None:
        """Clusters common stems. A stem's class is the part of speech of most of its tokens."""
        corpus, paradigms = DATA / "corpora/id-gsd/raw.tok.gz", DATA / "samples/ind.unimorph.gz"
        counts = Counter(word for line in lines_of(corpus) for word in line.lower().split())
        cells = (line.split("\t") for line in lines_of(paradigms) if line)
        uses: dict[str, Counter[str]] = defaultdict(Counter)
        for stem, form, part in sorted(
            {(stem, form, features.split(";")[0]) for stem, form, features in cells}
        ):
            uses[stem][part] += counts[form]
        classes = [
            [stem, parts.most_common(1)[0][0]]
            for stem, parts in uses.items()
            if parts.total() >= 20
        ]
        gold = write("stems.tsv", [["word", "class"], *classes])
        job = [
            "lexicon",
            "cluster",
            "--corpus",
            corpus,
            "--words",
            gold,
            "--gold",
            gold,
            "--forms",
            paradigms,
        ]
        for clusters in (3, 10):
            for method in ("vectors", "counts", "hdp"):
                result, _ = self.hmmtag(*job, "--method", method, "--clusters", clusters)
                scores = ", ".join(
                    f"{key} {result[key]:.3f}" for key in ("precision", "recall", "f1")
                )
                baselines = ", ".join(
                    f"{key} {result[key]['f1']:.3f}" for key in ("majority", "random")
                )
                print(f"{len(classes)} stems, {clusters} clusters, {method}: {scores}; {baselines}")

    def timbl(self) -> None:
        """Dutch gender from the last five letters. Larger tables respell the first two."""
        nouns = [
            [*word.rjust(5, "=")[-5:], gender] for word, gender in table("nl-gender/nouns.tsv")
        ]
        rows = nouns + [
            [*self.random.choice(nouns)[:2], *row[2:]] for row in nouns * (self.scale - 1)
        ]

        def peer(runs: Iterable[tuple[list[Row], list[Row]]], *options: str) -> tuple[str, float]:
            right, total = 0, 0.0
            for train, test in runs:
                files = [
                    "-f",
                    write("train", train),
                    "-t",
                    write("test", test) if test else "leave_one_out",
                ]
                total += timed("timbl", *files, "-F", "Columns", "-w1", "-o", "answers", *options)[
                    1
                ]
                right += sum(
                    line.split()[-1] == line.split()[-2] for line in lines_of(Path("answers"))
                )
            return f"{100 * right / len(rows):.2f}", total

        size = f"{len(rows)} rows"
        ours = self.predict(rows, "--learner", "ib1", "--folds", "loo")
        compare(f"ib1, {size}, leave-one-out", "TiMBL", ours, peer([(rows, [])], "-a0"))
        ours = self.predict(rows, "--learner", "ib1", "--metric", "mvdm")
        compare(
            f"ib1 with value difference, {size}",
            "TiMBL",
            ours,
            peer(splits(rows, 10), "-a0", "-mM"),
        )
        compare(
            f"igtree, {size}",
            "TiMBL",
            self.predict(rows, "--learner", "igtree"),
            peer(splits(rows, 10), "-a1"),
        )

    def j48(self) -> None:
        """Parts of speech. Larger tables mix features within a class, and get two folds."""
        entries = speechpart_features()
        peers: dict[str, list[list[Row]]] = defaultdict(list)
        for entry in entries:
            peers[entry[3][0]].append(entry)
        mixed = (
            [self.random.choice(peers[entry[3][0]])[group] for group in range(4)]
            for entry in entries * (self.scale - 1)
        )
        rows = [[cell for group in entry for cell in group] for entry in (*entries, *mixed)]
        folds = 10 if self.scale == 1 else 2

        head = [["@relation speechpart"]]
        for index, column in enumerate(zip(*rows, strict=True)):
            kind = "numeric" if 3 <= index < 10 else "{" + ",".join(sorted(set(column))) + "}"
            head.append([f"@attribute f{index} {kind}"])
        right, total = 0, 0.0
        for train, test in splits(rows, folds):
            files = [
                write(name, [*head, ["@data"], *part], ",")
                for name, part in (("a.arff", train), ("b.arff", test))
            ]
            java = ["java", "-XX:+UseSerialGC", "-cp", WEKA, "weka.classifiers.trees.J48"]
            output, seconds = timed(*java, "-t", files[0], "-T", files[1], "-o", "-v")
            right += int(re.findall(r"Correctly Classified Instances +(\d+)", output)[-1])
            total += seconds
        ours = self.predict(rows, "--learner", "tree", "--folds", folds)
        compare(
            f"tree, {len(rows)} rows, {folds} folds",
            "J48",
            ours,
            (f"{100 * right / len(rows):.2f}", total),
        )

    def tomotopy(self) -> None:
        """Verb classes over five seeds. A larger corpus repeats the text, and gets one seed."""
        import numpy
        import tomotopy
        from scipy.cluster.hierarchy import fcluster, linkage

        lemmas = {form: lemma for lemma, form in table("en-verbclass/forms.tsv")}
        documents: dict[str, list[str]] = defaultdict(list)
        for words in english() * self.scale:
            for index, word in enumerate(words):
                if word in lemmas:
                    documents[lemmas[word]] += words[index + 1 : index + 3]
        classes: dict[str, set[str]] = defaultdict(set)
        for verb, name in table("en-verbclass/gold.tsv"):
            classes[verb].add(name)
        verbs = sorted(classes)
        pairs = [(a, b) for a in range(len(verbs)) for b in range(a)]
        related = {(a, b) for a, b in pairs if classes[verbs[a]] & classes[verbs[b]]}

        def peer(seed: int) -> tuple[float, float]:
            model = tomotopy.HDPModel(initial_k=10, alpha=1, eta=0.1, gamma=1, seed=seed)
            for verb in verbs:
                model.add_doc(documents[verb])
            start = time.process_time()
            model.train(300, workers=1)
            seconds = time.process_time() - start
            live = [topic for topic in range(model.k) if model.is_live_topic(topic)]
            mixtures = numpy.array([document.get_topic_dist()[live] for document in model.docs])
            tree = linkage(
                mixtures / mixtures.sum(axis=1, keepdims=True), "weighted", "sqeuclidean"
            )
            cluster = fcluster(tree, 114, "maxclust")
            together = {(a, b) for a, b in pairs if cluster[a] == cluster[b]}
            return 2 * len(together & related) / (len(together) + len(related)), seconds

        def own(seed: int) -> tuple[float, float]:
            options = ["--method", "hdp", "--random-seed", seed, "--corpus", *ENGLISH * self.scale]
            result, seconds = self.hmmtag(*verb_clustering(), *options)
            return result["f1"], seconds

        def summary(runs: Iterable[tuple[float, float]]) -> tuple[str, float]:
            scores, seconds = zip(*runs, strict=True)
            return (
                f"F1 {statistics.median(scores):.3f} ({min(scores):.3f} to {max(scores):.3f})",
                statistics.median(seconds),
            )

        seeds = range(1, 6 if self.scale == 1 else 2)
        tokens = sum(map(len, documents.values()))
        compare(
            f"hdp, {tokens} tokens", "tomotopy", summary(map(own, seeds)), summary(map(peer, seeds))
        )


def verb_clustering() -> list[object]:
    gold, forms = SETS / "en-verbclass/gold.tsv", SETS / "en-verbclass/forms.tsv"
    return [
        "lexicon",
        "cluster",
        "--words",
        gold,
        "--gold",
        gold,
        "--forms",
        forms,
        "--clusters",
        114,
    ]


@cache
def english() -> list[list[str]]:
    return [line.lower().split() for path in ENGLISH for line in lines_of(path)]


def speechpart_features() -> list[list[Row]]:
    """Each entry's 3 suffixes, 7 pattern shares, 256 ancestors and class, as four groups."""
    entries = table("en-speechpart/entries.tsv")
    parents: dict[str, list[str]] = defaultdict(list)
    for child, parent in table("en-speechpart/ontology.tsv.gz"):
        parents[child].append(parent)

    @cache
    def ancestors(concept: str) -> set[str]:
        return {concept}.union(*(ancestors(parent) for parent in parents[concept]))

    def commonest(items: Iterable[str], number: int) -> list[str]:
        return [item for item, _ in Counter(sorted(items)).most_common(number)]

    kinds = commonest((kind for _, concept, _ in entries for kind in ancestors(concept)), 256)
    suffixes = {
        end
        for size in (2, 3, 4)
        for end in commonest((row[0][-size:] for row in entries if len(row[0]) > size), 100)
    }
    grams = Counter(
        " ".join(words[at : at + size])
        for words in english()
        for size in (1, 2, 3)
        for at in range(len(words) - size + 1)
    )

    def shares(word: str) -> Row:
        plural = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|z|ch|sh)$", r"\1e", word)) + "s"
        patterns = "W|P|many P,several P|much W,several W|must W,could W|did W,do W,does W,so W,"
        patterns += "has W been,have W been|more W,most W,very W"
        counts = [
            sum(grams[gram] for gram in group.split(","))
            for group in patterns.replace("W", word).replace("P", plural).split("|")
        ]
        return [f"{count / sum(counts):.6f}" for count in counts]

    def endings(word: str) -> Row:
        return [
            word[-size:] if len(word) > size and word[-size:] in suffixes else "other"
            for size in (2, 3, 4)
        ]

    return [
        [endings(word), shares(word), ["ny"[kind in ancestors(concept)] for kind in kinds], [part]]
        for word, concept, part in entries
    ]


def tenfold() -> None:
    """The comparisons with the peers, at ten times the size."""
    for part in (Bench(10).timbl, Bench(10).j48, Bench(10).tomotopy):
        part()


if __name__ == "__main__":
    bench = Bench(1)
    parts = (bench.defaults, bench.indonesian, bench.timbl, bench.j48, bench.tomotopy)
    main(__doc__, *parts, tenfold)
