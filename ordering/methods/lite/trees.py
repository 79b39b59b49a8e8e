"""Runs lite's boosted trees in numpy: one forest for each of the four score terms.

Scoring follows QuickScorer (Lucchese et al. 2015). A tree's leaves are the bits of one integer, from left to right.
Each test that sends a row to the right strikes out the leaves on its left, and the lowest bit that survives is
the row's leaf. Tests can thus be applied in any order: a sentence's are applied once, not once for each pair.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES, Features
from ordering.methods.lite.word_scores import Floats32
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

Leaves = NDArray[np.uint32]

PAIR_TERMS = ("precedes", "follows")
END_TERMS = ("first", "last")
MOST_LEAVES = 32

_ALL_LEAVES = 0xFFFFFFFF
_PAIRS_AT_ONCE = 2048


class Forest(NamedTuple):
    """Arrays of [tree, node]. Nodes 0 to 31 are the leaves from left to right, and node 32 is the root."""

    feature: NDArray[np.int16]  # -1 for a leaf or an unused node
    threshold: Floats  # a row goes left if its value is at most this
    left: NDArray[np.int8]
    right: NDArray[np.int8]
    left_leaves: Leaves
    value: Floats  # of an inner node, the mean over the training rows that reached it

    @classmethod
    def from_lightgbm(cls, dumped: Mapping[str, Any]) -> Self:
        shape = (len(dumped["tree_info"]), 2 * MOST_LEAVES)
        forest = cls(
            np.full(shape, -1, np.int16),
            np.zeros(shape),
            np.zeros(shape, np.int8),
            np.zeros(shape, np.int8),
            np.zeros(shape, np.uint32),
            np.zeros(shape),
        )
        for tree, info in enumerate(dumped["tree_info"]):
            if forest._add(tree, info["tree_structure"], 0)[0] != MOST_LEAVES:  # a lone leaf
                forest.value[tree, MOST_LEAVES] = forest.value[tree, 0]
        return forest

    def _add(self, tree: int, node: Mapping[str, Any], first_leaf: int) -> tuple[int, int]:
        """Store a subtree, and return the number of its root and of the next free leaf."""
        if "leaf_value" in node:
            self.value[tree, first_leaf] = node["leaf_value"]
            return first_leaf, first_leaf + 1
        at = tree, MOST_LEAVES + node["split_index"]
        self.left[at], middle = self._add(tree, node["left_child"], first_leaf)
        self.right[at], end = self._add(tree, node["right_child"], middle)
        self.feature[at], self.threshold[at] = node["split_feature"], node["threshold"]
        self.left_leaves[at], self.value[at] = (1 << middle) - (1 << first_leaf), node["internal_value"]
        return at[1], end

    def total(self, surviving: Leaves) -> Floats:
        """Return the forest's score, given each tree's surviving leaves along the last axis."""
        leaf = np.bitwise_count(~surviving & (surviving - np.uint32(1)))
        scores: Floats = self.value.take(leaf + np.arange(0, self.value.size, 2 * MOST_LEAVES)).sum(axis=-1)
        return scores

    def contributions(self, rows: Floats32) -> Floats:
        """Return [row, feature]: how far the feature's tests moved the score on the way down (Saabas's method)."""
        totals = np.zeros(rows.size)
        row, tree = np.indices((len(rows), len(self.value))).reshape(2, -1)
        node = np.full(len(row), MOST_LEAVES)
        while (inner := self.feature[tree, node] >= 0).any():
            row, tree, node = row[inner], tree[inner], node[inner]
            feature = self.feature[tree, node]
            goes_left = rows[row, feature] <= self.threshold[tree, node]
            child = np.where(goes_left, self.left[tree, node], self.right[tree, node])
            moved = self.value[tree, child] - self.value[tree, node]
            totals += np.bincount(row * rows.shape[1] + feature, moved, rows.size)
            node = child
        return totals.reshape(rows.shape)


class SplitTable:
    """A look-up table for a forest's tests of `count` features, beginning with feature `start`."""

    def __init__(self, forest: Forest, start: int, count: int) -> None:
        self._columns, cuts, tables = [], [], []
        for column in range(count):
            tree, node = np.nonzero(forest.feature == start + column)
            if len(tree) or not column:
                thresholds, rank = np.unique(forest.threshold[tree, node], return_inverse=True)
                # Row k holds the leaves that are left once a value exceeds k thresholds.
                table = np.full((len(thresholds) + 1, len(forest.value)), _ALL_LEAVES, dtype=np.uint32)
                np.bitwise_and.at(table, (rank + 1, tree), ~forest.left_leaves[tree, node])
                self._columns.append(column)
                cuts.append(thresholds)
                tables.append(np.bitwise_and.accumulate(table))
        self._thresholds = np.full((max(map(len, cuts)), len(cuts), 1), np.inf)
        for at, thresholds in enumerate(cuts):
            self._thresholds[: len(thresholds), at, 0] = thresholds
        self._starts = np.cumsum([0, *map(len, tables[:-1])])[:, None]
        self._table = np.vstack(tables)

    def surviving(self, rows: Floats32) -> Leaves:
        """Return [row, tree]: the leaves that these tests do not strike out."""
        return np.vstack([self._surviving(rows[at : at + 64]) for at in range(0, len(rows), 64)])

    def _surviving(self, rows: Floats32) -> Leaves:
        exceeded = (rows.T[self._columns].astype(np.float64) > self._thresholds).sum(axis=0, dtype=np.uint8)
        leaves: Leaves = np.bitwise_and.reduce(self._table[self._starts + exceeded])
        return leaves


class Terms:
    """The four forests, ready to score a text."""

    def __init__(self, forests: Mapping[str, Forest]) -> None:
        self.forests = forests
        width = len(SENTENCE_FEATURES)
        self._own = {term: SplitTable(forests[term], 0, width) for term in TERMS}
        self._other = {term: SplitTable(forests[term], width, width) for term in PAIR_TERMS}
        self._pair = {term: SplitTable(forests[term], 2 * width, len(PAIR_FEATURES)) for term in PAIR_TERMS}

    def of(self, features: Features) -> dict[str, Floats]:
        """Return each term's log odds, before calibration."""
        terms = {term: self._of_pairs(term, features) for term in PAIR_TERMS}
        terms["precedes"] = (terms["precedes"] - terms["precedes"].T) / 2
        for term in END_TERMS:
            terms[term] = self.forests[term].total(self._own[term].surviving(features.sentences))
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
            scores[some] = self.forests[term].total(leaves)
        np.fill_diagonal(scores, 0)
        return scores
