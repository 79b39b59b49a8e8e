"""The account of what a reader left out of a file."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

OmissionKind = Literal[
    "heading",
    "table",
    "table cell",
    "column",
    "row",
    "sheet",
    "code block",
    "caption",
    "picture",
    "embedded object",
    "equation",
    "symbol",
    "note",
    "note mark",
    "comment",
    "hidden passage",
    "struck-out passage",
    "piece of page furniture",
]
FURNITURE: OmissionKind = "piece of page furniture"
Report = Callable[[OmissionKind, str], None]  # takes what was left out, and its words

_LONGEST_EXCERPT = 80

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Omission:
    """Something in a file that is not among its sentences.

    Attributes:
        kind: What it is, such as "heading", "table", "picture", "note" or "hidden passage".
        line: Where it is, from 1: a line, a paragraph of an office document, or a page of a PDF.
        text: Its words, if it has any.
    """

    kind: str
    line: int
    text: str = ""


def list_omissions(name: str, omissions: Sequence[Omission]) -> None:
    for each in omissions:
        excerpt = each.text if len(each.text) <= _LONGEST_EXCERPT else f"{each.text[:_LONGEST_EXCERPT]}…"
        _log.debug("%s, line %d: left out (%s) %s", name, each.line, each.kind, excerpt)


def warn_of_omissions(name: str, counts: Counter[str]) -> None:
    """Count them in one line."""
    if counts:
        *others, last = (
            f"{count:,} {_plural(kind) if count > 1 else kind}" for kind, count in counts.most_common()
        )
        counted = f"{', '.join(others)} and {last}" if others else last
        _log.warning("%s: left out %s; --verbose lists what", name, counted)


def _plural(kind: str) -> str:
    noun, of, rest = kind.partition(" of ")
    return f"{noun}s{of}{rest}"
