"""Reads and solves a linear ordering problem in LOLIB's format: n, then n rows of n numbers."""

import logging
import math
import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ordering.errors import InputError
from ordering.limits import MAX_MATRIX_ROWS
from ordering.search.scores import LARGEST_SCORE, Scores
from ordering.search.settings import Search
from ordering.search.solve import Solution, solve

_log = logging.getLogger(__name__)

_FORMAT = "a matrix file holds n, then n rows of n numbers"
_INTEGER = re.compile(r"[+-]?\d{1,300}")
_DECIMAL = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
_LARGEST_EXACT_FLOAT = 2**53


@dataclass(frozen=True, slots=True)
class Matrix:
    """`rows[u][v]` is earned if u comes anywhere before v. Whole numbers stay Python integers."""

    rows: list[list[float]]

    def best_order(self, search: Search) -> Solution:
        size = len(self.rows)
        cells = np.array(self.rows, dtype=object).reshape(size, size)
        if not all(isinstance(cell, int) for cell in cells.flat):
            return solve(Scores(precedes=cells.astype(np.float64)), search=search)[0]
        # Every order earns the smaller entry of each pair. Leaving it out keeps more sums exact as floats.
        margins = np.maximum(cells - cells.T, 0)
        (found,) = solve(Scores(precedes=margins.astype(np.float64)), search=search)
        rounded = margins.sum() > _LARGEST_EXACT_FLOAT
        if rounded and found.exact:
            _log.warning(
                "the numbers add up to over 2^53, so search rounded them and the order is not proven best"
            )
        value = sum(self.rows[u][v] for u, v in combinations(found.order, 2))
        return Solution(found.order, value, found.exact and not rounded)


def parse_matrix(text: str, name: str) -> Matrix:
    """Parse numbers separated by spaces, tabs, commas or semicolons. Rows may wrap; # starts a comment."""
    lines = ((number, cells) for number, line in enumerate(text.splitlines(), 1) if (cells := _cells(line)))
    if (opening := next(lines, None)) is None:
        raise InputError(f"{name} is empty; {_FORMAT}")
    number, (head, *beside) = opening
    if not _INTEGER.fullmatch(head) or (size := int(head)) < 0:
        raise InputError(f"{name}, line {number}: expected the number of rows, not {head[:40]!r}; {_FORMAT}")
    if size > MAX_MATRIX_ROWS:
        raise InputError(f"{name}, line {number}: n is {head[:40]}; the limit is {MAX_MATRIX_ROWS:,} rows")
    body = list(lines)
    if beside:
        body.insert(0, (number, beside))
    numbers = [_number(cell, name, line) for line, cells in body for cell in cells]
    if beside and len(numbers) != size * size:
        raise InputError(f"{name}, line {number}: expected the number of rows alone on this line; {_FORMAT}")
    _check_shape({line: len(cells) for line, cells in body}, size, name)
    return Matrix([numbers[row * size : (row + 1) * size] for row in range(size)])


def _cells(line: str) -> list[str]:
    line = line.partition("#")[0].replace("\N{MINUS SIGN}", "-").replace('"', "")
    fields = [field.split() for field in line.split(",")]
    # Beside another separator, a comma may be a decimal point or mark thousands, so it is left to be refused.
    if ";" not in line and all(len(field) <= 1 for field in fields):
        return [cell for field in fields for cell in field]
    return line.replace(";", " ").split()


def _number(cell: str, name: str, line: int) -> float:
    number = int(cell) if _INTEGER.fullmatch(cell) else float(cell) if _DECIMAL.fullmatch(cell) else math.nan
    if abs(number) <= LARGEST_SCORE:
        return number
    if math.isnan(number):
        cause = "is not a finite number written like 12, -0.5 or 1e-3"
    else:
        cause = f"is too large; scale the numbers to at most {LARGEST_SCORE:g}"
    raise InputError(f"{name}, line {line}: {cell[:40]!r} {cause}")


def _check_shape(lengths: dict[int, int], size: int, name: str) -> None:
    total = sum(lengths.values())
    odd = next((line for line, length in lengths.items() if length != size), None)
    # With a line for each row, a short row and a long one could otherwise hide each other.
    if odd is not None and (len(lengths) == size or (total != size * size and size in lengths.values())):
        raise InputError(f"{name}, line {odd}: n is {size}, but this row has a length of {lengths[odd]}")
    if total != size * size:
        raise InputError(f"{name}: n is {size}, so {size * size} numbers must follow it, but {total} do")
