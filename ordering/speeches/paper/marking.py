"""Marks a sentence's words for one motion: its subject, acts against that, and good or bad news."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ordering.features.values import ValueDictionary
from ordering.speeches.motion import Motion
from ordering.speeches.words import BAD, CURBS, GOOD, TOPICAL, base_of, stem_of, tokens_of

_CONTEXT_SHARE = 0.4  # of a keyword's weight, for one that only narrows the subject
_HEAVIEST = 7.0  # a word rarer than one sentence in e^7 is more often incidental than telling
_ENOUGH_FOR_A_SENTENCE, _ENOUGH_FOR_A_PASSAGE = 14.0, 20.0  # a long motion is never repeated whole
_THEME_OF_THE_SOURCES = 0.08  # a subject word in this share of all sentences is why they were gathered
_MENTIONED = 0.35
_BEFORE_A_NOUN = frozenset(["a", "the", "of", "that", "well", "properly", ","])


@dataclass(frozen=True, slots=True)
class Marked:
    """One entry for each token."""

    words: Sequence[str]  # in lower case
    bases: Sequence[str]
    stems: Sequence[str]
    signs: Sequence[int]  # +1 for good news, -1 for bad; 0 for the motion's own words
    sides: Sequence[int]  # +1 for a word of the subject, -1 for one of its rival
    curbs: Sequence[bool]
    values: tuple[str, ...]  # one for each term of the dictionary that it has


class Marker:
    def __init__(self, motion: Motion, values: ValueDictionary, share_with: Callable[[str], float]) -> None:
        """Weigh the keywords by `share_with`, which gives the share of the sources' sentences that have a word."""
        self.motion = motion
        self.shares = {keyword.word: share_with(keyword.word) for keyword in motion.keywords}
        shares = {keyword.stem: self.shares[keyword.word] for keyword in motion.keywords}
        self._roles = {keyword.stem: keyword.role for keyword in motion.keywords}
        self._weights = {
            stem: (_CONTEXT_SHARE if role == "context" else 1) * _rarity(shares[stem])
            for stem, role in self._roles.items()
        }
        self._themes = {
            stem
            for stem, role in self._roles.items()
            if role == "subject" and shares[stem] >= _THEME_OF_THE_SOURCES
        }
        self._terms = _terms_by_first_word(values)

    def mark(self, tokens: Sequence[str]) -> Marked:
        bases, stems = [base_of(token) for token in tokens], [stem_of(token) for token in tokens]
        own = [stem in self._roles for stem in stems]
        signs = [(base in GOOD) - (base in BAD) for base in bases]
        values = []
        for start, base in enumerate(bases):
            for phrase, value, sign in self._terms.get(base, ()):
                end = start + len(phrase)
                if tuple(bases[start:end]) == phrase and not all(own[start:end]):
                    values.append(value)
                    if len(phrase) > 1:
                        signs[start:end] = [0] * (len(phrase) - 1) + [sign]
                    elif base not in TOPICAL and not signs[start]:
                        signs[start] = sign
        curbs = [base in CURBS and not is_own for base, is_own in zip(bases, own, strict=True)]
        for at in range(len(tokens) - 1):
            if (
                own[at + 1]
                and tokens[at].endswith("ed")
                and (at == 0 or tokens[at - 1].lower() in _BEFORE_A_NOUN)
            ):
                curbs[at] = False  # "regulated gambling" is still gambling
        words = [token.lower() for token in tokens]
        for at in range(len(tokens) - 1):
            if words[at + 1] == "to" and bases[at] in ("fail", "unabl"):
                words[at], signs[at] = "not", 0
        side_of = {
            role: side * (self._share(stems, (role,), _ENOUGH_FOR_A_SENTENCE) >= _MENTIONED)
            for role, side in (("subject", 1), ("rival", -1))
        }
        return Marked(
            words,
            bases,
            stems,
            [0 if is_own else sign for sign, is_own in zip(signs, own, strict=True)],
            [side_of.get(self._roles.get(stem, ""), 0) for stem in stems],
            curbs,
            tuple(values),
        )

    def subject_share(self, stems: Collection[str]) -> float:
        """Return how much of the subject, or of its rival, the words name: from 0 to 1."""
        return max(self._share(stems, (role,), _ENOUGH_FOR_A_SENTENCE) for role in ("subject", "rival"))

    def names_subject(self, stems: Collection[str]) -> bool:
        return self.subject_share(stems) >= _MENTIONED

    def motion_share(self, stems: Collection[str]) -> float:
        return self._share(stems, ("subject", "rival", "context"), _ENOUGH_FOR_A_PASSAGE)

    def is_keyword(self, stem: str) -> bool:
        return stem in self._roles

    def _share(self, stems: Collection[str], roles: Sequence[str], enough: float) -> float:
        weights = {stem: weight for stem, weight in self._weights.items() if self._roles[stem] in roles}
        if not (found := weights.keys() & stems):
            return 0.0
        share = min(sum(weights[stem] for stem in sorted(found)) / min(sum(weights.values()), enough), 1)
        return (2 + share) / 3 if found & self._themes else share


def _rarity(share: float) -> float:
    return min(1 - math.log(share), _HEAVIEST + 1) if share else _HEAVIEST


def _terms_by_first_word(values: ValueDictionary) -> dict[str, list[tuple[tuple[str, ...], str, int]]]:
    """Return each term's bases, its value and its sign. Longer terms come last, so that their signs prevail."""
    terms = {
        (tuple(map(base_of, tokens_of(term))), value.name): sign
        for value in values.values
        for group, sign in (((value.name, *value.promotes), value.sign), (value.suppresses, -value.sign))
        for term in group
    }
    by_first_word: dict[str, list[tuple[tuple[str, ...], str, int]]] = {}
    for (phrase, name), sign in sorted(terms.items(), key=lambda item: len(item[0][0])):
        if phrase:
            by_first_word.setdefault(phrase[0], []).append((phrase, name, sign))
    return by_first_word
