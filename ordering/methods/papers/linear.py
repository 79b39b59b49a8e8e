"""The papers' linear classifier and ranker. Each is a model file that an external learner trains and runs."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping, Sequence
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
from wrappers.drivers.toolchain import find_ranker

RANKER_SETTINGS = {"loss": choice("1", "2"), "cost": Setting("chosen", ("chosen",), between=(1e-9, 1e6))}

Grid = Mapping[int, tuple[float, ...]]  # for each loss, the costs per query to try

_TUNING_TEXTS = 600
_HEAVIEST = 15


class LinearModel:
    def __init__(self, tools: Toolbox, file: Path, indicator_names: Sequence[str] = ()) -> None:
        self._tools = tools
        self._file = file
        self._indicator_names = indicator_names
        self._notes = file.with_suffix(".json")

    @property
    def _learner(self) -> Classifier | Ranker:
        raise NotImplementedError

    def score(self, blocks: Sequence[Block]) -> list[Floats]:
        if not any(len(block.dense) for block in blocks):
            return [np.empty(0) for _ in blocks]
        return unstack(self._learner.score(stack(blocks, self._indicator_names), self._file), blocks)

    def contrast(self, block: Block, contrasts: Sequence[Floats]) -> list[dict[str, float]]:
        """Return what each feature adds to each contrast, which is a weighted sum of the block's row scores."""
        rows = stack([block], self._indicator_names)
        weights, _ = self._learner.weights(self._file, rows.names)
        parts = (_column_sums(rows, row_weights) * weights for row_weights in contrasts)
        return [{rows.names[at]: float(each[at]) for at in np.flatnonzero(each).tolist()} for each in parts]

    def notes(self) -> dict[str, object]:
        """Return the chosen cost, if any, and the heaviest features."""
        return dict(json.loads(self._notes.read_text(encoding="utf-8")))

    def _fit_once(self, problem: Hashable, rows: Rows, fit: Callable[[], dict[str, object]]) -> None:
        """Call `fit`, or copy the files of an earlier fit to the same problem, which variants often share."""
        files = (self._file, self._file.with_name(self._file.name + ".log"), self._notes)

        def fit_and_read() -> list[bytes]:
            notes = fit() | {"heaviest": self._heaviest(rows)}
            self._notes.write_text(json.dumps(notes), encoding="utf-8")
            return [file.read_bytes() for file in files]

        contents = self._tools.remember(("fit", type(self).__name__, problem, _digest(rows)), fit_and_read)
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)

    def _heaviest(self, rows: Rows) -> list[tuple[str, float]]:
        """Return the largest weights, each times its feature's standard deviation, as features differ in scale."""
        shares = _column_sums(rows, np.full(len(rows), 1 / len(rows)))[rows.dense.shape[1] :]
        spreads = np.concatenate([rows.dense.std(axis=0), np.sqrt(np.clip(shares * (1 - shares), 0, None))])
        effects = self._learner.weights(self._file, rows.names)[0] * spreads
        heaviest = np.argsort(-np.abs(effects), kind="stable")[:_HEAVIEST]
        return [(rows.names[column], float(effects[column])) for column in heaviest]


class LinearClassifier(LinearModel):
    @property
    def _learner(self) -> Classifier:
        return self._tools.classifier

    def fit(self, blocks: Sequence[Block], positive: Sequence[NDArray[np.bool_]], *, weight: int = 1) -> None:
        """Train the classifier. A positive row is repeated `weight` times, as not every learner reads weights."""
        rows, labels = stack(blocks, self._indicator_names), np.concatenate(positive)

        def fit() -> dict[str, object]:
            repeated = np.repeat(np.arange(len(rows)), np.where(labels, weight, 1))
            self._learner.fit(rows if weight == 1 else take(rows, repeated), labels[repeated], self._file)
            return {}

        self._fit_once((labels.tobytes(), weight), rows, fit)


class PairRanker(LinearModel):
    """Learns how strongly one sentence should precede another, from blocks of pairs in their true order."""

    @property
    def _learner(self) -> Ranker:
        return self._tools.ranker

    def fit(self, blocks: Sequence[Block], *, settings: Mapping[str, str], grid: Grid, seed: int) -> None:
        """Train with the `RANKER_SETTINGS`. The cost "chosen" is the best of `grid` on one inner split."""
        loss: Loss = 1 if settings["loss"] == "1" else 2
        costs = grid[loss] if settings["cost"] == "chosen" else (float(settings["cost"]),)
        # A text without a pair is left out, or it would count as a query and weaken the cost.
        queries = [block for block in blocks if block.size >= 2]
        if not queries:
            raise InputError("no training text has enough sentences to learn an order from; add longer texts")
        rows = stack(queries, self._indicator_names)

        def fit() -> dict[str, object]:
            cost = self._choose_cost(queries, costs, loss, seed)
            _fit_ranker(self._learner, rows, queries, self._file, cost, loss)
            return {"cost": cost}

        self._fit_once((tuple(block.size for block in queries), costs, loss, seed), rows, fit)

    def _choose_cost(self, queries: Sequence[Block], costs: Sequence[float], loss: Loss, seed: int) -> float:
        drawn = [queries[at] for at in np.random.default_rng(seed).permutation(len(queries))[:_TUNING_TEXTS]]
        held_out, training = drawn[: len(drawn) // 3], drawn[len(drawn) // 3 :]
        if len(costs) == 1 or not held_out:
            return costs[len(costs) // 2]
        ranker = find_ranker("builtin")  # always ours, so that a run with another ranker gets the same cost
        rows, tested = stack(training, self._indicator_names), stack(held_out, self._indicator_names)
        with TemporaryDirectory(dir=self._file.parent) as scratch:
            trial = Path(scratch, "trial.model")

            def agreement(cost: float) -> float:
                _fit_ranker(ranker, rows, training, trial, cost, loss)
                weights, _ = ranker.weights(trial, tested.names)
                scores = linear_scores(tested, weights)  # quicker than running the program
                return sum(map(_forward_agreement, unstack(scores, held_out), held_out))

            return max(costs, key=agreement)


def rank_targets(size: int) -> Floats:
    """Return n - (j - i) for a forward pair, else 0 (Yanase et al. equation 2; Tan et al. section 3.2)."""
    before, after = ordered_pairs(size)
    return np.where(after > before, size - (after - before), 0).astype(np.float64)


def _fit_ranker(
    ranker: Ranker, rows: Rows, queries: Sequence[Block], file: Path, cost: float, loss: Loss
) -> None:
    targets = np.concatenate([rank_targets(block.size) for block in queries])
    groups = np.repeat(np.arange(len(queries)), [len(block.dense) for block in queries])
    ranker.fit(rows, targets, groups, file, cost=cost, loss=loss)


def _forward_agreement(scores: Floats, block: Block) -> float:
    """Return Kendall's τ of the pairwise preferences. A tie counts 0, so that it cannot leak the true order."""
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
