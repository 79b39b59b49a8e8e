"""Finds the fields of ranking rows that all list the same features, as a dense file's do.

The first row says which bytes stand before each colon, so the other rows' indices are compared, not parsed.
If every value is written as D.DDDDDD, the rows are aligned at their ends and even the colons need no search.
"""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wrappers.compat.scan import MARGIN, Positions, Text, usual_values

_ROW = re.compile(rb"[^\s:]+ qid:\d+((?: [1-9]\d{0,6}:[^\s:]+)+)([ \r]{0,2}\n)")
_INDEX = re.compile(rb" \d+:")
_QID = b" qid:"
_ALIGNED_ROW = re.compile(rb"[^\s:]+ qid:\d+((?: \d++:\d\.\d{6})++[ \r]*\n)")
_VALUE = re.compile(rb"\d\.\d{6}")
_ZERO = b"0.000000"


class Table(NamedTuple):
    """Where each field starts and ends. A line holds the target, the qid, then a value for each index."""

    indices: NDArray[np.int64]
    starts: Positions
    ends: Positions


class Aligned(NamedTuple):
    indices: NDArray[np.int64]
    values: NDArray[np.float32]  # a row for each line
    heads: bytes  # the lines without their features


class _Template(NamedTuple):
    indices: NDArray[np.int64]
    text: NDArray[np.uint8]
    limits: NDArray[np.uint8]  # the most that each byte of a line may differ from `text`
    runs: list[tuple[int, int, int]]  # of values: the first one's place, their number and their stride


def read_aligned(chunk: bytes) -> Aligned | None:
    """Return the features of lines that differ only in their heads and digits, or None for other lines."""
    first = _ALIGNED_ROW.match(chunk)
    if first is None or (layout := _template(_VALUE.sub(_ZERO, first[1]))) is None:
        return None
    indices, template, limits, runs = layout
    text = np.frombuffer(chunk, dtype=np.uint8)
    ends = np.flatnonzero(text == ord("\n")) + 1
    starts, middles = np.append(0, ends[:-1]), ends - len(template)
    if (middles <= starts).any():
        return None
    digits = sliding_window_view(text, len(template))[middles]
    digits ^= template
    if (digits.max(axis=0) > limits).any():
        return None
    size = len(template)
    words = [np.ndarray((len(ends), n), "<u8", digits, place, (size, step)) for place, n, step in runs]
    heads = [chunk[start:middle] for start, middle in zip(starts.tolist(), middles.tolist(), strict=True)]
    values = usual_values(np.concatenate(words, axis=1)).astype(np.float32)
    return Aligned(indices, values, b"\n".join([*heads, b""]))


@lru_cache(maxsize=1)
def _template(features: bytes) -> _Template | None:
    """Return the template of a line whose values are all 0, or None if its indices are not plain."""
    if (separators := _separators(b"0 qid:0" + features, 0)) is None:
        return None
    limits = bytes([9, 0, 9, 9, 9, 9, 9, 9]).join(bytes(len(separator)) for separator in separators[1:])
    runs, place = [], 0
    for length, run in groupby(map(len, separators[1:-1])):  # indices of one length lie at one stride
        count, stride = len(list(run)), length + len(_ZERO)
        runs.append((place + length, count, stride))
        place += count * stride
    return _Template(
        _layout(separators)[0], np.frombuffer(features, np.uint8), np.frombuffer(limits, np.uint8), runs
    )


def find_table(text: Text) -> Table | None:
    """Return the fields, which may hold anything but colons and line ends; None if the rows differ in form."""
    last_line = text.raw.rfind(b"\n", 0, text.raw.rfind(b"\n")) + 1
    separators = _separators(text.raw, MARGIN)
    if separators is None or separators != _separators(text.raw, last_line):
        return None
    is_mark = text.bytes[MARGIN:] == ord(":")
    is_mark |= text.bytes[MARGIN:] == ord("\n")
    marks: Positions = np.flatnonzero(is_mark)  # the last byte of every separator
    if len(marks) % len(separators):
        return None
    marks = marks.reshape(-1, len(separators))
    indices, lengths, backwards = _layout(separators)
    for depth, expected in enumerate(backwards):
        columns = slice(None) if (lengths > depth).mean() > 0.5 else lengths > depth
        found = text.bytes[MARGIN - depth :].take(marks[:, columns])
        if ((found != expected[columns]) & (lengths > depth)[columns]).any():
            return None
    starts = np.empty_like(marks)
    starts.flat[0] = MARGIN
    np.add(marks.ravel()[:-1], MARGIN + 1, out=starts.ravel()[1:])
    marks += MARGIN + 1 - lengths
    return Table(indices, starts, marks)


def _separators(raw: bytes, start: int) -> tuple[bytes, ...] | None:
    """Return what follows each field of the row at `start`."""
    row = _ROW.match(raw, start)
    return None if row is None else (_QID, *_INDEX.findall(row[1]), row[2])


@lru_cache(maxsize=1)
def _layout(separators: tuple[bytes, ...]) -> tuple[NDArray[np.int64], Positions, NDArray[np.uint8]]:
    """Return the indices, each separator's length, and in row k the k-th last byte of each."""
    indices = np.array([int(separator[:-1]) for separator in separators[1:-1]], dtype=np.int64)
    reversed_bytes = np.array([separator[::-1] for separator in separators])
    backwards = reversed_bytes.view(np.uint8).reshape(len(separators), -1).T.copy()
    return indices, np.array([len(separator) for separator in separators]), backwards
