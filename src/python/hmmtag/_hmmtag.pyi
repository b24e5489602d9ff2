from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, Protocol, TypeAlias, final, overload

from . import Curve

__all__ = ["__version__", "Tagger", "train", "run_command"]

class _Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...

_Path: TypeAlias = str | PathLike[str]
_File: TypeAlias = _Path | _Readable
# (word, tag) or (word, tag, lemma)
_TaggedToken: TypeAlias = Sequence[str | None]
_Tagged: TypeAlias = _File | Iterable[_File] | Iterable[Iterable[_TaggedToken]]
_Raw: TypeAlias = _File | Iterable[_File] | Iterable[Iterable[str | _TaggedToken]]
_Entries: TypeAlias = Mapping[str, str | Iterable[str]]
_Dictionary: TypeAlias = _Tagged | _Entries | Iterable[_File | _Entries] | Iterable[_TaggedToken]
_Decoder: TypeAlias = Literal["viterbi", "posterior", "refined"]
_Column: TypeAlias = Literal["upos", "xpos", "upos+feats"]
_Pair: TypeAlias = tuple[str, str]
_Triple: TypeAlias = tuple[str, str, float]

__version__: str

@final
class Tagger:
    @staticmethod
    def load(path: _Path) -> Tagger: ...
    def save(self, path: _Path) -> None: ...
    @overload
    def tag(
        self,
        tokens: Iterable[str],
        *,
        decode: _Decoder | None = None,
        probabilities: Literal[False] = False,
    ) -> list[_Pair]: ...
    @overload
    def tag(
        self, tokens: Iterable[str], *, decode: _Decoder | None = None, probabilities: Literal[True]
    ) -> list[_Triple]: ...
    @overload
    def tag(
        self, tokens: Iterable[str], *, decode: _Decoder | None = None, probabilities: bool
    ) -> list[_Pair] | list[_Triple]: ...
    @overload
    def tag_sents(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        decode: _Decoder | None = None,
        probabilities: Literal[False] = False,
    ) -> list[list[_Pair]]: ...
    @overload
    def tag_sents(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        decode: _Decoder | None = None,
        probabilities: Literal[True],
    ) -> list[list[_Triple]]: ...
    @overload
    def tag_sents(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        decode: _Decoder | None = None,
        probabilities: bool,
    ) -> list[list[_Pair]] | list[list[_Triple]]: ...
    @overload
    def tag_text(
        self, text: str, *, decode: _Decoder | None = None, probabilities: Literal[False] = False
    ) -> list[list[_Pair]]: ...
    @overload
    def tag_text(
        self, text: str, *, decode: _Decoder | None = None, probabilities: Literal[True]
    ) -> list[list[_Triple]]: ...
    @overload
    def tag_text(
        self, text: str, *, decode: _Decoder | None = None, probabilities: bool
    ) -> list[list[_Pair]] | list[list[_Triple]]: ...
    def probabilities(
        self, tokens: Iterable[str], *, decode: _Decoder | None = None
    ) -> list[tuple[str, dict[str, float]]]: ...
    def tag_file(
        self,
        corpus: _Raw,
        output: _Path,
        *,
        decode: _Decoder | None = None,
        to: str | None = None,
        lemma: bool = False,
        probabilities: bool = False,
        threshold: float | None = None,
        tag_map: _Path | None = None,
        keep_tags: bool = False,
        format: str | None = None,
        encoding: str | None = None,
        column: _Column | None = None,
        sentence_tag: str | None = None,
        threads: int | None = None,
    ) -> None: ...
    def accuracy(
        self,
        gold: _Tagged,
        *,
        decode: _Decoder | None = None,
        tag_map: _Path | None = None,
        format: str | None = None,
        encoding: str | None = None,
        column: _Column | None = None,
        sentence_tag: str | None = None,
    ) -> float: ...
    def with_dictionary(
        self, dictionary: _Dictionary, *, encoding: str | None = None
    ) -> Tagger: ...
    @property
    def tags(self) -> list[str]: ...
    @property
    def curve(self) -> Curve: ...
    @property
    def notes(self) -> list[str]: ...
    def _repr_svg_(self) -> str | None: ...

def train(
    seed: _Tagged | None = None,
    reestimate: _Raw | None = None,
    dictionary: _Dictionary | None = None,
    *,
    eval: _Tagged | None = None,
    dev: _Tagged | None = None,
    iterations: int | None = None,
    keep: Literal["best", "last"] = "best",
    decode: _Decoder | None = None,
    recipe: Literal["default", "paper"] | None = None,
    weighting: Literal["equiprobable", "frequency", "counts"] | None = None,
    open_tags: str | Iterable[str] | None = None,
    tag_map: _Path | None = None,
    keep_tags: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    column: _Column | None = None,
    sentence_tag: str | None = None,
    threads: int | None = None,
    progress: Callable[[str], object] | None = None,
) -> Tagger: ...
def run_command(arguments: list[str]) -> int: ...
