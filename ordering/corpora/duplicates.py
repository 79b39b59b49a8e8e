"""Finds copies and near copies, which would otherwise put a test text into the training set."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ordering.corpora.cleaning import words_of

_RUN = 8  # words
_SHARE = 0.2


def near_duplicates(texts: Sequence[str]) -> list[tuple[int, int]]:
    """Return the index pairs of texts where one has a fifth of its word 8-grams in the other."""
    holders: dict[int, tuple[int, ...]] = {}
    sizes: list[int] = []
    pairs = []
    for index, text in enumerate(texts):
        runs = _runs(words_of(text))
        sizes.append(len(runs))
        shared: Counter[int] = Counter()
        for run in runs & holders.keys():
            shared.update(holders[run])
            holders[run] += (index,)
            runs.remove(run)
        holders.update(dict.fromkeys(runs, (index,)))
        pairs += [
            (other, index)
            for other, count in sorted(shared.items())
            if count >= _SHARE * min(sizes[other], sizes[index])
        ]
    return pairs


def _runs(words: list[str]) -> set[int]:
    """Return the 8-grams' hashes, which take a fifth of the memory and at 64 bits do not collide in practice."""
    runs = zip(*(words[start:] for start in range(_RUN)), strict=False)
    return set(map(hash, runs)) or {hash(tuple(words))}


def same_key(keys: Sequence[str | None]) -> list[tuple[int, int]]:
    """Return the pairs that join each index to the first one with its key. None joins nothing."""
    first: dict[str, int] = {}
    return [(first.setdefault(key, index), index) for index, key in enumerate(keys) if key is not None]


def clusters(count: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """Return, for each index, the lowest index that a chain of pairs joins it to."""
    parents = list(range(count))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = index = parents[parents[index]]
        return index

    for pair in pairs:
        low, high = sorted(map(root, pair))
        parents[high] = low
    return [root(index) for index in range(count)]


def distinct(count: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """Return the first index of each cluster."""
    return sorted(set(clusters(count, pairs)))
