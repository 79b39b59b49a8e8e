"""A drop-in `svm_rank_classify`: scores rows with a linear ranking model."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wrappers.compat.failure import Refused, launch, parse_file
from wrappers.compat.rank_options import Options
from wrappers.compat.streams import check_writable, write_result

if TYPE_CHECKING:
    from wrappers.compat.rank_pairs import Pairs
    from wrappers.compat.scan import Floats

USAGE = "usage: svm_rank_classify [-v N] TEST MODEL [PREDICTIONS]"
HELP = f"""\
{USAGE}

Writes one score per row, with the files and flags of SVM-rank V1.00. An independent program.
TEST may be a pipe, or end in .gz, .bz2 or .xz. PREDICTIONS defaults to svm_predictions.

  -v N      verbosity: 0, or 1 (default)
  -h        this help"""

_LARGEST_TABLE = 1 << 22


def classify(arguments: Sequence[str]) -> None:
    options = Options(arguments, "vy", "svm_rank_classify")
    if options.wants_help:
        print(HELP)
        return
    if not 2 <= len(options.files) <= 3:
        raise Refused(USAGE)
    verbose = options.number("v", 1) >= 1
    data_name, model_name, output_name = [*options.files, "svm_predictions"][:3]
    check_writable(output_name)
    scores, pairs = _score(data_name, model_name)
    write_result(output_name, b"%.8f\n" * len(scores) % tuple(scores.tolist()))
    _report(pairs.swapped(scores), pairs.counts, verbose)


def _score(data_name: str, model_name: str) -> tuple["Floats", "Pairs"]:
    import numpy as np

    from wrappers.compat.rank_data import read_rows
    from wrappers.compat.rank_model import RankModel, parse_model
    from wrappers.compat.rank_pairs import Pairs

    stored = parse_file(Path(model_name), parse_model)
    # The original keeps weights in float32 and adds in float64, in order; the last digit shows it.
    model = RankModel(stored.indices, stored.weights.astype(np.float32).astype(np.float64))
    highest = int(model.indices.max(initial=0))
    table = model.weights_at(np.arange(highest + 2)) if highest < _LARGEST_TABLE else None
    scores, targets, qids = [], [], []
    for rows in read_rows(data_name):
        block = rows.features
        terms = model.weights_at(block.columns) if table is None else table.take(block.columns, mode="clip")
        terms *= block.values
        scores.append(np.bincount(block.rows(), terms, len(block.counts)) - stored.threshold)
        targets.append(rows.targets)
        qids.append(rows.qids)
    if not scores:
        raise Refused(f"{data_name} has no rows to score")
    return np.concatenate(scores), Pairs(np.concatenate(targets), np.concatenate(qids))


def _report(swapped: "Floats", pairs: "Floats", verbose: bool) -> None:
    loss = (swapped / pairs.clip(min=1)).mean()
    total, wrong = len(pairs), int((swapped > 0).sum())
    if verbose:
        print("Reading model...done.\nReading test examples...done.\nClassifying test examples...done")
        print(f"Average loss on test set: {loss:.4f}")
        print(
            f"Zero/one-error on test set: {100 * wrong / total:.2f}% "
            f"({total - wrong} correct, {wrong} incorrect, {total} total)"
        )
    print(f"Total Num Swappedpairs  : {swapped.sum():6.0f}")
    print(f"Avg Swappedpairs Percent: {100 * loss:6.2f}")


if __name__ == "__main__":
    launch(classify)
