"""Tan, Wan and Xiao 2013: learn PREF(u, v) by ranking or by classification, then search for the best order."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np

from ordering.features.normalisation import squash
from ordering.features.similarity import overlap, similarity
from ordering.features.transitions import Transitions
from ordering.methods.method import Method
from ordering.methods.papers.explanation import pair_contrasts
from ordering.methods.papers.feature_rows import Block, ordered_pairs, pair_block, pair_matrix
from ordering.methods.papers.linear import RANKER_SETTINGS, LinearClassifier, PairRanker, ranker_arguments
from ordering.methods.papers.transition_tables import LAPATA_TERMS, TRANSITION_SETTING, CountedTerms
from ordering.methods.settings import Setting
from ordering.paragraph import Paragraph
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

_COSTS = {"1": (0.001, 0.01, 0.1), "2": (0.1, 1.0, 10.0)}  # per query, for each loss
_FEATURE_SETTINGS = {"transition": TRANSITION_SETTING, "coref": Setting("rules")}


class _PairMethod(Method, ABC):
    """The features of Table 1, which ranking and classification share."""

    annotations = "dependencies"
    _declared_groups = ("similarity", "overlap", "coreference", *LAPATA_TERMS)

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        self.load(folder)
        for table in self._tables.values():
            table.fit(paragraphs)
        measured = {kind: table.out_of_fold(paragraphs) for kind, table in self._tables.items()}
        self._fit_model(self._blocks(paragraphs, measured))

    def load(self, folder: Path) -> None:
        self._tables = {
            kind: CountedTerms(kind, folder, self._tools) for kind in LAPATA_TERMS if kind in self._groups
        }
        self._file = folder / "pairs.model"

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        scores = self._model().score(self._test_blocks(paragraphs))
        return [
            Scores(precedes=pair_matrix(self._preference(values), len(paragraph)))
            for values, paragraph in zip(scores, paragraphs, strict=True)
        ]

    @abstractmethod
    def _model(self) -> PairRanker | LinearClassifier: ...

    @abstractmethod
    def _fit_model(self, blocks: Sequence[Block]) -> None: ...

    def _preference(self, scores: Floats) -> Floats:
        return scores

    def _identities(self) -> dict[str, str]:
        if "coreference" not in self._groups:
            return {}
        return {"coref": self._tools.resolver(self._settings["coref"]).identity()}

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        return self._model().contrast(self._test_blocks([paragraph])[0], pair_contrasts(order))

    def _learnt(self) -> dict[str, object]:
        return {"pairs": self._model().learnt()}

    def _test_blocks(self, paragraphs: Sequence[Paragraph]) -> list[Block]:
        measured = {kind: list(map(table.measure, paragraphs)) for kind, table in self._tables.items()}
        return self._blocks(paragraphs, measured)

    def _blocks(
        self, paragraphs: Sequence[Paragraph], measured: Mapping[str, Sequence[Transitions]]
    ) -> list[Block]:
        ratio = self._settings["transition"] == "ratio"
        blocks = []
        for index, (paragraph, coreference) in enumerate(
            zip(paragraphs, self._coreference(paragraphs), strict=True)
        ):
            features: dict[str, Floats] = {}
            for group, compute in (("similarity", similarity), ("overlap", overlap)):
                if group in self._groups:
                    features |= self._tools.remember(
                        (group, paragraph.sentences), partial(compute, paragraph.sentences)
                    )
            features |= coreference
            for kind, transitions in measured.items():
                probability = transitions[index].geometric_mean(ratio=ratio)
                features[f"{kind} transitions"] = squash(probability) if ratio else probability
            blocks.append(pair_block(len(paragraph), features))
        return blocks

    def _coreference(self, paragraphs: Sequence[Paragraph]) -> list[dict[str, Floats]]:
        if "coreference" not in self._groups:
            return [{} for _ in paragraphs]
        name, texts = self._settings["coref"], tuple(paragraph.sentences for paragraph in paragraphs)
        counted = self._tools.remember(
            ("coreference", name, texts), lambda: self._tools.resolver(name).count(texts)
        )
        return [
            {"coreference chains": squash(counts[:, :, 0]), "coreference words": squash(counts[:, :, 1])}
            for counts in counted
        ]


class LearningToRank(_PairMethod):
    """Section 3.2."""

    _declared_settings: ClassVar[Mapping[str, Setting]] = _FEATURE_SETTINGS | RANKER_SETTINGS

    def _model(self) -> PairRanker:
        return PairRanker(self._tools, self._file)

    def _fit_model(self, blocks: Sequence[Block]) -> None:
        settings = self._settings
        costs, loss = ranker_arguments(settings["cost"], settings["loss"], _COSTS[settings["loss"]])
        self._model().fit(blocks, costs=costs, loss=loss, seed=self.seed)

    def _identities(self) -> dict[str, str]:
        return super()._identities() | {"ranker": self._tools.ranker.identity()}


class Classification(_PairMethod):
    """Section 4.1: only adjacent pairs in the right order are positive, and PREF is the probability."""

    _declared_settings: ClassVar[Mapping[str, Setting]] = _FEATURE_SETTINGS

    def _model(self) -> LinearClassifier:
        return LinearClassifier(self._tools, self._file)

    def _fit_model(self, blocks: Sequence[Block]) -> None:
        pairs = (ordered_pairs(block.size) for block in blocks)
        self._model().fit(blocks, [after == before + 1 for before, after in pairs])

    def _preference(self, scores: Floats) -> Floats:
        return np.exp(-np.logaddexp(0, -scores))

    def _identities(self) -> dict[str, str]:
        return super()._identities() | {"classifier": self._tools.classifier.identity()}
