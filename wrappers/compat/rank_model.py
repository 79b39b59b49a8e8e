"""SVM-rank's linear model file."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wrappers.compat.failure import Refused, number_or_nan, shown

HIGHEST_INDEX = 99_999_999
_VERSION = b"SVM-light Version V6.20"
_HEADER_LINES = 11


@dataclass(frozen=True, slots=True)
class RankModel:
    """The score is w·x − threshold. `indices` count from 1 and rise; an absent index has weight 0."""

    indices: NDArray[np.int64]
    weights: NDArray[np.float64]
    threshold: float = 0.0

    def weights_at(self, indices: NDArray[np.integer[Any]]) -> NDArray[np.float64]:
        if not len(self.indices):
            return np.zeros(len(indices))
        places = np.searchsorted(self.indices, indices).clip(max=len(self.indices) - 1)
        return np.where(self.indices[places] == indices, self.weights[places], 0.0)


def format_model(
    model: RankModel, highest_index: int, rows: int, kernel: tuple[int, float, float, float, str]
) -> bytes:
    """Return the model file. `kernel` holds -d, -g, -s, -r and -u, which a linear model only records."""
    pairs = zip(model.indices.tolist(), model.weights.tolist(), strict=True)
    vector = "".join(f"{index}:{weight:.8g} " for index, weight in pairs if weight)
    degree, gamma, scale, offset, custom = kernel
    lines = [
        _VERSION.decode(),
        "0 # kernel type",
        f"{degree} # kernel parameter -d ",
        f"{gamma:.8g} # kernel parameter -g ",
        f"{scale:.8g} # kernel parameter -s ",
        f"{offset:.8g} # kernel parameter -r ",
        f"{custom}# kernel parameter -u ",
        f"{highest_index + 1} # highest feature index ",
        f"{rows} # number of training documents ",
        "2 # number of support vectors plus 1 ",
        f"{model.threshold:.8g} # threshold b, each following line is a SV (starting with alpha*y)",
        f"1 {vector}#",
    ]
    return "\n".join([*lines, ""]).encode(errors="replace")


def parse_model(text: bytes) -> RankModel:
    """Return the model. Raise Refused unless the text is a whole, finite, linear one."""
    lines = text.split(b"\n")
    if lines[0].rstrip(b"\r") != _VERSION:
        raise Refused(f"not an SVM-rank model: line 1 should be {_VERSION.decode()!r}")
    if len(lines) < _HEADER_LINES:
        raise Refused("the model is cut short; train it again")
    if _header_number(lines, 2) != 0:
        raise Refused("line 2: the model uses a kernel, and only linear models (-t 0) are supported")
    vectors = [(n, line) for n, line in enumerate(lines, 1) if n > _HEADER_LINES and line.strip()]
    promised = _header_number(lines, 10) - 1
    if len(vectors) != promised:
        raise Refused(f"line 10 promises {promised:g} weight vectors, but {len(vectors)} follow")
    if vectors and vectors[-1][0] == len(lines) and b"#" not in lines[-1]:
        raise Refused(f"line {len(lines)}: the model is cut short; train it again")
    total: dict[int, float] = {}
    for number, line in vectors:
        _add_vector(line, number, total)
    indices = sorted(total)
    weights = np.array([total[index] for index in indices], dtype=np.float64)
    if not (np.abs(weights) <= float(np.finfo(np.float32).max)).all():
        raise Refused("a weight is too large for single precision")
    return RankModel(np.array(indices, dtype=np.int64), weights, _header_number(lines, 11))


def _header_number(lines: list[bytes], number: int) -> float:
    return _finite(lines[number - 1].partition(b"#")[0].strip(), number)


def _finite(token: bytes, number: int) -> float:
    value = number_or_nan(token)
    if not math.isfinite(value):
        raise Refused(f"line {number}: {shown(token)} is not a finite number")
    return value


def _add_vector(line: bytes, number: int, total: dict[int, float]) -> None:
    first, *tokens = line.partition(b"#")[0].split() or [b""]
    factor = _finite(first, number)
    for token in tokens:
        name, _, value = token.partition(b":")
        if name in (b"qid", b"sid", b"cost"):
            continue
        index = int(name) if name.isdigit() and len(name) < 20 else 0
        if not 1 <= index <= HIGHEST_INDEX:
            raise Refused(f"line {number}: {shown(token)} is not INDEX:WEIGHT")
        total[index] = total.get(index, 0.0) + factor * _finite(value, number)
