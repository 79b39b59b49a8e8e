"""Cues that any reader would follow, as log odds that one sentence precedes another.

They are evidence and not pins. A text that dates all its sentences is a timeline, but in open prose two times that
are named in passing come in their order only two times in three.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ordering.features.sequence_marks import ORDINAL, RANK, Marks, marks_of
from wrappers.drivers.interface import Floats

_COUNTED = 6.0
_COUNTED_IN_PASSING = 2.0
_TIMED = 4.5
_TIMED_OFTEN = 2.5
_TIMED_IN_PASSING = 0.2
_INTRODUCES = 0.7
_DATED = 3.0
_DAY = 24 * 60
_DAWN = 5 * 60  # on a twelve-hour clock, an earlier time is taken for the afternoon
# A time in such a sentence may be that of a flashback, or of a report about an earlier event.
_LOOKS_BACK = re.compile(
    r"\b(?:had (?:been|\w+ed|first)|back in|earlier|previously|originally|since|because|said|ago|based on)\b",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"\W*(?:he|she|they|this|that|these|it(?! (?:was|is) an? )|so|then|but|and|after\w*)\b", re.IGNORECASE
)


class Cue(NamedTuple):
    name: str
    precedes: Floats  # [u, v]: what putting u before v earns


def written_cues(sentences: Sequence[str], precedes: Floats) -> list[Cue]:
    """Return the cues in the sentences' words. A model's `precedes` settles where a week or a day starts."""
    marks = marks_of(sentences)
    if len(marks) - marks.count(Marks()) < 2:
        return []
    times = _times(sentences, _chronology(marks, precedes - precedes.T))
    cues = [Cue("numbering", _counts(marks)), Cue("dates and times", times)]
    return [Cue(name, _with_introduction(sentences, weights)) for name, weights in cues if weights.any()]


def date_cues(times: Sequence[float | None]) -> list[Cue]:
    """Return the cue in the dates that came with the sentences."""
    earlier = _signs(times) > 0
    return [Cue("the given dates", np.where(earlier, _DATED, 0.0))] if earlier.any() else []


def _weight(signs: Floats) -> float:
    """Return the weight of marks that need not give the order, by how many sentences have them."""
    marked = signs.any(axis=1)
    if np.count_nonzero(signs) < 0.8 * marked.sum() * (marked.sum() - 1):  # a plan gives each its own place
        return _TIMED_IN_PASSING
    if marked.sum() >= 4 and marked.mean() >= 0.8:
        return _TIMED
    return _TIMED_OFTEN if marked.sum() >= 3 and marked.mean() >= 0.6 else _TIMED_IN_PASSING


def _times(sentences: Sequence[str], signs: Floats) -> Floats:
    if not signs.any():
        return signs
    weight, sure = _weight(signs), np.array([not _LOOKS_BACK.search(sentence) for sentence in sentences])
    if weight < _TIMED and not sure.all():
        weight = _TIMED_IN_PASSING
    return np.where(np.outer(sure, sure), weight, weight / 3) * (signs > 0)


def _with_introduction(sentences: Sequence[str], weights: Floats) -> Floats:
    """The one unmarked sentence beside a sequence tends to introduce it."""
    marked = (weights + weights.T).max(axis=1) >= _TIMED_OFTEN
    if marked.sum() != len(sentences) - 1 or _POINTS_BACK.match(sentences[marked.argmin()]):
        return weights
    introduced: Floats = weights + _INTRODUCES * np.outer(~marked, marked)
    return introduced


def _signs(values: Sequence[float | None] | Floats) -> Floats:
    """Return [u, v]: 1 if u's value is below v's, -1 if above, and 0 if they are equal or one is unknown."""
    known = np.array(values, dtype=float)
    signs: Floats = (known[:, None] < known) * 1.0 - (known[:, None] > known)
    return signs


def _counts(marks: Sequence[Marks]) -> Floats:
    """Only counts of the same thing are compared. An ordinal such as "Finally" is compared with all."""
    kinds = np.array([each.step[0] if each.step else "" for each in marks])
    general, ranks = np.isin(kinds, (ORDINAL, RANK)), kinds == RANK
    signs = _signs([each.step[1] if each.step else None for each in marks])
    signs *= (kinds[:, None] == kinds) | general[:, None] | general
    sure = np.outer(~ranks, ~ranks)
    weight = _COUNTED if (signs * sure).any(axis=1).sum() >= 3 else _COUNTED_IN_PASSING
    values = {each.step[1] for each in marks if each.step}
    runs_from_one = values >= {1, 2, 3} or (1 in values and len(values) > 3)
    return np.where(sure, weight, _weight(signs) if runs_from_one else _TIMED_IN_PASSING) * (signs > 0)


def _chronology(marks: Sequence[Marks], margins: Floats) -> Floats:
    """Return the signs of each pair, from the largest unit of time in which both are known and differ."""
    signs = np.zeros(margins.shape)
    years, months, days, weekdays, minutes = np.array([each[1:6] for each in marks], dtype=float).T
    if np.count_nonzero(~np.isnan([years, months, days, weekdays, minutes]), axis=1).max() < 2:
        return signs
    twelve_hour = np.array([each.dial == 12 for each in marks])
    clock = _DAY
    if twelve_hour[~np.isnan(minutes)].all():
        minutes, clock = (minutes - _DAWN) % (_DAY // 2), _DAY // 2
    elif not any(each.dial == 24 for each in marks):
        minutes = minutes + _DAY // 2 * (twelve_hour & (minutes < _DAWN))
    several_months = len(np.unique(months[np.isfinite(months)])) > 1  # if so, "the 21st" could be in any
    for unit in (
        _signs(years),
        _signs(months if np.isfinite(years).sum() > 1 else _unrolled(months, 12, margins)),
        _signs(days) * (np.isfinite(months) == np.isfinite(months)[:, None] if several_months else 1),
        _signs(_unrolled(weekdays, 7, margins)),
        _signs(
            minutes
            if np.isfinite([days, weekdays]).sum(axis=1).max() > 1
            else _unrolled(minutes, clock, margins)
        ),
    ):
        signs = np.where(signs, signs, unit)
    return signs


def _unrolled(values: Floats, cycle: int, margins: Floats) -> Floats:
    """Let a run cross the end of a week, day or year, if its longest gap and the model's margins favour that."""
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < 2:
        return values
    gaps = np.diff(distinct)
    longer_by = (gaps.max() - (cycle - gaps.sum())) / cycle
    early, late = values <= distinct[gaps.argmax()], values > distinct[gaps.argmax()]
    crosses = longer_by > 0 and 4 * longer_by - 1.4 + margins[np.ix_(late, early)].mean() > 0
    unrolled: Floats = values + cycle * (early & crosses)
    return unrolled
