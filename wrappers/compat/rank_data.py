"""SVM-rank's data file. A line-by-line reader defines the format; a bulk reader takes what it is sure of."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wrappers.compat.failure import Refused, shown
from wrappers.compat.matrix import Block
from wrappers.compat.rank_model import HIGHEST_INDEX
from wrappers.compat.rank_table import Aligned, Table, find_table, read_aligned
from wrappers.compat.scan import Floats, Positions, Text
from wrappers.compat.streams import chunks

_OVERFLOW = 2.0**128 - 2.0**103  # the least number that rounds to infinity in float32
_COMMENT_LINE = re.compile(rb"\n#[^\n]*")
_COMMENT = re.compile(rb"#[^\n]*")
_INTEGER = re.compile(rb"[+-]?\d{1,18}")
_PLAIN_HEADS = re.compile(rb"(?:-?\d{1,15}+(?:\.\d++)?+ qid:\d{1,15}+\n)++")  # such qids fit a float
_QID = int.from_bytes(b"qid:", "little")


class RankRows(NamedTuple):
    targets: Floats
    qids: NDArray[np.int64]
    features: Block  # columns are the file's indices, values are float32


def read_rows(name: str) -> Iterator[RankRows]:
    """Yield the file's rows, a chunk at a time."""
    line, qid = 1, 0
    for chunk in chunks(name):
        rows = parse_in_bulk(chunk, qid)
        if rows is None:
            try:
                rows = parse_by_line(chunk, qid, line)
            except Refused as error:
                raise Refused(f"{name}, {error}") from None
        line += chunk.count(b"\n") if b"#" in chunk else len(rows.qids)
        if len(rows.qids):
            qid = int(rows.qids[-1])
            yield rows


def parse_by_line(chunk: bytes, last_qid: int = 0, first_line: int = 1) -> RankRows:
    targets, qids, counts = [], [], []
    indices: list[int] = []
    values: list[float] = []
    for number, line in enumerate(chunk.split(b"\n")[:-1], first_line):
        if line.startswith(b"#"):
            continue
        try:
            target, qid, features = _parse_line(line)
            if qid < last_qid:
                raise Refused(f"qid {qid} follows qid {last_qid}; sort the rows by qid (absent means 0)")
        except Refused as error:
            raise Refused(f"line {number}: {error}") from None
        last_qid = qid
        targets.append(target)
        qids.append(qid)
        counts.append(len(features))
        indices += features
        values += features.values()
    block = Block(np.array(counts, np.intp), np.array(indices, np.int64), np.array(values, np.float32))
    return RankRows(np.array(targets, np.float64), np.array(qids, np.int64), block)


def _parse_line(line: bytes) -> tuple[float, int, dict[int, float]]:
    tokens = line.partition(b"#")[0].split()
    if not tokens:
        raise Refused("the line is blank; remove it, or make it a comment with # as its first byte")
    target = _number(tokens[0])
    if not math.isfinite(target):
        raise Refused(f"a row starts with its target, a finite number, not {shown(tokens[0])}")
    qid, last_index, features = 0, 0, {}
    for token in tokens[1:]:
        name, _, text = token.partition(b":")
        if name == b"qid":
            if not _INTEGER.fullmatch(text) or (qid := int(text)) < 0:
                raise Refused(f"{shown(token)}: a qid is a whole number from 0, of at most 18 digits")
            continue
        value = _number(text)
        if not abs(value) < _OVERFLOW:
            raise Refused(f"{shown(token)}: expected INDEX:VALUE, with a value that is finite in float32")
        if name in (b"cost", b"sid"):
            continue
        if not _INTEGER.fullmatch(name) or not 1 <= (index := int(name)) <= HIGHEST_INDEX:
            raise Refused(f"{shown(token)}: features are numbered from 1 to {HIGHEST_INDEX}")
        if index <= last_index:
            raise Refused(f"feature {index} follows feature {last_index}; indices must increase")
        features[last_index := index] = value
    return target, qid, features


def _number(token: bytes) -> float:
    """Return the number as C reads it, or NaN."""
    try:
        if b"x" in token or b"X" in token:
            return float.fromhex(token.decode())
        return math.nan if b"_" in token else float(token)
    except (ValueError, OverflowError):
        return math.nan


def parse_in_bulk(chunk: bytes, last_qid: int = 0) -> RankRows | None:
    """Return the rows, or None if anything is wrong or unusual, such as `cost:` or a misplaced qid."""
    if b"#" in chunk:
        chunk = _COMMENT.sub(b"", _COMMENT_LINE.sub(b"", b"\n" + chunk))[1:]
    if (aligned := read_aligned(chunk)) is not None and (
        rows := _aligned_rows(aligned, last_qid)
    ) is not None:
        return rows
    text = Text(chunk)
    if (table := find_table(text)) is not None and (rows := _table_rows(text, table, last_qid)) is not None:
        return rows
    return _any_rows(text, last_qid)


def _any_rows(text: Text, last_qid: int) -> RankRows | None:
    if (tokens := _tokens(text)) is None:
        return None
    starts, ends, firsts = tokens
    counts = np.diff(firsts, append=len(starts)) - 1
    is_feature = np.ones(len(starts), dtype=np.bool_)
    is_feature[firsts] = False
    qids = np.zeros(len(firsts), dtype=np.int64)
    if counts.all() and (text.words(starts[firsts + 1]) & 0xFFFFFFFF == _QID).all():
        seconds = firsts + 1
        qids, qid_ends = text.integers(starts[seconds] + 4)
        if ((qid_ends != ends[seconds]) | (qid_ends == starts[seconds] + 4)).any():
            return None
        is_feature[seconds] = False
        counts -= 1
    targets = _numbers(text, starts[firsts], ends[firsts])
    if not np.isfinite(targets).all() or (np.diff(qids, prepend=last_qid) < 0).any():
        return None
    block = _features(text, starts[is_feature], ends[is_feature], counts)
    return None if block is None else RankRows(targets, qids, block)


def _aligned_rows(aligned: Aligned, last_qid: int) -> RankRows | None:
    if not _PLAIN_HEADS.fullmatch(aligned.heads) or (np.diff(aligned.indices) <= 0).any():
        return None
    kind = np.float64 if b"." in aligned.heads else np.int64  # integers parse ten times as fast
    numbers = np.fromstring(aligned.heads.translate(None, b"qid:"), kind, sep=" ")
    targets, qids = numbers[0::2].astype(np.float64), numbers[1::2].astype(np.int64)
    if qids[0] < last_qid or (qids[1:] < qids[:-1]).any():
        return None
    return RankRows(targets, qids, Block.of_table(aligned.indices, aligned.values))


def _table_rows(text: Text, table: Table, last_qid: int) -> RankRows | None:
    indices, starts, ends = table
    qids, qid_ends = text.integers(starts[:, 1])
    if ((qid_ends != ends[:, 1]) | (qid_ends == starts[:, 1]) | (np.diff(qids, prepend=last_qid) < 0)).any():
        return None
    numbers = _numbers(text, starts.ravel(), ends.ravel()).reshape(starts.shape)
    if (np.diff(indices) <= 0).any() or not -_OVERFLOW < numbers.min() <= numbers.max() < _OVERFLOW:
        return None
    return RankRows(numbers[:, 0].copy(), qids, Block.of_table(indices, numbers[:, 2:].astype(np.float32)))


def _tokens(text: Text) -> tuple[Positions, Positions, Positions] | None:
    """Return where the tokens start and end, and which ones begin a line. None for blank lines and control bytes."""
    blanks = np.flatnonzero(text.bytes <= ord(" "))
    kinds = text.bytes.take(blanks)
    if ((kinds != ord(" ")) & (kinds - ord("\t") > 4)).any():
        return None
    starts, ends = blanks[:-1] + 1, blanks[1:]
    firsts = np.flatnonzero(kinds == ord("\n"))
    if len(empty := np.flatnonzero(starts == ends)):
        firsts -= np.searchsorted(empty, firsts)
        starts, ends = np.delete(starts, empty), np.delete(ends, empty)
    return (starts, ends, firsts[:-1]) if np.diff(firsts).all() else None


def _features(text: Text, starts: Positions, ends: Positions, counts: Positions) -> Block | None:
    if not len(starts):
        return Block(counts, starts, np.empty(0, np.float32))
    indices, colons = text.integers(starts)
    in_range = indices.min(initial=1) >= 1 and indices.max(initial=1) <= HIGHEST_INDEX
    if not in_range or (text.bytes.take(colons) != ord(":")).any():
        return None
    rising = np.ones(len(indices) + 1, dtype=np.bool_)
    np.greater(indices[1:], indices[:-1], out=rising[1:-1])
    rising[np.cumsum(counts)] = True
    values = _numbers(text, colons + 1, ends)
    if not rising.all() or not np.abs(values).max(initial=0) < _OVERFLOW:
        return None
    return Block(counts, indices, values.astype(np.float32))


def _numbers(text: Text, starts: Positions, ends: Positions) -> Floats:
    values, understood = text.decimals(starts, ends)
    if not understood.all():
        others = np.flatnonzero(~understood)
        fields = text.fields(starts[others], ends[others])
        # A table's field may hold blanks, which `float` would skip.
        values[others] = [_number(field) if field == field.strip() else math.nan for field in fields]
    return values
