"""Minimises ½‖w‖² + Σ cost · max(0, 1 − w·(x_i − x_j)), and proves how close it came.

Newton-like steps minimise the objective with the hinge's corner rounded off, and the rounding is reduced
as they converge. The slopes of the rounded hinge are feasible dual variables of the exact problem, so
every step also gives a lower bound on the optimum. A large dense problem starts from the solution for a
sample of its queries, so that few steps read all the rows.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wrappers.compat.matrix import Matrix
from wrappers.compat.quasi_newton import Curvature, History
from wrappers.compat.rank_curvature import dense_block, sparse_diagonal
from wrappers.compat.rank_loss import Point, evaluate, loss_parts
from wrappers.compat.rank_pairs import Pairs
from wrappers.compat.scan import Floats

_GAP_SHARE = 1 / 20  # of the allowed gap; the original usually ends 7% to 74% of it above the optimum
_PATIENT_ENTRIES = 3e8  # a few seconds of passes over sparse entries
_LEAST_WIDTH = 1e-9
_MOST_STEPS = 5_000
_STALLED_STEPS = 150
_MOST_TRIALS = 40
_SAMPLE_STRIDE = 16
_LEAST_SAMPLED_QUERIES = 100


@dataclass(frozen=True, slots=True)
class Solution:
    weights: Floats
    primal: float  # the objective at `weights`
    dual: float  # no weights have a lower objective
    steps: int


def _target(allowed_gap: float, steps: int, sparse_entries: int) -> float:
    """Return the gap to stop at: far below the allowed one, rising to it as a large sparse problem takes steps."""
    patience = max(30.0, _PATIENT_ENTRIES / max(sparse_entries, 1))
    return allowed_gap * min(1.0, _GAP_SHARE * max(1.0, steps / patience) ** 3)


def solve(
    matrix: Matrix,
    pairs: Pairs,
    costs: Floats,
    allowed_gap: float,
    report: Callable[[str], None] = lambda _: None,
) -> Solution:
    """Minimise the objective to within `allowed_gap`. `costs` has the cost of one pair for each query."""
    search = _start(matrix, pairs, costs, allowed_gap)
    steps = _descend(search, matrix, allowed_gap, report)
    return Solution(search.best_weights, search.primal, search.bound.value, steps)


def _start(matrix: Matrix, pairs: Pairs, costs: Floats, allowed_gap: float) -> "_Search":
    """Return a search from w = 0, or from where the search of a sample ended."""
    chosen = np.arange(len(costs)) % _SAMPLE_STRIDE == 0
    if matrix.runs or np.count_nonzero(pairs.counts[chosen]) < max(
        _LEAST_SAMPLED_QUERIES, len(matrix.features)
    ):
        return _Search(matrix, pairs, costs)
    rows = np.repeat(chosen, pairs.query_sizes)
    sample = Matrix(matrix.features, matrix.dense[rows], [])
    rough = _Search(sample, pairs.of_rows(rows), costs[chosen] * _SAMPLE_STRIDE)
    _descend(rough, sample, allowed_gap, lambda _: None)
    return _Search(matrix, pairs, costs, rough)


def _descend(search: "_Search", matrix: Matrix, allowed_gap: float, report: Callable[[str], None]) -> int:
    """Take steps until the gap is closed or stops closing, and return their number."""
    sparse_entries = sum(len(run.columns) for run in matrix.runs)
    gaps = []
    for steps in range(1, _MOST_STEPS + 1):
        gain = search.step()
        report(f"Iter {steps}: objective {search.primal:.5f}, lower bound {search.bound.value:.5f}")
        target = _target(allowed_gap, steps, sparse_entries)
        gaps.append(search.primal - search.bound.value)
        stalled = steps > _STALLED_STEPS and gaps[-1] > 0.999 * gaps[-_STALLED_STEPS]
        if gaps[-1] <= target or stalled or not search.tighten(target, gain):
            break
    return steps


class _Bound:
    """The best dual solution so far, kept as Σα and Σα·z. Any mixture of two is feasible too."""

    def __init__(self, columns: int) -> None:
        self._sum, self._pull, self.value = 0.0, np.zeros(columns), 0.0

    def mix(self, dual_sum: float, pull: Floats) -> None:
        towards = pull - self._pull
        slope, bend = dual_sum - self._sum - float(self._pull @ towards), float(towards @ towards)
        if slope > 0:
            share = slope / bend if slope < bend else 1.0
            self._sum += share * (dual_sum - self._sum)
            self._pull += share * towards
            self.value = self._sum - float(self._pull @ self._pull) / 2


class _Search:
    def __init__(self, matrix: Matrix, pairs: Pairs, costs: Floats, start: "_Search | None" = None) -> None:
        self._matrix, self._pairs = matrix, pairs
        self._parts = loss_parts(pairs, costs, sparse=bool(matrix.runs))
        self._row_costs = np.repeat(costs, pairs.query_sizes)
        self._history = History()
        self._curvature: Curvature | None = None
        self._scores = np.zeros(len(matrix.dense))
        self._weights = self.best_weights = np.zeros(len(matrix.features))
        if start is not None:
            self._weights, self._parts[0].width = start.best_weights, start._parts[0].width
            self._scores = pairs.centred(matrix.scores(self._weights))
        self.primal, self.bound = np.inf, _Bound(len(matrix.features))
        self._arrive(evaluate(self._parts, self._scores))

    def _arrive(self, point: Point) -> None:
        self._point = point
        pull = self._matrix.sums(point.slopes)
        self._gradient = self._weights + pull
        self.bound.mix(sum(part.dual_sum for part in point.parts), pull)
        self._objective = float(self._weights @ self._weights) / 2 + sum(part.hinge for part in point.parts)
        if self._objective <= self.primal:
            self.primal, self.best_weights = self._objective, self._weights

    def tighten(self, target: float, gain: float) -> bool:
        """Bring the loss closer to the hinge, if that is now what keeps the gap open. False at a dead end."""
        roundings = [part.rounding(self._scores) for part in self._point.parts]
        # Newton's last gain tells how much is left. With sparse columns only the dual bound does.
        left = 3 * gain
        if self._matrix.runs:
            left = self._objective - self.bound.value - sum(roundings)
        aim = target / len(self._parts)
        loose = [
            (part, r) for part, r in zip(self._parts, roundings, strict=True) if r > max(0.7 * aim, left)
        ]
        if gain == 0 and not loose:
            loose = [(part, aim) for part in self._parts]
        for part, rounding in loose:
            part.tighten(self._scores, 0.5 * aim / rounding)
        if loose:
            if not self._matrix.runs:
                self._history.clear()
            self._curvature = None
            self._arrive(evaluate(self._parts, self._scores))
        return max(part.width for part in self._parts) > _LEAST_WIDTH

    def step(self) -> float:
        """Move downhill, and return about how much that gained: 0 if no move helps."""
        if self._curvature is None or not self._matrix.runs:
            self._curvature = self._estimate_curvature()
        direction = self._history.direction(self._gradient, self._curvature)
        slope = float(self._gradient @ direction)
        shift = self._pairs.centred(self._matrix.scores(direction))
        found = self._line_search(direction, shift, slope) if slope < 0 else None
        if found is None:
            if not self._history:
                return 0.0
            self._history.clear()
            return self.step()
        length, point = found
        old_gradient = self._gradient
        self._weights = self._weights + length * direction
        self._scores += length * shift
        self._arrive(point)
        self._history.add(length * direction, self._gradient - old_gradient)
        return -slope * length / 2

    def _estimate_curvature(self) -> Curvature:
        found = zip(self._parts, self._point.parts, strict=True)
        bands = [(band, part.width) for part, smoothed in found for band in smoothed.bands]
        block, complete = dense_block(self._matrix.dense, bands, self._row_costs)
        if complete and not self._matrix.runs:
            self._history.clear()  # the Hessian is exact, so there is nothing to correct
        return Curvature(block, sparse_diagonal(self._matrix, bands, self._row_costs))

    def _line_search(self, direction: Floats, shift: Floats, slope: float) -> tuple[float, Point] | None:
        """Return a step length at which the slope has flattened. Trials need a sort, but no pass over features."""
        along, square = float(self._weights @ direction), float(direction @ direction)
        low, low_slope, high, high_slope = 0.0, slope, np.inf, np.inf
        length = 1.0
        for trial in range(_MOST_TRIALS):
            point = evaluate(self._parts, self._scores + length * shift)
            new_slope = along + length * square + float(point.slopes @ shift)
            rise = length * (along + length * square / 2) + point.loss - self._point.loss
            # The objective is convex, so a slope that is still negative proves a descent.
            if abs(new_slope) <= -0.7 * slope and (new_slope <= 0 or rise <= 1e-11 * abs(self._point.loss)):
                return length, point
            if new_slope < 0:
                low, low_slope = length, new_slope
            else:
                high, high_slope = length, new_slope
            if high == np.inf:
                length *= 4
            else:
                share = low_slope / (low_slope - high_slope) if np.isfinite(high_slope) else 0.0
                length = low + (high - low) * (0.5 if trial % 3 == 2 else min(max(share, 0.01), 0.9))
        return None
