"""Splits a paragraph of a user's prose into sentences, as people type them.

`full_stops.py` finds the ordinary ends. This adds the ends that it misses, and takes back a few.
"""

import re
from collections.abc import Iterator

from ordering.readers.full_stops import enclosed, ordinary_ends, slices
from ordering.readers.line_breaks import NOTE_MARKS

_CLOSER = "[\"”’'»)]"
_NOTE_AFTER_STOP = re.compile(rf"(?<=\S[.?!])({_CLOSER}*)((?>{NOTE_MARKS}))(?=\s|$)")
# A note's number that lost its raising when the text was copied.
_FLAT_NOTE = re.compile(rf"(?<=[a-z]{{4}}\.)({_CLOSER}?)(\d{{1,3}}(?:[,–]\d{{1,3}}){{0,5}})(?= [A-Z][a-z ])")
_UNSPACED = re.compile(
    rf"(?<!\S)[\"“‘(]?(?:[\w'’-]{{0,40}}[a-z]{{2}}|[\d,$£€]{{1,12}}\d%?){_CLOSER}?[.?!]{_CLOSER}?"
    r"(?=(?:[A-Z][a-z]+(?:['’][a-z]+)?|I['’][a-z]+|[AI]),? [\w\"“$£€])"
)
_NAME_IN_CODE = re.compile(r"(?:[^aeiouy\d]+|io|os|re|System|Math|math|java|Node|Microsoft|self)\.|.*_")
_TOP_LEVEL_DOMAIN = re.compile(r"(?:Com|Net|Org|Gov|Edu|Js)\b")
_OPENING_WORD = (
    r"(?:The|This|That|These|Those|They|There|Their|Then|It|Its|We|He|She|His|Her|You|Our|My|But|And|Yet|However"
    r"|In|If|For|As|At|When|What|Why|How|Many|Most|Some|Such|After|Although|A|An|I)\b(?![.-])"
)
# A letter that names something, and so is no initial.
_LETTERED = re.compile(
    r"(?:\b(?i:vitamins?|hepatitis|appendix|annex|exhibit|influenza|generation|war|part) [A-Z]\d{0,2}"
    r"|\b(?i:plan|type|grade|group|class|option|figure|table|section|point|block|size|category) [A-FX-Z]"
    r"|° ?[CF]|\d [A-Z])\.\s+(?=[A-Z](?![.\d]))"
    rf"|(?<![\w.])(?:[A-Z]|[Ii]nc|Ltd|Corp|Jr)\.\s+(?={_OPENING_WORD})"
)
_CITATION = re.compile(r"\([^()]{1,60}\)(?:[.,]| [a-z])")  # as in: "It is so." (Doe 55).
_BULLET = re.compile(r"(?<!\S)[•‣⁃◦]")
_LABEL = re.compile(r"(?<!\S)\(?(?P<label>\d{1,2}|[a-z])(?P<form>\.\)|[.)])\s+(?=[A-Z])")
_BARE_LABEL = re.compile(r"\s*[•‣⁃◦] ?(?:\d{1,2}|[a-z])\.\s*")
# Every rule above needs one of these, and most paragraphs have none.
_UNUSUAL = re.compile(
    rf"[.?!…。]{_CLOSER}*+(?:\S|\s+[(\[])|(?:[A-Z]\d*|[Ii]nc|Ltd|Corp|Jr)\.|^\s*\(?[1a][.)]|[•‣⁃◦]"
)


def split_sentences(paragraph: str) -> list[str]:
    """Return the sentences of a paragraph, each an exact slice of it without the spaces around.

    Line breaks count as spaces. A note's mark stays with the sentence before it. A short quotation stays in one
    piece, so that ordering cannot take it apart.
    """
    if not _UNUSUAL.search(paragraph):
        return slices(paragraph, ordinary_ends(paragraph))
    text = _FLAT_NOTE.sub(_blanked, _NOTE_AFTER_STOP.sub(_blanked, paragraph))
    items = set(_list_items(text))
    added = {found.end() for found in _LETTERED.finditer(text)} - enclosed(text)
    ends = [0]
    for end in sorted({*_ends_with_or_without_spaces(text), *added, *items}):
        if end in items or not (_CITATION.match(text, end) or _BARE_LABEL.fullmatch(text, ends[-1], end)):
            ends.append(end)
    labels = {label.end() for item in items if (label := _LABEL.match(text, item))}
    return slices(paragraph, [end for end in ends if end not in labels])


def _blanked(marks: re.Match[str]) -> str:
    return marks[1] + " " * len(marks[2])


def _ends_with_or_without_spaces(text: str) -> Iterator[int]:
    """Yield the ordinary ends, of a copy that has a space wherever one may have been forgotten."""
    gaps = [
        found.end()
        for found in _UNSPACED.finditer(text)
        if not (_NAME_IN_CODE.match(found[0]) or _TOP_LEVEL_DOMAIN.match(text, found.end()))
    ]
    spaced = " ".join(text[start:end] for start, end in zip([0, *gaps], [*gaps, len(text)], strict=True))
    passed = 0
    for end in ordinary_ends(spaced):
        while passed < len(gaps) and gaps[passed] + passed < end:
            passed += 1
        yield end - passed


def _list_items(text: str) -> Iterator[int]:
    """Yield where each item starts, if the paragraph is a list that was run into one line."""
    start = len(text) - len(text.lstrip())
    if _BULLET.match(text, start):
        yield from (bullet.start() for bullet in _BULLET.finditer(text))
    elif (last := _LABEL.match(text, start)) and last["label"] in ("1", "a"):
        for label in _LABEL.finditer(text, last.end()):
            if label["form"] == last["form"] and label["label"] == _next_label(last["label"]):
                yield (last := label).start()


def _next_label(label: str) -> str:
    return str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1)
