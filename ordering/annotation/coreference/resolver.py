"""The base class of the coreference resolvers, and how their chains are counted."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import permutations
from typing import TypeVar

import numpy as np

from ordering.errors import InputError
from ordering.paragraph import Sentence
from wrappers.drivers.interface import Floats

Chain = tuple[int, int]  # how many mentions of one entity the first sentence has, and the second
_Item = TypeVar("_Item")


class Resolver(AbstractContextManager["Resolver"]):
    """Counts coreference in sentence pairs, and is thread-safe. Nothing starts until a pair needs it."""

    @abstractmethod
    def identity(self) -> str:
        """Return the resolver's name and version, for signatures. It holds no path."""

    @abstractmethod
    def count(self, texts: Sequence[Sequence[Sentence]]) -> list[Floats]:
        """Return an (n, n, 2) array for each text: at [u, v], the chains and words of "u then v" alone."""

    def close(self) -> None:
        """Stop the resolver's server, if it has one."""

    def __exit__(self, *_: object) -> None:
        self.close()


def count_chains(chains: Iterable[Chain]) -> tuple[int, int]:
    """Count the chains that span both sentences, and their mentions. A mention is one word: its head.

    A chain inside one sentence says nothing of the pair. Whole spans would measure where a resolver
    ends its noun phrases, which differs among them.
    """
    sizes = [first + second for first, second in chains if first and second]
    return len(sizes), sum(sizes)


def count_pairs(items: Sequence[_Item], chains: Callable[[_Item, _Item], Iterable[Chain]]) -> Floats:
    counts = np.zeros((len(items), len(items), 2))
    for u, v in permutations(range(len(items)), 2):
        counts[u, v] = count_chains(chains(items[u], items[v]))
    return counts


def require_parses(texts: Sequence[Sequence[Sentence]]) -> None:
    """Raise InputError if a sentence that has words lacks a dependency parse."""
    for sentence in (sentence for text in texts for sentence in text):
        columns = (sentence.lemmas, sentence.tags, sentence.entities, sentence.heads, sentence.relations)
        lacks_words = not sentence.words and any(c.isascii() and c.isalnum() for c in sentence.text)
        if lacks_words or any(len(column) != len(sentence.words) for column in columns):
            raise InputError(
                f"coreference needs a dependency parse, and {sentence.text[:40]!r} has none. "
                'Annotate it with Annotator("dependencies").'
            )
