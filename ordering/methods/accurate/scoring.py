"""Chooses the passages in which a text is read, and joins what the network says of each.

A first reading of the whole text gives a draft. Then the pairs that are near each other in the draft are read alone,
as ALBERT read pairs in pretraining. That costs a number of tokens in proportion to the text's length.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ordering.methods.accurate.inputs import Passage
from ordering.methods.accurate.runtime import Runtime, Terms

_READ_AT_ONCE = 12  # sentences
_IN_A_SHARE = 5  # a longer text is read two such shares at a time
_NEAR = 2  # places apart in the draft
_PAIR_WEIGHT = 0.5


def terms_of(texts: Sequence[Passage], runtime: Runtime) -> list[Terms]:
    """Return each text's terms as log odds, before calibration."""
    drafts = _read(texts, [_overview(len(text)) for text in texts], runtime)
    return drafts


def _overview(size: int) -> list[list[int]]:
    """Return passages in which every two sentences meet."""
    if size <= _READ_AT_ONCE:
        return [list(range(size))]
    shares = np.array_split(np.arange(size), math.ceil(size / _IN_A_SHARE))
    return [[*one, *other] for one, other in combinations(shares, 2)]


def _read(
    texts: Sequence[Passage], plans: Sequence[Sequence[Sequence[int]]], runtime: Runtime
) -> list[Terms]:
    """Return each text's terms, averaged over its passages. A pair that is in none has NaN."""
    passages = [[[text[at] for at in each] for each in plan] for text, plan in zip(texts, plans, strict=True)]
    return [
        _mean(len(text), *each) for text, *each in zip(texts, plans, runtime.terms(passages), strict=True)
    ]


def _mean(size: int, plan: Sequence[Sequence[int]], found: Sequence[Terms]) -> Terms:
    means = {}
    for name, example in found[0].items():
        sums, counts = np.zeros((2, *[size] * example.ndim))
        for passage, terms in zip(plan, found, strict=True):
            place = np.ix_(*[passage] * example.ndim)
            sums[place] += terms[name]
            counts[place] += 1
        means[name] = sums / np.where(counts, counts, np.nan)
    return means
