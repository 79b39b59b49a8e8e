"""Judge whether line breaks were put between sentences by a writer, or inside them by wrapping."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import Literal

Style = Literal["lines", "prose"]

# What may follow a full stop without hiding it: "[3]", "[a]", "[citation needed]", a raised number or a dagger.
NOTE_MARKS = (
    r"(?: ?\[(?:[\d,–\- ]{1,20}|[a-z]{1,2}|[Nn]ote \d+|[a-z ]{1,25}(?:needed|\?)|sic)\]"
    r"|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,⁻–]{0,12}|[†‡]){1,9}"
)

_NARROWEST = 25  # columns; shorter lines are not taken as a sign of wrapping
_STOPS = ".?!…。！？؟।۔"
_INNER_STOP = re.compile(rf"[{_STOPS}][^\w{_STOPS}]*\w")
_CITATIONS = re.compile(f"(?>{NOTE_MARKS})$")
_ABBREVIATION = re.compile(r"\b(?:Mrs?|Ms|Dr|Prof|Rev|Sen|Gov|vs|e\.g|i\.e|cf)\.$")
_MAY_BE_ABBREVIATION = re.compile(r"\b(?:[A-Za-z]\.[A-Za-z]|etc|approx|Inc|Ltd|Co|Corp|Jr|al)\.$")
_DANGLING = re.compile(r"(?:(?<!\S)(?:the|an?|of|and|or|but|their|its|whose|than|because|which)|[^\W\d]-)$")
_PREPOSITION = re.compile(
    r"\s(?:in|to|for|with|by|from|at|as)$"
)  # a sentence can end in one, but seldom does
_OPENER = re.compile(
    r"[\"“‘'(]*(?:The|An?|Th(?:is|at|ese|ose|ey|ere|en|us|erefore)|It|Its|We|He|She|You|Our|But|And|So|Yet"
    r"|However|In|If|For|As|When|Many|Most|Some|Such)\b(?!\.)"
)
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_CAPITAL_AFTER_STOP = re.compile(r"[a-z][.?!] +[A-Z]")
_TIGHT_DASH = re.compile(r"\w[-–—]$")


class Break(Enum):
    END = auto()  # after a full stop, or before a word that is capitalised only to open a sentence
    INSIDE = auto()  # in mid-sentence, by the words on either side
    OPEN = auto()  # no full stop, and no other sign


def split_sentences(prose: str) -> list[str]:
    """Split prose into sentences. The splitter is imported only if a file needs it."""
    from ordering.readers import splitting

    return splitting.split_sentences(prose)


def holds_several(text: str) -> bool:
    """Return whether there is more than one sentence. Most lines are settled without the splitter."""
    return bool(_INNER_STOP.search(text)) and len(split_sentences(text)) > 1


def ends_sentence(line: str) -> bool:
    """Return whether it has a full stop, before any closing marks, citations, emoji or invisible characters."""
    tail = _CITATIONS.sub("", line.rstrip()[-80:])
    for character in reversed(tail):
        if character in _STOPS:
            return not _ABBREVIATION.search(tail)
        if character.isalnum() or character in ",;:" or unicodedata.category(character) == "Pd":
            return False
    return False


def classify(line: str, following: str, *, capitalised: bool) -> Break:
    """Return the kind of a line break. `capitalised` says whether this writer starts sentences with a capital."""
    line, following = line.strip(), following.strip()
    tail = line[-20:]
    continues = capitalised and _starts_lower(following)
    if ends_sentence(line):
        return Break.INSIDE if continues and _MAY_BE_ABBREVIATION.search(tail) else Break.END
    if continues or tail.endswith(",") or _DANGLING.search(tail) or _ABBREVIATION.search(tail):
        return Break.INSIDE
    if following.startswith(("- ", "– ", "— ")):  # list markers have been ruled out by now
        return Break.INSIDE
    if _OPENER.match(following):
        return Break.END
    return Break.INSIDE if _PREPOSITION.search(tail) else Break.OPEN


def style_of(lines: Sequence[str]) -> Style | None:
    """Return how to read consecutive lines that are not a list; None if it could be either way."""
    if len(lines) == 1:
        return "prose"
    breaks = breaks_between(lines)
    ends = breaks.count(Break.END)
    if ends == len(breaks):
        return "lines"
    width = width_of(lines)
    wrapped = all(is_full(line, following, width) for line, following in pairwise(lines))
    several = [holds_several(line) for line in lines]
    # A sentence that starts in the middle of a line and has not ended with it.
    runs_on = any(inner and kind is not Break.END for inner, kind in zip(several, breaks, strict=False))
    if not runs_on and not any(map(ends_sentence, lines)):  # notes without full stops
        return None if wrapped and set(breaks) == {Break.INSIDE} else "lines"
    if Break.INSIDE in breaks:
        # The first line may be a heading. Other loose ends, in ragged lines, may be whole sentences.
        return "prose" if wrapped or runs_on or Break.OPEN not in breaks[1:] else None
    if not wrapped:
        return "lines"
    if sum(several) >= 2 or (runs_on and ends < 2):
        return "prose"
    # Wrapping seldom falls at the end of a sentence, and seldom before a capital three times running.
    if _is_capitalised(lines):
        return "lines" if ends or len(breaks) >= 3 else None
    return "lines" if 2 * ends >= len(breaks) and not any(several) else None


def passages(lines: Sequence[str]) -> list[str]:
    """Join wrapped lines, but not across a heading or a sentence that lacks its full stop."""
    width = width_of(lines)
    runs = [[lines[0]]]
    for (line, following), kind in zip(pairwise(lines), breaks_between(lines), strict=True):
        if kind is not Break.INSIDE and has_room(line, following, width):
            runs.append([])
        runs[-1].append(following)
    return [unwrap(run) for run in runs]


def unwrap(lines: Sequence[str]) -> str:
    """Join lines with a space, except after "well-" and in scripts that are written without spaces."""
    texts = [text for line in lines if (text := line.strip())]
    pieces = texts[:1]
    for line, following in pairwise(texts):
        unspaced = _UNSPACED_SCRIPT.match(line[-1]) and _UNSPACED_SCRIPT.match(following)
        hyphenated = _TIGHT_DASH.search(line[-2:]) and not following.startswith(("and ", "or "))
        pieces.append(following if unspaced or hyphenated else f" {following}")
    return "".join(pieces)


def width_of(lines: Sequence[str]) -> int:
    return max(len(line.strip()) for line in lines)


def is_full(line: str, following: str, width: int) -> bool:
    """Return whether the break after `line` may be due to wrapping."""
    return width >= _NARROWEST and not has_room(line, following, width)


def has_room(line: str, following: str, width: int) -> bool:
    """Return whether the next word would have fitted easily; the slack allows for proportional type."""
    return len(line.strip()) + 1 + len(following.strip().partition(" ")[0]) <= 0.8 * width


def _is_capitalised(lines: Sequence[str]) -> bool:
    """Return whether a capital at the start of a line, or the lack of one, means something here."""
    if all(map(str.isupper, lines)):
        return False
    opening = next((character for character in lines[0] if character.isalpha()), "")
    return opening.isupper() or any(map(_CAPITAL_AFTER_STOP.search, lines))


def breaks_between(lines: Sequence[str]) -> list[Break]:
    capitalised = _is_capitalised(lines)
    return [classify(line, following, capitalised=capitalised) for line, following in pairwise(lines)]


def _starts_lower(line: str) -> bool:
    """Return whether the line starts in lower case. Names like eBay do not count."""
    word = line.lstrip("\"“‘'([").partition(" ")[0]
    return word[:1].islower() and not word[1:2].isupper()
