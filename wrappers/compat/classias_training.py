"""Reads the training data of `classias-train`, fits the model with a log, and saves it."""

from collections.abc import Mapping, Sequence

import numpy as np

from wrappers.compat.classias_data import ClassRows, accuracy_lines, read_rows
from wrappers.compat.classias_model import BIAS, format_model
from wrappers.compat.classias_options import Separators
from wrappers.compat.failure import Refused, warn
from wrappers.compat.logistic import Logistic
from wrappers.compat.matrix import Block, assemble
from wrappers.compat.name_table import NameTable
from wrappers.compat.scan import Floats
from wrappers.compat.streams import write_result

_LARGEST = 1e50  # sums of weighted squares, and their squares, then stay finite


class TrainingSet:
    """The rows of all the files. Feature 0 is the bias, if there is one. Groups count from 1."""

    def __init__(
        self, files: Sequence[str], separators: Separators, bias: bool, split: int, shuffle: bool
    ) -> None:
        table = NameTable()
        if bias:
            table.numbers[BIAS] = 0
        labels, weights, groups, blocks = [], [], [], []
        sources: Sequence[str | None] = files or [None]
        for group, name in enumerate(sources, 1):
            for rows in read_rows(name, separators, table):
                _check(rows, table.numbers)
                labels.append(rows.labels)
                weights.append(rows.weights)
                groups.append(np.full(len(rows.labels), group))
                blocks.append((_with_bias(rows.features) if bias else rows.features).packed())
        if not sum(map(len, labels)):
            raise Refused(f"{', '.join(files) or 'stdin'}: there are no rows to train on")
        self.bias, self.names, self.matrix = bias, list(table.numbers), assemble(blocks)
        self.labels, self.row_weights, self.groups = map(np.concatenate, (labels, weights, groups))
        if split:
            count = len(self.labels)
            places = np.random.default_rng(0).permutation(count) if shuffle else np.arange(count)
            self.groups = places % split + 1


def _check(rows: ClassRows, numbers: Mapping[bytes, int]) -> None:
    rows.require_labels()
    if not (fine := (rows.weights >= 0) & (rows.weights <= _LARGEST)).all():
        raise rows.refuse(int(np.argmin(fine)), f"a row's weight must be from 0 to {_LARGEST:g}")
    if (reserved := rows.features.columns == numbers.get(BIAS, -1)).any():
        raise rows.refuse_entry(reserved, "the name __BIAS__ is reserved; rename it")
    if (nameless := rows.features.columns == numbers.get(b"", -1)).any():
        raise rows.refuse_entry(nameless, "a feature has a value but no name")
    if (huge := np.abs(rows.features.values) > _LARGEST).any():
        raise rows.refuse_entry(huge, f"a value is beyond ±{_LARGEST:g}; scale it down")


def _with_bias(block: Block) -> Block:
    starts = np.cumsum(block.counts) - block.counts
    return Block(block.counts + 1, np.insert(block.columns, starts, 0), np.insert(block.values, starts, 1.0))


def fit(data: TrainingSet, parameters: Mapping[str, float], holdout: int) -> Floats:
    """Train without the group `holdout`, and return a weight for each column of the matrix."""
    held = data.groups == holdout
    row_weights = np.where(held, 0.0, data.row_weights)
    classes = data.labels[row_weights > 0]
    if not len(classes):
        raise Refused("there are no rows to train on: all are held out or have weight 0")
    if classes.min() == classes.max():
        warn(f"every training row has the label {classes[0]:+.0f}, so the model will give no other")
    penalised = (data.matrix.features != 0) | (not data.bias)
    l1, l2 = parameters["c1"] * penalised, parameters["c2"] * penalised
    solver = Logistic(data.matrix, data.labels, row_weights, l1, l2)
    print("Binary logistic regression using L-BFGS")
    print("".join(f"{name}: {value:.10g}\n" for name, value in parameters.items()))
    iteration, outcome, total = 0, "", len(data.names)
    while not outcome:
        iteration += 1
        moved = solver.step()
        size, error = np.linalg.norm(solver.weights), np.linalg.norm(solver.slope)
        print(
            f"***** Iteration #{iteration} *****\nLoss: {solver.loss:g}\nFeature L2-norm: {size:g}\n"
            f"Error norm: {error:g}\nActive features: {np.count_nonzero(solver.weights)} / {total}"
        )
        print(accuracy_lines(data.labels[held], solver.scores[held]) + "\n" if holdout else "")
        if error <= parameters["epsilon"] * max(1.0, float(size)):
            outcome = "resulted in convergence"
        elif not moved:
            outcome = "terminated with the stopping criteria"
        elif 0 < parameters["max_iterations"] <= iteration:
            outcome = "terminated with error code (-997)"
    print(f"L-BFGS {outcome}\n")
    return solver.weights


def save(data: TrainingSet, weights: Floats, name: str) -> None:
    by_number = np.zeros(len(data.names))
    by_number[data.matrix.features] = weights
    write_result(name, format_model(dict(zip(data.names, by_number.tolist(), strict=True))))
