"""Chooses the passages in which a text is read, and joins what the network says of each."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from ordering.methods.accurate.inputs import Passage
from ordering.methods.accurate.runtime import Runtime, Terms
from ordering.methods.calibration import UNFITTED, scores_of
from ordering.search.solve import Search, solve

Plan = Sequence[Sequence[int]]  # the sentences of each passage

_READ_AT_ONCE = 12  # sentences
_IN_A_SHARE = 5  # a longer text is read two such shares at a time
_SECOND_READING = 0.5  # its weight beside the first
_NEIGHBOURS = 0.4  # their weight in `follows`. They add nothing to the other terms.
_DRAFTING = Search(exact_limit=_READ_AT_ONCE)


def terms_of(texts: Sequence[Passage], runtime: Runtime) -> list[Terms]:
    """Return each text's terms as log odds, before calibration."""
    return _read(texts, [_overview(len(text)) for text in texts], runtime)


def read_again(texts: Sequence[Passage], found: list[Terms], runtime: Runtime) -> list[Terms]:
    """Refine the terms, for a model that has no probe for links.

    The text is read in its best order so far, which looks more like the prose of pretraining, and then each two
    neighbours of that order are read alone.
    """
    drafts = [solve(scores_of(terms, UNFITTED), search=_DRAFTING)[0].order for terms in found]
    again = _read(texts, list(map(_windows, drafts)), runtime)
    neighbours = _read(texts, [list(pairwise(draft)) for draft in drafts], runtime)
    for terms, second, pairs in zip(found, again, neighbours, strict=True):
        for name, term in terms.items():
            term += _SECOND_READING * np.nan_to_num(second[name] - term)
        terms["follows"] += _NEIGHBOURS * np.nan_to_num(pairs["follows"] - terms["follows"])
    return found


def _overview(size: int) -> Plan:
    """Return passages in which every two sentences meet."""
    if size <= _READ_AT_ONCE:
        return [range(size)]
    shares = np.array_split(np.arange(size), math.ceil(size / _IN_A_SHARE))
    return [[*one, *other] for one, other in combinations(shares, 2)]


def _windows(draft: Sequence[int]) -> Plan:
    if len(draft) <= _READ_AT_ONCE:
        return [draft]
    return [
        draft[start : start + 2 * _IN_A_SHARE] for start in range(0, len(draft) - _IN_A_SHARE, _IN_A_SHARE)
    ]


def _read(texts: Sequence[Passage], plans: Sequence[Plan], runtime: Runtime) -> list[Terms]:
    """Return each text's terms, averaged over its passages. A pair that is in none has NaN."""
    passages = [[[text[at] for at in each] for each in plan] for text, plan in zip(texts, plans, strict=True)]
    return list(map(_mean, map(len, texts), plans, runtime.terms(passages)))


def _mean(size: int, plan: Plan, found: Sequence[Terms]) -> Terms:
    means = {}
    for name, example in found[0].items():
        sums, counts = np.zeros((2, *[size] * example.ndim))
        for passage, terms in zip(plan, found, strict=True):
            place = np.ix_(*[passage] * example.ndim)
            sums[place] += terms[name]
            counts[place] += 1
        means[name] = sums / np.where(counts, counts, np.nan)
    return means
