"""The entity grid of Barzilay and Lapata 2008, with syntax and salience and without coreference."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import ClassVar

import numpy as np

from ordering.errors import InputError
from ordering.features.entity_grid import TRANSITIONS, transition_shares
from ordering.methods.method import Method
from ordering.methods.settings import Setting
from ordering.paragraph import Paragraph
from ordering.search.scores import Scores
from wrappers.drivers.interface import Rows

_SHUFFLES = 20  # section 4.2
_MODEL = "grid.model"


class EntityGrid(Method):
    """A ranking SVM learns to prefer a text's own grid to those of its shuffles.

    Transitions have length 2, so an order's score is a sum over neighbours, and search can find the best one.
    """

    annotations = "dependencies"
    _declared_settings: ClassVar[Mapping[str, Setting]] = {"cost": Setting("10", between=(1e-9, 1e6))}

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        generator, rows = np.random.default_rng(self.seed), []
        for paragraph in paragraphs:
            shares, original = transition_shares(paragraph.sentences), np.arange(len(paragraph))
            shuffles = generator.permuted(np.tile(original, (_SHUFFLES, 1)), axis=1)
            orders = np.vstack([original, np.unique(shuffles[(shuffles != original).any(axis=1)], axis=0)])
            rows.append(shares[orders[:, :-1], orders[:, 1:]].sum(axis=1))
        if not any(grids.any() for grids in rows):
            raise InputError("the training texts have no nouns, so their entity grids are empty")
        self._tools.ranker.fit(
            Rows(TRANSITIONS, np.concatenate(rows).astype(np.float32)),
            np.concatenate([np.arange(len(grids)) == 0 for grids in rows]).astype(np.float64),
            np.repeat(np.arange(len(rows)), [len(grids) for grids in rows]),
            folder / _MODEL,
            cost=float(self._settings["cost"]),
            loss=2,
        )

    def load(self, folder: Path) -> None:
        self._weights, _ = self._tools.ranker.weights(folder / _MODEL, TRANSITIONS)

    def score(self, paragraph: Paragraph) -> Scores:
        return Scores(follows=transition_shares(paragraph.sentences) @ self._weights)

    def _identities(self) -> dict[str, str]:
        return {"ranker": self._tools.ranker.identity()}

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        parts = transition_shares(paragraph.sentences) * self._weights
        leads = (parts[u, v] - parts[v, u] for u, v in pairwise(order))
        links = [{name: float(x) for name, x in zip(TRANSITIONS, lead, strict=True) if x} for lead in leads]
        return [{}, *links]
