"""Link probabilities for many short texts at once. `marginals` takes one at a time, too slowly to fit with."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ordering.search.problem import Floats, Indices
from ordering.search.scores import TERMS, Scores


class Batch:
    """Texts of one size, each with all four terms."""

    def __init__(self, texts: Sequence[Scores]) -> None:
        precedes, self._follows, self._first, self._last = (
            np.array([text.terms()[term] for text in texts]) for term in TERMS
        )
        self._size = size = self._first.shape[1]
        members = np.arange(1 << size)[:, None] >> np.arange(size) & 1
        self._after = members @ precedes  # [text, subset, v]: what v earns by coming after the subset

    def probabilities(self, weights: Floats) -> Floats:
        """Return [text, link]: the probability that sentence 0 opens, that 1 follows it, ..., that the last closes."""
        links = np.exp(weights[1] * self._follows)
        opening, closing = np.exp(weights[2] * self._first), np.exp(weights[3] * self._last)
        layers = _layers(self._size)
        earned = [np.exp(weights[0] * self._after[:, layer.subsets, layer.sentence]) for layer in layers]
        # [text, subset, v]: the summed weight of all orders of the subset that end in v.
        endings: list[Floats] = []
        for layer, gain in zip(layers, earned, strict=True):
            onward = endings[-1] @ links if endings else opening[:, None]
            endings.append(np.zeros((len(links), layer.targets, self._size)))
            endings[-1][:, layer.target, layer.sentence] = onward[:, layer.source, layer.sentence] * gain
        closed = endings.pop()[:, 0] * closing
        # [text, subset, v]: the summed weight of all ways to finish, from the subset ending in v, or going on with v.
        from_end, through = closing[:, None], np.zeros((len(links), self._size - 1))
        for layer, gain in zip(layers[::-1], earned[::-1], strict=True):
            from_next = np.zeros((len(links), layer.source[-1] + 1, self._size))
            from_next[:, layer.source, layer.sentence] = from_end[:, layer.target, layer.sentence] * gain
            if endings:
                through += (endings.pop()[:, :, :-1] * from_next[:, :, 1:]).sum(axis=1)
                from_end = from_next @ links.transpose(0, 2, 1)
        linked = np.column_stack(
            [opening[:, 0] * from_next[:, 0, 0], through * links.diagonal(1, 1, 2), closed[:, -1]]
        )
        return np.asarray(linked / closed.sum(axis=1, keepdims=True))


class _Layer(NamedTuple):
    """Every way to add one sentence to a subset of one size."""

    subsets: Indices  # as bit masks
    sentence: Indices
    source: Indices  # the subset's number among those of its size
    target: Indices  # the same, once the sentence is added
    targets: int


@cache
def _layers(size: int) -> list[_Layer]:
    counts = np.bitwise_count(np.arange(1 << size))
    layers = []
    for placed in range(size):
        subsets, larger = np.flatnonzero(counts == placed), np.flatnonzero(counts == placed + 1)
        source, sentence = np.nonzero(~subsets[:, None] >> np.arange(size) & 1)
        target = np.searchsorted(larger, subsets[source] | 1 << sentence)
        layers.append(_Layer(subsets[source], sentence, source, target, len(larger)))
    return layers
