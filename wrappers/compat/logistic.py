"""Minimises Σ u · ln(1 + exp(−y·s)) + Σ l1·|w| + Σ l2·w², with each column's own two penalties.

Newton's method, if all columns are dense; L-BFGS corrects the Hessian where it is sampled or diagonal.
With an L1 penalty each step stays in one orthant, as in OWL-QN (Andrew and Gao 2007), so zeros are exact.
"""

import numpy as np

from wrappers.compat.matrix import Matrix, row_slices
from wrappers.compat.quasi_newton import Curvature, History
from wrappers.compat.scan import Floats

_SAMPLED_ROWS = 100_000
_MOST_TRIALS = 60
_NOISE = 1e-15  # a relative change of the objective that rounding alone can cause


class Logistic:
    """The solver, run one `step` at a time. `slope` is OWL-QN's pseudo-gradient, which is 0 at the optimum."""

    def __init__(self, matrix: Matrix, labels: Floats, row_weights: Floats, l1: Floats, l2: Floats) -> None:
        self._matrix, self._labels, self._row_weights = matrix, labels, row_weights
        self._l1, self._l2, self._has_l1 = l1, l2, bool(l1.any())
        self._history = History()
        self._steps = 0
        self.weights, self.scores = np.zeros(len(l1)), np.zeros(len(labels))
        self.loss = self._objective(self.weights, self.scores)
        self._differentiate()

    def step(self) -> bool:
        """Take one step. Return False if none gains more than rounding errors do."""
        # With sparse columns steps are many and cheap, and the estimate changes little between them.
        if not self._matrix.runs or self._steps < 6 or self._steps % 8 == 0:
            self._curvature = self._estimate_curvature()
        self._steps += 1
        if not self._matrix.runs and len(self.scores) <= _SAMPLED_ROWS:
            self._history.clear()
        free = (self.weights != 0) | (self.slope != 0) if self._has_l1 else None
        if self._line_search(self._history.direction(self.slope, self._curvature, free)):
            return True
        self._history.clear()
        diagonal = np.concatenate([self._curvature.block.diagonal(), self._curvature.diagonal])
        return self._line_search(self._history.direction(self.slope, Curvature(np.zeros((0, 0)), diagonal)))

    def _objective(self, weights: Floats, scores: Floats) -> float:
        losses = np.log1p(np.exp(-np.abs(scores))) + np.maximum(-self._labels * scores, 0.0)
        return float((self._row_weights * losses).sum() + self._l1 @ np.abs(weights) + self._l2 @ weights**2)

    def _differentiate(self) -> None:
        small = np.exp(-np.abs(self.scores))
        errors = np.where(self._labels * self.scores > 0, small, 1.0) / (1.0 + small)
        self._row_curvatures = self._row_weights * small / (1.0 + small) ** 2
        gradient = 2 * self._l2 * self.weights - self._matrix.sums(self._row_weights * self._labels * errors)
        self._gradient = self.slope = gradient
        if self._has_l1:
            at_zero = gradient - gradient.clip(-self._l1, self._l1)
            self.slope = np.where(self.weights == 0, at_zero, gradient + self._l1 * np.sign(self.weights))

    def _estimate_curvature(self) -> Curvature:
        dense, curvatures = self._matrix.dense, self._row_curvatures
        width = dense.shape[1]
        if len(curvatures) <= _SAMPLED_ROWS:
            rows, roots = np.arange(len(curvatures)), np.sqrt(curvatures)
        else:
            totals = np.cumsum(curvatures)
            spacing = totals[-1] / _SAMPLED_ROWS
            rows = np.searchsorted(totals, (np.arange(_SAMPLED_ROWS) + 0.5) * spacing)
            roots = np.full(len(rows), np.sqrt(spacing))
        block = np.diag(2 * self._l2[:width])
        for part in row_slices(len(rows), width):
            scaled = dense[rows[part]] * roots[part, None]
            block += scaled.T @ scaled
        return Curvature(block, 2 * self._l2[width:] + self._matrix.sparse_squares(curvatures))

    def _line_search(self, direction: Floats) -> bool:
        """Backtrack along `direction` until the objective falls enough."""
        orthant = np.sign(np.where(self.weights == 0, -self.slope, self.weights))
        for trial in range(_MOST_TRIALS):
            weights = self.weights + 0.5**trial * direction
            if self._has_l1:
                weights[(weights * orthant <= 0) & (self._l1 > 0)] = 0.0
            if not -(0.5**trial) * (self.slope @ direction) > _NOISE * self.loss:
                break
            scores = self._matrix.scores(weights)
            loss, step = self._objective(weights, scores), weights - self.weights
            if loss < self.loss + 1e-4 * min(float(self.slope @ step), 0.0):
                old_gradient = self._gradient
                self.weights, self.scores, self.loss = weights, scores, loss
                self._differentiate()
                self._history.add(step, self._gradient - old_gradient)
                return True
        return False
