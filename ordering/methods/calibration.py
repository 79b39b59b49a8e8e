"""Calibration: weights for the four score terms, such that predicted link probabilities match how often they hold."""

from collections.abc import Mapping, Sequence

import numpy as np

from ordering.methods.link_probabilities import Batch
from ordering.search.problem import Floats
from ordering.search.scores import TERMS, Scores
from ordering.search.solve import solve

LONGEST_FITTED = 10  # the likelihood sums over all orders

_USUAL_SIZE = 6
# Rows: the two pair terms together, first, last. Columns: the log of the weight at the usual size, and its change
# with size. Few texts move them little.
UNFITTED = np.array([[-1.1, -0.4], [-1.0, -0.2], [-1.4, -0.4]])
_PRIOR_STRENGTH = np.array([2.0, 8.0])
_BOUNDS = [(-6, 0.7), (-1, 0.3)]
_STEP = 1e-5

# The ratio of the pair terms is fixed: a fitted one favours `follows`, and misplaces whole passages for a few more
# right links. It falls with size, as a sentence has ever more pairs but still two links.
_PRECEDES_PER_FOLLOWS = 0.6
_RATIO_POWER = 0.8


def weights_at(calibration: Floats, size: int) -> dict[str, float]:
    """Return each term's weight in a text of `size` sentences."""
    return dict(zip(TERMS, _weights(calibration @ _basis(size), size).tolist(), strict=True))


def _weights(logs: Floats, size: int) -> Floats:
    pairs, first, last = np.exp(logs)
    return np.array(
        [pairs * _PRECEDES_PER_FOLLOWS * (_USUAL_SIZE / size) ** _RATIO_POWER, pairs, first, last]
    )


def _basis(size: int) -> Floats:
    """Return the regressors of the log weights. They level off, so that very long texts get sane weights."""
    return np.array([1, _USUAL_SIZE / size - 1])


def scores_of(terms: Mapping[str, Floats], calibration: Floats) -> Scores:
    weights = weights_at(calibration, len(terms["first"]))
    return Scores(**{name: weights[name] * terms[name] for name in TERMS})


def calibrate(texts: Sequence[Mapping[str, Floats]]) -> Floats:
    """Fit the calibration to the terms of held-out texts, given in their true order.

    The first fit makes the true links and ends likely. It is underconfident about those of the chosen order, which
    users see, so the second fits their probabilities to whether they are right.
    """
    rough = _fit(texts, [range(len(text["first"])) for text in texts], UNFITTED)
    return _fit(texts, [solve(scores_of(text, rough))[0].order for text in texts], rough).round(4)


def _fit(texts: Sequence[Mapping[str, Floats]], orders: Sequence[Sequence[int]], prior: Floats) -> Floats:
    from scipy.optimize import minimize

    groups = []
    for size in sorted(set(map(len, orders))):
        chosen = [(text, order) for text, order in zip(texts, orders, strict=True) if len(order) == size]
        right = np.diff([[-1, *order, size] for _, order in chosen]) == 1
        groups.append((size, Batch([Scores(**text).reordered(order) for text, order in chosen]), right))

    def loss(flat: Floats) -> tuple[float, Floats]:
        calibration = flat.reshape(prior.shape)
        gradient = _PRIOR_STRENGTH * (calibration - prior)
        value = float((gradient * (calibration - prior)).sum() / 2)
        for size, batch, right in groups:
            nudged = calibration @ _basis(size) + _STEP * np.eye(4, 3, -1)
            predicted = np.array([batch.probabilities(_weights(logs, size)) for logs in nudged])
            losses = -np.log(np.where(right, predicted, 1 - predicted) + 1e-9).sum(axis=(1, 2))
            value += losses[0]
            gradient += np.outer((losses[1:] - losses[0]) / _STEP, _basis(size))
        return value / (len(texts) + 1), gradient.ravel() / (len(texts) + 1)

    found = minimize(
        loss, prior.ravel(), jac=True, method="L-BFGS-B", bounds=_BOUNDS * len(prior), options={"ftol": 1e-5}
    )
    return np.array(found.x).reshape(prior.shape)
