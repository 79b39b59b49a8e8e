"""Computes the gain of every insertion move, for many orders at once.

Cut c lies before position c. A move lifts a block of sentences and puts it in at another cut. That is the
same as swapping the two neighbouring segments between three cuts, which is how a move is stored.
"""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ordering.search.problem import Flags, Floats, Indices, Problem

_LONGEST_BLOCK = 5
_MOVES_AT_ONCE = 16  # fewer in a short text, more in a very long one
_Entry = TypeVar("_Entry", bound=np.generic)

# A few moves for each order, the best first: their gains [order, move] and ascending cuts [3, order, move].
Moves = tuple[Floats, Indices]


class Neighbourhood:
    """Moves of one sentence, and of blocks too if there are links to keep. None of them breaks a pin."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        size = problem.size
        self._margin = problem.precedes - problem.precedes.T
        self._padded_margin = np.vstack([self._margin, np.zeros(size)])  # row n pads the strips
        self._tied = None if problem.required is None else problem.required | problem.required.T
        self.longest = 1 if problem.links is None else max(1, min(_LONGEST_BLOCK, size // 2))
        self._width = max(min(_MOVES_AT_ONCE, size // 3 + 1), size // _MOVES_AT_ONCE)
        self._better = np.tri(self._width, k=-1, dtype=np.bool_)
        self._cuts = np.arange(size + 1)
        self._starts = self._cuts[:size, None]
        self._ends = self._starts + np.arange(1, self.longest + 1)
        self._inside = (self._cuts >= self._starts[..., None]) & (self._cuts <= self._ends[..., None])
        # A gain below this may be rounding, and following it could go round in circles.
        scale = np.abs(self._margin).sum() + (0.0 if problem.links is None else np.abs(problem.links).sum())
        self.noise = float(scale) * 2.0**-48

    def improve(self, orders: Indices) -> tuple[Indices, Flags]:
        """Make each good move that does not interfere with a better one. Also return which orders had none."""
        plain = self._problem.links is None and self._tied is None
        gain, cuts = self._best_insertions(orders) if plain else self._best_blocks(orders)
        # Two moves add up exactly if one of them spans none of the other's cuts: it is beside or inside it.
        others = cuts[:, :, None, :]
        spans = np.logical_or.reduce((cuts[0, :, :, None] <= others) & (others <= cuts[2, :, :, None]))
        blocked = (spans & spans.transpose(0, 2, 1) & self._better).any(axis=2)
        useful = gain > self.noise
        rows, made = np.nonzero(useful & ~blocked)
        return swap_segments(orders, rows, cuts[:, rows, made]), ~useful[:, 0]

    def gains(self, orders: Indices) -> Floats:
        """Return gains by [order, block's start, its length - 1, cut]; -inf where there is no such move."""
        count, size = orders.shape
        # With this table, the move with cuts a, b and c gains turn[a, b] + turn[b, c] + turn[c, a].
        turn = np.zeros((count, size + 1 + self.longest, size + 1))
        turn[:, 1 : size + 1, 1:] -= _submatrices(self._margin, orders, orders).cumsum(axis=2).cumsum(axis=1)
        if self._problem.links is not None:
            path = self._problem.between_edges(orders)
            links = _submatrices(self._problem.links, path[:, :-1], path[:, 1:])
            turn[:, : size + 1] += links - links.diagonal(axis1=1, axis2=2)[:, :, None]
        turn[:, size + 1 :] = -np.inf  # blocks that run off the end
        gains: Floats = turn.take(self._ends, axis=1)
        gains += turn[:, self._starts, np.minimum(self._ends, size)][..., None]
        gains += turn[:, : size + 1, :size].transpose(0, 2, 1).copy()[:, :, None]
        barred = self._inside if self._tied is None else self._inside | self._breaks_pin(self._tied, orders)
        np.copyto(gains, -np.inf, where=barred)
        return gains

    def _breaks_pin(self, tied: Flags, orders: Indices) -> Flags:
        """Return which moves would carry a block past a sentence pinned to one of its own."""
        count, size = orders.shape
        ties = np.zeros((count, size + 1, size + 1), dtype=np.int32)  # counted up to each pair of cuts
        ties[:, 1:, 1:] = _submatrices(tied, orders, orders).cumsum(axis=2).cumsum(axis=1)
        starts, ends = self._starts, np.minimum(self._ends, size)
        before_cut = ties.take(ends, axis=1) - ties[:, :size, None]
        before_start = (ties[:, ends, starts] - ties[:, starts, starts])[..., None]
        before_end = (ties[:, ends, ends] - ties[:, starts, ends])[..., None]
        barred: Flags = (before_cut < before_start) | (before_cut > before_end)
        return barred

    def _best_blocks(self, orders: Indices) -> Moves:
        count, size = orders.shape
        each = np.arange(count)[:, None]
        gains = self.gains(orders).reshape(count, size, -1)
        best = gains.argmax(axis=2)
        gain = gains[each, self._cuts[:size], best]
        start = (-gain).argsort(axis=1, kind="stable")[:, : self._width]
        extra, cut = np.divmod(best[each, start], size + 1)
        return gain[each, start], move_cuts(start, start + extra + 1, cut)

    def _best_insertions(self, orders: Indices) -> Moves:
        """Return the best moves for precedence alone, where one running sum for each sentence is enough."""
        count, size = orders.shape
        each = np.arange(count)[:, None]
        # A sentence put in at a cut earns the margins of all that lie before the cut. np.cumsum would add
        # them one by one; summing within strips of cuts adds whole rows, and is several times faster.
        strip = math.isqrt(size) + 1
        passed = np.full((strip * strip, count), size)
        passed[1 : size + 1] = orders.T
        within = self._padded_margin.take(passed.reshape(strip, strip, count).swapaxes(0, 1), axis=0)
        for step in range(1, strip):
            within[step] += within[step - 1]  # [step, strip, order, sentence]
        carried = within[-1].cumsum(axis=0) - within[-1]
        best = (within.max(axis=0) + carried).max(axis=0)[each, orders]
        own_strip, own_step = np.divmod(self._cuts[:size], strip)
        gain = best - within[own_step, own_strip, each, orders] - carried[own_strip, each, orders]
        start = (-gain).argsort(axis=1, kind="stable")[:, : self._width]
        sentence = orders[each, start]
        earned = (within[:, :, each, sentence] + carried[:, each, sentence]).swapaxes(0, 1)
        cut = earned.reshape(strip * strip, count, -1)[: size + 1].argmax(axis=0)
        return gain[each, start], move_cuts(start, start + 1, cut)


def move_cuts(start: Indices, end: Indices, cut: Indices) -> Indices:
    """Return the three cuts, ascending, of the move that puts the block `start`:`end` at `cut`."""
    return np.where(cut < start, (cut, start, end), (start, end, cut))


def swap_segments(orders: Indices, rows: Indices, cuts: Indices) -> Indices:
    """Swap the segments between three ascending cuts in each of `rows`. A row's moves must not interfere."""
    count, size = orders.shape
    a, b, c = cuts
    stride = np.ones((count, size + 1), dtype=np.intp)  # from one sentence's new position to the next one's
    stride[rows, cuts] += np.array([c - b, a - c, b - a])
    result = np.empty_like(orders)
    result[np.arange(count)[:, None], stride[:, :size].cumsum(axis=1) - 1] = orders
    return result


def _submatrices(table: NDArray[_Entry], rows: Indices, columns: Indices) -> NDArray[_Entry]:
    return table.take(rows[:, :, None] * len(table) + columns[:, None, :])
