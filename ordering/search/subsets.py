"""Dynamic programming over subsets, shared by exhaustive search and exact probabilities.

A subset is a bit mask of the sentences still to be placed.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ordering.search.problem import Floats, Indices, Problem

_SUBSETS_PER_BATCH = 1024  # keeps the work of one batch in the processor's cache
_LONGEST_CACHED = 16  # the batches of all sizes up to here take 32 MB


class Batch(NamedTuple):
    """Subsets of one size, a column for each."""

    subsets: Indices
    members: Indices  # a row for each member
    outsiders: Indices  # a row for each sentence that is not a member
    rest: Indices  # the subset without that member
    cells: Indices  # the flat index of [member, rest] in a table of shape (n, 2^n)


def fill_table(problem: Problem, combine: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """Return the table of values, and the problem's links, which are zeros if it has none.

    `values[v, rest]` is the value of placing v and then all of `rest`, without the link into v.
    `combine` reduces the alternatives along axis 0, by maximum or by log-sum-exp.
    """
    size = problem.size
    values = _precedence_by_subset(problem)
    flat = values.reshape(-1)
    if problem.links is None:
        onward = np.zeros(1 << size)
        for batch in batches(size):
            flat[batch.cells] = options = flat.take(batch.cells) + onward.take(batch.rest)
            onward[batch.subsets] = combine(options)
        return values, np.zeros((size + 1, size + 1))
    values[:, 0] += problem.links[:size, size]
    for batch in batches(size):
        options = problem.links.take(batch.outsiders * (size + 1) + batch.members[:, None])
        options += flat.take(batch.cells)[:, None]
        flat[(batch.outsiders << size) + batch.subsets] += combine(options)
    return values, problem.links


def batches(size: int) -> Iterator[Batch]:
    """Return every subset but the empty one, in batches, the smallest first."""
    return iter(_cached_batches(size)) if size <= _LONGEST_CACHED else _batches(size)


@cache
def _cached_batches(size: int) -> tuple[Batch, ...]:
    return tuple(_batches(size))


def _batches(size: int) -> Iterator[Batch]:
    counts = np.bitwise_count(np.arange(1 << size))
    for count in range(1, size + 1):
        layer = np.flatnonzero(counts == count)
        for start in range(0, len(layer), _SUBSETS_PER_BATCH):
            subsets = layer[start : start + _SUBSETS_PER_BATCH]
            members = _members(subsets, size)
            rest = subsets ^ 1 << members
            yield Batch(subsets, members, _members(~subsets, size), rest, (members << size) + rest)


def _members(subsets: Indices, size: int) -> Indices:
    _, members = np.nonzero(subsets[:, None] >> np.arange(size) & 1)
    return members.reshape(len(subsets), -1).T.copy()


def _precedence_by_subset(problem: Problem) -> Floats:
    """Return [v, subset]: what v earns by preceding the whole subset; -inf if a pin forbids that."""
    precedes = problem.precedes
    if problem.required is not None:
        precedes = np.where(problem.required.T, -np.inf, precedes)
    table = np.zeros((problem.size, 1 << problem.size))
    for sentence in range(problem.size):
        bit = 1 << sentence
        np.add(table[:, :bit], precedes[:, sentence, None], out=table[:, bit : 2 * bit])
    return table
