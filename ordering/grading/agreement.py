"""How far judges agree: Krippendorff's α for ordinal data, which lets each judge grade different orders."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ordering.grading.answers import Answers, Item
from ordering.grading.study import GRADES
from wrappers.drivers.interface import Floats

_RESAMPLES = 2000
_FEWEST_TO_RESAMPLE = 10  # fewer texts give an interval that is far too narrow


@dataclass(frozen=True, slots=True)
class Agreement:
    """Agreement on the orders that two or more judges graded. An order that several methods made counts once."""

    texts: int
    orders: int
    same_grade: float  # the share of pairs of grades for one order that are equal
    alpha: float | None  # None if every grade is the same, which leaves no chance to correct for
    low: float | None  # a 95% bootstrap interval, over texts
    high: float | None


def agreement(judges: Sequence[Answers]) -> Agreement | None:
    """Return the judges' agreement, or None if no two of them graded the same order."""
    tallies: dict[Item, Floats] = defaultdict(lambda: np.zeros(len(GRADES)))
    for answers in judges:
        for item, grade in answers.grades.items():
            tallies[item][GRADES.index(grade)] += 1
    shared = sorted(item for item, tally in tallies.items() if tally.sum() > 1)
    if not shared:
        return None
    counts = np.array([tallies[item] for item in shared])
    texts = np.array([number for number, _ in shared])
    by_text = np.array([coincidences(counts[texts == number]) for number in np.unique(texts)])
    sizes = counts.sum(axis=1)
    same = float((counts * (counts - 1)).sum() / (sizes * (sizes - 1)).sum())
    alpha = ordinal_alpha(by_text.sum(axis=0))
    low, high = (None, None) if alpha is None or len(by_text) < _FEWEST_TO_RESAMPLE else _interval(by_text)
    return Agreement(len(by_text), len(shared), same, alpha, low, high)


def coincidences(counts: Floats) -> Floats:
    """Return the coincidence matrix. `counts[u, g]` judges gave unit u grade g; each unit has two grades or more."""
    weighted = counts / (counts.sum(axis=1, keepdims=True) - 1)
    return np.asarray(weighted.T @ counts - np.diag(weighted.sum(axis=0)))


def ordinal_alpha(observed: Floats) -> float | None:
    """Return α from a coincidence matrix. Two grades lie as far apart as their mean ranks among all the grades."""
    totals = observed.sum(axis=0)
    ranks = np.cumsum(totals) - totals / 2
    distances = np.subtract.outer(ranks, ranks) ** 2
    expected = totals @ distances @ totals / (totals.sum() - 1)
    return float(1 - (observed * distances).sum() / expected) if np.count_nonzero(totals) > 1 else None


def _interval(by_text: Floats) -> tuple[float, float]:
    draws = np.random.default_rng(0).integers(len(by_text), size=(_RESAMPLES, len(by_text)))
    alphas = (ordinal_alpha(by_text[drawn].sum(axis=0)) for drawn in draws)
    low, high = np.percentile([alpha for alpha in alphas if alpha is not None], [2.5, 97.5])
    return float(low), float(high)
