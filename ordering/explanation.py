"""Why a model chose an order."""

from collections.abc import Mapping, Sequence

import numpy as np

from ordering.methods.method import Method
from ordering.pipeline import Scored
from ordering.result import Explanation, Reason
from ordering.search.marginals import marginals

_FEATURES_SHOWN = 4


def explain(method: Method, scored: Scored, order: Sequence[int]) -> Explanation:
    if len(order) == 1:
        return Explanation((Reason(1.0, ()),), method._calibrated)
    chances = marginals(scored.scores, scored.pins)
    opening = chances.first[order[0]]
    if scored.openings is not None:
        opening = 1 / np.exp(scored.openings - scored.openings[order[0]]).sum()
    probabilities = [
        opening,
        *method._link_chances(chances.follows[list(order[:-1]), list(order[1:])], scored.paragraph),
    ]
    weights = method._reasons(scored.paragraph, order)
    for cue in scored.cues:
        margins = cue.precedes - cue.precedes.T
        opens = margins[order[0]].sum() / (len(order) - 1)
        for each, weight in zip(weights, [opens, *margins[list(order[:-1]), list(order[1:])]], strict=True):
            each.update({cue.name: float(weight)} if weight else {})
    reasons = (
        Reason(float(chance), _heaviest(each)) for chance, each in zip(probabilities, weights, strict=True)
    )
    return Explanation(tuple(reasons), method._calibrated)


def _heaviest(weights: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    return tuple(sorted(weights.items(), key=lambda item: (-abs(item[1]), item[0]))[:_FEATURES_SHOWN])
