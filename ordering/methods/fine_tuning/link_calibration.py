"""Platt scaling for the links of the chosen order. It changes the probabilities that are shown, never the order.

The network's few confident errors keep the terms' weights low, which leaves its other links underconfident.
"""

from collections.abc import Sequence

import numpy as np

from ordering.search.marginals import marginals
from ordering.search.problem import Floats
from ordering.search.scores import Scores
from ordering.search.solve import solve

# Weights of the log odds, of 1, of the text's shortness, and of its having a motion. Earlier models lack the last.
NO_CORRECTION = (1.0, 0.0, 0.0, 0.0)

_USUAL_SIZE = 6
_PRIOR_STRENGTH = 5.0
_CERTAIN = 1 - 1e-9
_NEWTON_STEPS = 20


def apply_correction(probabilities: Floats, correction: Floats, has_motion: bool) -> Floats:
    """Return the calibrated probabilities of one text's links. A link that pins force stays certain."""
    calibrated = 1 / (1 + np.exp(-_features(probabilities, has_motion)[:, : len(correction)] @ correction))
    return np.where(probabilities >= _CERTAIN, probabilities, calibrated)


def fit_correction(texts: Sequence[Scores], have_motions: Sequence[bool]) -> Floats:
    """Fit the scaling by Newton's method, to held-out texts that are in their true order."""
    features, correct = np.zeros((0, len(NO_CORRECTION))), np.zeros(0)
    for scores, has_motion in zip(texts, have_motions, strict=True):
        order = list(solve(scores)[0].order)
        features = np.vstack(
            [features, _features(marginals(scores).follows[order[:-1], order[1:]], has_motion)]
        )
        correct = np.append(correct, np.diff(order) == 1)
    prior = weights = np.array(NO_CORRECTION)
    for _ in range(_NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-features @ weights))
        hessian = (features.T * predicted * (1 - predicted)) @ features + _PRIOR_STRENGTH * np.eye(len(prior))
        gradient = features.T @ (predicted - correct) + _PRIOR_STRENGTH * (weights - prior)
        weights = weights - np.linalg.solve(hessian, gradient) / 2
    return weights.round(4)


def _features(probabilities: Floats, has_motion: bool) -> Floats:
    bounded = np.clip(probabilities, 1e-6, 1 - 1e-6)
    shortness = _USUAL_SIZE / (len(probabilities) + 1) - 1
    log_odds = np.log(bounded / (1 - bounded))
    return np.column_stack([log_odds, *(np.full_like(bounded, each) for each in (1, shortness, has_motion))])
