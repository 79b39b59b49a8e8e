"""Cuts a passage into chains: a sentence that can stand alone, with those that need it before them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ordering.speeches import quotability
from ordering.speeches.arguments.passages import Passage
from ordering.speeches.index import Quote

_TERSE = 5  # words; in prose, a sentence this short mostly leans on the one before it
_CONNECTIVE = re.compile(
    r"(?:(?:However|Nevertheless|Nonetheless|Moreover|Furthermore|Additionally|Therefore|Thus|Hence|Consequently|But"
    r"|Yet|And|Indeed|(?:First|Second|Third|Last)ly|Finally|First of all|In addition|In fact|Similarly|BUT),?"
    r"|(?:Also|Besides|Further|So|Still|First|Second|Third|As a result|As such|On the other hand),) +(?!to\b)"
)
_ATTRIBUTED = re.compile(
    r"[\"”’,] +(?:he|she|they) (?:said|says|added|told)|[\"”’,] +(?:said|says|added) (?:he|she)\b"
)


@dataclass(slots=True)
class Chain:
    quotes: list[Quote] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # the lengths that it may be cut to: not inside a quotation


def chains_of(passage: Passage, refused: Mapping[Quote, str]) -> tuple[list[Chain], dict[Quote, str]]:
    """Return the passage's chains, and why each other sentence is in none. `refused` sentences are in none."""
    chains: list[Chain] = []
    dropped: dict[Quote, str] = {}
    for before, run in _runs(passage):
        texts = [quotability.spoken(each.text) for each in run]
        fault = next((refused[each] for each in run if each in refused), None) or _fault(
            run, texts, before, passage
        )
        follows = before is not None and before not in dropped
        if fault == quotability.LEANS and follows and not quotability.needs_more_than_its_neighbour(texts[0]):
            chain = chains[-1]
        elif fault is None or (fault == quotability.LEANS and len(run) == 1 and _trim(texts)):
            chains.append(chain := Chain())
        else:
            dropped |= dict.fromkeys(run, fault)
            continue
        chain.quotes += run
        chain.texts += texts
        chain.ends.append(len(chain.quotes))
    return chains, dropped


def _runs(passage: Passage) -> list[tuple[Quote | None, list[Quote]]]:
    """Return each sentence, or all those of one quotation, with the sentence before it."""
    runs: list[list[Quote]] = []
    is_open = False
    for quote in passage.quotes:
        if not is_open:
            runs.append([])
        runs[-1].append(quote)
        is_open ^= sum(map(quote.text.count, '"“”')) % 2 == 1
    if is_open:  # a stray mark
        runs[-1:] = [[each] for each in runs[-1]]
    return list(zip([None, *(run[-1] for run in runs)], runs, strict=False))


def _fault(run: list[Quote], texts: list[str], before: Quote | None, passage: Passage) -> str | None:
    fault = passage.faults[run[0]]
    if len(run) > 1 and fault == quotability.FRAGMENT:
        fault = quotability.fault_of(" ".join(texts))
    if fault:
        return fault
    answers = before is not None and passage.faults[before] in (quotability.QUESTION, quotability.REPORTED)
    is_terse = before is not None and len(" ".join(texts).split()) <= _TERSE + 5 * answers
    return quotability.LEANS if is_terse or _ATTRIBUTED.search(" ".join(texts)) else None


def _trim(texts: list[str]) -> bool:
    """Take an opening word such as "However" off the sentence, if it then stands alone. Return whether it does."""
    if found := _CONNECTIVE.match(texts[0]):
        rest = texts[0][found.end() :]
        if (
            len(rest.split()) > _TERSE
            and quotability.fault_of(f"{rest[0].upper()}{rest[1:].rstrip('.')}.") is None
        ):
            texts[0] = rest
            return True
    return False
