"""Blocks are searched as single sentences, so no strategy needs to know of them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ordering.search.pins import Pins
from ordering.search.scores import Scores


@dataclass(frozen=True, slots=True)
class Contracted:
    """A text with one unit for each block, and one for each other sentence. Its values differ by a constant."""

    units: list[list[int]]
    scores: Scores
    pins: Pins

    def expanded(self, order: Iterable[int]) -> tuple[int, ...]:
        return tuple(sentence for unit in order for sentence in self.units[unit])


def contracted(scores: Scores, pins: Pins) -> Contracted:
    pins.check(scores.size)
    units = pins.units(scores.size)
    unit_of = {sentence: number for number, unit in enumerate(units) for sentence in unit}
    starts, ends = [unit[0] for unit in units], [unit[-1] for unit in units]
    members = np.eye(len(units))[[unit_of[sentence] for sentence in range(scores.size)]]
    pairs = Pins(before=pins.before, chains=pins.chains).pairs(scores.size)
    return Contracted(
        units,
        Scores(
            None if scores.precedes is None else members.T @ scores.precedes @ members,
            None if scores.follows is None else scores.follows[np.ix_(ends, starts)],
            None if scores.first is None else scores.first[starts],
            None if scores.last is None else scores.last[ends],
        ),
        Pins(
            None if pins.first is None else unit_of[pins.first],
            None if pins.last is None else unit_of[pins.last],
            [(unit_of[a], unit_of[b]) for a, b in pairs if unit_of[a] != unit_of[b]],
        ),
    )
