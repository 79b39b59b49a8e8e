"""Platt scaling for the links of the chosen order. It changes the probabilities that are shown, never the order.

The network's few confident errors hold the terms' weights down, which leaves its ordinary links too unsure.
"""

from collections.abc import Sequence

import numpy as np

from ordering.search.marginals import marginals
from ordering.search.problem import Floats
from ordering.search.scores import Scores
from ordering.search.solve import solve

NO_CORRECTION = (1.0, 0.0, 0.0)  # weights of the log odds, of 1, and of the text's shortness

_USUAL_SIZE = 6
_PRIOR_STRENGTH = 5.0
_SURE = 1 - 1e-9
_NEWTON_STEPS = 20


def corrected(chances: Floats, correction: Floats) -> Floats:
    """`chances` has one entry for each link of one text. A link that pins force stays certain."""
    return np.where(chances >= _SURE, chances, 1 / (1 + np.exp(-_inputs(chances) @ correction)))


def fit_correction(texts: Sequence[Scores]) -> Floats:
    """From texts that the network never saw, given in their true order."""
    inputs, right = np.zeros((0, len(NO_CORRECTION))), np.zeros(0)
    for scores in texts:
        order = list(solve(scores)[0].order)
        inputs = np.vstack([inputs, _inputs(marginals(scores).follows[order[:-1], order[1:]])])
        right = np.append(right, np.diff(order) == 1)
    prior = weights = np.array(NO_CORRECTION)
    for _ in range(_NEWTON_STEPS):
        stated = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * stated * (1 - stated)) @ inputs + _PRIOR_STRENGTH * np.eye(len(prior))
        gradient = inputs.T @ (stated - right) + _PRIOR_STRENGTH * (weights - prior)
        weights = weights - np.linalg.solve(curvature, gradient) / 2
    return weights.round(4)


def _inputs(chances: Floats) -> Floats:
    bounded = np.clip(chances, 1e-6, 1 - 1e-6)
    shortness = _USUAL_SIZE / (len(chances) + 1) - 1
    return np.column_stack(
        [np.log(bounded / (1 - bounded)), np.ones_like(bounded), np.full_like(bounded, shortness)]
    )
