"""Cues that any reader would follow, as log odds that one sentence precedes another.

They are evidence and not pins. A text that dates all its sentences is a timeline, but in open prose two times that
are named in passing come in their order only two times in three.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ordering.features.sequence_marks import Marks, marks_of, months_come_first
from wrappers.drivers.interface import Floats

_COUNTED = 6.0
_COUNTED_IN_PASSING = 2.0
_TIMED = 4.5
_TIMED_OFTEN = 1.0
_TIMED_IN_PASSING = 0.2
_DATED = 3.0
_DAY = 24 * 60
_DAWN = 5 * 60  # on a twelve-hour clock, an earlier time is taken for the afternoon
# A time in such a sentence may be that of a flashback, and not of the story.
_LOOKS_BACK = re.compile(
    r"\b(?:had (?:been|\w+ed|first)|back in|earlier|previously|originally|since)\b", re.IGNORECASE
)
# A quick test that a sentence may hold a mark, since most texts have none.
_MAY_BE_MARKED = re.compile(
    r"\d|day\b|noon|midnight|clock|first|second|third|th\b(?<!with)|thly|last|final|\b(?:one|two|three|four|five|six"
    r"|seven|eight|nine|ten|eleven|twelve)\b|(?-i:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)",
    re.IGNORECASE,
)
_UNMARKED = Marks(None, None, None, None, None, None, None)


class Cue(NamedTuple):
    name: str
    precedes: Floats  # [u, v]: what putting u before v earns


def written_cues(sentences: Sequence[str], precedes: Floats) -> list[Cue]:
    """Return the cues in the sentences' words. A model's `precedes` settles where a week or a day starts."""
    suspects = [_MAY_BE_MARKED.search(sentence) for sentence in sentences]
    if sum(map(bool, suspects)) < 2:
        return []
    month_first = months_come_first(list(sentences))
    marks = [
        marks_of(sentence, month_first) if suspect else _UNMARKED
        for sentence, suspect in zip(sentences, suspects, strict=True)
    ]
    cues = [Cue("numbering", _counts(marks))] if sum(each.step is not None for each in marks) > 1 else []
    signs = _chronology(marks, precedes - precedes.T)
    if signs.any():
        sure = np.array([not _LOOKS_BACK.search(sentence) for sentence in sentences])
        weight = _weight_of_times(signs.any(axis=1))
        cues.append(Cue("dates and times", (signs > 0) * np.where(np.outer(sure, sure), weight, weight / 3)))
    return [cue for cue in cues if cue.precedes.any()]


def date_cues(times: Sequence[float | None]) -> list[Cue]:
    """Return the cue in the dates that came with the sentences."""
    earlier = _signs(times) > 0
    return [Cue("the given dates", _DATED * earlier)] if earlier.any() else []


def _weight_of_times(timed: np.ndarray) -> float:
    if timed.sum() >= 4 and timed.mean() >= 0.8:
        return _TIMED
    if timed.sum() >= 3 and timed.mean() >= 0.6:
        return (_TIMED + _TIMED_OFTEN) / 2 if timed.all() else _TIMED_OFTEN
    return _TIMED_IN_PASSING


def _signs(values: Sequence[float | None] | Floats) -> Floats:
    """Return [u, v]: 1 if u's value is below v's, -1 if above, and 0 if they are equal or one is unknown."""
    known = np.array(values, dtype=float)
    signs: Floats = (known[:, None] < known) * 1.0 - (known[:, None] > known)
    return signs


def _counts(marks: Sequence[Marks]) -> Floats:
    """Only counts of the same thing are compared. An ordinal such as "Finally" is compared with all."""
    kinds = np.array([each.step[0] if each.step else "" for each in marks])
    ordinal = kinds == "ordinal"
    comparable = (kinds[:, None] == kinds) | ordinal[:, None] | ordinal
    signs = _signs([each.step[1] if each.step else None for each in marks]) * comparable
    weights: Floats = (signs > 0) * (_COUNTED if signs.any(axis=1).sum() >= 3 else _COUNTED_IN_PASSING)
    return weights


def _chronology(marks: Sequence[Marks], margins: Floats) -> Floats:
    """Return the signs of each pair, from the largest unit of time in which both are known and differ."""
    signs = np.zeros(margins.shape)
    years, months, days, weekdays, minutes = np.array([each[1:6] for each in marks], dtype=float).T
    if np.count_nonzero(~np.isnan([years, months, weekdays, minutes]), axis=1).max() < 2:
        return signs
    twelve_hour = np.array([each.dial == 12 for each in marks])
    clock = _DAY
    if twelve_hour[~np.isnan(minutes)].all():
        minutes, clock = (minutes - _DAWN) % (_DAY // 2), _DAY // 2
    elif not any(each.dial == 24 for each in marks):
        minutes = minutes + _DAY // 2 * (twelve_hour & (minutes < _DAWN))
    for unit in (
        _signs(years),
        _signs(months if np.isfinite(years).sum() > 1 else _unrolled(months, 12, margins)),
        _signs(days),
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
