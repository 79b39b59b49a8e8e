"""How close one order is to the truth. An order lists true positions, so (0, 1, 2, ...) is perfect."""

import math
from bisect import bisect
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ordering.permutations import Order, kendall_tau

_LONGEST_RUN = 4  # k and α of Yanase et al. equation 11
_ALPHA = 0.01


def spearman(order: Order) -> float:
    """Return Spearman's ρ (Yanase et al. equation 9)."""
    size = len(order)
    squares = sum((place - true) ** 2 for place, true in enumerate(order))
    return 1 - 6 * squares / (size * (size + 1) * (size - 1))


def average_continuity(order: Order) -> float:
    """Return Yanase et al.'s equation 11 with the mean of the logarithms, which gives their figure for Random."""
    logs = _log_precisions(order)
    return math.exp(sum(logs) / len(logs))


def continuity_as_printed(order: Order) -> float:
    """Return equation 11 with the sum of the logarithms."""
    return math.exp(sum(_log_precisions(order)))


def _log_precisions(order: Order) -> list[float]:
    """Return log(P_n + α) for each n, where P_n is the share of n-grams that are right (equation 10)."""
    logs = []
    for length in range(2, min(_LONGEST_RUN, len(order)) + 1):
        starts = range(len(order) - length + 1)
        matched = sum(
            all(order[start + step] == order[start] + step for step in range(length)) for start in starts
        )
        logs.append(math.log(matched / len(starts) + _ALPHA))
    return logs


def longest_common_subsequence(order: Order) -> float:
    """Return the share of sentences in the longest subsequence, with gaps, that is in its true order."""
    ends: list[int] = []  # the lowest true position that ends such a subsequence, for each length
    for true in order:
        length = bisect(ends, true)
        ends[length : length + 1] = [true]
    return len(ends) / len(order)


def rouge_s(order: Order) -> float:
    """Return the share of skip-bigrams, which are pairs at any distance, that are in their true order."""
    return (kendall_tau(order) + 1) / 2


def displacement(order: Order) -> float:
    """Return the mean distance of a sentence from its true position."""
    return sum(abs(place - true) for place, true in enumerate(order)) / len(order)


def within(window: int, order: Order) -> float:
    """Return the share of sentences at most `window` places from their true position."""
    return sum(abs(place - true) <= window for place, true in enumerate(order)) / len(order)


METRICS: dict[str, Callable[[Order], float]] = {
    "tau": kendall_tau,
    "spearman": spearman,
    "continuity": average_continuity,
    "first": lambda order: float(order[0] == 0),
    "perfect": lambda order: float(within(0, order) == 1),
    "position": partial(within, 0),
    "last": lambda order: float(order[-1] == len(order) - 1),
    "pooled_position": partial(within, 0),
    "lcs": longest_common_subsequence,
    "rouge_s": rouge_s,
    "displacement": displacement,
    **{f"within_{window}": partial(within, window) for window in (1, 2, 3)},
}
# A corpus's score is the mean over its texts, except for these, which are pooled as by Prabhumoye et al. 2020:
# each gives the texts' weights from their lengths.
POOLED: dict[str, Callable[[NDArray[np.int64]], NDArray[np.int64]]] = {
    **dict.fromkeys(
        ("pooled_position", "lcs", "displacement", "within_1", "within_2", "within_3"), lambda n: n
    ),
    "rouge_s": lambda n: n * (n - 1) // 2,
}


def chance(size: int) -> dict[str, float]:
    """Return the expected scores of a uniformly random order."""
    return {
        "tau": 0.0,
        "spearman": 0.0,
        "first": 1 / size,
        "last": 1 / size,
        "perfect": 1 / math.factorial(size),
        "position": 1 / size,
    }
