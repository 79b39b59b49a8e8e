"""Value selection (Yanase et al., section 7): the values with the most evidence each get a paragraph."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ordering.speeches.case import NEAR_DUPLICATE, NO_ROOM
from ordering.speeches.index import Quote
from ordering.speeches.paper.extraction import Evidence
from ordering.speeches.words import repeats

NO_VALUE = "touches no chosen value"
WEAKER = "much weaker than its paragraph, or rests on a sentence that was left out"

_BORROWED = 0.7
_ONE_POINT = 20  # words; a claim this short belongs under its own value alone
_WEAKEST = 0.45  # of a paragraph's best sentence; anything weaker would be padding


@dataclass(frozen=True, slots=True)
class Selection:
    paragraphs: list[tuple[str, list[Evidence]]]
    counts: Counter[str]  # sentences of evidence for each value
    dropped: list[tuple[Quote, str]]


def select(evidence: Sequence[Evidence], paragraphs: int, sentences: int) -> Selection:
    ranked = sorted(evidence, key=lambda each: (-each.strength, each.quote.text, each.quote.source))
    left = _distinct(ranked)
    dropped = [(each.quote, NEAR_DUPLICATE) for each in ranked if each not in left]
    fits = {each: _fits(each) for each in left}
    counts = Counter(value for each in left for value in fits[each])
    chosen: dict[str, list[Evidence]] = {}
    while len(chosen) < paragraphs:
        drafts = {
            value: _draft(value, left, fits, sentences) for value in sorted(counts) if value not in chosen
        }
        totals = {value: sum(each.strength * fits[each][value] for each in drafts[value]) for value in drafts}
        best = max(
            (value for value in drafts if drafts[value]), key=lambda value: totals[value], default=None
        )
        if best is None:
            break
        chosen[best] = drafts[best]
        left = [each for each in left if each not in drafts[best]]
    for each in left:
        has_room = all(len(draft) < sentences for value, draft in chosen.items() if value in fits[each])
        dropped.append(
            (each.quote, NO_VALUE if not chosen.keys() & fits[each] else WEAKER if has_room else NO_ROOM)
        )
    return Selection(list(chosen.items()), counts, dropped)


def _distinct(ranked: Sequence[Evidence]) -> list[Evidence]:
    kept: list[Evidence] = []
    for each in ranked:
        if not any(repeats(each.quote.text, other.quote.text) for other in kept):
            kept.append(each)
    return kept


def _fits(evidence: Evidence) -> dict[str, float]:
    """Return how well it suits each value: by its own terms, or by those of the sentences near it."""
    is_one_point = (
        evidence.role == "claim" and evidence.values and len(evidence.quote.text.split()) <= _ONE_POINT
    )
    near = Counter(() if is_one_point else evidence.nearby)
    # The more it says for itself, the more its neighbours must agree on another value.
    needed = 1 + bool(evidence.values) + (evidence.role == "claim" and bool(evidence.values))
    borrowed = {value: _BORROWED for value, count in near.items() if count >= needed}
    return borrowed | {value: 1 + 0.2 * (count - 1) for value, count in Counter(evidence.values).items()}


def _draft(
    value: str, left: Sequence[Evidence], fits: dict[Evidence, dict[str, float]], sentences: int
) -> list[Evidence]:
    """Return the sentences of a value's paragraph, or none if no sentence can open it."""
    worth = {each: each.strength * fits[each][value] for each in left if value in fits[each]}
    openers = [each for each in worth if each.role in ("claim", "mention")]
    openers = openers or [each for each in worth if each.role == "backing" and value in each.values]
    if not openers:
        return []
    draft = [max(openers, key=lambda each: worth[each])]
    while len(draft) < sentences:
        quotes = {each.quote for each in draft}
        documents = {quote.document for quote in quotes}
        ready = {
            # Sentences of one document hang together better than those of seven.
            each: worth[each] * (1.3 if each.quote.document in documents else 1)
            for each in worth
            if each.quote not in quotes
            and (each.follows is None or each.follows in quotes)
            and (each.role != "follower" or each.quote.document in documents)
        }
        best = max(ready, key=lambda each: ready[each], default=None)
        if best is None or ready[best] < _WEAKEST * draft[0].strength:
            break
        draft.append(best)
    return draft
