"""Generated inputs for the benchmarks. The same call always gives the same text."""

import random
import string
from collections.abc import Iterator

from common import Sentence


def word_number(number: int) -> str:
    """A different string of letters for each number, the longer the larger."""
    scrambled, letters = number * 7 + 26, []
    while scrambled:
        scrambled, letter = divmod(scrambled, 26)
        letters.append(string.ascii_lowercase[letter])
    return "".join(letters)


def with_new_words(text: str, share: float, first: int = 0) -> str:
    """Replaces a share of the tokens with words that occur nowhere else, numbered from `first`."""
    draw, tokens = random.Random(first), text.split(" ")
    places = draw.sample(range(len(tokens)), round(share * len(tokens)))
    for number, place in enumerate(places, first + 26**4):
        if "\n" not in tokens[place]:
            tokens[place] = word_number(number)
    return " ".join(tokens)


def dictionary(words: int, tags: list[str], tags_a_word: int) -> str:
    draw = random.Random(1)
    entries = ([word_number(number), *draw.sample(tags, tags_a_word)] for number in range(words))
    return "".join("\t".join(entry) + "\n" for entry in entries)


def with_finer_tags(seed: list[Sentence]) -> Iterator[Sentence]:
    """Adds each word's length and last letter to its tag, which multiplies the tags."""
    for sentence in seed:
        yield [[word, f"{tag}|Long={len(word)}|End={word[-1]}"] for word, tag in sentence]
