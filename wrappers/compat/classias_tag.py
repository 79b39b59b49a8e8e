"""A drop-in `classias-tag` for binary models."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from wrappers.compat.classias_model import BIAS, parse_model
from wrappers.compat.classias_options import VERSION_LINE, Options, Separators
from wrappers.compat.failure import Refused, launch, parse_file, warn

if TYPE_CHECKING:
    from wrappers.compat.classias_data import ClassRows
    from wrappers.compat.scan import Floats

HELP = f"""\
usage: classias-tag -m MODEL [options] < DATA

Labels rows with a binary model. {VERSION_LINE}.
The first token of every row is its label, even if the true one is unknown.

  -m, --model=FILE
  -w, --score                  add the score to each label
  -p, --probability            add the probability of +1 instead
  -r, --reference              put the true label first
  -f, --false                  only misclassified rows; implies -r
  -k, --comment                echo comments and empty lines
  -q, --quiet                  no rows
  -t, --test                   end with accuracy, precision, recall and F1
  -s, --token-separator=SEP    space (default), tab or comma
  -c, --value-separator=SEP    colon (default), equal or bar
  -v, --version
  -h, --help                   this help

Accepted without effect: -a, -n."""

_FLAGS = {
    **{"m": "model=", "w": "score", "p": "probability", "r": "reference", "f": "false", "k": "comment"},
    **{"q": "quiet", "t": "test", "s": "token-separator=", "c": "value-separator=", "a": "all"},
    **{"n": "negative=", "v": "version", "h": "help"},
}


def tag(arguments: Sequence[str]) -> None:
    options = Options(arguments, _FLAGS, "classias-tag")
    if "h" in options or "v" in options:
        print(HELP if "h" in options else VERSION_LINE)
        return
    if options.files:
        raise Refused(f"the data comes on stdin: write < {options.files[0]}")
    if not (model := options.last("m", "")):
        raise Refused("-m MODEL is required")
    _tag_stdin(options, parse_file(Path(model), parse_model))


def _tag_stdin(options: Options, model: Mapping[bytes, float]) -> None:
    import numpy as np

    from wrappers.compat.classias_data import accuracy_lines

    separators = options.separators()
    labels, all_scores = [np.zeros(0)], [np.zeros(0)]
    warned = False
    for rows, scores in _score_rows(model, separators):
        if "t" in options or "r" in options or "f" in options:
            rows.require_labels()
        elif not warned and (warned := _looks_misread(rows)):
            warn("a row is one long label with no features; -s chooses the separator")
        if "t" in options:
            labels.append(rows.labels)
            all_scores.append(scores)
        lines = _lines(rows.labels.tolist(), scores.tolist(), options, separators)
        sys.stdout.buffer.write(b"".join(_with_comments(rows, lines) if "k" in options else lines))
    if "t" in options:
        print(accuracy_lines(np.concatenate(labels), np.concatenate(all_scores)))


def _score_rows(
    model: Mapping[bytes, float], separators: Separators
) -> Iterator[tuple["ClassRows", "Floats"]]:
    import numpy as np

    from wrappers.compat.classias_data import read_rows
    from wrappers.compat.name_table import NameTable

    names, weights = NameTable(), np.zeros(0)
    for rows in read_rows(None, separators, names):
        if new := list(islice(reversed(names.numbers), len(names.numbers) - len(weights))):
            weights = np.append(weights, [model.get(name, 0.0) for name in reversed(new)])
        block = rows.features
        with np.errstate(over="ignore", invalid="ignore"):
            terms = weights.take(block.columns) * block.values
            scores = np.bincount(block.rows(), terms, len(block.counts)) + model.get(BIAS, 0.0)
        if not (finite := np.isfinite(scores)).all():
            raise rows.refuse(int(np.argmin(finite)), "the score overflows; scale the values down")
        yield rows, scores.astype(np.float64)


def _looks_misread(rows: "ClassRows") -> bool:
    """Return whether a row is one label that holds a separator, as when -s is wrong."""
    bare = (rows.features.counts == 0) & (rows.labels == 0)
    labels = rows.text.fields(rows.starts[bare], rows.label_ends[bare])
    return any(separator in label for label in labels for separator in b" \t,")


def _lines(labels: list[float], scores: list[float], options: Options, separators: Separators) -> list[bytes]:
    """Return the output for each row, which is empty if the row is not shown."""
    if "q" in options:
        return [b""] * len(scores)
    lines = [b"+1" if score > 0 else b"-1" for score in scores]
    if "p" in options or "w" in options:
        numbers = map(_probability, scores) if "p" in options else scores
        lines = [b"%s%c%g" % (line, separators.value, n) for line, n in zip(lines, numbers, strict=True)]
    if "r" in options or "f" in options:
        lines = [b"%+d%c%s" % (y, separators.token, line) for y, line in zip(labels, lines, strict=True)]
    show_all = "f" not in options
    rows = zip(lines, labels, scores, strict=True)
    return [line + b"\n" if show_all or (label > 0) != (score > 0) else b"" for line, label, score in rows]


def _probability(score: float) -> float:
    return 1 / (1 + math.exp(-score)) if score > -100 else 0.0


def _with_comments(rows: "ClassRows", lines: list[bytes]) -> list[bytes]:
    tagged = iter(lines)
    given = rows.text.raw.split(b"\n")[1:-1]
    return [line + b"\n" if line[:1] in (b"", b"#") else next(tagged) for line in given]


if __name__ == "__main__":
    launch(tag)
