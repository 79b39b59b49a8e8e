"""The two linear models of the papers: each is a learner's own model file, and is trained and run by that learner."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from ordering.errors import InputError
from ordering.methods.papers.feature_rows import Block, ordered_pairs, pair_matrix, stack, unstack
from ordering.methods.settings import Setting, choice
from ordering.methods.toolbox import Toolbox
from wrappers.drivers.feature_rows import linear_scores, take
from wrappers.drivers.interface import Classifier, Floats, Loss, Ranker, Rows

RANKER_SETTINGS = {"loss": choice("1", "2"), "cost": Setting("chosen", ("chosen",), between=(1e-9, 1e6))}

_TUNING_TEXTS = 600
_HEAVIEST = 15


class _LinearModel(ABC):
    def __init__(self, tools: Toolbox, file: Path, indicator_names: Sequence[str] = ()) -> None:
        self._tools = tools
        self._file = file
        self._indicator_names = indicator_names
        self._notes = file.with_suffix(".json")

    @property
    @abstractmethod
    def _learner(self) -> Classifier | Ranker: ...

    def score(self, blocks: Sequence[Block]) -> list[Floats]:
        if not any(len(block.dense) for block in blocks):
            return [np.empty(0) for _ in blocks]
        return unstack(self._learner.score(stack(blocks, self._indicator_names), self._file), blocks)

    def contrast(self, block: Block, contrasts: Sequence[Floats]) -> list[dict[str, float]]:
        """What each feature adds to each of some weighted sums of a block's row scores."""
        rows = stack([block], self._indicator_names)
        weights, _ = self._learner.weights(self._file, rows.names)
        found = []
        for row_weights in contrasts:
            parts = _column_sums(rows, row_weights) * weights
            found.append(
                {rows.names[column]: float(parts[column]) for column in np.flatnonzero(parts).tolist()}
            )
        return found

    def learnt(self) -> dict[str, object]:
        return dict(json.loads(self._notes.read_text(encoding="utf-8")))

    def _fit_once(self, problem: Hashable, rows: Rows, fit: Callable[[], dict[str, object]]) -> None:
        """Variants of a method often pose the same problem; they then get copies of one model and its log."""
        files = (self._file, self._file.with_name(self._file.name + ".log"), self._notes)

        def fit_and_read() -> list[bytes]:
            notes = fit() | {"heaviest": self._heaviest(rows)}
            self._notes.write_text(json.dumps(notes), encoding="utf-8")
            return [file.read_bytes() for file in files]

        contents = self._tools.remember((type(self), problem, _digest(rows)), fit_and_read)
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)

    def _heaviest(self, rows: Rows) -> list[tuple[str, float]]:
        """Weights times their feature's standard deviation, since the features differ in scale."""
        shares = _column_sums(rows, np.full(len(rows), 1 / len(rows)))[rows.dense.shape[1] :]
        spreads = np.concatenate([rows.dense.std(axis=0), np.sqrt(np.clip(shares * (1 - shares), 0, None))])
        effects = self._learner.weights(self._file, rows.names)[0] * spreads
        heaviest = np.argsort(-np.abs(effects), kind="stable")[:_HEAVIEST]
        return [(rows.names[column], float(effects[column])) for column in heaviest]


class LinearClassifier(_LinearModel):
    @property
    def _learner(self) -> Classifier:
        return self._tools.classifier

    def fit(self, blocks: Sequence[Block], positive: Sequence[NDArray[np.bool_]], *, weight: int = 1) -> None:
        """A positive row counts `weight` times. It is repeated, since not every learner reads weights."""
        rows, labels = stack(blocks, self._indicator_names), np.concatenate(positive)

        def fit() -> dict[str, object]:
            repeated = np.repeat(np.arange(len(rows)), np.where(labels, weight, 1))
            self._learner.fit(rows if weight == 1 else take(rows, repeated), labels[repeated], self._file)
            return {}

        self._fit_once((labels.tobytes(), weight), rows, fit)


class PairRanker(_LinearModel):
    """Learns how strongly one sentence should precede another, from blocks of pairs in their true order."""

    @property
    def _learner(self) -> Ranker:
        return self._tools.ranker

    def fit(self, blocks: Sequence[Block], *, costs: Sequence[float], loss: Loss, seed: int) -> None:
        """With several `costs`, the best on one inner split is used."""
        # A text without a pair is left out, or it would count as a query and weaken the cost.
        queries = [block for block in blocks if block.size >= 2]
        if not queries:
            raise InputError("no training text has enough sentences to learn an order from; add longer texts")
        rows = stack(queries, self._indicator_names)

        def fit() -> dict[str, object]:
            cost = self._choose_cost(queries, costs, loss, seed)
            _fit_ranker(self._learner, rows, queries, self._file, cost, loss)
            return {"cost": cost}

        self._fit_once((tuple(block.size for block in queries), tuple(costs), loss, seed), rows, fit)

    def _choose_cost(self, queries: Sequence[Block], costs: Sequence[float], loss: Loss, seed: int) -> float:
        drawn = [
            queries[index] for index in np.random.default_rng(seed).permutation(len(queries))[:_TUNING_TEXTS]
        ]
        held_out, training = drawn[: len(drawn) // 3], drawn[len(drawn) // 3 :]
        if len(costs) == 1 or not held_out:
            return costs[len(costs) // 2]
        ranker, rows = self._tools.tuning_ranker, stack(training, self._indicator_names)
        tested = stack(held_out, self._indicator_names)
        with TemporaryDirectory(dir=self._file.parent) as scratch:
            trial = Path(scratch, "trial.model")

            def agreement(cost: float) -> float:
                _fit_ranker(ranker, rows, training, trial, cost, loss)
                scores = linear_scores(
                    tested, ranker.weights(trial, tested.names)[0]
                )  # quicker than a program
                return sum(map(_forward_agreement, unstack(scores, held_out), held_out))

            return max(costs, key=agreement)


def rank_targets(size: int) -> Floats:
    """n - (j - i) for a forward pair, 0 for a backward one (Yanase et al. equation 2; Tan et al. section 3.2)."""
    before, after = ordered_pairs(size)
    return np.where(after > before, size - (after - before), 0).astype(np.float64)


def ranker_arguments(cost: str, loss: str, grid: Sequence[float]) -> tuple[Sequence[float], Loss]:
    """The costs to try and the loss, from the two settings."""
    return (grid if cost == "chosen" else [float(cost)]), (1 if loss == "1" else 2)


def _fit_ranker(
    ranker: Ranker, rows: Rows, queries: Sequence[Block], file: Path, cost: float, loss: Loss
) -> None:
    targets = np.concatenate([rank_targets(block.size) for block in queries])
    groups = np.repeat(np.arange(len(queries)), [len(block.dense) for block in queries])
    ranker.fit(rows, targets, groups, file, cost=cost, loss=loss)


def _forward_agreement(scores: Floats, block: Block) -> float:
    """Kendall's τ of the pairwise preferences. A tie counts 0, so the true order cannot leak through it."""
    preferences = pair_matrix(scores, block.size)
    return float(np.sign(preferences - preferences.T)[np.triu_indices(block.size, 1)].mean())


def _column_sums(rows: Rows, row_weights: Floats) -> Floats:
    dense = np.einsum("r,rc->c", row_weights, rows.dense)
    if rows.indicators is None:
        return np.asarray(dense)
    each = np.repeat(row_weights, np.diff(rows.indicators.starts))
    return np.concatenate([dense, np.bincount(rows.indicators.columns, each, len(rows.names) - len(dense))])


def _digest(rows: Rows) -> str:
    digest = hashlib.sha256(json.dumps(list(rows.names)).encode())
    sparse = () if rows.indicators is None else (rows.indicators.starts, rows.indicators.columns)
    for array in (rows.dense, *sparse):
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()
