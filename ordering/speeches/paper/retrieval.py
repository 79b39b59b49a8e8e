"""Searches the sources for each pair of keyword and value (Yanase et al., section 7)."""

from collections.abc import Iterable
from itertools import combinations

from ordering.features.values import ValueDictionary
from ordering.speeches.index import Index, Quote
from ordering.speeches.motion import Motion
from ordering.speeches.paper.marking import Marker
from ordering.speeches.words import spellings_of, stems_of

MOST_HITS = 600  # bounds the parsing

_FOR_EACH_VALUE = 40
_FOR_EACH_PAIR_OF_KEYWORDS = 150
_MOST_KEYWORDS = 6
_SOME_OF_THE_MOTION = 0.25


def marker_for(motion: Motion, values: ValueDictionary, index: Index) -> Marker:
    """Return the motion's marker. This is the one place where keywords are counted."""
    sentences = max(index.census.sentences, 1)
    return Marker(motion, values, lambda word: index.count([spellings_of(word)]) / sentences)


def hits_for(marker: Marker, values: ValueDictionary, index: Index) -> list[Quote]:
    """Return the sentences that name the subject, its rival or much of the motion, the closest first."""
    keywords = [
        word for role in ("subject", "rival") for word in marker.motion.words(role) if marker.shares[word]
    ]
    rarest = [spellings_of(word) for word in sorted(keywords, key=marker.shares.__getitem__)]
    named = [form for forms in rarest[:_MOST_KEYWORDS] for form in forms]
    found: list[Quote] = []
    for value in values.values:
        terms = [
            term for term in (value.name, *value.promotes, *value.suppresses) if not _is_own(term, marker)
        ]
        found += index.search([named, terms], _FOR_EACH_VALUE)
    # A sentence with no value's term can still back one that has.
    narrowing = [spellings_of(word) for word in marker.motion.words("context")]
    found += index.search([[*named, *(form for forms in narrowing for form in forms)]], MOST_HITS)
    for pair in combinations([*rarest, *narrowing][:_MOST_KEYWORDS], 2):
        found += index.search(pair, _FOR_EACH_PAIR_OF_KEYWORDS)
    return _best(found, marker)


def _is_own(term: str, marker: Marker) -> bool:
    return all(map(marker.is_keyword, stems_of(term)))


def _best(found: Iterable[Quote], marker: Marker) -> list[Quote]:
    shares = {}
    for quote in dict.fromkeys(found):
        stems = stems_of(quote.text)
        if marker.names_subject(stems) or marker.motion_share(stems) >= _SOME_OF_THE_MOTION:
            shares[quote] = marker.subject_share(stems) + marker.motion_share(stems)
    return sorted(shares, key=lambda quote: -shares[quote])[:MOST_HITS]
