"""Reads Classias' data file for the binary task: `LABEL[:WEIGHT] NAME[:VALUE] ...`."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wrappers.compat.classias_options import Separators
from wrappers.compat.failure import Refused, shown
from wrappers.compat.matrix import Block
from wrappers.compat.name_table import NameTable
from wrappers.compat.scan import Flags, Floats, Positions, Text
from wrappers.compat.streams import chunks

_LF = ord("\n")
_NUMBER_PREFIX = re.compile(
    rb"\s*([+-]?(?:(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?\d+)?)"
    rb"|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|nan))",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ClassRows:
    """The rows of one chunk."""

    source: str
    text: Text
    first_line: int
    starts: Positions  # of each row's line
    label_ends: Positions
    labels: Floats  # +1, −1, or 0 for anything else
    weights: Floats
    features: Block  # columns are numbers from the name table

    def refuse(self, row: int, problem: str) -> Refused:
        line = self.first_line + self.text.raw.count(b"\n", 0, self.starts[row]) - 1
        return Refused(f"{self.source}, line {line}: {problem}")

    def require_labels(self) -> None:
        if not self.labels.all():
            row = int(np.argmin(self.labels != 0))
            label = self.text.raw[self.starts[row] : self.label_ends[row]]
            hint = "; -s chooses the separator" if len(re.split(rb"[\t ,]", label)) > 1 else ""
            raise self.refuse(row, f"a row starts with the label +1, 1 or -1, not {shown(label)}{hint}")

    def refuse_entry(self, wrong: Flags, problem: str) -> Refused:
        """Return the error for the row of the first feature that is flagged as wrong."""
        return self.refuse(int(self.features.rows()[wrong.argmax()]), problem)


def read_rows(name: str | None, separators: Separators, names: NameTable) -> Iterator[ClassRows]:
    """Yield the rows of a file, or of stdin for None, a chunk at a time."""
    line = 1
    for chunk in chunks(name):
        text = Text(chunk.replace(b"\r\n", b"\n") if b"\r" in chunk else chunk)
        rows = _parse(text, separators, names, name or "stdin", line)
        if not (finite := np.isfinite(rows.features.values)).all():
            feature = list(names.numbers)[rows.features.columns[finite.argmin()]]
            raise rows.refuse_entry(
                ~finite,
                f"the value of {shown(feature)} reads as infinity or NaN; "
                "if it is part of the name, add a value after it",
            )
        yield rows
        line += int(np.count_nonzero(text.bytes == _LF)) - 1


def _parse(text: Text, separators: Separators, names: NameTable, source: str, line: int) -> ClassRows:
    breaks = np.flatnonzero((text.bytes == separators.token) | (text.bytes == _LF))
    starts, ends = breaks[:-1] + 1, breaks[1:]
    line_edges = np.flatnonzero(text.bytes.take(breaks) == _LF)
    firsts = line_edges[:-1]
    openers = text.bytes.take(starts[firsts])
    is_row = (openers != _LF) & (openers != ord("#"))
    is_feature = np.repeat(is_row, np.diff(line_edges)) & (starts < ends)
    is_feature[firsts] = False
    counts = np.add.reduceat(is_feature, firsts, dtype=np.intp)[is_row]
    firsts = firsts[is_row]
    marks = text.find(separators.value)

    label_ends, weights = _split(text, starts[firsts], ends[firsts], marks)
    labels = _labels(text, starts[firsts], label_ends)
    name_starts = starts[is_feature]
    name_ends, values = _split(text, name_starts, ends[is_feature], marks)
    block = Block(counts, names.number(text, name_starts, name_ends), values)
    return ClassRows(source, text, line, starts[firsts], label_ends, labels, weights, block)


def _split(text: Text, starts: Positions, ends: Positions, marks: Positions) -> tuple[Positions, Floats]:
    """Return where each token's name ends, which is at its last value separator, and its value."""
    if len(marks) == len(starts) and ((starts <= marks) & (marks < ends)).all():
        return marks, _values(text, marks + 1, ends)
    last_marks = np.concatenate([[-1], marks])[np.searchsorted(marks, ends)]
    valued = last_marks >= starts
    values = np.ones(len(starts))
    if valued.any():
        values[valued] = _values(text, last_marks[valued] + 1, ends[valued])
    return np.where(valued, last_marks, ends), values


def _values(text: Text, starts: Positions, ends: Positions) -> Floats:
    values, understood = text.decimals(starts, ends)
    if not understood.all():
        others = np.flatnonzero(~understood)
        values[others] = [number_prefix(field) for field in text.fields(starts[others], ends[others])]
    return values


def number_prefix(field: bytes) -> float:
    """Return the longest prefix that C reads as a number, or 0."""
    if not (match := _NUMBER_PREFIX.match(field)):
        return 0.0
    try:
        return float.fromhex(match[1].decode()) if match[2] else float(match[1])
    except OverflowError:
        return math.inf


def _labels(text: Text, starts: Positions, ends: Positions) -> Floats:
    first, lengths = text.bytes.take(starts), ends - starts
    ends_in_one = text.bytes.take(ends - 1) == ord("1")
    positive = (lengths == 1) | ((lengths == 2) & (first == ord("+")))
    negative = (lengths == 2) & (first == ord("-"))
    labels: Floats = ends_in_one * (positive.astype(np.float64) - negative)
    return labels


def accuracy_lines(labels: Floats, scores: Floats) -> str:
    """Return Classias' two lines of accuracy, precision, recall and F1, for the label +1."""
    truth, guess = labels > 0, scores > 0
    right, hits = int((truth == guess).sum()), int((truth & guess).sum())
    guessed, actual = int(guess.sum()), int(truth.sum())
    precision, recall = hits / max(guessed, 1), hits / max(actual, 1)
    f1 = 2 * precision * recall / (precision + recall) if hits else 0.0
    return (
        f"Accuracy: {right / max(len(labels), 1):.4f} ({right}/{len(labels)})\n"
        f"Micro P, R, F1: {precision:.4f} ({hits}/{guessed}), {recall:.4f} ({hits}/{actual}), {f1:.4f}"
    )
