"""Checks and arithmetic on feature rows, shared by every back end."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wrappers.common.errors import OrderingError
from wrappers.drivers.interface import Floats, Indicators, Integers, Loss, Rows

_VALUES_IN_A_CHUNK = 1 << 16  # small enough for the processor's cache


class UnusableRows(OrderingError, ValueError):
    """No learner could give a meaningful result on these rows or settings."""


def check_rows(rows: Rows) -> None:
    """Raise UnusableRows for malformed rows. The originals accept NaN, and then write meaningless weights."""
    if rows.dense.ndim != 2 or rows.dense.shape[1] > len(rows.names):
        raise UnusableRows(f"{len(rows.names)} feature names do not fit values of shape {rows.dense.shape}")
    if len(set(rows.names)) != len(rows.names):
        twice = Counter(rows.names).most_common(1)[0][0]
        raise UnusableRows(f"two features are called {twice!r}; give each its own name")
    limit = float(np.finfo(np.float32).max)
    if not -limit <= rows.dense.min(initial=0) <= rows.dense.max(initial=0) <= limit:
        row, column = np.argwhere(~(np.abs(rows.dense) <= limit))[0]
        raise UnusableRows(
            f"the feature {rows.names[column]!r} is {rows.dense[row, column]} in row {row}; "
            "every value must be finite in single precision"
        )
    if rows.indicators is not None:
        _check_indicators(rows.indicators, len(rows), len(rows.names) - rows.dense.shape[1])


def _check_indicators(indicators: Indicators, row_count: int, column_count: int) -> None:
    starts, columns = indicators.starts, indicators.columns
    if len(starts) != row_count + 1 or starts[0] or starts[-1] != len(columns) or (np.diff(starts) < 0).any():
        raise UnusableRows(
            f"indicator starts must be {row_count + 1} numbers that rise from 0 to {len(columns)}"
        )
    if len(columns) and not 0 <= columns.min() <= columns.max() < column_count:
        raise UnusableRows(f"indicator columns must lie between 0 and {column_count - 1}, to have a name")
    rises = np.ones(len(columns) + 1, dtype=bool)
    rises[1:-1] = columns[1:] > columns[:-1]
    rises[starts] = True
    if not rises.all():
        row = np.searchsorted(starts, rises.argmin(), side="right") - 1
        raise UnusableRows(f"the indicator columns of row {row} are not strictly increasing")


def check_classes(rows: Rows, positive: NDArray[np.bool_]) -> None:
    check_rows(rows)
    if np.shape(positive) != (len(rows),):
        raise UnusableRows(f"there are {len(rows)} rows but {np.size(positive)} labels")
    if not 0 < (count := np.count_nonzero(positive)) < len(rows):
        raise UnusableRows(f"a classifier needs both classes, but {count} of {len(rows)} rows are positive")


def check_queries(rows: Rows, targets: Floats, groups: Integers, cost: float, loss: Loss) -> None:
    check_rows(rows)
    if not (math.isfinite(cost) and cost > 0):
        raise UnusableRows(f"the ranker's cost must be a finite number above 0, not {cost}")
    if loss not in (1, 2):
        raise UnusableRows(f"the ranker's loss must be 1 or 2, not {loss}")
    if not np.shape(targets) == np.shape(groups) == (len(rows),):
        raise UnusableRows(
            f"there are {len(rows)} rows, {np.size(targets)} targets and {np.size(groups)} groups"
        )
    if not np.isfinite(targets).all():
        raise UnusableRows(f"the target of row {np.isfinite(targets).argmin()} is not finite")
    same_group = groups[1:] == groups[:-1]
    if not (same_group & (targets[1:] != targets[:-1])).any():
        raise UnusableRows("a ranker needs a group with two rows of different targets, and there is none")
    if len(np.unique(groups)) != 1 + np.count_nonzero(~same_group):
        raise UnusableRows("the rows of each group must be contiguous")


def query_numbers(groups: Integers) -> Integers:
    """Return the groups renumbered from 0 in their order of appearance."""
    numbers = np.zeros(len(groups), dtype=np.int64)
    np.cumsum(groups[1:] != groups[:-1], out=numbers[1:])
    return numbers


def runs(firsts: Integers, lengths: Integers) -> Integers:
    """Return `range(first, first + length)` for each first and length, joined."""
    shifts: Integers = np.repeat(firsts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


def take(rows: Rows, chosen: Integers) -> Rows:
    """Return the chosen rows, in that order; repeats are allowed."""
    if rows.indicators is None:
        return Rows(rows.names, rows.dense[chosen])
    firsts = rows.indicators.starts[chosen]
    lengths = rows.indicators.starts[chosen + 1] - firsts
    starts = np.concatenate([[0], np.cumsum(lengths)])
    columns = np.empty(starts[-1], dtype=np.int32)
    for span in spans(rows, len(chosen)):
        places = runs(firsts[span], lengths[span])
        columns[starts[span.start] : starts[span.stop]] = rows.indicators.columns[places]
    return Rows(rows.names, rows.dense[chosen], Indicators(starts, columns))


def spans(rows: Rows, count: int) -> Iterator[slice]:
    """Cut `range(count)` into chunks that are cheap to work on, for rows as wide as these."""
    indicators = 0 if rows.indicators is None else len(rows.indicators.columns) // max(1, len(rows))
    step = max(1, _VALUES_IN_A_CHUNK // (1 + rows.dense.shape[1] + indicators))
    for first in range(0, count, step):
        yield slice(first, min(count, first + step))


def chunk(rows: Rows, span: slice) -> Rows:
    if rows.indicators is None:
        return Rows(rows.names, rows.dense[span])
    starts = rows.indicators.starts[span.start : span.stop + 1]
    columns = rows.indicators.columns[starts[0] : starts[-1]]
    return Rows(rows.names, rows.dense[span], Indicators(starts - starts[0], columns))


def owners(indicators: Indicators) -> Integers:
    """Return the row of each entry of `indicators.columns`."""
    return np.repeat(np.arange(len(indicators.starts) - 1), np.diff(indicators.starts))


def linear_scores(rows: Rows, weights: Floats) -> Floats:
    """Return w·x for every row, summed in double precision."""
    if np.shape(weights) != (len(rows.names),):
        raise UnusableRows(f"there are {len(rows.names)} features but {np.size(weights)} weights")
    width = rows.dense.shape[1]
    scores = np.empty(len(rows))
    for span in spans(rows, len(rows)):
        part = chunk(rows, span)
        scores[span] = part.dense.astype(np.float64) @ weights[:width]
        if part.indicators is not None:
            found = weights[width:][part.indicators.columns]
            scores[span] += np.bincount(owners(part.indicators), found, minlength=len(part))
    return scores
