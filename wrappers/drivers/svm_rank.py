"""Drives `svm_rank_learn` and `svm_rank_classify`, ours or the originals."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wrappers.compat.rank_model import parse_model
from wrappers.drivers.feature_file import digits, numbered, write_rows
from wrappers.drivers.feature_rows import check_queries, check_rows, query_numbers
from wrappers.drivers.interface import Floats, Integers, Loss, Rows
from wrappers.drivers.program_run import DATA, MODEL, PREDICTIONS, Driver, fitting, scoring, stored

# Scores do not depend on the query, but the original compares every two rows of one.
_ROWS_IN_A_SCORED_QUERY = 32


class SvmRank(Driver):
    """Features are numbered by their place in `names`, so a model needs the order it was trained with."""

    format = "svm_rank"

    def fit(
        self, rows: Rows, targets: Floats, groups: Integers, model: Path, *, cost: float, loss: Loss
    ) -> None:
        check_queries(rows, targets, groups, cost, loss)
        queries = query_numbers(groups)
        # Only the order of targets counts, and their ranks lose nothing in print.
        ranks = np.unique(targets, return_inverse=True)[1]
        # The program divides -c by the number of queries, those without a pair included.
        trade_off = cost * (int(queries[-1]) + 1)
        with fitting(self.programs.train, model, self.keep) as step:
            _write(step.folder / DATA, rows, ranks, queries)
            step.run("-c", f"{trade_off:.12g}", "-l", str(loss), DATA, MODEL)
            if step.trained(parse_model).indices.max(initial=0) > len(rows.names):
                raise step.failure(f"wrote weights for more than the {len(rows.names)} features it was given")
            step.check_rows_read(r"Training set properties: .* ([0-9]+) examples", len(rows))

    def score(self, rows: Rows, model: Path) -> Floats:
        check_rows(rows)
        text, _ = stored(model, parse_model)
        if not len(rows):
            return np.empty(0)
        queries = np.arange(len(rows)) // _ROWS_IN_A_SCORED_QUERY
        with scoring(self.programs.predict, model, text, self.keep) as step:
            _write(step.folder / DATA, rows, np.zeros_like(queries), queries)
            step.run(DATA, MODEL, PREDICTIONS)
            return step.predictions(len(rows))

    def weights(self, model: Path, names: Sequence[str]) -> tuple[Floats, float]:
        _, parsed = stored(model, parse_model)
        return parsed.weights_at(np.arange(1, len(names) + 1)), 0.0 - parsed.threshold


def _write(path: Path, rows: Rows, ranks: Integers, queries: Integers) -> None:
    heads = np.strings.add(np.strings.add(digits(ranks), b" qid:"), digits(queries + 1))
    write_rows(path, rows, heads, numbered(len(rows.names)))
