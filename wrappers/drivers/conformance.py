"""Runs a learner on small problems whose optima follow from a line of algebra each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from wrappers.common.errors import ToolError
from wrappers.common.scratch import scratch_folder
from wrappers.drivers.feature_rows import linear_scores
from wrappers.drivers.interface import Classifier, Floats, Indicators, Loss, Ranker, Rows
from wrappers.drivers.objectives import logistic_objective, ranking_objective

_RANKING_EPSILON = 0.001  # SVM-rank's default -e: it stops within this share of the objective at w = 0
_LOGISTIC_TOLERANCE = 1e-5  # Classias' default delta, relative to the objective
_SCORE_TOLERANCE = 1e-5  # scores may have as few as six digits


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    passed: bool
    detail: str


@dataclass(frozen=True, slots=True)
class _Ranking:
    name: str
    rows: Rows
    targets: Sequence[float]
    groups: Sequence[int]
    cost: float
    loss: Loss
    optimum: Sequence[float]


@dataclass(frozen=True, slots=True)
class _Logistic:
    name: str
    rows: Rows
    positive: Sequence[int]
    optimum: Sequence[float]
    bias: float


def check_ranker(ranker: Ranker) -> list[Check]:
    """Return a check for each problem. A program that fails or is missing fails them, and raises nothing."""
    return [_check(problem.name, partial(_try_ranker, ranker, problem)) for problem in _ranking_problems()]


def check_classifier(classifier: Classifier) -> list[Check]:
    """Return a check for each problem. A program that fails or is missing fails them, and raises nothing."""
    problems = _logistic_problems()
    return [_check(problem.name, partial(_try_classifier, classifier, problem)) for problem in problems]


def _dense(*columns: Sequence[float]) -> Rows:
    return Rows([f"x{place}" for place in range(len(columns))], np.array(columns, dtype=np.float32).T)


def _ranking_problems() -> list[_Ranking]:
    """Return problems where each feature differs within one query only, so each weight has its own objective.

    While its pairs lie inside the margin, w = cost · Σ difference. One pair stops at w = 1 / difference.
    """
    margins = _dense([1, 0, 0, 0, 0, 0], [0, 0, 4, 0, 0, 0], [0, 0, 0, 0, -0.5, 0])
    # The pairs of the first query differ by 1, 1 and 2. The last query has none.
    levels = _dense([2, 1, 0, 0, 0, 1, 0], [0, 0, 0, 0, 1, 0, 1])
    level_targets, level_groups = [90, 2, 1.5, -1, 0, 4, 4], [7, 7, 7, 3, 3, 5, 5]
    indicators = Indicators(np.array([0, 2, 3, 3, 4]), np.array([0, 3, 3, 2], dtype=np.int32))
    sparse = Rows(["a", "unused", "b", "on both sides"], np.empty((4, 0), dtype=np.float32), indicators)
    return [
        _Ranking("hinge loss", margins, [1, 0] * 3, [0, 0, 1, 1, 2, 2], 0.5, 1, [0.5, 0.25, -0.25]),
        _Ranking("pairs weigh the same (-l 1)", levels, level_targets, level_groups, 0.1, 1, [0.4, 0.1]),
        _Ranking("queries weigh the same (-l 2)", levels, level_targets, level_groups, 0.3, 2, [0.4, 0.3]),
        _Ranking("sparse features", sparse, [1, 0] * 2, [0, 0, 1, 1], 0.75, 1, [0.75, 0, -0.75, 0]),
    ]


def _logistic_problems() -> list[_Logistic]:
    """Return problems with rows +x and −x of opposite classes, whose optimum is b = 0, w = x / (1 + exp(w·x)).

    That holds for w·x = ln 3 when x² = 4 ln 3. If a feature says nothing, w = 0 and b is the log-odds.
    """
    x = 2 * math.sqrt(math.log(3))
    odd = ["a b:2", "__BIAS__", "#café\n", ""]
    mirrored = np.concatenate([np.eye(len(odd)), -np.eye(len(odd))]).astype(np.float32) * np.float32(x)
    return [
        _Logistic("logistic loss and penalty", _dense([-x, x]), [0, 1], [x / 4], 0.0),
        _Logistic("no penalty on the bias", _dense([1] * 5), [0, 0, 1, 0, 0], [0.0], math.log(1 / 4)),
        _Logistic(
            "odd feature names", Rows(odd, mirrored), [1, 0, 1, 0, 0, 1, 0, 1], [x / 4, -x / 4] * 2, 0.0
        ),
    ]


def _check(name: str, attempt: Callable[[Path], tuple[bool, str]]) -> Check:
    with scratch_folder() as folder:
        try:
            return Check(name, *attempt(folder / "check"))
        except ToolError as error:
            return Check(name, False, str(error))


def _try_ranker(ranker: Ranker, problem: _Ranking, model: Path) -> tuple[bool, str]:
    rows, targets, groups = problem.rows, np.array(problem.targets, dtype=float), np.array(problem.groups)
    ranker.fit(rows, targets, groups, model, cost=problem.cost, loss=problem.loss)
    weights, bias = ranker.weights(model, rows.names)
    reached, best, start = (
        ranking_objective(rows, targets, groups, tried, cost=problem.cost, loss=problem.loss)
        for tried in (weights, np.array(problem.optimum), np.zeros_like(weights))
    )
    errors = ranker.score(rows, model) - linear_scores(rows, weights) - bias
    return _verdict(reached, best, _RANKING_EPSILON * start, errors)


def _try_classifier(classifier: Classifier, problem: _Logistic, model: Path) -> tuple[bool, str]:
    rows, positive = problem.rows, np.array(problem.positive, dtype=bool)
    classifier.fit(rows, positive, model)
    weights, bias = classifier.weights(model, rows.names)
    reached = logistic_objective(rows, positive, weights, bias)
    best = logistic_objective(rows, positive, np.array(problem.optimum), problem.bias)
    errors = classifier.score(rows, model) - linear_scores(rows, weights) - bias
    return _verdict(reached, best, _LOGISTIC_TOLERANCE * best, errors)


def _verdict(reached: float, best: float, allowed: float, score_errors: Floats) -> tuple[bool, str]:
    detail = f"objective {reached:.6f}, optimum {best:.6f}"
    if abs(reached - best) > allowed:
        return False, f"{detail}: they may differ by {allowed:.2g} at most"
    if (worst := np.abs(score_errors).max()) > _SCORE_TOLERANCE:
        return False, f"its scores differ from those of its own weights by up to {worst:.2g}"
    return True, detail
