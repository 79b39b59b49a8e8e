"""Runs boosted trees in numpy.

Scoring follows QuickScorer (Lucchese et al. 2015). A tree's leaves are the bits of one integer, from left to right.
Each test that sends a row to the right strikes out the leaves on its left, and the lowest bit that survives is
the row's leaf. Tests can thus be applied in any order: a sentence's are applied once, not once for each pair.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ordering.methods.lite.word_scores import Floats32
from wrappers.drivers.interface import Floats

Leaves = NDArray[np.uint32]

MOST_LEAVES = 32
_ALL_LEAVES = 0xFFFFFFFF


@dataclass(frozen=True, slots=True)
class Forest:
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
        """Returns the node's number and the number of the next free leaf."""
        if "leaf_value" in node:
            self.value[tree, first_leaf] = node["leaf_value"]
            return first_leaf, first_leaf + 1
        at = tree, MOST_LEAVES + node["split_index"]
        self.left[at], middle = self._add(tree, node["left_child"], first_leaf)
        self.right[at], end = self._add(tree, node["right_child"], middle)
        self.feature[at], self.threshold[at] = node["split_feature"], node["threshold"]
        self.left_leaves[at], self.value[at] = (1 << middle) - (1 << first_leaf), node["internal_value"]
        return at[1], end

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def contributions(self, rows: Floats32) -> Floats:
        """[row, feature]: how far the tests of each feature moved the score on the way down (Saabas's method)."""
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


class Tests:
    """A forest's tests of `count` features, beginning with feature `start`."""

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
        """[row, tree]: the leaves that these tests leave."""
        return np.vstack([self._surviving(rows[at : at + 64]) for at in range(0, len(rows), 64)])

    def _surviving(self, rows: Floats32) -> Leaves:
        exceeded = (rows.T[self._columns].astype(np.float64) > self._thresholds).sum(axis=0, dtype=np.uint8)
        leaves: Leaves = np.bitwise_and.reduce(self._table[self._starts + exceeded])
        return leaves


def total(forest: Forest, surviving: Leaves) -> Floats:
    """The forest's score, given the leaves that all its tests leave along the last axis."""
    leaf = np.bitwise_count(~surviving & (surviving - np.uint32(1)))
    scores: Floats = forest.value.take(leaf + np.arange(0, forest.value.size, 2 * MOST_LEAVES)).sum(axis=-1)
    return scores
