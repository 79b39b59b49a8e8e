"""The smoothed loss that the ranking solver descends, and how it is brought closer to the hinge."""

from typing import NamedTuple

import numpy as np

from wrappers.compat.rank_pairs import Band, Pairs, Smoothed
from wrappers.compat.scan import Floats

_FIRST_WIDTH = 3.0  # at w = 0 every pair is then on the parabola, so the first step is least squares
_LISTED_PAIRS_A_ROW = 16


class SortedLoss:
    """Any number of pairs, never listed. Only a narrower parabola brings it closer to the hinge."""

    def __init__(self, pairs: Pairs, costs: Floats, least_factor: float = 0.25) -> None:
        self._pairs, self._costs, self._least_factor = pairs, costs, least_factor
        self.width = _FIRST_WIDTH

    def at(self, scores: Floats) -> Smoothed:
        return self._pairs.smoothed(scores, self._costs, self.width)

    def tighten(self, scores: Floats, share: float) -> None:
        """Aim to leave this share of the rounding, which falls with the square of the width."""
        self.width *= float(np.clip(np.sqrt(share), self._least_factor, 0.7))


class ListedLoss:
    """The pairs of small queries, each with a multiplier of its own: an augmented Lagrangian.

    With many features, many such pairs end exactly on the margin, and a narrow parabola there would make
    the problem stiff. Moving each pair's parabola to where it is needed lets them all stay wide.
    """

    def __init__(self, pairs: Pairs, costs: Floats) -> None:
        self._upper, self._lower = pairs.listed()
        self._costs = np.repeat(costs, pairs.query_sizes)[self._upper]
        self._centres = np.full(len(self._upper), 0.5)
        self.width = _FIRST_WIDTH

    def _shares(self, scores: Floats) -> tuple[Floats, Floats]:
        """Return 1 − margin and α / cost for each pair."""
        shortfalls = scores.take(self._lower)
        shortfalls -= (scores - 1.0).take(self._upper)
        shares = shortfalls * (1 / self.width)
        shares += self._centres
        return shortfalls, shares.clip(0.0, 1.0, out=shares)

    def at(self, scores: Floats) -> Smoothed:
        shortfalls, shares = self._shares(scores)
        duals = self._costs * shares
        slopes = np.bincount(self._lower, duals, len(scores)) - np.bincount(self._upper, duals, len(scores))
        curved = np.flatnonzero((shares > 0) & (shares < 1))
        places = np.arange(len(curved) + 1)
        upper, lower = (rows.take(curved) for rows in (self._upper, self._lower))
        shares -= self._centres
        shares *= shares
        loss = float(duals @ shortfalls) - self.width / 2 * float(self._costs @ shares)
        hinge = float(self._costs @ shortfalls.clip(min=0.0, out=shortfalls))
        band = Band(upper, lower, places[:-1], places[1:])
        return Smoothed(loss, slopes.astype(np.float64), float(duals.sum()), hinge, [band])

    def tighten(self, scores: Floats, share: float) -> None:
        self._centres = self._shares(scores)[1]
        self.width *= 0.4 if self.width > 1 else 0.9


Part = SortedLoss | ListedLoss


class Point(NamedTuple):
    """The whole loss at some scores."""

    loss: float
    slopes: Floats
    parts: list[Smoothed]


def loss_parts(pairs: Pairs, costs: Floats, sparse: bool) -> list[Part]:
    if not sparse:
        return [SortedLoss(pairs, costs, least_factor=0.1)]  # with a full Hessian, stiffness does no harm
    small, large = pairs.split(pairs.counts <= _LISTED_PAIRS_A_ROW * pairs.query_sizes)
    return [
        kind(some, costs) for kind, some in ((ListedLoss, small), (SortedLoss, large)) if some.counts.any()
    ]


def evaluate(parts: list[Part], scores: Floats) -> Point:
    found = [part.at(scores) for part in parts]
    return Point(sum(part.loss for part in found), sum((p.slopes for p in found[1:]), found[0].slopes), found)
