"""Comparing an order with the true one, which is (0, 1, 2, ...)."""

import math
from collections.abc import Sequence
from itertools import combinations

Order = Sequence[int]


def with_copies_in_order(order: Order, sentences: Sequence[str]) -> tuple[int, ...]:
    """Return the order that reads the same and has identical sentences in their true order.

    So it does not matter which copy a system put where, and the right text is a perfect order.
    """
    positions: dict[str, list[int]] = {}
    for position in reversed(range(len(sentences))):
        positions.setdefault(sentences[position], []).append(position)
    return tuple(positions[sentences[position]].pop() for position in order)


def kendall_tau(order: Order) -> float:
    """Return Kendall's τ (Yanase et al. equation 8)."""
    inversions = sum(earlier > later for earlier, later in combinations(order, 2))
    return 1 - 2 * inversions / math.comb(len(order), 2)
