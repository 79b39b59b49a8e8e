"""Lapata 2003 as Tan et al. use it: a first-order chain from a start state, followed greedily."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import numpy as np

from ordering.features.transitions import or_mean
from ordering.methods.method import Method
from ordering.methods.papers.transition_tables import LAPATA_TERMS, StoredTransitions
from ordering.methods.settings import SEARCH_SETTINGS, Setting, choice
from ordering.paragraph import Paragraph
from ordering.search.scores import Scores


class Lapata(Method):
    annotations = "dependencies"
    _declared_groups = LAPATA_TERMS
    _declared_settings: ClassVar[Mapping[str, Setting]] = {
        "search": replace(SEARCH_SETTINGS["search"], default="greedy"),
        "transition": choice("conditional", "ratio"),
    }

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        self.load(folder)
        for table in self._tables:
            table.fit(paragraphs)

    def load(self, folder: Path) -> None:
        self._tables = [StoredTransitions(kind, folder, self._tools) for kind in self._groups]

    def score(self, paragraph: Paragraph) -> Scores:
        ratio = self._settings["transition"] == "ratio"
        measured = [table.measure(paragraph) for table in self._tables]
        return Scores(
            first=np.mean([or_mean(each.log_starts(ratio=ratio)) for each in measured], axis=0),
            follows=np.mean([or_mean(each.log_pairs(ratio=ratio)) for each in measured], axis=0),
        )
