"""Trains two toolchains on the same features, and measures how far their models and orders differ."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ordering.corpora.corpus import Corpus
from ordering.errors import InputError
from ordering.evaluation.folds import Split
from ordering.evaluation.runs import Prediction, Run, describe, fit_and_score, predict
from ordering.evaluation.summary import Evaluation, compare
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Memo, Toolbox, ToolChoice
from ordering.signature import signature
from wrappers.common.progress import progress
from wrappers.drivers.interface import Classifier, Floats, Integers, Loss, Ranker, Rows
from wrappers.drivers.liblinear import MOST_PAIRS
from wrappers.drivers.objectives import logistic_objective, ranking_objective

L = TypeVar("L", Classifier, Ranker)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Fit:
    learner: str  # "classifier" or "ranker"
    identity: str
    objective: float  # on all the rows and pairs, whatever subset it was trained on
    seconds: float  # by the clock, with writing the feature file
    weights: Floats


@dataclass(frozen=True, slots=True)
class Comparison:
    fits: list[tuple[Fit, Fit]]  # for each fold and learner
    identical_orders: float
    evaluations: list[Evaluation]


def weight_distance(ours: Fit, theirs: Fit) -> float:
    """Return the distance between two weight vectors, relative to the longer one."""
    longer = max(np.linalg.norm(ours.weights), np.linalg.norm(theirs.weights))
    return float(np.linalg.norm(ours.weights - theirs.weights) / longer) if longer else 0.0


def compare_toolchains(
    spec: Spec, corpus: Corpus, split: Split, choices: Sequence[ToolChoice], seed: int
) -> Comparison:
    """Train and test the method with each of two choices of tools."""
    if any(Toolbox(choice).ranker.format == "liblinear" for choice in choices):
        choices = [replace(choice, max_pairs=MOST_PAIRS) for choice in choices]
    features = Memo()
    sides = [_WatchedToolbox(choice, features, seed=seed) for choice in choices]
    fields = [describe(spec, tools, corpus, None, seed) | {"split": split.name} for tools in sides]
    if not fields[0].keys() & {"classifier", "ranker"}:
        raise InputError(f"{spec.name} uses neither learner, so there is nothing to compare")
    runs = []
    with progress("Training both toolchains", len(sides) * len(split.folds), "fold") as advance:
        for name, tools, described in zip("AB", sides, fields, strict=True):
            predictions: list[Prediction] = []
            with tools:
                for fold in split.folds:
                    scored, _ = fit_and_score(spec, fold, tools, seed)
                    predictions += predict(fold, scored, spec.search(seed))
                    advance(1)
            runs.append(Run(name, signature(described), predictions))
    same = [a.order == b.order for a, b in zip(*(run.predictions for run in runs), strict=True)]
    fits = list(zip(sides[0].fits, sides[1].fits, strict=True))
    return Comparison(fits, float(np.mean(same)), compare(runs, split))


class _WatchedToolbox(Toolbox):
    """A toolbox whose learners record each fit."""

    def __init__(self, choice: ToolChoice, features: Memo, *, seed: int) -> None:
        super().__init__(choice, seed=seed)
        self._features = features
        self.fits: list[Fit] = []

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        # The two sides share their features, but each fits its own models.
        is_fit = isinstance(key, tuple) and key[0] == "fit"
        return compute() if is_fit else self._features.get(key, compute)

    @property
    def classifier(self) -> Classifier:
        return _WatchedClassifier(super().classifier, self.fits)

    @property
    def ranker(self) -> Ranker:
        return _WatchedRanker(super().ranker, self.fits)


class _Watched(Generic[L]):
    def __init__(self, inner: L, fits: list[Fit]) -> None:
        self._inner: L = inner
        self._fits = fits
        self.format = inner.format
        self.identity, self.score, self.weights = inner.identity, inner.score, inner.weights

    def _record(
        self,
        learner: str,
        started: float,
        model: Path,
        rows: Rows,
        objective: Callable[[Floats, float], float],
    ) -> None:
        seconds = time.perf_counter() - started
        weights, bias = self._inner.weights(model, rows.names)
        self._fits.append(Fit(learner, self._inner.identity(), objective(weights, bias), seconds, weights))


class _WatchedClassifier(_Watched[Classifier]):
    def fit(self, rows: Rows, positive: NDArray[np.bool_], model: Path) -> None:
        started = time.perf_counter()
        self._inner.fit(rows, positive, model)
        self._record("classifier", started, model, rows, partial(logistic_objective, rows, positive))


class _WatchedRanker(_Watched[Ranker]):
    def fit(
        self, rows: Rows, targets: Floats, groups: Integers, model: Path, *, cost: float, loss: Loss
    ) -> None:
        started = time.perf_counter()
        self._inner.fit(rows, targets, groups, model, cost=cost, loss=loss)
        objective = partial(ranking_objective, rows, targets, groups, cost=cost, loss=loss)
        self._record("ranker", started, model, rows, lambda weights, _bias: objective(weights))
