"""Writes `HEAD LABEL:VALUE ...` lines, the shape of every learner's input, without a loop over values.

Text is put together from 8-byte words looked up in tables and padded with NUL, which one pass then deletes.
Values have up to six decimals, and zeros are left out.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wrappers.drivers.feature_rows import chunk, runs, spans
from wrappers.drivers.interface import Integers, Rows

_Words = NDArray[np.uint64]
Texts = NDArray[np.bytes_]


def write_rows(path: Path, rows: Rows, heads: Texts, labels: Sequence[str]) -> None:
    """Write a feature file. `heads` starts each line, and `labels` stands for `rows.names`. Both are ASCII."""
    layout = Layout(labels, rows.dense.shape[1])
    with path.open("wb") as stream:
        for span in spans(rows, len(rows)):
            stream.write(layout.lines(chunk(rows, span), heads[span]))


def numbered(count: int) -> list[str]:
    """Return labels for the formats that number their features from 1."""
    return [str(number) for number in range(1, count + 1)]


def digits(numbers: Integers) -> Texts:
    """Return small natural numbers as text."""
    top = int(numbers.max(initial=0))
    return np.arange(top + 1).astype(f"S{len(str(top))}")[numbers]


class Layout:
    """The tables for one set of columns. With `signed`, an indicator may also have the value -1."""

    def __init__(self, labels: Sequence[str], dense_count: int, *, signed: bool = False) -> None:
        self._prefixes = np.array([f" {label}:" for label in labels[:dense_count]], dtype=np.bytes_)
        self._indicator_count = len(labels) - dense_count
        values = (1, -1) if signed else (1,)
        entries = [f" {label}:{value}".encode() for value in values for label in labels[dense_count:]]
        self._entry_sizes = np.array([_word_count(len(entry)) for entry in entries], dtype=np.int64)
        self._entry_firsts = np.cumsum(self._entry_sizes) - self._entry_sizes
        padded = b"".join(entry + bytes(-len(entry) % 8) for entry in entries)
        self._entry_words = np.frombuffer(padded, dtype=np.uint64)

    def lines(self, rows: Rows, heads: Texts, negative: NDArray[np.bool_] | None = None) -> bytes:
        """Return the rows as text. `negative` marks the entries of `rows.indicators.columns` whose value is -1."""
        cells = self._dense_cells(np.asarray(rows.dense, dtype=np.float32))
        head_words = _words(heads, heads.itemsize)
        line_ends = np.broadcast_to(_word(b"\n"), (len(rows), 1))
        words = np.concatenate([head_words, cells.reshape(len(rows), -1), line_ends], axis=1)
        if rows.indicators is not None:
            entries = rows.indicators.columns.astype(np.int64)
            if negative is not None:
                entries += negative * self._indicator_count
            words = self._with_indicators(words, rows.indicators.starts, entries)
        return words.tobytes().translate(None, b"\0")

    def _dense_cells(self, values: NDArray[np.float32]) -> _Words:
        """Return each value's words: ` LABEL:` with the sign and any tens, then one for `U.DDDDDD`."""
        size = np.abs(values, dtype=np.float64)
        large = np.flatnonzero(size >= 10)
        tens, rest = np.divmod(size.flat[large], 10)
        size.flat[large] = rest  # in single precision, such a rest never rounds up to 10
        size *= 1e6
        millionths = np.rint(size, out=size).astype(np.uint32)
        thousandths = millionths // np.uint32(1000)
        last_three = millionths - thousandths * np.uint32(1000)
        fronts, backs = _digit_tables()
        units = fronts.take(thousandths + (last_three == 0) * np.uint32(10_000)) | backs.take(last_three)

        distinct_tens, which = np.unique(tens, return_inverse=True)
        sign_place = self._prefixes.itemsize
        tens_texts = np.array([bytes(sign_place + 1) + b"%d" % ten for ten in distinct_tens], dtype=np.bytes_)
        width = max(sign_place + 1, tens_texts.itemsize)
        prefixes = _words(self._prefixes, width)
        minus = _words(np.array([bytes(sign_place) + b"-"]), width)[0]

        present = millionths != 0
        present.flat[large] = True
        negative = (values < 0) & present
        cells = np.empty((*values.shape, len(minus) + 1), dtype=np.uint64)
        for place, sign in enumerate(minus):
            np.bitwise_or(present * prefixes[:, place], negative * sign, out=cells[..., place])
        np.multiply(units, present, out=cells[..., -1])
        cells.reshape(-1, len(minus) + 1)[large, :-1] |= _words(tens_texts, width)[which]
        return cells

    def _with_indicators(self, words: _Words, starts: Integers, entries: Integers) -> _Words:
        """Put each row's indicators before its last word, the line end."""
        if len(self._entry_words) > len(self._entry_sizes):  # some entry takes several words
            sizes = self._entry_sizes[entries]
            starts = np.concatenate([[0], np.cumsum(sizes)])[starts]
            entries = runs(self._entry_firsts[entries], sizes)
        lengths = np.empty((len(words), 3), dtype=np.int64)
        lengths[:] = words.shape[1] - 1, 0, 1
        lengths[:, 1] = np.diff(starts)
        is_indicator = np.repeat(np.tile([False, True, False], len(words)), lengths.ravel())
        merged = np.empty(len(is_indicator), dtype=np.uint64)
        merged[is_indicator] = self._entry_words.take(entries)
        merged[~is_indicator] = words.ravel()
        return merged


def _word_count(size: int) -> int:
    return -(-size // 8)


def _words(texts: Texts, size: int) -> _Words:
    """Return one row of words for each text, with room for `size` bytes."""
    count = _word_count(size)
    return texts.astype(f"S{8 * count}").view(np.uint64).reshape(len(texts), count)


def _word(text: bytes) -> _Words:
    return _words(np.array([text]), 8).ravel()


@cache
def _digit_tables() -> tuple[_Words, _Words]:
    """Return `U.DDD` in full and then without its final zeros; and the next three decimals, without theirs."""
    fronts = [b"%d.%03d" % divmod(number, 1000) for number in range(10_000)]
    fronts += [front.rstrip(b"0").rstrip(b".") for front in fronts]
    backs = [bytes(5) + (b"%03d" % number).rstrip(b"0") for number in range(1000)]
    return _words(np.array(fronts), 8).ravel(), _words(np.array(backs), 8).ravel()
