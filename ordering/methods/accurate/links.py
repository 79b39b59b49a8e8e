"""Checks the plausible links one at a time, with a linear probe on the pretrained encoder.

Fine-tuning on whole texts costs ALBERT much of its sense of which sentence directly follows another, so the
encoder that reads the pairs is left as it was pretrained.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ordering.methods.accurate.inputs import Passage
from ordering.methods.accurate.runtime import PairRuntime, Terms
from ordering.methods.calibration import UNFITTED, scores_of
from ordering.search.marginals import marginals
from ordering.search.pins import Pins
from wrappers.common.files import replacing
from wrappers.drivers.interface import Floats

_GRAPH, _PROBE = "pairs.onnx", "pairs.npz"

# All were chosen on texts that no test uses.
_WEIGHTS = {"precedes": 0.61, "follows": 0.39, "first": 0.61, "last": 0.61}  # of the network's terms
_PAIR = 2.75  # the probe's weight in `follows`
# In a text of more sentences the probe counts for less, or its links would misplace whole passages.
_FULLY_TRUSTED = 4.5
_SETTLED = 0.95  # a link this likely, as pins may make it, is not worth reading
_ROUNDS = 4  # each reads a link for every two sentences, at most
_PLAUSIBLE, _OVER_CHANCE = 0.2, 1.2  # a link is read if it has this probability, or this many times chance


@dataclass(frozen=True, slots=True, eq=False)
class Probe:
    graph: bytes
    weights: Floats  # of the pooled state, and last of 1
    guess: Floats  # the slope and intercept of the probe's log odds on the network's, for a link that is not read
    fully_trusted: float = _FULLY_TRUSTED

    def save(self, folder: Path) -> None:
        with replacing(folder / _GRAPH) as temporary:
            temporary.write_bytes(self.graph)
        with replacing(folder / _PROBE) as temporary, temporary.open("wb") as stream:
            np.savez(stream, weights=self.weights, guess=self.guess, fully_trusted=self.fully_trusted)


def load_probe(folder: Path) -> Probe | None:
    """Return None for a model that has none: one of version 0.3.0, or one trained on very few texts."""
    if not (folder / _PROBE).exists():
        return None
    with np.load(folder / _PROBE) as arrays:
        fully_trusted = float(arrays.get("fully_trusted", math.inf))  # version 0.4.0 had no limit
        return Probe((folder / _GRAPH).read_bytes(), arrays["weights"], arrays["guess"], fully_trusted)


@dataclass(frozen=True, slots=True)
class LinkReader:
    probe: Probe
    runtime: PairRuntime

    def odds(self, texts: Sequence[Sequence[Passage]]) -> list[Floats]:
        """Return, for each pair of each text, the log odds that its second sentence directly follows its first."""
        *weights, bias = self.probe.weights
        return [np.array([row @ weights + bias for row in rows]) for rows in self.runtime.pooled(texts)]

    def with_links(
        self, texts: Sequence[Passage], terms: Sequence[Terms], pins: Sequence[Pins]
    ) -> list[Terms]:
        """Return the terms with the probe's evidence. What one round reads decides which links the next one does."""
        slope, intercept = self.probe.guess
        odds = [slope * each["follows"] + intercept for each in terms]
        unread = [~np.eye(len(text), dtype=bool) for text in texts]
        for _ in range(_ROUNDS):
            chosen = list(map(_worth_reading, map(self._joined, terms, odds), unread, pins))
            pairs = [
                [(text[u], text[v]) for u, v in links] for text, links in zip(texts, chosen, strict=True)
            ]
            for at, found in enumerate(self.odds(pairs)):
                place = tuple(chosen[at].T)
                odds[at][place], unread[at][place] = found, False
        return list(map(self._joined, terms, odds))

    def _joined(self, terms: Terms, odds: Floats) -> Terms:
        joined = terms | {name: weight * terms[name] for name, weight in _WEIGHTS.items()}
        trust = min(1, self.probe.fully_trusted / len(odds))
        return joined | {"follows": joined["follows"] + trust * _PAIR * odds}


def _worth_reading(terms: Terms, unread: np.ndarray, pins: Pins) -> np.ndarray:
    """Return the likeliest unread links, a row each."""
    chances = marginals(scores_of(terms, UNFITTED), pins).follows * unread
    chances[chances > _SETTLED] = 0
    best = np.argsort(-chances, axis=None, kind="stable")[: math.ceil(len(unread) / 2)]
    plausible = chances.flat[best] >= min(_PLAUSIBLE, _OVER_CHANCE / len(unread))
    return np.column_stack(np.divmod(best[plausible], len(unread)))
