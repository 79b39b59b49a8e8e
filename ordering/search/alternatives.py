"""The next best orders, where search cannot prove which they are."""

import heapq

import numpy as np

from ordering.search.moves import Neighbourhood, rising, swapped
from ordering.search.problem import Indices, Problem


def with_runners_up(problem: Problem, found: Indices, top: int) -> list[tuple[int, ...]]:
    """`found[0]`, then the best among the rest of `found` and the orders one move from any already listed.

    Orders that beat `found[0]` are passed over, so asking for more never changes a strategy's answer.
    """
    listed = [tuple(found[0].tolist())]
    if top == 1:
        return listed
    neighbourhood = Neighbourhood(problem)
    value = ceiling = problem.values(found[:1])[0]
    seen = set(listed)
    waiting: list[tuple[float, tuple[int, ...]]] = []
    candidates = found
    while len(listed) < top:
        near = _best_neighbours(neighbourhood, listed[-1], ceiling - value, top)
        candidates = np.concatenate([candidates, near])
        for row in candidates:
            if (order := tuple(row.tolist())) not in seen:
                seen.add(order)
                if (worth := problem.values(row[None])[0]) <= ceiling:
                    heapq.heappush(waiting, (-worth, order))
        if not waiting:
            break
        cost, order = heapq.heappop(waiting)
        listed.append(order)
        value, candidates = -cost, found[:0]
    return listed


def _best_neighbours(
    neighbourhood: Neighbourhood, order: tuple[int, ...], room: float, count: int
) -> Indices:
    """The best orders one move away that gain no more than `room`."""
    gains = neighbourhood.gains(np.array([order]))[0]
    start, extra, cut = np.nonzero((gains > -np.inf) & (gains <= room + neighbourhood.noise))
    # Two moves can give the same order, so twice as many are needed.
    best = (-gains[start, extra, cut]).argsort(kind="stable")[: 2 * count]
    cuts = rising(start[best], start[best] + extra[best] + 1, cut[best])
    return swapped(np.tile(order, (len(best), 1)), np.arange(len(best)), cuts)
