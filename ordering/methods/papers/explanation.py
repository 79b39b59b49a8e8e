"""Which differences between row scores explain an order."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ordering.methods.papers.feature_rows import pair_row
from wrappers.drivers.interface import Floats


def against_the_rest(size: int, chosen: int) -> Floats:
    """Row weights for one sentence's score minus the mean of the others'."""
    weights = np.full(size, -1 / (size - 1))
    weights[chosen] = 1
    return weights


def pair_contrasts(order: Sequence[int]) -> list[Floats]:
    """Row weights for f(u, v) - f(v, u): the opening against all others, then each sentence and its predecessor."""
    size = len(order)

    def contrast(before: int, after: int) -> Floats:
        weights = np.zeros(size * (size - 1))
        weights[[pair_row(size, before, after), pair_row(size, after, before)]] = 1, -1
        return weights

    opening = np.mean([contrast(order[0], other) for other in order[1:]], axis=0)
    return [opening, *(contrast(before, after) for before, after in pairwise(order))]
