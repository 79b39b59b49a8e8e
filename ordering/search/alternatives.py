"""Finds the next best orders after a heuristic search, among the neighbours of its answer."""

import heapq

import numpy as np

from ordering.search.moves import Neighbourhood, move_cuts, swap_segments
from ordering.search.problem import Indices, Problem


def with_runners_up(problem: Problem, found: Indices, top: int) -> list[tuple[int, ...]]:
    """Return `found[0]`, then the best of the other found orders and of those one move from a listed one.

    Orders that beat `found[0]` are passed over, so asking for more never changes a strategy's answer.
    """
    listed = [tuple(found[0].tolist())]
    if top == 1:
        return listed
    neighbourhood = Neighbourhood(problem)
    value = ceiling = problem.values(found[:1])[0]
    seen = set(listed)
    heap: list[tuple[float, tuple[int, ...]]] = []
    candidates = found
    while len(listed) < top:
        near = _best_neighbours(neighbourhood, listed[-1], ceiling - value, top)
        for row in np.concatenate([candidates, near]):
            if (order := tuple(row.tolist())) not in seen:
                seen.add(order)
                if (row_value := problem.values(row[None])[0]) <= ceiling:
                    heapq.heappush(heap, (-row_value, order))
        if not heap:
            break
        cost, order = heapq.heappop(heap)
        listed.append(order)
        value, candidates = -cost, found[:0]
    return listed


def _best_neighbours(
    neighbourhood: Neighbourhood, order: tuple[int, ...], max_gain: float, count: int
) -> Indices:
    """Return the best orders one move away that gain no more than `max_gain`."""
    gains = neighbourhood.gains(np.array([order]))[0]
    start, extra, cut = np.nonzero((gains > -np.inf) & (gains <= max_gain + neighbourhood.noise))
    # Two moves can give the same order, so twice as many are needed.
    best = (-gains[start, extra, cut]).argsort(kind="stable")[: 2 * count]
    cuts = move_cuts(start[best], start[best] + extra[best] + 1, cut[best])
    return swap_segments(np.tile(order, (len(best), 1)), np.arange(len(best)), cuts)
