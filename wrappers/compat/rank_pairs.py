"""Sums over all the pairs of a ranking problem, by sorting and without listing them.

Cutting a query's rows at a target gives an upper and a lower part, and every upper row with every lower
row is a pair. Cutting both parts again, until their targets are equal, covers each pair exactly once. With
the lower rows of a cut sorted by score, the partners that violate an upper row's margin are one run of
them, so prefix sums give every total. Time and memory are O(rows · log(distinct targets)).
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wrappers.compat.scan import Flags, Floats, Positions

_BATCH_ROWS = 1 << 14  # cuts are worked on in batches that fit the processor's cache
_COARSEST_STEP = 1e-7  # an integer key must tell scores this far apart


class _Side(NamedTuple):
    """The upper or the lower rows of some cuts, cut after cut."""

    rows: Positions
    cuts: Positions


class _Batch(NamedTuple):
    upper: _Side
    lower: _Side
    lower_ends: Positions  # for each cut, where its lower rows end
    queries: Positions  # for each cut
    partner_ends: Positions  # for each upper row, where the lower rows of its cut end
    earlier_uppers: Positions  # for each lower row, the number of upper rows in earlier cuts


class Band(NamedTuple):
    """The pairs on the curved part of the loss: `upper[k]` with each of `lower[starts[k]:ends[k]]`."""

    upper: Positions
    lower: Positions
    starts: Positions
    ends: Positions


class Smoothed(NamedTuple):
    """Each pair has a dual variable α = its cost × clip(½ + (1 − margin) / width, 0, 1)."""

    loss: float
    slopes: Floats  # of the loss, by each row's score
    dual_sum: float  # Σα
    hinge: float  # the exact loss
    bands: list[Band]

    def rounding(self, scores: Floats) -> float:
        """Return the part of the duality gap that smoothing causes: the hinge less Σ α·(1 − margin)."""
        return self.hinge - self.dual_sum - float(self.slopes @ scores)


class Pairs:
    """The row pairs (i, j) of one query with target i > target j. `qids` must never decrease."""

    def __init__(self, targets: Floats, qids: NDArray[np.int64]) -> None:
        self._targets, self._qids = targets, qids
        self.query_starts = np.flatnonzero(np.diff(qids, prepend=-1))
        self.query_sizes = np.diff(self.query_starts, append=len(qids))
        self.counts = np.zeros(len(self.query_starts))  # pairs in each query
        self._batches: list[_Batch] = []
        order = np.lexsort((targets, qids))
        for starts, middles, ends in _cuts(targets[order], self.query_starts):
            queries = np.searchsorted(self.query_starts, starts, side="right") - 1
            np.add.at(self.counts, queries, (ends - middles) * (middles - starts).astype(np.float64))
            for part in _batches(ends - starts):
                upper = _side(order, middles[part], ends[part])
                lower = _side(order, starts[part], middles[part])
                lower_ends, sizes = np.cumsum((middles - starts)[part]), (ends - middles)[part]
                earlier = (np.cumsum(sizes) - sizes)[lower.cuts]
                self._batches.append(
                    _Batch(upper, lower, lower_ends, queries[part], lower_ends[upper.cuts], earlier)
                )

    def swapped(self, scores: Floats) -> Floats:
        """Count, for each query, the pairs whose upper row does not score higher."""
        ranks = np.unique(scores, return_inverse=True)[1]  # integers, so that ties are exact
        swapped = np.zeros(len(self.counts))
        for upper, lower, _, queries, partner_ends, _ in self._batches:
            upper_keys, lower_keys = (ranks[s.rows] + s.cuts * len(ranks) for s in (upper, lower))
            beaten = np.searchsorted(np.sort(lower_keys), upper_keys)
            np.add.at(swapped, queries[upper.cuts], (partner_ends - beaten).astype(np.float64))
        return swapped

    def centred(self, scores: Floats) -> Floats:
        """Return the scores less each query's mean, which changes no margin and keeps the prefix sums accurate."""
        means = np.add.reduceat(scores, self.query_starts) / self.query_sizes
        return scores - np.repeat(means, self.query_sizes)

    def split(self, chosen: Flags) -> tuple["Pairs", "Pairs"]:
        """Return the pairs of the `chosen` queries, and those of the others."""
        rows = np.repeat(chosen, self.query_sizes)
        return Pairs(self._targets * rows, self._qids), Pairs(self._targets * ~rows, self._qids)

    def of_rows(self, rows: Flags) -> "Pairs":
        return Pairs(self._targets[rows], self._qids[rows])

    def listed(self) -> tuple[Positions, Positions]:
        """Return the upper and the lower row of every pair."""
        parts = [np.zeros((2, 0), dtype=np.intp)]
        for upper, lower, lower_ends, _, partner_ends, _ in self._batches:
            starts = np.concatenate([[0], lower_ends])[upper.cuts]
            partners = _side(lower.rows, starts, partner_ends)
            parts.append(np.stack([upper.rows[partners.cuts], partners.rows]))
        uppers, lowers = np.concatenate(parts, axis=1)
        return uppers, lowers

    def smoothed(self, scores: Floats, costs: Floats, width: float) -> Smoothed:
        """Return the hinge with its corner replaced by a parabola that is `width` wide."""
        slopes = np.zeros(len(scores))
        totals = np.zeros(3)
        bands = []
        for batch in self._batches:
            band, *sums = _Sorted(batch, scores, costs).add_smoothed(width, slopes)
            bands.append(band)
            totals += sums
        loss, dual_sum, hinge = totals.tolist()
        return Smoothed(loss, slopes, dual_sum, hinge, bands)


class _Sorted:
    """A batch with both sides of each cut sorted. A lower score above an upper row's bar costs the excess."""

    def __init__(self, batch: _Batch, scores: Floats, costs: Floats) -> None:
        bars, lows = scores.take(batch.upper.rows) - 1.0, scores.take(batch.lower.rows)
        # One sort serves all cuts if their keys lie apart.
        self._least = min(bars.min(), lows.min()) - 4.0
        self._spacing = max(bars.max(), lows.max()) - self._least + 4.0
        self._place_bits = max(len(bars), len(lows)).bit_length()
        self._step = self._spacing * len(batch.queries) / 2.0 ** (62 - self._place_bits)
        sort = self._sort_integers if self._step < _COARSEST_STEP else self._sort_exactly
        upper_order, self._upper_keys = sort(batch.upper.cuts, bars)
        lower_order, self._lower_keys = sort(batch.lower.cuts, lows)
        self.upper, self.bars = batch.upper.rows.take(upper_order), bars.take(upper_order)
        self.lower, self.lows = batch.lower.rows.take(lower_order), lows.take(lower_order)
        cut_costs = costs.take(batch.queries)
        self.costs, self._lower_costs = cut_costs.take(batch.upper.cuts), cut_costs.take(batch.lower.cuts)
        self.ends, self._earlier_uppers = batch.partner_ends, batch.earlier_uppers
        self.sums = _prefix_sums(self.lows)

    def _sort_integers(self, cuts: Positions, values: Floats) -> tuple[Positions, NDArray[Any]]:
        """Sort by cut and value. Each key carries its place in its lowest bits, as `sort` is faster than `argsort`."""
        keys = ((values - self._least) * (1 / self._step)).astype(np.int64)
        keys += cuts * int(self._spacing / self._step)
        keys <<= self._place_bits
        keys |= np.arange(len(keys))
        keys.sort()
        order = keys & (1 << self._place_bits) - 1
        keys -= order
        return order, keys

    def _sort_exactly(self, cuts: Positions, values: Floats) -> tuple[Positions, NDArray[Any]]:
        """Sort scores that are too far apart for integer keys. Complex numbers sort by both parts."""
        keys = cuts + values * 1j
        order = np.argsort(keys)
        return order, keys.take(order)

    def _first_above(self, offset: float) -> Positions:
        """Return, for each upper row, the first of its partners to score above its bar plus `offset`."""
        if np.iscomplexobj(self._upper_keys):
            return np.asarray(np.searchsorted(self._lower_keys, self._upper_keys + offset * 1j))
        # A stable sort merges two sorted runs in half the time of a search. The upper keys are made odd.
        shift = (round(offset / self._step) << self._place_bits) - 1
        merged = np.concatenate([self._lower_keys, self._upper_keys + shift])
        merged.sort(kind="stable")
        return np.flatnonzero((merged & 1).astype(np.bool_)) - np.arange(len(self._upper_keys))

    def add_smoothed(self, width: float, slopes: Floats) -> tuple[Band, float, float, float]:
        """Add to `slopes`, and return the band, the loss, Σα and the exact loss."""
        starts, ends = self._first_above(-width / 2), self._first_above(width / 2)
        curved, straight = (ends - starts).astype(np.float64), (self.ends - ends).astype(np.float64)
        feet = self.bars - width / 2  # where the parabola leaves zero
        sums_to_band_ends, sums_to_ends = self.sums.take(ends), self.sums.take(self.ends)
        band_sums = sums_to_band_ends - self.sums.take(starts)
        rises = band_sums - curved * feet
        squares = _sum_of(_prefix_sums(self.lows**2), starts, ends) - feet * (band_sums + rises)
        losses = squares / (2 * width) + (sums_to_ends - sums_to_band_ends) - straight * self.bars
        upper_duals = self.costs * (rises / width + straight)
        np.subtract.at(slopes, self.upper, upper_duals)

        # The same pairs seen from below. The upper rows are sorted too, so here also partners are runs.
        reached, passed = (self._upper_rows_up_to(places) for places in (starts, ends))
        lower_rises = (reached - passed) * self.lows - _sum_of(_prefix_sums(feet), passed, reached)
        np.add.at(
            slopes, self.lower, self._lower_costs * (lower_rises / width + (passed - self._earlier_uppers))
        )
        band = Band(self.upper, self.lower, starts, ends)
        corners = self._first_above(0.0)
        hinges = (sums_to_ends - self.sums.take(corners)) - (self.ends - corners) * self.bars
        return band, float(self.costs @ losses), float(upper_duals.sum()), float(self.costs @ hinges)

    def _upper_rows_up_to(self, places: Positions) -> Positions:
        """Count, for each lower row, the rising `places` that are at or before it."""
        return np.cumsum(np.bincount(places, minlength=len(self.lows) + 1)[:-1])


def _prefix_sums(values: Floats) -> Floats:
    sums = np.zeros(len(values) + 1)
    np.cumsum(values, out=sums[1:])
    return sums


def _sum_of(prefix_sums: Floats, starts: Positions, ends: Positions) -> Floats:
    return prefix_sums.take(ends) - prefix_sums.take(starts)


def _cuts(targets: Floats, starts: Positions) -> Iterator[tuple[Positions, Positions, Positions]]:
    """Yield, round by round, the start, cut and end of each run of sorted targets, cut near its middle."""
    ends = np.append(starts[1:], len(targets))
    steps = np.concatenate([[0], np.flatnonzero(targets[1:] != targets[:-1]) + 1, [len(targets)]])
    while (mixed := targets[starts] != targets[ends - 1]).any():
        starts, ends = starts[mixed], ends[mixed]
        centres = (starts + ends) / 2
        after = np.searchsorted(steps, centres)
        left, right = steps[after - 1], steps[after]
        middles = np.where(centres - left < right - centres, left, right)
        yield starts, middles, ends
        starts, ends = np.column_stack([starts, middles]).ravel(), np.column_stack([middles, ends]).ravel()


def _batches(sizes: Positions) -> Iterator[slice]:
    edges = np.flatnonzero(np.diff(np.cumsum(sizes) // _BATCH_ROWS, prepend=-1))
    return (slice(start, end) for start, end in pairwise([*edges.tolist(), len(sizes)]))


def _side(order: Positions, starts: Positions, ends: Positions) -> _Side:
    sizes = ends - starts
    cuts = np.repeat(np.arange(len(sizes)), sizes)
    return _Side(order[np.arange(len(cuts)) + (ends - np.cumsum(sizes))[cuts]], cuts)
