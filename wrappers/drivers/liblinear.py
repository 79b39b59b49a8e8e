"""Drives `liblinear-train` and `liblinear-predict` as an independent stand-in for both learners."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wrappers.compat.failure import Refused
from wrappers.drivers.feature_file import Layout, numbered, write_rows
from wrappers.drivers.feature_rows import check_classes, check_queries, check_rows, owners, spans, take
from wrappers.drivers.interface import Floats, Indicators, Integers, Loss, Rows
from wrappers.drivers.pair_subset import PairSample, PairSampler
from wrappers.drivers.program_run import DATA, MODEL, PREDICTIONS, Driver, Step, fitting, scoring, stored

MOST_PAIRS = 300_000
# C = 1 / (2·c2) gives Classias' objective. LIBLINEAR penalises its bias, which a large -B makes negligible.
_LOGISTIC_FLAGS = ("-s", "0", "-c", "0.5", "-B", "1000", "-e", "1e-8")
_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Model:
    """Oriented so that a higher score means the label +1."""

    weights: Floats
    bias: float

    def as_regression(self) -> bytes:
        """Return the model as a regression's file, for which `liblinear-predict` prints scores and not labels."""
        head = ["solver_type L2R_L2LOSS_SVR", "nr_class 2", f"nr_feature {len(self.weights)}", "bias 1", "w"]
        return "\n".join([*head, *map(repr, [*self.weights.tolist(), self.bias]), ""]).encode()


def _parse_model(text: bytes) -> _Model:
    head, _, body = text.replace(b"\r\n", b"\n").partition(b"\nw\n")
    try:
        fields = {words[0]: words[1:] for words in map(bytes.split, head.splitlines())}
        count, bias_value = int(fields[b"nr_feature"][0]), float(fields[b"bias"][0])
        sign = {b"1": 1.0, b"-1": -1.0}[fields[b"label"][0]]
        values = sign * np.array([float(line) for line in body.splitlines()])
    except (LookupError, ValueError):
        raise Refused("not a LIBLINEAR model of the two classes +1 and -1") from None
    if count < 0 or len(values) != count + (bias_value >= 0):
        raise Refused(f"it has {len(values)} weights for {count} features")
    if not np.isfinite([*values, bias_value]).all():
        raise Refused("a weight is not finite")
    return _Model(values[:count], float(values[count:].sum() * max(0.0, bias_value)))


class _Liblinear(Driver):
    """Features are numbered by their place in `names`, so a model needs the order it was trained with."""

    format = "liblinear"

    def score(self, rows: Rows, model: Path) -> Floats:
        check_rows(rows)
        _, parsed = stored(model, _parse_model)
        if not len(rows):
            return np.empty(0)
        with scoring(self.programs.predict, model, parsed.as_regression(), self.keep) as step:
            write_rows(step.folder / DATA, rows, np.full(len(rows), b"0"), numbered(len(rows.names)))
            step.run(DATA, MODEL, PREDICTIONS)
            return step.predictions(len(rows))

    def weights(self, model: Path, names: Sequence[str]) -> tuple[Floats, float]:
        _, parsed = stored(model, _parse_model)
        known = parsed.weights[: len(names)]  # the model ends at the last feature that it saw
        return np.pad(known, (0, len(names) - len(known))), parsed.bias


class LiblinearClassifier(_Liblinear):
    def fit(self, rows: Rows, positive: NDArray[np.bool_], model: Path) -> None:
        check_classes(rows, positive)
        with fitting(self.programs.train, model, self.keep) as step:
            write_rows(step.folder / DATA, rows, np.where(positive, b"+1", b"-1"), numbered(len(rows.names)))
            _train(step, *_LOGISTIC_FLAGS)


@dataclass(frozen=True)
class LiblinearRanker(_Liblinear):
    """A hinge-loss classifier, without a bias, on the differences between the rows of sampled pairs."""

    sampler: PairSampler

    def identity(self) -> str:
        return f"{self.programs.identity} ({self.sampler.describe()})"

    def fit(
        self, rows: Rows, targets: Floats, groups: Integers, model: Path, *, cost: float, loss: Loss
    ) -> None:
        check_queries(rows, targets, groups, cost, loss)
        sample = self.sampler.sample(targets, groups, loss)
        with fitting(self.programs.train, model, self.keep) as step:
            _write_differences(step.folder / DATA, rows, sample)
            _train(step, "-s", "3", "-c", f"{cost * sample.weight:.12g}", "-e", "0.001")


def _train(step: Step, *flags: str) -> None:
    step.run(*flags, DATA, MODEL)
    step.trained(_parse_model)
    if "reaching max number of iterations" in step.log():
        _logger.warning(
            "%s stopped at its fixed limit of iterations, short of its tolerance", step.program.name
        )


def _write_differences(path: Path, rows: Rows, sample: PairSample) -> None:
    # Every second pair is turned round, so that both classes exist.
    turned = np.arange(len(sample.higher)) % 2 == 1
    added, subtracted = np.where(turned, [sample.lower, sample.higher], [sample.higher, sample.lower])
    heads = np.where(turned, b"-1", b"+1")
    layout = Layout(numbered(len(rows.names)), rows.dense.shape[1], signed=True)
    with path.open("wb") as stream:
        for span in spans(rows, len(heads)):
            difference, negative = _difference(take(rows, added[span]), take(rows, subtracted[span]))
            stream.write(layout.lines(difference, heads[span], negative))


def _difference(left: Rows, right: Rows) -> tuple[Rows, NDArray[np.bool_] | None]:
    """Return the rows `left - right`, and which of their indicators are -1."""
    with np.errstate(over="ignore"):
        dense = left.dense - right.dense
    if not np.isfinite(dense).all():
        check_rows(Rows(left.names, dense))  # names the feature
    if left.indicators is None or right.indicators is None:
        return Rows(left.names, dense), None
    # A key is the row, the column and the side, so an indicator on both sides sorts beside its twin.
    sides = enumerate([left.indicators, right.indicators])
    keys = np.concatenate(
        [owners(found) << 32 | found.columns.astype(np.int64) << 1 | side for side, found in sides]
    )
    keys.sort(kind="stable")  # merges the two sorted halves
    differs = np.diff(keys >> 1, prepend=-1, append=-1) != 0
    keys = keys[differs[:-1] & differs[1:]]
    starts = np.searchsorted(keys >> 32, np.arange(len(left) + 1))
    columns = ((keys & 0xFFFFFFFF) >> 1).astype(np.int32)
    return Rows(left.names, dense, Indicators(starts, columns)), (keys & 1).astype(bool)
