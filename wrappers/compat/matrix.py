"""The training rows: frequent columns as one dense block, the others as sparse runs of rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wrappers.compat.scan import Floats, Positions

Values = NDArray[np.floating[Any]]

MOST_DENSE_COLUMNS = 1024  # the solvers factorise a square matrix of this side at every step
_DENSE_SHARE = 0.1  # a column filled less than this stays sparse, so memory follows the non-zeros
_SMALL_CELLS = 1 << 21  # but a matrix this small is dense whatever it holds
_CACHED_CELLS = 1 << 16
_LARGEST_TABLE = 1 << 22


class Block(NamedTuple):
    """Consecutive rows: the number of entries in each, then all their columns and values."""

    counts: Positions
    columns: NDArray[np.integer[Any]]
    values: Values

    @classmethod
    def of_table(cls, columns: NDArray[np.integer[Any]], values: Values) -> "Block":
        """Return a block of rows that all have the same columns."""
        packed = columns.astype(np.min_scalar_type(columns.max()))
        return cls(np.full(len(values), len(columns)), np.tile(packed, len(values)), values.ravel())

    def shared_columns(self) -> NDArray[np.integer[Any]] | None:
        """Return the columns of every row, if all rows have the same ones and they rise."""
        if not len(self.columns) or (self.counts != self.counts[0]).any():
            return None
        table = self.columns.reshape(len(self.counts), -1)
        return table[0] if (table[0, 1:] > table[0, :-1]).all() and (table == table[0]).all() else None

    def packed(self) -> "Block":
        """Return the block with its columns in the fewest bytes, for keeping until the whole file is read."""
        smallest = np.min_scalar_type(self.columns.max(initial=0))
        return self._replace(columns=self.columns.astype(smallest, copy=False))

    def rows(self) -> Positions:
        return np.repeat(np.arange(len(self.counts)), self.counts)


class _Run:
    """The sparse entries of some consecutive rows."""

    def __init__(self, first_row: int, block: Block) -> None:
        filled = np.flatnonzero(block.counts)
        self.rows = first_row + filled
        self.counts = block.counts[filled]
        self.starts = np.cumsum(self.counts) - self.counts
        self.columns = block.columns
        self.values = None if (block.values == 1).all() else block.values

    def add_scores(self, weights: Floats, scores: Floats) -> None:
        terms = weights.take(self.columns)
        if self.values is not None:
            terms *= self.values
        scores[self.rows] += np.add.reduceat(terms, self.starts)

    def add_sums(self, factors: Floats, sums: Floats, power: int) -> None:
        terms = np.repeat(factors.take(self.rows), self.counts)
        if self.values is not None:
            for _ in range(power):
                terms *= self.values
        np.add.at(sums, self.columns, terms)


@dataclass(frozen=True, slots=True)
class Matrix:
    """Column k holds feature `features[k]`; the dense columns come first. All sums are in float64."""

    features: NDArray[np.int64]
    dense: Values
    runs: list[_Run]

    def scores(self, weights: Floats) -> Floats:
        """Return X·w."""
        scores = np.empty(len(self.dense))
        for rows, block in self._dense_blocks():
            np.dot(block, weights[: block.shape[1]], out=scores[rows])
        for run in self.runs:
            run.add_scores(weights, scores)
        return scores

    def sums(self, factors: Floats) -> Floats:
        """Return Xᵀ·factors."""
        sums = np.zeros(len(self.features))
        for rows, block in self._dense_blocks():
            sums[: block.shape[1]] += factors[rows] @ block
        for run in self.runs:
            run.add_sums(factors, sums, 1)
        return sums

    def sparse_squares(self, factors: Floats) -> Floats:
        """Return the diagonal of Xᵀ·diag(factors)·X, for the sparse columns alone."""
        sums = np.zeros(len(self.features))
        for run in self.runs:
            run.add_sums(factors, sums, 2)
        return sums[self.dense.shape[1] :]

    def _dense_blocks(self) -> Iterator[tuple[slice, Floats]]:
        for rows in row_slices(*self.dense.shape):
            yield rows, self.dense[rows].astype(np.float64, copy=False)


def row_slices(rows: int, width: int) -> Iterator[slice]:
    """Return pieces of a matrix that fit the processor's cache."""
    step = max(64, _CACHED_CELLS // max(width, 1))
    return (slice(start, start + step) for start in range(0, rows, step))


def assemble(blocks: list[Block]) -> Matrix:
    """Return the blocks as a matrix, emptying `blocks` so that the data is never held twice. Repeats add up."""
    rows = sum(len(block.counts) for block in blocks)
    features = _number_columns(blocks)
    frequencies = np.zeros(len(features), dtype=np.intp)
    for block in blocks:
        if (shared := block.shared_columns()) is None:
            np.add.at(frequencies, block.columns, 1)
        else:
            frequencies[shared] += len(block.counts)
    order, width = _dense_first(frequencies, rows)
    places = np.zeros(len(features), dtype=np.intp)
    places[order] = np.arange(len(order))
    dense = np.zeros((rows, width), dtype=blocks[0].values.dtype)
    runs = []
    while blocks:
        block = blocks.pop()
        rows -= len(block.counts)
        shared = block.shared_columns()
        if shared is not None and np.array_equal(places[shared], np.arange(width)):
            dense[rows : rows + len(block.counts)] = block.values.reshape(-1, width)
        elif (rest := _fill(dense[rows:], block._replace(columns=places.take(block.columns)))) is not None:
            runs.append(_Run(rows, rest))
    return Matrix(features[order], dense, runs[::-1])


def _number_columns(blocks: list[Block]) -> NDArray[np.int64]:
    """Return the feature of each column, after renumbering the blocks if their numbers are too high for a table."""
    highest = max(int(block.columns.max(initial=0)) for block in blocks)
    if highest < _LARGEST_TABLE:
        return np.arange(highest + 1)
    features = np.unique(np.concatenate([block.columns for block in blocks])).astype(np.int64)
    for k, block in enumerate(blocks):
        blocks[k] = block._replace(columns=np.searchsorted(features, block.columns)).packed()
    return features


def _dense_first(frequencies: Positions, rows: int) -> tuple[Positions, int]:
    """Return the columns in use, and how many of them are dense."""
    used = np.flatnonzero(frequencies)
    cells = rows * len(used)
    if len(used) <= MOST_DENSE_COLUMNS and cells <= max(_SMALL_CELLS, 6 * frequencies.sum()):
        return used, len(used)
    order = used[np.argsort(-frequencies[used], kind="stable")]
    return order, min(MOST_DENSE_COLUMNS, int(np.count_nonzero(frequencies >= _DENSE_SHARE * rows)))


def _fill(dense: Values, block: Block) -> Block | None:
    """Add a block's dense entries to the first rows of `dense`, and return the others."""
    width = dense.shape[1]
    rows, columns, values = block.rows(), block.columns, block.values
    rest = None
    if (sparse := columns >= width).any():
        counts = np.bincount(rows[sparse], minlength=len(block.counts))
        rest = Block(counts, columns[sparse].astype(np.int32), values[sparse])
        rows, columns, values = rows[~sparse], columns[~sparse], values[~sparse]
    rows *= width
    rows += columns
    np.add.at(dense.reshape(-1), rows, values)
    return rest
