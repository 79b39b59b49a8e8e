"""The feature files of `benchmarks.learners`: their objectives, and the same problems in other forms."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wrappers.compat import classias_data, classias_model, rank_data, rank_model
from wrappers.compat.classias_options import Separators
from wrappers.compat.failure import Refused
from wrappers.compat.name_table import NameTable
from wrappers.compat.streams import chunks
from wrappers.drivers.feature_file import numbered, write_rows
from wrappers.drivers.interface import Floats, Integers, Rows
from wrappers.drivers.objectives import ranking_objective
from wrappers.drivers.pair_subset import PairSampler

LIBLINEAR_BIAS = 1000
_MOST_FEATURES = 1000
_QID = re.compile(rb"qid:(\d+)")


@dataclass(frozen=True)
class Ranking:
    """Every pair costs -c times `cost_of_c`."""

    rows: Rows
    targets: Floats
    qids: Integers
    cost_of_c: float

    @classmethod
    def read(cls, path: Path) -> "Ranking":
        parts = list(rank_data.read_rows(str(path)))
        width = max((int(part.features.columns.max(initial=0)) for part in parts), default=0)
        if not 0 < width <= _MOST_FEATURES:
            raise Refused(f"{path}: this benchmark needs rows with features from 1 to {_MOST_FEATURES}")
        blocks = [np.zeros((len(part.qids), width), np.float32) for part in parts]
        for block, part in zip(blocks, parts, strict=True):
            block[part.features.rows(), part.features.columns - 1] = part.features.values
        targets, qids = np.concatenate([p.targets for p in parts]), np.concatenate([p.qids for p in parts])
        return cls(Rows(numbered(width), np.concatenate(blocks)), targets, qids, 1 / len(np.unique(qids)))

    def objective(self, c: float, weights: Floats) -> float:
        weights = np.pad(weights, (0, len(self.rows.names) - len(weights)))
        return ranking_objective(self.rows, self.targets, self.qids, weights, cost=c * self.cost_of_c, loss=1)

    def weights(self, model: Path) -> Floats:
        return rank_model.parse_model(model.read_bytes()).weights_at(np.arange(1, len(self.rows.names) + 1))

    def write_subset(self, most_pairs: int, queries_file: Path, differences_file: Path) -> "Ranking":
        """The same seeded pairs twice: as queries of two rows, and as differences for LIBLINEAR."""
        sample = PairSampler(most_pairs).sample(self.targets, self.qids, 1)
        names, dense, count = self.rows.names, self.rows.dense, len(sample.higher)
        paired = Rows(names, dense[np.column_stack([sample.higher, sample.lower]).ravel()])
        targets, qids = np.tile([1, 0], count), np.repeat(np.arange(count), 2)
        heads = np.array([b"%d qid:%d" % head for head in zip(targets.tolist(), qids.tolist(), strict=True)])
        write_rows(queries_file, paired, heads, names)
        turned = np.arange(count) % 2 == 1  # so that both classes exist
        differences = paired.dense[0::2] - paired.dense[1::2]
        differences[turned] *= -1
        write_rows(differences_file, Rows(names, differences), np.where(turned, b"-1", b"+1"), names)
        return Ranking(paired, targets.astype(np.float64), qids, self.cost_of_c * sample.weight)


def write_copies(source: Path, target: Path, copies: int, highest_qid: int) -> None:
    """The file several times over, each copy with queries of its own."""
    with target.open("wb") as stream:
        for copy in range(copies):
            for chunk in chunks(str(source)):
                pieces = _QID.split(chunk)
                pieces[1::2] = [b"qid:%d" % (int(qid) + copy * (highest_qid + 1)) for qid in pieces[1::2]]
                stream.write(b"".join(pieces))


class Classification:
    def __init__(self, path: Path) -> None:
        table = NameTable()
        self._parts = list(classias_data.read_rows(str(path), Separators(), table))
        self._names = list(table.numbers)

    def classias_objective(self, model: Path) -> float:
        weights = classias_model.parse_model(model.read_bytes())
        bias = weights.get(classias_model.BIAS, 0.0)
        return self._objective(np.array([weights.get(name, 0.0) for name in self._names]), bias)

    def liblinear_objective(self, model: Path) -> float:
        weights = liblinear_weights(model)
        return self._objective(weights[:-1], weights[-1] * LIBLINEAR_BIAS)

    def _objective(self, weights: Floats, bias: float) -> float:
        total = float(weights @ weights)
        for part in self._parts:
            block = part.features
            scores = (
                np.bincount(block.rows(), weights[block.columns] * block.values, len(block.counts)) + bias
            )
            total += float(part.weights @ np.logaddexp(0, -part.labels * scores))
        return total

    def write_for_liblinear(self, path: Path) -> None:
        with path.open("w", encoding="ascii", newline="\n") as stream:
            for part in self._parts:
                if (part.weights != 1).any():
                    raise Refused("LIBLINEAR cannot weigh rows; remove the weights, or pass --originals")
                rows: list[dict[int, float]] = [{} for _ in part.labels]
                block = part.features
                for row, column, value in zip(
                    block.rows().tolist(), block.columns.tolist(), block.values.tolist(), strict=True
                ):
                    rows[row][column + 1] = rows[row].get(column + 1, 0.0) + value
                for label, entries in zip(part.labels.tolist(), rows, strict=True):
                    print(f"{label:+.0f}", *(f"{k}:{v!r}" for k, v in sorted(entries.items())), file=stream)


def liblinear_weights(model: Path) -> Floats:
    """They score the label +1, which LIBLINEAR always lists first."""
    return np.array([float(word) for word in model.read_bytes().partition(b"\nw\n")[2].split()])
