"""Compares a writer's order with the model's, and suggests a move only when it clearly helps.

The model seldom agrees with a good writer on every position. So a move must gain more than the best move
does on most well-written texts of that length, as measured on texts that the model was not trained on.
"""

import math
from collections.abc import Sequence
from itertools import count, islice, permutations
from typing import Any

import numpy as np

from ordering.permutations import kendall_tau, with_copies_in_order
from ordering.pipeline import Scored
from ordering.record import Record
from ordering.result import Critique, Move, Result
from ordering.search.pins import NO_PINS, Pins
from ordering.search.scores import Scores

Margins = Sequence[Sequence[float]]  # (the fewest sentences that it applies to, margin), rising

_FALSE_ALARMS = 0.15  # aimed at; below the 20% promised, to leave room for sampling error
_LENGTH_BANDS = (2, 4, 6, 9)
_FEWEST_IN_A_BAND = 50
_FEWEST_TO_CALIBRATE = 20
_SHUFFLES = 500


def critique(
    record: Record, scored: Scored, best: Result[Any], margins: Margins | None, stray: tuple[int | None, bool]
) -> Critique[Any]:
    """Judge the record's own order against the model's `best` one."""
    scores = scored.in_input_order()
    percentile, tau, move = 1.0, 1.0, None
    if scores.size > 1:
        percentile = share_beaten(scores, record.sentences, _SHUFFLES)
        tau = kendall_tau(with_copies_in_order(best.order, record.sentences))
        move = _suggestion(scores, margins, record._pins) if margins else None
    given = list(record.items or record.sentences)
    value = scores.value(range(scores.size))
    return Critique(given, value, percentile, best.order, tau, move, best.signature, *stray)


def share_beaten(scores: Scores, sentences: Sequence[str], shuffles: int, seed: int = 0) -> float:
    """Return the share of other orders, or of a sample of them, that score below 0, 1, 2, ...; a tie counts half.

    An order that only swaps identical sentences is not another one.
    """
    if len(set(sentences)) == 1:
        return 1.0
    given, generator = tuple(range(scores.size)), np.random.default_rng(seed)
    sample = (tuple(generator.permutation(scores.size).tolist()) for _ in count())
    orders = permutations(given) if math.factorial(scores.size) <= shuffles else sample
    different = (order for order in orders if any(sentences[a] != sentences[b] for a, b in enumerate(order)))
    others = np.array([scores.value(order) for order in islice(different, shuffles)])
    return float(np.mean(np.sign(scores.value(given) - others) + 1) / 2)


def best_move(scores: Scores, pins: Pins = NO_PINS) -> Move:
    """Return the best move of one sentence from the order 0, 1, 2, ... Its gain is -inf if the pins allow none."""
    size = scores.size
    gains = np.zeros((size, size))  # [source, target]
    source, target = np.indices((size, size))
    if scores.precedes is not None:
        passed = scores.precedes.T - scores.precedes  # [s, t]: from s before t to t before s
        later = np.cumsum(np.triu(passed, 1), axis=1)
        earlier = np.cumsum(np.tril(-passed, -1)[:, ::-1], axis=1)[:, ::-1]
        gains += later + earlier
    # Index `size`, also reached as -1, stands for both ends of the text.
    links = np.zeros((size + 1, size + 1))
    for term, place in (
        (scores.follows, np.s_[:size, :size]),
        (scores.first, np.s_[size, :size]),
        (scores.last, np.s_[:size, size]),
    ):
        links[place] = 0 if term is None else term
    left = np.where(target > source, target, target - 1)
    gains += links[source - 1, source + 1] - links[source - 1, source] - links[source, source + 1]
    gains += links[left, source] + links[source, left + 1] - links[left, left + 1]
    np.fill_diagonal(gains, -np.inf)
    for earlier_one, later_one in pins.pairs(size):
        if earlier_one < later_one:
            gains[earlier_one, later_one:] = gains[later_one, : earlier_one + 1] = -np.inf
    for one, next_one in pins.links():
        if next_one == one + 1:  # neither may leave, and nothing may come between them
            gains[one] = gains[next_one] = gains[:one, one] = gains[next_one:, next_one] = -np.inf
    best_source, best_target = divmod(int(gains.argmax()), size)
    return Move(best_source, best_target, float(gains.max()))


def calibrate(originals: Sequence[Scores]) -> dict[str, Any]:
    """Return margins from held-out texts in their true order, and how such margins do on other texts."""
    if len(originals) < _FEWEST_TO_CALIBRATE:
        return {}
    halves = (originals[0::2], originals[1::2])
    generator = np.random.default_rng(0)
    trials = [
        _trial(scores, margins, generator)
        for margins, tested in zip(map(_margins, halves), halves[::-1], strict=True)
        for scores in tested
    ]
    rates = dict(
        zip(
            ("on_originals", "on_displaced", "improved", "repaired"),
            np.mean(trials, axis=0).tolist(),
            strict=True,
        )
    )
    return {"margins": _margins(originals), "suggestions": rates}


def _margins(originals: Sequence[Scores]) -> Margins:
    gains = np.array([max(best_move(scores).gain, 0) for scores in originals])
    bands = np.searchsorted(_LENGTH_BANDS, [scores.size for scores in originals], side="right") - 1
    margins = []
    for band, shortest in enumerate(_LENGTH_BANDS):
        own = gains[bands == band]
        sample = own if len(own) >= _FEWEST_IN_A_BAND else gains
        margins.append((shortest, float(np.quantile(sample, 1 - _FALSE_ALARMS, method="higher"))))
    return margins


def _suggestion(scores: Scores, margins: Margins, pins: Pins = NO_PINS) -> Move | None:
    margin = [margin for shortest, margin in margins if shortest <= scores.size][-1]
    move = best_move(scores, pins)
    return move if move.gain > margin else None


def _trial(scores: Scores, margins: Margins, generator: np.random.Generator) -> tuple[bool, bool, bool, bool]:
    """Return whether a move is suggested for the original, and for a displaced copy; if it helps; if it repairs."""
    source, target = generator.choice(scores.size, 2, replace=False).tolist()
    displaced = Move(source, target, 0).applied(range(scores.size))
    move = _suggestion(scores.reordered(displaced), margins)
    after = kendall_tau(move.applied(displaced) if move else displaced)
    return (
        _suggestion(scores, margins) is not None,
        move is not None,
        after > kendall_tau(displaced),
        after == 1,
    )
