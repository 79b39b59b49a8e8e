"""What every resolver counts, and the contract that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import Self, TypeVar

import numpy as np

from ordering.errors import InputError
from ordering.paragraph import Sentence
from wrappers.drivers.interface import Floats

Chain = tuple[int, int]  # how many mentions of one entity the first sentence has, and the second
Counts = tuple[int, int]  # chains, words
_Item = TypeVar("_Item")


class Resolver(ABC):
    """Safe to share among threads. Nothing starts until a pair needs it."""

    @abstractmethod
    def identity(self) -> str:
        """The resolver and its version, for signatures. It holds no path."""

    @abstractmethod
    def count(self, texts: Sequence[Sequence[Sentence]]) -> list[Floats]:
        """For each text, an (n, n, 2) array: at [u, v], the chains and words of "u then v" resolved alone."""

    def close(self) -> None:  # noqa: B027 - only a resolver that keeps a server has anything to stop
        """Stop whatever was started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def tally(chains: Iterable[Chain]) -> Counts:
    """The chains that reach both sentences, and their mentions, each of which is one word: its head.

    A chain inside one sentence says nothing of the pair. Whole spans would measure where a resolver
    ends its noun phrases, which differs among them.
    """
    sizes = [first + second for first, second in chains if first and second]
    return len(sizes), sum(sizes)


def count_pairs(items: Sequence[_Item], count: Callable[[_Item, _Item], Counts]) -> Floats:
    counts = np.zeros((len(items), len(items), 2))
    for u, v in permutations(range(len(items)), 2):
        counts[u, v] = count(items[u], items[v])
    return counts


def require_parses(texts: Sequence[Sequence[Sentence]]) -> None:
    """Only a sentence with nothing to read may have no tokens."""
    for sentence in (sentence for text in texts for sentence in text):
        columns = (sentence.lemmas, sentence.tags, sentence.entities, sentence.heads, sentence.relations)
        lacks_words = not sentence.words and any(c.isascii() and c.isalnum() for c in sentence.text)
        if lacks_words or any(len(column) != len(sentence.words) for column in columns):
            raise InputError(
                f"coreference needs a dependency parse, and {sentence.text[:40]!r} has none. "
                'Annotate it with Annotator("dependencies").'
            )
