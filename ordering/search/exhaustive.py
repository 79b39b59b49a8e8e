"""Exact search, with the same answers as trying every permutation (Tan et al. 2013, section 4.1)."""

import heapq
import math

import numpy as np

from ordering.errors import InputError
from ordering.search.problem import Problem
from ordering.search.settings import LONGEST_EXACT
from ordering.search.subsets import fill_table


def best_orders(problem: Problem, top: int) -> list[tuple[int, ...]]:
    """Return the `top` best orders, best first, and tied orders by their indices.

    The table gives the best completion of any prefix. So the next best order always completes the prefix
    that loses least by branching off from an earlier order (Lawler's partition).
    """
    size = problem.size
    if size > LONGEST_EXACT:
        raise InputError(
            f"exhaustive search takes at most {LONGEST_EXACT} items, since its memory doubles with each "
            f"one, and here there are {size}; use auto or local search"
        )
    values, links = fill_table(problem, np.maximum.reduce)
    orders: list[tuple[int, ...]] = []
    branches: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]  # the value lost, and the prefix
    while branches and len(orders) < top:
        lost, order = heapq.heappop(branches)
        left = [sentence for sentence in range(size) if sentence not in order]
        subset = sum(1 << sentence for sentence in left)
        while left:
            previous = order[-1] if order else size
            choices = [values.item(v, subset ^ 1 << v) + links.item(previous, v) for v in left]
            best = max(choices)
            taken = left[choices.index(best)]
            if len(orders) + 1 < top:
                for sentence, value in zip(left, choices, strict=True):
                    if sentence != taken and value > -math.inf:
                        heapq.heappush(branches, (lost + (best - value), (*order, sentence)))
            order += (taken,)
            left.remove(taken)
            subset ^= 1 << taken
        orders.append(order)
    return orders
