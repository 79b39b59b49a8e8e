"""Tell a PDF's prose from what surrounds it: running heads, page numbers, footnotes and tables."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ordering.readers.formats.pdf_words import Row, Word
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import ends_sentence
from ordering.readers.omissions import FURNITURE

SMALLER = 0.93  # of the size of the body's type
BULLET = re.compile(r"[•◦▪▫‣⁃∙·●○■□◆◇➢➤►\x88\uf0a7\uf0b7\uf0d8]\s*(?=\S)")

_MARKER = re.compile(r"(?:[-–*o]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\[\d{1,3}\]) (?=\S)")
_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,3})*\.?")  # of a paragraph
_PAGE_NUMBER = re.compile(
    r"[\W_]{0,3}(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?[\s\])|–—-]{0,3}", re.IGNORECASE
)
_NOTE = re.compile(r"\d{1,3}\.? ?[A-Z“\"]|[*∗†‡]")
_DEEPEST_HEAD = 3  # rows
_LEADER = re.compile(r"(?:\. ?){5}\s*\d{1,4}$")  # in a table of contents


def without_furniture(pages: Sequence[Sequence[Row]], body_size: float, file: InputFile) -> list[list[Row]]:
    outlying = [[*_outlying(rows, top=True), *_outlying(rows, top=False)] for rows in pages]
    seen: defaultdict[str, list[Row]] = defaultdict(list)
    for row in (row for rows in outlying for row in rows):
        seen[_pattern(row)].append(row)

    def is_furniture(row: Row) -> bool:
        repeated = any(other.page != row.page and abs(other.y - row.y) < 3 for other in seen[_pattern(row)])
        marginal = row.margin < 0.1 and row.size < SMALLER * body_size
        return repeated or marginal or bool(_PAGE_NUMBER.fullmatch(row.text))

    kept = []
    for rows, candidates in zip(pages, outlying, strict=True):
        dropped = {id(row) for row in [*filter(is_furniture, candidates), *_page_numbers(rows)]}
        for row in (row for row in rows if id(row) in dropped):
            file.leave_out(row.page, FURNITURE, row.text)
        inner = _without_line_numbers([row for row in rows if id(row) not in dropped], file)
        kept.append(list(_without_footnotes(inner, body_size, file)))
    return kept


def tabular(rows: Sequence[Row]) -> list[bool]:
    """Return whether each row of a page belongs to a table: by a wide gap, or by gaps one below another."""
    cells = [_cells(row) for row in rows]
    verdicts = [
        any(right[0] - left[1] > 3 * row.size for left, right in pairwise(edges))
        or bool(_LEADER.search(row.text))
        for row, edges in zip(rows, cells, strict=True)
    ]
    for index, (above, below) in enumerate(pairwise(cells)):
        if len(above) == len(below) > 1 and all(
            min(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(sum(a) - sum(b)) / 2) < 0.5
            for a, b in zip(above, below, strict=True)
        ):
            verdicts[index] = verdicts[index + 1] = True
    for column in _flush_runs(rows):
        # Justification spreads a line's words evenly, and its neighbours with more words are plainly prose.
        if any(not verdicts[index] and len(rows[index].words) > 2 for index in column):
            for index in column:
                verdicts[index] = verdicts[index] and not _is_spread_evenly(rows[index])
    return [
        verdict and not _runs_on(row, following)
        for verdict, row, following in zip(verdicts, rows, [*rows[1:], None], strict=False)
    ]


def _flush_runs(rows: Sequence[Row]) -> list[list[int]]:
    """Return the runs of rows that lie one below another and end at one edge."""
    runs = [[0]] if rows else []
    for index, (above, row) in enumerate(pairwise(rows), 1):
        below = 0 < above.y - row.y < 2.2 * row.size and abs(row.left - above.left) < 4 * row.size
        if not below or abs(row.right - above.right) > 0.3 * row.size:
            runs.append([])
        runs[-1].append(index)
    return runs


def marker_of(row: Row) -> str:
    """Return the bullet or number that opens a row, with the space after it, if it has what may be one."""
    if found := BULLET.match(row.text) or _MARKER.match(row.text):
        return found[0]
    if len(row.words) < 2:
        return ""
    first, second = row.words[:2]
    set_off = second.left - first.right > 0.6 * row.size and second.text[0].isupper()
    return f"{first.text} " if set_off and _NUMBER.fullmatch(first.text) else ""


def _outlying(rows: Sequence[Row], *, top: bool) -> list[Row]:
    """Return the few rows at one end of a page that a gap cuts off from the others."""
    ordered = sorted(rows, key=lambda row: row.y, reverse=top)
    found: list[Row] = []
    for count, (row, following) in enumerate(pairwise(ordered[: 2 * _DEEPEST_HEAD + 1]), 1):
        if row.margin > 0.2 or abs(row.y - ordered[0].y) > 1.5 * _DEEPEST_HEAD * row.size:
            break
        # Spaced lines have gaps too, but all alike, and paragraphs fill their lines.
        if (
            abs(row.y - following.y) > (1.7 if row.margin < 0.08 else 2.1) * row.size
            and count <= _DEEPEST_HEAD
        ):
            found = ordered[:count]
    return found


def _page_numbers(rows: Sequence[Row]) -> list[Row]:
    ends = [min(rows, key=lambda row: row.y), max(rows, key=lambda row: row.y)] if rows else []
    return [row for row in ends if _PAGE_NUMBER.fullmatch(row.text)]


def _pattern(row: Row) -> str:
    """Return the row without what changes from page to page: its figures or, in a sentence, its page number."""
    figures = r"(?i)(?<=page )\d+" if ends_sentence(row.text) else r"\d+"
    return re.sub(figures, "", row.text).strip()


def _without_footnotes(rows: Sequence[Row], body_size: float, file: InputFile) -> Iterator[Row]:
    """Yield all rows but footnotes, which start with a mark, in small type, below the body of their column."""
    body = [row for row in rows if row.size >= SMALLER * body_size]
    notes: list[list[Row]] = []
    in_note = False
    for row in rows:
        if row.size >= SMALLER * body_size:
            in_note = False
        elif row.noted or _NOTE.match(row.text):
            column = [other.y for other in body if other.left < row.right and other.right > row.left]
            in_note = in_note or (bool(column) and row.y < min(column))
            notes += [[]] * in_note
        if in_note:
            notes[-1].append(row)
        else:
            yield row
    for note in notes:
        file.leave_out(note[0].page, "note", " ".join(row.text for row in note))


def _cells(row: Row) -> list[tuple[float, float]]:
    """Return the left and right edge of each stretch of words. A list's marker is not a cell."""
    words = _unmarked(row)
    cells = [(words[0].left, words[0].right)]
    for word in words[1:]:
        if word.left - cells[-1][1] > 0.9 * row.size:
            cells.append((word.left, word.right))
        else:
            cells[-1] = (cells[-1][0], word.right)
    return cells


def _is_spread_evenly(row: Row) -> bool:
    gaps = [right.left - left.right for left, right in pairwise(_unmarked(row))]
    return bool(gaps) and max(gaps) - min(gaps) < 0.3 * row.size


def _runs_on(row: Row, following: Row | None) -> bool:
    """Return whether the row's words are spread evenly, and its sentence goes on in the next."""
    words = _unmarked(row)
    if following is None or not following.text[0].islower() or any(word.text.isdigit() for word in words):
        return False
    return _is_spread_evenly(row) and following.left < words[0].left + 1


def _unmarked(row: Row) -> Sequence[Word]:
    return row.words[1:] if marker_of(row) == f"{row.words[0].text} " else row.words


def _without_line_numbers(rows: Sequence[Row], file: InputFile) -> Sequence[Row]:
    """Return the rows without the line numbers that bills and manuscripts have in the margin."""
    counted = [row for row in rows if re.match(r"\d{1,4} ", row.text) and row.words[0].text.isdecimal()]
    steps = [int(below.words[0].text) - int(above.words[0].text) for above, below in pairwise(counted)]
    if steps.count(1) < max(4, 0.7 * len(rows)):
        return rows
    file.leave_out(rows[0].page, FURNITURE, "line numbers")
    bare = {id(row): replace(row, words=row.words[1:], text=row.text.partition(" ")[2]) for row in counted}
    return [bare.get(id(row), row) for row in rows]
