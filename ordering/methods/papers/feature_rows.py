"""Turns the features of many texts into the rows that a learner takes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ordering.features.normalisation import NORMALISATIONS, normalise
from wrappers.drivers.interface import Floats, Indicators, Rows

Columns = NDArray[np.int32]


class Vocabulary:
    """One indicator feature for each word seen in training."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._columns = {word: column for column, word in enumerate(words)}

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]]) -> Self:
        return cls(sorted({word for sentence in sentences for word in sentence}))

    def columns(self, words: Iterable[str]) -> Columns:
        return np.array(
            sorted({self._columns[word] for word in words if word in self._columns}), dtype=np.int32
        )

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.words), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(json.loads(path.read_text(encoding="utf-8")))


@dataclass(frozen=True, slots=True)
class Block:
    """One text's rows: one for each of its `size` sentences, or for each ordered pair of them."""

    size: int
    names: tuple[str, ...]
    dense: NDArray[np.float32]
    indicators: Sequence[Columns] | None = None


def sentence_block(
    size: int, features: Mapping[str, Floats], words: Sequence[Columns] | None = None
) -> Block:
    dense = np.array(list(features.values()), dtype=np.float32).reshape(len(features), size).T
    return Block(size, tuple(features), dense, words)


def pair_block(
    size: int,
    pair_features: Mapping[str, Floats],
    sentence_features: Mapping[str, Floats] | None = None,
    words: tuple[Sequence[Columns], int] | None = None,
) -> Block:
    """Rows for (u, v) in `ordered_pairs`: each pair feature normalised four ways, then u's and v's own features.

    `words` holds each sentence's indicator columns and the size of their vocabulary.
    """
    before, after = ordered_pairs(size)
    own = sentence_block(size, sentence_features or {})
    stacked = (
        np.array(list(pair_features.values())).reshape(len(pair_features), size, size).transpose(1, 2, 0)
    )
    normalised = normalise(stacked)[before, after].reshape(
        len(before), len(pair_features) * len(NORMALISATIONS)
    )
    names = _pair_names(tuple(pair_features), own.names)
    dense = np.hstack([normalised.astype(np.float32), own.dense[before], own.dense[after]])
    if words is None:
        return Block(size, names, dense)
    columns, width = words
    shifted = [own_columns + width for own_columns in columns]
    return Block(
        size,
        names,
        dense,
        [np.concatenate([columns[u], shifted[v]]) for u, v in zip(before, after, strict=True)],
    )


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
    """The place of (before, after) in `ordered_pairs`."""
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
