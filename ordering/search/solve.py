"""Finds the best orders for given scores and pins."""

from collections.abc import Sequence
from dataclasses import dataclass

from ordering.search.alternatives import with_runners_up
from ordering.search.blocks import contracted
from ordering.search.exhaustive import best_orders
from ordering.search.genetic import fittest_orders
from ordering.search.greedy import greedy_order
from ordering.search.local import local_optima
from ordering.search.pins import NO_PINS, Pins
from ordering.search.problem import Problem, make_problem
from ordering.search.scores import Scores
from ordering.search.settings import DEFAULT_SEARCH, GeneticSettings, Search, check_count

__all__ = ["GeneticSettings", "Search", "Solution", "solve", "solve_many"]


@dataclass(frozen=True, slots=True)
class Solution:
    order: tuple[int, ...]  # order[k] is the index of the sentence at position k
    value: float
    exact: bool  # proven: no order that the pins allow is better, except those listed before it


def solve(
    scores: Scores, pins: Pins = NO_PINS, search: Search = DEFAULT_SEARCH, *, top: int = 1
) -> list[Solution]:
    """Return up to `top` different orders that obey the pins, best first. Ties go by index."""
    check_count("top", top, 1)
    units = contracted(scores, pins) if pins.blocks else None
    problem = make_problem(units.scores, units.pins) if units else make_problem(scores, pins)
    exact = _is_exact(problem, search)
    found = best_orders(problem, top) if exact else _heuristic_orders(problem, search, top)
    orders = [units.expanded(order) if units else order for order in map(problem.full_order, found)]
    winner, *others = (Solution(order, scores.value(order), exact) for order in orders)
    # Rounding must not reorder the values, nor unseat the order that top=1 gives.
    others = [Solution(each.order, min(each.value, winner.value), exact) for each in others]
    return [winner, *sorted(others, key=lambda each: -each.value)]


def solve_many(scores: Sequence[Scores], search: Search = DEFAULT_SEARCH) -> list[Solution]:
    """Return the best order of each text. Genetic search evolves them all at once, which is much faster."""
    if search.strategy != "genetic":
        return [solve(each, search=search)[0] for each in scores]
    problems = [make_problem(each, NO_PINS) for each in scores]
    evolved = iter(fittest_orders([each for each in problems if not _is_exact(each, search)], search))
    return [
        solve(each, search=search)[0]
        if _is_exact(problem, search)
        else _solution(each, problem, next(evolved).tolist(), exact=False)
        for each, problem in zip(scores, problems, strict=True)
    ]


def _is_exact(problem: Problem, search: Search) -> bool:
    if problem.size < 2 or search.strategy == "exhaustive":
        return True
    return search.strategy == "auto" and problem.size <= search.exact_limit


def _heuristic_orders(problem: Problem, search: Search, top: int) -> list[tuple[int, ...]]:
    if search.strategy == "greedy":
        found = greedy_order(problem)[None]
    elif search.strategy == "genetic":
        found = fittest_orders([problem], search)[0][None]
    else:
        found = local_optima(problem, search)
    return with_runners_up(problem, found, top)


def _solution(scores: Scores, problem: Problem, order: Sequence[int], *, exact: bool) -> Solution:
    full_order = problem.full_order(order)
    return Solution(full_order, scores.value(full_order), exact)
