"""Search directions for both solvers: L-BFGS, started from an estimate of the Hessian."""

from collections import deque
from collections.abc import Callable

import numpy as np

from wrappers.compat.scan import Flags, Floats

_REMEMBERED_STEPS = 20


class Curvature:
    """A Hessian estimate: a full block for the dense columns, and a diagonal for the sparse ones."""

    def __init__(self, block: Floats, diagonal: Floats) -> None:
        self.block, self.diagonal = block, diagonal

    def solver(self, free: Flags | None = None) -> Callable[[Floats], Floats]:
        """Return a function that multiplies by the inverse, restricted to the `free` columns if given."""
        width = len(self.block)
        picked = np.arange(width) if free is None else np.flatnonzero(free[:width])
        block = self.block[np.ix_(picked, picked)]
        # Scaling to a unit diagonal lets one small ridge cover collinear columns of any size.
        scale = _inverse_or_one(np.sqrt(block.diagonal()))
        inverse = np.linalg.inv(block * scale * scale[:, None] + 1e-12 * np.eye(len(picked)))
        reciprocals = _inverse_or_one(self.diagonal) * (1.0 if free is None else free[width:])

        def solve(vector: Floats) -> Floats:
            result = np.zeros(len(vector))
            result[picked] = scale * (inverse @ (scale * vector[picked]))
            result[width:] = reciprocals * vector[width:]
            return result

        return solve


def _inverse_or_one(values: Floats) -> Floats:
    return 1.0 / np.where(values > 1e-150, values, 1.0)


class History:
    """L-BFGS's memory of recent steps and their changes of the gradient, which correct the estimate."""

    def __init__(self) -> None:
        self._steps: deque[tuple[Floats, Floats]] = deque(maxlen=_REMEMBERED_STEPS)

    def __bool__(self) -> bool:
        return bool(self._steps)

    def add(self, step: Floats, change: Floats) -> None:
        self._steps.append((step, change))

    def clear(self) -> None:
        self._steps.clear()

    def direction(self, gradient: Floats, curvature: Curvature, free: Flags | None = None) -> Floats:
        """Return the search direction, by the two-loop recursion. Only the `free` coordinates move."""
        solve = curvature.solver(free)
        masked = self._steps if free is None else [(s * free, y * free) for s, y in self._steps]
        steps = [(step, change, product) for step, change in masked if (product := float(step @ change)) > 0]
        direction = -gradient
        alphas = []
        for step, change, product in reversed(steps):
            alphas.append(step @ direction / product)
            direction -= alphas[-1] * change
        direction = solve(direction)
        if steps and len(curvature.diagonal):
            # A diagonal estimate has the right proportions but not the right scale.
            _, change, product = steps[-1]
            direction *= product / (change @ solve(change))
        for (step, change, product), alpha in zip(steps, reversed(alphas), strict=True):
            direction += (alpha - change @ direction / product) * step
        return direction
