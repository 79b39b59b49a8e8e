"""Finds the next best orders after a heuristic search, among the neighbours of its answer."""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np

from ordering.search.moves import Neighbourhood, move_cuts
from ordering.search.problem import Indices, Problem

_Ranking = Iterator[tuple[float, tuple[int, ...]]]  # orders with their negated values, the best first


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
    # Each entry is the best order not yet taken from a ranking, with the rest of that ranking.
    heap: list[tuple[float, tuple[int, ...], int, _Ranking]] = []
    ticket = count()

    def offer(ranking: _Ranking) -> None:
        for cost, order in ranking:
            if order not in seen:
                heapq.heappush(heap, (cost, order, next(ticket), ranking))
                return

    offer(iter(sorted(zip((-problem.values(found)).tolist(), map(tuple, found.tolist()), strict=True))))
    offer(_neighbours(neighbourhood, listed[0], value, ceiling, top))
    while heap and len(listed) < top:
        _, order, _, ranking = heapq.heappop(heap)
        is_new = order not in seen
        seen.add(order)
        offer(ranking)
        if is_new and (value := problem.values(np.array([order]))[0]) <= ceiling:
            listed.append(order)
            offer(_neighbours(neighbourhood, order, value, ceiling, top))
    return listed


def _neighbours(
    neighbourhood: Neighbourhood, order: tuple[int, ...], value: float, ceiling: float, top: int
) -> _Ranking:
    """Return the best orders one move away that do not pass the ceiling. Each is made only when it is asked for."""
    gains = neighbourhood.gains(np.array([order]))[0]
    moves = np.flatnonzero((gains > -np.inf) & (gains <= ceiling - value + neighbourhood.noise))
    costs = -value - gains.take(moves)
    if len(moves) > 2 * top:  # two moves can give the same order, so twice as many are needed
        good = costs <= np.partition(costs, 2 * top)[2 * top]
        moves, costs = moves[good], costs[good]
    best = costs.argsort(kind="stable")[: 2 * top]
    start, extra, cut = np.unravel_index(moves[best], gains.shape)
    cuts = move_cuts(start, start + extra + 1, cut).T
    return (
        (float(cost), order[:a] + order[b:c] + order[a:b] + order[c:])
        for cost, (a, b, c) in zip(costs[best], cuts, strict=True)
    )
