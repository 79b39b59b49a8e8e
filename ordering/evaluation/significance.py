"""Intervals and tests over per-text scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from wrappers.drivers.interface import Floats

_RESAMPLES = 2000
_RESAMPLES_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean with its 95% bootstrap interval, and the two-sided p-value of its being 0."""

    value: float
    low: float
    high: float
    p: float


def estimate(scores: Floats, units: ArrayLike | None = None, weights: ArrayLike | None = None) -> Estimate:
    """Bootstrap the mean, resampling whole units, such as motions. Pass differences for a paired test."""
    members = np.arange(len(scores)) if units is None else np.unique(units, return_inverse=True)[1]
    counted = np.ones(len(scores)) if weights is None else np.asarray(weights, dtype=np.float64)
    sums, sizes = np.bincount(members, scores * counted), np.bincount(members, counted)
    generator = np.random.default_rng(0)
    draws = (
        generator.integers(len(sums), size=(_RESAMPLES_AT_ONCE, len(sums)))
        for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE)
    )
    means = np.concatenate([sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1) for drawn in draws])
    value = float(np.average(scores, weights=counted))
    low, high = np.percentile(means, [2.5, 97.5])
    # One unit resamples only to itself, which is no evidence at all.
    as_extreme = np.count_nonzero(np.abs(means - value) >= abs(value)) if len(sums) > 1 else _RESAMPLES
    return Estimate(value, float(low), float(high), float((as_extreme + 1) / (_RESAMPLES + 1)))


@dataclass(frozen=True, slots=True)
class Anova:
    statistic: float
    p: float
    tukey: dict[tuple[str, str], float]  # the p-value for each pair of systems


def anova(scores: Mapping[str, Floats]) -> Anova:
    """Run a one-way ANOVA and Tukey's HSD test (Yanase et al. section 5.1)."""
    from scipy import stats

    overall, pairs = stats.f_oneway(*scores.values()), stats.tukey_hsd(*scores.values()).pvalue
    tukey = {(a, b): float(pairs[i, j]) for (i, a), (j, b) in combinations(enumerate(scores), 2)}
    return Anova(float(overall.statistic), float(overall.pvalue), tukey)
