"""Trains a part-of-speech tagger from a small tagged seed and plenty of raw text.

tagger = hmmtag.train(seed="seed.conllu", reestimate="raw.txt")
tagger.tag(["She", "opened", "the", "window", "."])
"""

from collections.abc import Iterable
from typing import Any

from ._hmmtag import Tagger, __version__, train

__all__ = ["Curve", "Tagger", "__version__", "train"]


class Curve(list[dict[str, Any]]):
    """One dict for each iteration of training. A notebook shows the plot, which is `svg`."""

    def __init__(self, rows: Iterable[dict[str, Any]] = (), svg: str | None = None) -> None:
        super().__init__(rows)
        self.svg = svg

    def _repr_svg_(self) -> str | None:
        return self.svg
