"""A PDF's words and rows, and what its drawing does to them: drop caps, and lines that strike words out."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ordering.readers.omissions import Report

_INITIAL = re.compile(r"[\"“‘']?[^\W\d_]")
# After "A" or "I", which are words too: the rest of a common word, or letters that start none.
_REST_OF_A_WORD = re.compile(
    r"(?i)(?:bout|bove|cross|gain(?:st)?|long|mong|meric\w+|mid|round|re|nother|nimals?|pril|part|sian?|fric\w+"
    r"|utumn|ugust|ustral\w+|magine|deas?|reland|taly|ron|ce|s?lands?|ny\w*|[b-df-hj-np-tv-xz]+)\b"
    r"|[bdfgjkqvxz][b-df-gj-kmp-tv-xz]|[lmnr][b-df-gj-np-tv-xz]|c[ct]|pp|ss|tt|[’']"
)


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of its baseline, up from the foot of the page
    size: float
    bold: bool
    monospaced: bool
    spaced: bool  # whether a space comes before it


@dataclass(frozen=True, slots=True)
class Row:
    words: tuple[Word, ...]
    text: str
    page: int
    y: float
    size: float
    margin: float  # its distance from the top or the foot of the page, as a share of the page's height
    noted: bool  # whether a footnote's mark came before it

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words)

    @property
    def monospaced(self) -> bool:
        return all(word.monospaced for word in self.words)


def is_initial(word: Word, text: Word) -> bool:
    """Return whether the word is one capital, far larger than the text."""
    return (
        word.size > 1.6 * text.size > 0.2 * word.size
        and word.text.isupper()
        and bool(_INITIAL.fullmatch(word.text))
    )


def with_initials(rows: Sequence[list[Word]]) -> list[list[Word]]:
    """Return the rows with each drop cap joined to the highest row beside it. It may be drawn at any time."""
    kept = list(rows)
    for cap, *_ in [row for row in rows if len(row) == 1 and _INITIAL.fullmatch(row[0].text)][:100]:
        beside = [
            row
            for row in kept
            if is_initial(cap, row[0])
            and -row[0].size < row[0].left - cap.right < 2.5 * row[0].size
            and -0.3 * row[0].size < row[0].y - cap.y < 0.75 * cap.size
        ]
        if beside:
            row = max(beside, key=lambda row: row[0].y)
            is_word = cap.text[-1] in "AI" and not _REST_OF_A_WORD.match(row[0].text)
            row[0] = row[0]._replace(text=cap.text + " " * is_word + row[0].text)
            kept.remove([cap])
    return kept


def without_struck(
    words: list[Word], rules: Sequence[tuple[float, float, float]], report: Report
) -> list[Word]:
    """Return a row's words, less those that a line runs through. A line that outruns the row belongs to a drawing."""

    def end_of_stroke(word: Word) -> float | None:
        crossing = rules[
            bisect(rules, (word.y + 0.15 * word.size,)) : bisect(rules, (word.y + 0.45 * word.size,))
        ]
        ends = (
            right
            for _, left, right in crossing
            if words[0].left - word.size < left < word.left + 0.3 * word.size
            and max(word.right - 0.5 * word.size, (word.left + word.right) / 2)
            < right
            < words[-1].right + word.size
        )
        return next(ends, None)

    kept: list[Word] = []
    for end, run in groupby(words, end_of_stroke) if rules else [(None, iter(words))]:
        if end is None:
            kept += run
            continue
        struck = list(run)
        report("struck-out passage", " ".join(word.text for word in struck))
        last = struck[-1]
        stop = last.text[-1] if last.text[-1] in ".,;:?!" and end < last.right - 0.15 * last.size else ""
        if kept:  # it takes their place, or the gap would pass for that between two cells
            kept[-1] = kept[-1]._replace(text=kept[-1].text + stop, right=last.right)
    return kept
