"""The four score terms of a text, each from its own forest."""

from collections.abc import Mapping

import numpy as np

from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES, Features
from ordering.methods.lite.trees import Forest, Tests, total
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

PAIR_TERMS = ("precedes", "follows")
END_TERMS = ("first", "last")

_PAIRS_AT_ONCE = 2048


class Terms:
    def __init__(self, forests: Mapping[str, Forest]) -> None:
        self.forests = forests
        width = len(SENTENCE_FEATURES)
        self._own = {term: Tests(forests[term], 0, width) for term in TERMS}
        self._other = {term: Tests(forests[term], width, width) for term in PAIR_TERMS}
        self._pair = {term: Tests(forests[term], 2 * width, len(PAIR_FEATURES)) for term in PAIR_TERMS}

    def of(self, features: Features) -> dict[str, Floats]:
        """Log odds, before calibration."""
        terms = {term: self._of_pairs(term, features) for term in PAIR_TERMS}
        terms["precedes"] = (terms["precedes"] - terms["precedes"].T) / 2
        for term in END_TERMS:
            terms[term] = total(self.forests[term], self._own[term].surviving(features.sentences))
        return terms

    def _of_pairs(self, term: str, features: Features) -> Floats:
        size = len(features)
        before, after = (tests[term].surviving(features.sentences) for tests in (self._own, self._other))
        scores = np.zeros((size, size))
        step = max(1, _PAIRS_AT_ONCE // size)
        for start in range(0, size, step):
            some = slice(start, start + step)
            leaves = self._pair[term].surviving(features.pairs[some].reshape(-1, len(PAIR_FEATURES)))
            leaves = leaves.reshape(-1, *after.shape) & before[some, None] & after
            scores[some] = total(self.forests[term], leaves)
        np.fill_diagonal(scores, 0)
        return scores
