"""A learner's rows: one for each sentence of a text, or for each ordered pair of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ordering.features.normalisation import NORMALISATIONS, normalise
from wrappers.drivers.interface import Floats, Indicators, Rows

Features = dict[str, Floats]
Columns = NDArray[np.int32]


@dataclass(frozen=True, slots=True)
class Block:
    """The rows of one text of `size` sentences."""

    size: int
    names: tuple[str, ...]
    dense: NDArray[np.float32]
    indicators: Sequence[Columns] | None = None


def sentence_block(size: int, features: Features, words: Sequence[Columns] | None = None) -> Block:
    dense = np.array(list(features.values()), dtype=np.float32).reshape(len(features), size).T
    return Block(size, tuple(features), dense, words)


def pair_block(
    size: int,
    pair_features: Features,
    sentence_features: Features | None = None,
    words: tuple[Sequence[Columns], int] | None = None,
) -> Block:
    """Return a row for each (u, v) in `ordered_pairs`: the pair's features normalised four ways, then u's, then v's.

    `words` holds each sentence's indicator columns and the size of their vocabulary.
    """
    before, after = ordered_pairs(size)
    own = sentence_block(size, sentence_features or {})
    count = len(pair_features)
    stacked = np.array(list(pair_features.values())).reshape(count, size, size).transpose(1, 2, 0)
    normalised = normalise(stacked)[before, after].reshape(len(before), count * len(NORMALISATIONS))
    names = _pair_names(tuple(pair_features), own.names)
    dense = np.hstack([normalised.astype(np.float32), own.dense[before], own.dense[after]])
    if words is None:
        return Block(size, names, dense)
    columns, width = words
    shifted = [own_columns + width for own_columns in columns]
    indicators = [np.concatenate([columns[u], shifted[v]]) for u, v in zip(before, after, strict=True)]
    return Block(size, names, dense, indicators)


@cache
def _pair_names(of_pairs: tuple[str, ...], of_sentences: tuple[str, ...]) -> tuple[str, ...]:
    return (
        *(f"{name} ({normalisation})" for name in of_pairs for normalisation in NORMALISATIONS),
        *(f"{name} ({side})" for side in ("earlier", "later") for name in of_sentences),
    )


@cache
def ordered_pairs(size: int) -> tuple[NDArray[np.intp], ...]:
    return np.nonzero(~np.eye(size, dtype=bool))


def pair_row(size: int, before: int, after: int) -> int:
    """Return the index of (before, after) in `ordered_pairs`."""
    return before * (size - 1) + after - (after > before)


def stack(blocks: Sequence[Block], indicator_names: Sequence[str] = ()) -> Rows:
    names = [*blocks[0].names, *indicator_names]
    dense = np.concatenate([block.dense for block in blocks])
    if not indicator_names:
        return Rows(names, dense)
    rows = [columns for block in blocks for columns in block.indicators or ()]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int64)
    return Rows(names, dense, Indicators(starts, np.concatenate(rows)))


def unstack(values: Floats, blocks: Sequence[Block]) -> list[Floats]:
    return np.split(values, np.cumsum([len(block.dense) for block in blocks])[:-1])


def pair_matrix(values: Floats, size: int) -> Floats:
    matrix = np.zeros((size, size))
    matrix[ordered_pairs(size)] = values
    return matrix


def sentence_contrast(size: int, chosen: int) -> Floats:
    """Return the row weights that give one sentence's score minus the mean of the others'."""
    return np.where(np.arange(size) == chosen, 1, -1 / (size - 1))


def pair_contrasts(order: Sequence[int]) -> list[Floats]:
    """Return the row weights that give f(u, v) - f(v, u): for the opening against all others, then for each link."""
    size = len(order)

    def contrast(before: int, after: int) -> Floats:
        weights = np.zeros(size * (size - 1))
        weights[[pair_row(size, before, after), pair_row(size, after, before)]] = 1, -1
        return weights

    opening = np.mean([contrast(order[0], other) for other in order[1:]], axis=0)
    return [opening, *(contrast(before, after) for before, after in pairwise(order))]
