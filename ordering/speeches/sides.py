"""The side that a source's headings give its sentences."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ordering.errors import InputError
from ordering.readers.sections import Section
from ordering.speeches.index import Quote
from ordering.speeches.motion import Motion, analyse
from ordering.speeches.words import CURBING_VERBS, CURBS, base_of, stems_of, tokens_of

MYTH = "its source calls it a myth"
HEADED = "stands under a heading for this side"
ASIDE = "a reminder or a reference"

_SIGNS = {"for": 1, "benefits": 1, "against": -1, "harms": -1, "counterpoint": -1}
_FIRM, _ENOUGH = 3.0, 1.5  # log odds
_SUREST = 2.0  # the most that one sentence may say against its heading
_THE_MOTION = frozenset(map(base_of, "motion resolution proposal plan idea change policy it this".split()))  # noqa: SIM905


class Hint(NamedTuple):
    side: int  # +1 for the motion, -1 against it
    firm: bool  # whether the heading names a side, and is to be believed over the sentence


def disowned(quote: Quote) -> str | None:
    """Return why a sentence is not its author's claim, if its heading says so."""
    section = quote.setting.section
    return section and {"myth": MYTH, "aside": ASIDE}.get(section.kind)


def hints_of(leans: Mapping[Quote, float], motion: Motion) -> dict[Quote, Hint]:
    """Return what their headings say of these sentences. `leans` are the log odds that each is for the motion.

    "Pros" may be those of gambling or of a ban, and "For" may be for the opposite motion. So the sentences under a
    pair of headings vote on which way round it is.
    """
    groups: dict[tuple[int, bool, float, str], dict[Quote, int]] = defaultdict(dict)
    unmarked = defaultdict(list)
    sections = {(each.document, each.setting.section.kind) for each in leans if each.setting.section}
    for quote, lean in leans.items():
        section = quote.setting.section
        if section and section.kind in _SIGNS:
            prior = _prior(section, quote.setting.title, motion)
            if not prior and {(quote.document, "for"), (quote.document, "against")} <= sections:
                prior = _prior(
                    section._replace(subject=""), quote.setting.title, motion
                )  # its pair says what it is
            apart = "" if prior else section.subject
            groups[quote.document, section.kind == "counterpoint", prior, apart][quote] = _SIGNS[section.kind]
        elif not section:
            unmarked[quote.document].append(lean)
    hints: dict[Quote, Hint] = {}
    for (document, counters, prior, _), signs in groups.items():
        votes = [sign * leans[quote] for quote, sign in signs.items()]
        odds = prior + _vote(votes + unmarked[document] if counters else votes)
        is_pair = len(set(signs.values())) == 2  # which must be one way round or the other
        if abs(prior) == _FIRM or abs(odds) >= _ENOUGH / (1 + 2 * is_pair):
            way = 1 if odds > 0 else -1
            hints |= {quote: Hint(way * sign, abs(prior) == _FIRM) for quote, sign in signs.items()}
    return hints


def _vote(leans: list[float]) -> float:
    return sum(min(max(lean, -_SUREST), _SUREST) for lean in leans) / math.sqrt(sum(map(bool, leans)) or 1)


def _prior(section: Section, title: str | None, motion: Motion) -> float:
    """Return the log odds that "for" or "benefits" means for the motion, going by the heading's words alone."""
    bases = {base_of(token) for token in tokens_of(section.subject)}
    weight = _FIRM if section.kind in ("for", "against") else _ENOUGH
    if section.kind == "counterpoint":
        return 0
    if bases & _THE_MOTION:
        return weight * _way_of(title, motion)
    if bases & (CURBS | CURBING_VERBS):
        return -weight * motion.polarity
    if bases:
        return weight * motion.polarity * _names_subject(section.subject, motion)
    return weight * _way_of(title, motion) if weight == _FIRM or motion.polarity > 0 else 0


def _way_of(title: str | None, motion: Motion) -> int:
    """Return -1 if the title is a motion to curb what ours wants, and otherwise +1."""
    if not title or motion.polarity < 0 or not _names_subject(title, motion):
        return 1
    try:
        return analyse(title).polarity
    except InputError:
        return 1


def _names_subject(text: str, motion: Motion) -> bool:
    return any(each.stem in stems_of(text) for each in motion.keywords if each.role == "subject")
