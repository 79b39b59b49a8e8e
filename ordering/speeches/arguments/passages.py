"""Cuts the sources into passages, each of which makes one point on one side."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from ordering.speeches import quotability
from ordering.speeches.index import Quote

CONCEDES = "concedes a point to the other side"

_LONGEST = 12  # sentences
_JOINED = 6  # sentences; a longer paragraph needs no context
_CONCESSION = re.compile(
    r"(?:Admittedly|Granted,|To be sure,|It is true that|It may seem|Yes,|Sure,)(?!.*\b(?:but|yet)\b)"
)
_TURN = re.compile(
    r"\W*(?:but|yet|however|nevertheless|on the other hand|by contrast|others|still)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Passage:
    quotes: tuple[Quote, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(quotability.as_prose(quotability.spoken(each.text), each) for each in self.quotes)

    @cached_property
    def faults(self) -> dict[Quote, str | None]:
        return {
            each: CONCEDES if _CONCESSION.match(each.text) else quotability.fault_in(each)
            for each in self.quotes
        }

    @cached_property
    def argued(self) -> str:
        """The text without what it only reports or concedes, which would mislead the stance model."""
        own = tuple(each for each in self.quotes if self.faults[each] not in (CONCEDES, quotability.REPORTED))
        return Passage(own).text or self.text

    @property
    def first(self) -> Quote:
        return self.quotes[0]


def passages_of(quotes: Iterable[Quote]) -> list[Passage]:
    """Return the passages of sentences that are in order: paragraphs and list items, joined or cut as need be."""
    runs: list[list[Quote]] = []
    for _, group in groupby(quotes, key=lambda each: (_section_of(each), each.setting.paragraph)):
        paragraph = list(group)
        if runs and _carries_on(runs[-1], paragraph):
            runs[-1] += paragraph
        else:
            runs.append(paragraph)
    return [Passage(tuple(part)) for run in runs for part in _cut(run)]


def _section_of(quote: Quote) -> object:
    return quote.document, quote.setting.heading, quote.setting.section


def _carries_on(run: Sequence[Quote], paragraph: Sequence[Quote]) -> bool:
    """Return whether a paragraph leans on the one above without turning from it, as a report's short ones do."""
    above, first = run[-1], paragraph[0]
    is_near = above.id + 1 == first.id and _section_of(above) == _section_of(first)
    if not is_near or first.setting.listed or len(run) + len(paragraph) > _JOINED:
        return False
    if (
        len(run) == 1
        and first.text.startswith(('"', "“"))
        and '"' not in above.text
        and "”" not in above.text
    ):
        return True  # a speaker, after the line that brings them in
    return quotability.fault_in(first) == quotability.LEANS and not _TURN.match(first.text)


def _cut(run: Sequence[Quote]) -> Iterator[Sequence[Quote]]:
    """Yield parts of about one length, each opening with a sentence that stands alone if one is near."""
    while len(run) > _LONGEST:
        even = len(run) // math.ceil(len(run) / _LONGEST)
        at = min(
            range(even - 2, even + 3), key=lambda at: (bool(quotability.fault_in(run[at])), abs(at - even))
        )
        yield run[:at]
        run = run[at:]
    yield run
