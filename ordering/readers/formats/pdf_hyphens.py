"""Decide whether a hyphen at the end of a printed line belongs to the word, or only to the typesetting."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ordering.readers.line_breaks import unwrap

_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
_HEAD = re.compile(r"(?<![\w-])([\w-]+)[-‐]$")
# These programs break a line only at a hyphen that the writer typed, unless they are told otherwise.
_SELDOM_HYPHENATE = re.compile(r"Skia|Microsoft|LibreOffice|OpenOffice|Quartz|cairo", re.IGNORECASE)
_FIRST_PARTS = """
    self non well half full long short high low second third two three four five six seven eight nine twenty
    thirty forty fifty sixty seventy eighty ninety
"""
_LAST_PARTS = """
    free based related term owned run known made led funded driven paid old income scale risk class level
    friendly making effective
"""
_ENDINGS = """
    ing ings ed er ers est ly ment ments ness less tion tions sion sions ity ities ty ties ous ful ive tive al
    cal ance ence ent ant ate ble able ture tures ened ening
"""
_COMPOUND_STARTS, _COMPOUND_ENDS = frozenset(_FIRST_PARTS.split()), frozenset(_LAST_PARTS.split())
_SUFFIXES = frozenset(_ENDINGS.split())


class Hyphenation:
    """The best evidence is how the document spells the word elsewhere."""

    def __init__(self, lines: Sequence[str], producer: str) -> None:
        self._words: set[str] = set()
        for above, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower().replace("‐", "-"))
            self._words.update(words[_is_broken(above) : len(words) - _is_broken(line)])
        breaks = [parts for pair in pairwise(lines) if pair[0].endswith("-") and (parts := _parts(*pair))]
        sure = sum((head + tail).lower() in self._words or tail in _SUFFIXES for head, tail in breaks)
        self._is_usual = not _SELDOM_HYPHENATE.search(producer) or 4 * sure > len(breaks)
        self._by_browser = "Skia" in producer  # which draws its own hyphens with a sign that keyboards lack

    def joint(self, line: str, following: str) -> tuple[str, str]:
        """Return the line as it is to be kept, and what goes between it and the next."""
        if line.endswith("\xad") or (self._by_browser and line.endswith("‐")):
            return line[:-1], ""
        if parts := _parts(line, following):
            return line[:-1] if self._is_one_word(*parts) else line, ""
        plain = line.replace("‐", "-")
        return line, " " if len(unwrap([plain, following])) > len(line) + len(following) else ""

    def _is_one_word(self, head: str, tail: str) -> bool:
        mixed = tail[0].isupper() and not (head + tail).isupper()
        head, tail = head.lower(), tail.lower().replace("‐", "-")
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        if mixed or not (head + tail).replace("-", "").isalpha() or len(head) < 2:
            return False
        if tail in _SUFFIXES:
            return True
        if "-" in head + tail or (head in _COMPOUND_STARTS and len(tail) > 3) or tail in _COMPOUND_ENDS:
            return False
        # Short words also make up "with-out" and "there-fore".
        both_are_words = min(len(head), len(tail)) > 4 and {head, tail} <= self._words
        return self._is_usual and not both_are_words


def _is_broken(line: str) -> bool:
    return line.endswith(("-", "‐", "\xad"))


def _parts(line: str, following: str) -> tuple[str, str] | None:
    head, tail = _HEAD.search(line[-60:]), _WORD.match(following)
    # In "pre- and post-war" the hyphen stands for a word.
    if head and tail and not following.startswith(("and ", "or ")):
        return head[1], tail[0]
    return None
