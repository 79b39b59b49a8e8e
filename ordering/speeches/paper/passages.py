"""A hit with the sentences around it. Its passage says more surely than the hit what it is about, and which side."""

from collections.abc import Sequence
from functools import cached_property

from ordering.speeches import quotability
from ordering.speeches.index import Index, Quote
from ordering.speeches.paper.extractors import patterns
from ordering.speeches.paper.marking import Marker
from ordering.speeches.paper.stance import Read, lean_of
from ordering.speeches.words import stems_of, tokens_of

_LONGEST = 10  # sentences
_LEAD_IN = 2
_NEAR = 5  # sentences, within which one shares in another's values
_DWELLS = 3  # sentences that name the subject


class Passage:
    def __init__(self, quotes: Sequence[Quote], hits: Sequence[Quote], marker: Marker) -> None:
        self.quotes, self.hits, self.marker = quotes, hits, marker

    @cached_property
    def text(self) -> str:
        return " ".join(quote.text for quote in self.quotes)

    @cached_property
    def coverage(self) -> float:
        """How fully it has the motion's keywords, together and repeatedly: from 0 to 1."""
        marker, sentences = self.marker, [stems_of(quote.text) for quote in self.quotes]
        stems = frozenset().union(*sentences)
        together = max(map(marker.subject_share, sentences))
        dwelling = min(sum(map(marker.names_subject, sentences)) / min(len(sentences), _DWELLS), 1)
        return (
            (together + marker.subject_share(stems))
            / 2
            * (1 + 2 * marker.motion_share(stems))
            / 3
            * (1 + dwelling)
            / 2
        )

    @cached_property
    def is_quotable(self) -> bool:
        return not all(map(quotability.fault_in, self.quotes))

    @cached_property
    def read(self) -> dict[Quote, Read]:
        """By word patterns, whatever reads the hits."""
        marked = {quote: self.marker.mark(tokens_of(quote.text)) for quote in self.quotes}
        return {
            quote: Read(each, patterns.find(each, self.marker.motion.polarity))
            for quote, each in marked.items()
        }

    @cached_property
    def lean(self) -> float:
        return lean_of(list(self.read.values()), self.marker)

    def values_near(self, quote: Quote) -> tuple[str, ...]:
        near = (
            read
            for each, read in self.read.items()
            if abs(each.id - quote.id) <= _NEAR and not self.is_a_list
        )
        return tuple(value for read in near for value in dict.fromkeys(read.marked.values))

    @cached_property
    def is_a_list(self) -> bool:
        """Notes or a summary of both cases: claim after claim, so that its lean says nothing of any one."""
        findings = [read.finding for read in self.read.values()]
        stances = [finding.stance for finding in findings if finding.is_statement]
        fewer, share = min(stances.count(1), stances.count(-1)), len(stances) / len(findings)
        return (fewer >= 2 and share >= 0.5) or (fewer == 1 and share >= 0.8)  # one alone may be a misreading


def passages_of(hits: Sequence[Quote], index: Index, marker: Marker) -> list[Passage]:
    """Return passages such that each hit lies in exactly one. A short document is one passage."""
    wanted, taken = set(hits), set[Quote]()
    passages = []
    for hit in sorted(hits, key=lambda hit: hit.id):
        if hit not in taken:
            free = [quote for quote in index.around(hit, _LONGEST) if quote not in taken]
            start = (
                0 if len(free) <= _LONGEST else min(max(free.index(hit) - _LEAD_IN, 0), len(free) - _LONGEST)
            )
            quotes = free[start : start + _LONGEST]
            taken.update(free[: start + _LONGEST])
            passages.append(Passage(quotes, [quote for quote in quotes if quote in wanted], marker))
    return sorted(passages, key=lambda passage: passage.text)  # so that no tie is broken by a file's name
