"""Drives `classias-train` and `classias-tag`, ours or the originals."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from wrappers.compat.classias_model import BIAS, parse_model
from wrappers.drivers.feature_file import write_rows
from wrappers.drivers.feature_rows import check_classes, check_rows
from wrappers.drivers.interface import Floats, Rows
from wrappers.drivers.program_run import DATA, MODEL, Driver, Step, fitting, scoring, stored

_VERDICT = re.compile(
    r"L-BFGS (?:resulted in convergence|terminated with the stopping criteria|.*code \((.+)\))"
)
_ALREADY_AT_THE_OPTIMUM = "2"


class Classias(Driver):
    """Weights and scores have six significant digits, which is all that the programs print."""

    format = "classias"

    def fit(self, rows: Rows, positive: NDArray[np.bool_], model: Path) -> None:
        check_classes(rows, positive)
        with fitting(self.programs.train, model, self.keep) as step:
            _write(step.folder / DATA, rows, positive)
            step.run("-tb", "-a", "lbfgs.logistic", "-m", MODEL, DATA)
            step.trained(parse_model)
            step.check_rows_read(r"Number of instances: ([0-9]+)", len(rows))
            _check_verdict(step)

    def score(self, rows: Rows, model: Path) -> Floats:
        check_rows(rows)
        text, _ = stored(model, parse_model)
        if not len(rows):
            return np.empty(0)
        with scoring(self.programs.predict, model, text, self.keep) as step:
            _write(step.folder / DATA, rows, np.zeros(len(rows), dtype=bool))
            # Not -p: at six digits, confident rows would all tie at probability 1.
            step.run("-m", MODEL, "-w", piped_rows=len(rows))
            return step.predictions(len(rows), separator=b":")

    def weights(self, model: Path, names: Sequence[str]) -> tuple[Floats, float]:
        _, by_name = stored(model, parse_model)
        found = [by_name.get(escape(name).encode(), 0.0) for name in names]
        return np.array(found, dtype=np.float64), by_name.get(BIAS, 0.0)


def escape(name: str) -> str:
    """Percent-encode a feature's name, so that it is ASCII without a separator. A lone `%` is the empty name."""
    escaped = quote(name, safe="/=+*()[]<>|", errors="surrogatepass") or "%"
    return "%5F" + escaped[1:] if escaped.encode() == BIAS else escaped


def _write(path: Path, rows: Rows, positive: NDArray[np.bool_]) -> None:
    write_rows(path, rows, np.where(positive, b"+1", b"-1"), [escape(name) for name in rows.names])


def _check_verdict(step: Step) -> None:
    """Raise unless the log says that the optimiser converged. The original exits 0 even when it failed."""
    codes = _VERDICT.findall(step.log())
    if not codes:
        raise step.failure("did not say that its optimiser converged")
    # The original also says 2 after reading NaN, but the rows were checked for that.
    if codes[-1] not in ("", _ALREADY_AT_THE_OPTIMUM):
        raise step.failure(
            f"did not converge (L-BFGS error {codes[-1]}); features on a smaller scale may help"
        )
