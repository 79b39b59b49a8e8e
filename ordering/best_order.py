"""From a text's scores to its result: the best orders, as the caller's own objects."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

from ordering.pipeline import Scored
from ordering.record import Record
from ordering.result import Result
from ordering.search.solve import Search, Solution, solve

_MOST_ORDERS = 1000  # looked through for ones that read differently


def best_readings(scored: Scored, search: Search, top: int) -> list[Solution]:
    """Return the `top` best orders. Those that only swap copies of a sentence count as one."""
    texts = [sentence.text for sentence in scored.paragraph.sentences]
    swaps = math.prod(map(math.factorial, Counter(texts).values()))
    wanted = min(1 + (top - 1) * swaps, max(top, _MOST_ORDERS))
    readings: dict[tuple[str, ...], Solution] = {}
    for solution in solve(scored.scores, scored.pins, search, top=wanted):
        readings.setdefault(tuple(texts[index] for index in solution.order), solution)
    return list(readings.values())[:top]


def as_result(record: Record, scored: Scored, solutions: list[Solution], signature: str) -> Result[Any]:
    """Return the first solution, with the others as its alternatives."""
    items = record.items or record.sentences
    results = []
    for solution in solutions:
        order = scored.input_indices(solution.order)
        results.append(Result(order, [items[at] for at in order], solution.value, solution.exact, signature))
    return replace(results[0], alternatives=tuple(results[1:]))
