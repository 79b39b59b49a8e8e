"""The greedy order of Cohen, Schapire and Singer 1998, extended to all four terms."""

import numpy as np

from ordering.search.problem import Floats, Indices, Problem


def greedy_order(problem: Problem) -> Indices:
    """Take the sentence whose outgoing minus incoming preference is largest, remove it, and repeat.

    The link from the sentence just taken is added, so links alone give Lapata's chain.
    """
    margin = problem.precedes - problem.precedes.T
    potential = margin.sum(axis=1)
    if problem.required is not None:
        blockers = problem.required.sum(axis=0)  # the unplaced sentences that are pinned before each
    left = np.arange(problem.size)
    order = np.empty_like(left)
    previous = edge = problem.size
    for place in range(problem.size):
        merit = potential[left]
        if problem.links is not None:
            merit += problem.links[previous, left] - _closing_lost(problem.links[left, edge])
        if problem.required is not None:
            merit[blockers[left] > 0] = -np.inf
        order[place] = previous = left[merit.argmax()]
        left = left[left != previous]
        potential += margin[previous]
        if problem.required is not None:
            blockers -= problem.required[previous]
    return order


def _closing_lost(closing: Floats) -> Floats:
    """Return how far the best remaining closing score falls if each sentence is placed now."""
    if len(closing) < 2:
        return np.zeros_like(closing)
    lost: Floats = np.maximum(closing - np.partition(closing, -2)[-2], 0.0)
    return lost
