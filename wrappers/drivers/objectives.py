"""What the two learners minimise, computed apart from any solver, to judge their weights."""

import numpy as np
from numpy.typing import NDArray

from wrappers.drivers.feature_rows import check_classes, check_queries, linear_scores
from wrappers.drivers.interface import Floats, Integers, Loss, Rows
from wrappers.drivers.pairs import Pairs


def logistic_objective(rows: Rows, positive: NDArray[np.bool_], weights: Floats, bias: float) -> float:
    """Return Σ ln(1 + exp(−y·(w·x + b))) + ‖w‖², which is Classias' default."""
    check_classes(rows, positive)
    margins = np.where(positive, 1.0, -1.0) * (linear_scores(rows, weights) + bias)
    return float(np.logaddexp(0.0, -margins).sum() + weights @ weights)


def ranking_objective(
    rows: Rows, targets: Floats, groups: Integers, weights: Floats, *, cost: float, loss: Loss
) -> float:
    """Return ½‖w‖² + cost · Σ max(0, 1 − w·(x − x')) over all pairs; loss 2 takes each query's mean instead."""
    check_queries(rows, targets, groups, cost, loss)
    pairs = Pairs(targets, groups)
    hinges = _hinge_sums(pairs, linear_scores(rows, weights)[pairs.order])
    if loss == 2:
        hinges /= np.maximum(pairs.per_query, 1)[pairs.queries]
    return float(weights @ weights / 2 + cost * hinges.sum())


def _hinge_sums(pairs: Pairs, scores: Floats) -> Floats:
    """Return each row's summed hinge loss against the rows that it beats, in O(n log² n).

    Those rows are the first `beaten` of its query: one aligned block for each binary digit 1 in that number.
    Once a block is sorted by score, the rows within the margin are its tail, which running sums add up.
    """
    count = len(scores)
    by_score = np.argsort(scores, kind="stable")
    sorted_scores = scores[by_score]
    ranks = np.empty(count, dtype=np.int64)
    ranks[by_score] = np.arange(count)
    lowest_violator = np.searchsorted(sorted_scores, scores - 1, side="right")
    offsets = np.arange(count) - pairs.firsts
    sums = np.zeros(count)
    for digit in range(int(pairs.beaten.max()).bit_length()):
        size = 1 << digit
        keys = np.sort((pairs.firsts + offsets // size * size) * count + ranks)
        running = np.concatenate([[0.0], np.cumsum(sorted_scores[keys % count])])
        asking = np.flatnonzero(pairs.beaten & size)
        block = pairs.firsts[asking] + pairs.beaten[asking] // (2 * size) * (2 * size)
        tail = np.searchsorted(keys, block * count + lowest_violator[asking])
        sums[asking] += (block + size - tail) * (1 - scores[asking]) + running[block + size] - running[tail]
    return sums
