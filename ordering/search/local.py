"""Iterated local search: climb by insertion moves to a local optimum, perturb it, and climb again."""

import numpy as np

from ordering.search.greedy import greedy_order
from ordering.search.moves import Neighbourhood, swap_segments
from ordering.search.problem import Floats, Indices, Problem, random_orders
from ordering.search.settings import Search

_MOST_CLIMBERS = 16
_CELLS_PER_STEP = 40_000  # with fewer, a step is mostly numpy's overhead
_MOST_CELLS = 150_000_000  # over all steps, so that long texts stay affordable
_NARROWEST_WINDOW = 16
_TOLERANCE = 0.3  # of what a perturbation usually loses


def local_optima(problem: Problem, search: Search) -> Indices:
    """Return the best order that each hill climber found, best first."""
    climbers = _Climbers(problem, search.seed)
    # Short texts come in bulk and need few steps; long ones come alone and repay many.
    steps = min(problem.size * max(2, problem.size // 25), _MOST_CELLS // climbers.cells)
    for spent in search.rounds(steps):
        climbers.step(spent)
    if search.seconds is None:
        climbers.finish()
    return climbers.best()


class _Climbers:
    """Several hill climbers in lockstep, since numpy runs them together in little more time than one."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._problem = problem
        self._neighbourhood = Neighbourhood(problem)
        self._random = np.random.default_rng(seed)
        count = max(1, min(_MOST_CLIMBERS, _CELLS_PER_STEP // problem.size**2))
        self.cells = count * problem.size**2 * self._neighbourhood.longest
        self._orders = problem.repair(random_orders(self._random, count, problem.size))
        self._orders[0] = greedy_order(problem)
        self._base = self._orders.copy()  # the local optimum that each perturbs
        self._base_values = problem.values(self._orders)
        self._best = self._base.copy()
        self._best_values = self._base_values.copy()
        self._usual_loss = 0.0

    def step(self, spent: float) -> None:
        self._orders, at_optimum = self._neighbourhood.improve(self._orders)
        arrived = np.flatnonzero(at_optimum)
        if not len(arrived):
            return
        values = self._record(arrived)
        # Accepting small losses, fewer as the budget runs out, lets a climber leave a good but wrong region.
        losses = self._base_values[arrived] - values
        self._usual_loss += 0.05 * (max(losses[0], 0.0) - self._usual_loss)
        accepted = losses <= _TOLERANCE * (1 - spent) * self._usual_loss
        moved = arrived[accepted]
        self._base[moved], self._base_values[moved] = self._orders[moved], values[accepted]
        self._orders[arrived] = self._perturb(self._base[arrived])

    def finish(self) -> None:
        """Climb from the best order to its local optimum, so that no single move can improve the answer."""
        self._record(np.arange(len(self._orders)))
        leader = [self._best_values.argmax()]
        order, at_optimum = self._neighbourhood.improve(self._best[leader])
        while not at_optimum[0]:
            order, at_optimum = self._neighbourhood.improve(order)
        self._orders[leader] = order

    def best(self) -> Indices:
        self._record(np.arange(len(self._orders)))
        return self._best[(-self._best_values).argsort(kind="stable")]

    def _record(self, climbers: Indices) -> Floats:
        values = self._problem.values(self._orders[climbers])
        better = values > self._best_values[climbers]
        self._best[climbers[better]] = self._orders[climbers[better]]
        self._best_values[climbers[better]] = values[better]
        return values

    def _perturb(self, orders: Indices) -> Indices:
        """Swap two neighbouring segments within a window of random width."""
        count, size = orders.shape
        width = self._random.integers(min(size + 1, _NARROWEST_WINDOW), size + 2)
        cuts = np.sort(random_orders(self._random, count, int(width))[:, :3], axis=1).T
        cuts += self._random.integers(size + 2 - width, size=count)
        return self._problem.repair(swap_segments(orders, np.arange(count), cuts))
