"""What every classifier and ranker back end takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Loss = Literal[1, 2]  # SVM-rank's -l: 1 weighs pairs equally, 2 weighs queries equally


@dataclass(frozen=True, slots=True)
class Indicators:
    """Sparse features of value 1. Row r has `columns[starts[r]:starts[r + 1]]`, strictly increasing."""

    starts: Integers
    columns: NDArray[np.int32]  # from 0, counted after the dense columns


@dataclass(frozen=True, slots=True)
class Rows:
    """Feature rows. `names` lists the dense columns, then the indicator columns; any text is allowed."""

    names: Sequence[str]
    dense: NDArray[np.float32]
    indicators: Indicators | None = None

    def __len__(self) -> int:
        return len(self.dense)


class Learner(Protocol):
    """Fitting writes a model file, and its log beside it as `MODEL.log`. All calls are thread-safe."""

    @property
    def format(self) -> str:
        """The kind of model file: `classias`, `svm_rank` or `liblinear`."""

    def identity(self) -> str:
        """Return the program's name and version or checksum, for the result signature."""

    def weights(self, model: Path, names: Sequence[str]) -> tuple[Floats, float]:
        """Return one weight per name, and the bias."""


class Classifier(Learner, Protocol):
    def fit(self, rows: Rows, positive: NDArray[np.bool_], model: Path) -> None:
        """Fit logistic regression with Classias' defaults."""

    def score(self, rows: Rows, model: Path) -> Floats:
        """Return the log-odds that each row is positive."""


class Ranker(Learner, Protocol):
    def fit(
        self, rows: Rows, targets: Floats, groups: Integers, model: Path, *, cost: float, loss: Loss
    ) -> None:
        """Fit a ranking SVM. Rows compete only within their group, whose rows are contiguous.

        `cost` is per query: SVM-rank's -c is `cost` times the number of queries.
        """

    def score(self, rows: Rows, model: Path) -> Floats:
        """Return one score per row; higher is better."""
