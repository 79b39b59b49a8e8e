"""Which terms follow which in adjacent sentences: the probability model of Lapata 2003.

P(b | a) = (c(a, b) + 1000 P(b)) / (c(a) + 1000), where c(a) sums c(a, b) over b and P(b) is add-one smoothed.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from ordering.features.similarity import count_terms, divide
from wrappers.drivers.interface import Floats, Integers

Terms = Sequence[Sequence[str]]  # one text: the terms of each sentence

_PRIOR_WEIGHT = 1000
_INNER_FOLDS = 5
_START = 0  # stands before each text's first sentence
_UNSEEN = 1
_FIRST_TERM = 2


@dataclass(frozen=True, slots=True)
class Transitions:
    """Means over the terms of one text's sentences; NaN where a sentence has none."""

    log_ratio: Floats  # [u, v]: log P(b | a) / P(b) over the terms a of u and b of v
    start_log_ratio: Floats  # [v]: the same, after the start state
    log_prior: Floats  # [v]: log P(b)

    def log_pairs(self, *, ratio: bool) -> Floats:
        return self.log_ratio if ratio else self.log_ratio + self.log_prior

    def log_starts(self, *, ratio: bool) -> Floats:
        return self.start_log_ratio if ratio else self.start_log_ratio + self.log_prior

    def geometric_mean(self, *, ratio: bool) -> Floats:
        """Return the pair feature. A sentence without terms gives a ratio of 1, or a probability of 0."""
        logs = self.log_pairs(ratio=ratio)
        return np.where(np.isnan(logs), float(ratio), np.exp(logs))


class TransitionTable:
    """Counts of adjacent terms. `pairs` holds a * len(frequencies) + b, sorted, and `counts` each c(a, b)."""

    def __init__(self, terms: list[str], frequencies: Integers, pairs: Integers, counts: Integers) -> None:
        self._ids = {term: number for number, term in enumerate(terms, _FIRST_TERM)}
        self._frequencies, self._pairs, self._counts = frequencies, pairs, counts
        self._width = len(frequencies)
        self._priors = (frequencies + 1) / (frequencies.sum() + len(terms) + 1)
        self._totals = np.bincount(pairs // self._width, weights=counts, minlength=self._width)

    @classmethod
    def count(cls, texts: Sequence[Terms]) -> Self:
        terms = sorted({term for text in texts for sentence in text for term in sentence})
        ids = {term: number for number, term in enumerate(terms, _FIRST_TERM)}
        width = len(terms) + _FIRST_TERM
        seen, pairs = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for text in texts:
            previous = np.array([_START])
            for sentence in text:
                current = np.array([ids[term] for term in sentence], dtype=np.int64)
                seen.append(current)
                pairs.append(np.add.outer(previous * width, current).ravel())
                previous = current
        distinct, counts = np.unique(np.concatenate(pairs), return_counts=True)
        return cls(terms, np.bincount(np.concatenate(seen), minlength=width), distinct, counts)

    def measure(self, text: Terms) -> Transitions:
        terms, counts = count_terms(text)
        shares = divide(counts, counts.sum(axis=1, keepdims=True))
        ids = np.array([self._ids.get(term, _UNSEEN) for term in terms], dtype=np.int64)
        given = np.append(ids, _START)
        priors = self._priors[ids]
        totals = self._totals[given, None]
        ratios = (self._look_up(given, ids) / priors + _PRIOR_WEIGHT) / (totals + _PRIOR_WEIGHT)
        towards = np.log(ratios) @ shares.T
        blank = np.where(counts.any(axis=1), 0.0, np.nan)
        return Transitions(
            log_ratio=shares @ towards[:-1] + np.add.outer(blank, blank),
            start_log_ratio=towards[-1] + blank,
            log_prior=shares @ np.log(priors) + blank,
        )

    def _look_up(self, given: Integers, following: Integers) -> Integers:
        wanted = np.add.outer(given * self._width, following)
        if not len(self._pairs):
            return np.zeros_like(wanted)
        places = np.minimum(np.searchsorted(self._pairs, wanted), len(self._pairs) - 1)
        return np.where(self._pairs[places] == wanted, self._counts[places], 0)

    def save(self, path: Path) -> None:
        terms = np.frombuffer(json.dumps(list(self._ids)).encode(), dtype=np.uint8)
        counts = self._counts.astype(np.uint32)
        np.savez(path, terms=terms, frequencies=self._frequencies, pairs=self._pairs, counts=counts)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            terms = json.loads(stored["terms"].tobytes())
            return cls(terms, stored["frequencies"], stored["pairs"], stored["counts"])


def or_mean(logs: Floats) -> Floats:
    """Replace each NaN, which a sentence without terms gives, by the mean of the others."""
    return np.nan_to_num(logs, nan=0.0 if np.isnan(logs).all() else float(np.nanmean(logs)))


def measure_out_of_fold(texts: Sequence[Terms]) -> list[Transitions]:
    """Measure each training text with a table that has not counted it, as a test text will be measured."""
    # A text's fold follows from its terms, so that its copies are held out with it.
    distinct: dict[tuple[tuple[str, ...], ...], int] = {}
    folds = [distinct.setdefault(tuple(map(tuple, text)), len(distinct)) % _INNER_FOLDS for text in texts]
    measured: dict[int, Transitions] = {}
    for held_out in range(_INNER_FOLDS):
        table = TransitionTable.count([texts[index] for index, fold in enumerate(folds) if fold != held_out])
        for index, fold in enumerate(folds):
            if fold == held_out:
                measured[index] = table.measure(texts[index])
    return [measured[index] for index in range(len(texts))]
