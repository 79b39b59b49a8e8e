"""Sentence extraction (Yanase et al., section 7): keeps the hits that support the side, and says why not the others."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ordering.speeches import quotability
from ordering.speeches.case import NO_SIDE, NOT_REACHED, OFF_TOPIC, OTHER_SIDE
from ordering.speeches.index import Quote
from ordering.speeches.paper.extractors.base import Extractor
from ordering.speeches.paper.finding import Finding
from ordering.speeches.paper.marking import Marker
from ordering.speeches.paper.passages import Passage
from ordering.speeches.sides import HEADED, disowned, hints_of
from ordering.speeches.words import FUNCTION_WORDS, VAGUE

# A claim says outright what the subject does or is; a mention names it; backing does not; a follower cannot open.
Role = Literal["claim", "mention", "backing", "follower"]

OTHER_VALUE = "other points"  # for what a heading puts on the side, and the dictionary has no word for
DOUBTED = "its passage does not bear it out"

# All were chosen on motions other than the reserved ones. Support is the log odds that a passage is on our side.
_OF_THE_CLOSEST = 0.45  # the least topicality, as a share of the best passage's
_SUPPORT_FOR_A_STATEMENT = 0.2
_PLAIN_WORDS, _SUPPORT_FOR_A_PLAIN_ONE = 14, -0.5  # a statement this short is seldom misread
_SIGNPOST_WORDS = 8  # a sentence this short that does not name the subject only points the way
_BACKING = 0.9
_STATEMENT = 2.0  # the log odds that a statement has the stance that it seems to


@dataclass(frozen=True, slots=True)
class Evidence:
    quote: Quote
    values: tuple[str, ...]  # one for each term of the dictionary that it has
    nearby: tuple[str, ...]  # one for each sentence near it that touches a value
    strength: float  # how surely it is on the topic and on the side
    reason: str
    role: Role
    follows: Quote | None = None  # the sentence that must come directly before it


@dataclass(frozen=True, slots=True)
class Extraction:
    kept: list[Evidence]
    dropped: list[tuple[Quote, str]]


def extract(passages: Sequence[Passage], wanted: int, marker: Marker, extractor: Extractor) -> Extraction:
    """Return the sentences kept and dropped. `wanted` is +1 for evidence for the subject, -1 for against it."""
    topicality = dict(zip(passages, extractor.topicality(passages, marker.motion), strict=True))
    least = max(extractor.on_topic, _OF_THE_CLOSEST * max(topicality.values(), default=0))
    faults = {
        hit: quotability.fault_in(hit) or (None if topicality[passage] >= least else OFF_TOPIC)
        for passage in passages
        for hit in passage.hits
    }
    # Sources may hold far more on one side, so the patterns' lean helps to find the other's passages.
    usable = sorted(
        (each for each in passages if topicality[each] >= least and each.is_quotable),
        key=lambda passage: -topicality[passage] - 0.1 * math.tanh(wanted * passage.lean),
    )
    judged = usable[: extractor.most_judged]
    faults |= {
        hit: NOT_REACHED for passage in usable[len(judged) :] for hit in passage.hits if not faults[hit]
    }
    sound = [hit for hit in faults if not faults[hit]]
    findings = dict(zip(sound, extractor.find([hit.text for hit in sound], marker), strict=True))
    arguing = [passage for passage in judged if not passage.is_a_list]
    leans = dict(zip(arguing, extractor.leans(arguing, marker.motion), strict=True))
    headed = _under_headings(usable, marker)
    kept: dict[Quote, Evidence] = {}
    for passage in judged:
        support = wanted * leans.get(passage, 0)
        strength = topicality[passage] / (1 + math.exp(-support))
        is_trusted = support >= extractor.trusted
        own = {hit: findings[hit] for hit in passage.hits if hit in findings and hit not in headed}
        faults |= {
            hit: _objection(hit, finding, wanted, passage, support, is_trusted)
            for hit, finding in own.items()
        }
        anchors = [
            _evidence(hit, finding, wanted, passage, strength)
            for hit, finding in own.items()
            if not faults[hit]
        ]
        kept |= {each.quote: each for each in anchors}
        if is_trusted:
            for backing in _backing(anchors, wanted, passage, strength):
                is_free = not (backing.quote in own or backing.quote in headed or disowned(backing.quote))
                if is_free and (backing.follows is None or backing.follows in kept):
                    kept[backing.quote] = backing
    for passage in usable:
        for quote in filter(headed.__contains__, passage.quotes):
            faults[quote] = quotability.fault_in(quote) or (OTHER_SIDE if headed[quote] != wanted else None)
            if not faults[quote]:
                values = passage.read[quote].marked.values or (OTHER_VALUE,)
                kept[quote] = Evidence(quote, values, (), topicality[passage], HEADED, "claim")
    return Extraction(
        list(kept.values()), [(hit, fault) for hit, fault in faults.items() if fault and hit not in kept]
    )


def _under_headings(passages: Sequence[Passage], marker: Marker) -> dict[Quote, int]:
    """Return the stance on the subject of each sentence whose heading gives one."""
    polarity = marker.motion.polarity
    leans = {
        quote: _STATEMENT * polarity * read.finding.stance * read.finding.is_statement
        for passage in passages
        for quote, read in passage.read.items()
    }
    return {quote: polarity * hint.side for quote, hint in hints_of(leans, marker.motion).items()}


def _objection(
    hit: Quote, finding: Finding, wanted: int, passage: Passage, support: float, is_trusted: bool
) -> str | None:
    if not finding.has_verb:
        return quotability.FRAGMENT
    touches_a_value = bool(passage.read[hit].marked.values)
    if finding.is_statement:
        if finding.stance != wanted:
            return OTHER_SIDE
        is_plain = (
            len(hit.text.split()) <= _PLAIN_WORDS and touches_a_value and support > _SUPPORT_FOR_A_PLAIN_ONE
        )
        return None if support >= _SUPPORT_FOR_A_STATEMENT or is_plain or passage.is_a_list else DOUBTED
    if not finding.sentiment and (not touches_a_value or len(hit.text.split()) <= _PLAIN_WORDS):
        return NO_SIDE
    # Good or bad words that merely stand near the subject are hardly better than a guess, so the passage decides.
    if is_trusted:
        return None
    return DOUBTED if finding.stance == wanted else OTHER_SIDE if finding.stance else NO_SIDE


def _evidence(hit: Quote, finding: Finding, wanted: int, passage: Passage, strength: float) -> Evidence:
    strength *= 1 + 0.2 * finding.is_statement + 0.05 * wanted * finding.stance
    who = "the subject" if finding.mention > 0 else "doing without the subject"
    reason = "speaks of the subject in a passage on this side"
    if finding.is_statement:
        reason = f"says that {who} does {'good' if finding.sentiment > 0 else 'harm'} (relation: {finding.relation})"
    return Evidence(
        hit,
        passage.read[hit].marked.values,
        passage.values_near(hit),
        strength,
        reason,
        "claim" if finding.is_statement else "mention",
    )


def _backing(
    anchors: Sequence[Evidence], wanted: int, passage: Passage, strength: float
) -> Iterator[Evidence]:
    """Yield the sentences that carry a passage's point on: its examples, figures and consequences."""
    theme = set().union(*(_telling_words(hit, passage) for hit in passage.hits))
    values = {value for each in anchors for value in each.values}
    for before, quote in zip([None, *passage.quotes], passage.quotes, strict=False):
        marked, finding = passage.read[quote].marked, passage.read[quote].finding
        adds = quotability.only_adds(quote.text)
        leans = not adds and before is not None and quotability.can_follow_its_neighbour(quote.text)
        if (quotability.fault_of(quote.text) and not (adds or leans)) or len(
            quote.text.split()
        ) <= _SIGNPOST_WORDS:
            continue
        is_tied = leans or theme & _telling_words(quote, passage) or values.intersection(marked.values)
        has_detail = marked.values or any(map(str.isdecimal, marked.words))
        says_something = finding.sentiment or (has_detail and len(quote.text.split()) > _PLAIN_WORDS)
        if says_something and is_tied and not (finding.is_statement and finding.stance != wanted):
            reason = "continues the sentence before it" if leans else "carries on a passage on this side"
            role: Role = "follower" if adds or leans else "backing"
            yield Evidence(
                quote,
                marked.values,
                passage.values_near(quote),
                _BACKING * strength,
                reason,
                role,
                before if leans else None,
            )


def _telling_words(quote: Quote, passage: Passage) -> set[str]:
    marked = passage.read[quote].marked
    words = zip(marked.words, marked.bases, marked.stems, strict=True)
    return {
        stem
        for word, base, stem in words
        if len(word) > 3 and word not in FUNCTION_WORDS and base not in VAGUE
    }
