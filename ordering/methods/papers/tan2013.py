"""Tan, Wan and Xiao 2013: learn PREF(u, v) by ranking or by classification, then search for the best order."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ordering.features.normalisation import squash
from ordering.features.similarity import overlap, similarity
from ordering.features.transitions import Transitions
from ordering.methods.method import Method
from ordering.methods.papers.feature_rows import (
    Block,
    Features,
    ordered_pairs,
    pair_block,
    pair_contrasts,
    pair_matrix,
)
from ordering.methods.papers.linear import RANKER_SETTINGS, LinearClassifier, LinearModel, PairRanker
from ordering.methods.papers.transition_tables import LAPATA_TERMS, TRANSITION_SETTING, StoredTransitions
from ordering.methods.settings import Setting
from ordering.paragraph import Paragraph
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

_COSTS = {1: (0.001, 0.01, 0.1), 2: (0.1, 1.0, 10.0)}
_FEATURE_SETTINGS = {"transition": TRANSITION_SETTING, "coref": Setting("rules")}
_MODEL = "pairs.model"


class _PairMethod(Method):
    """The features of Table 1, which ranking and classification share."""

    annotations = "dependencies"
    _declared_groups = ("similarity", "overlap", "coreference", *LAPATA_TERMS)
    _model: LinearModel

    def load(self, folder: Path) -> None:
        kinds = [kind for kind in LAPATA_TERMS if kind in self._groups]
        self._tables = {kind: StoredTransitions(kind, folder, self._tools) for kind in kinds}

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        scores = self._model.score(self._test_blocks(paragraphs))
        return [
            Scores(precedes=pair_matrix(self._preference(values), len(paragraph)))
            for values, paragraph in zip(scores, paragraphs, strict=True)
        ]

    def _preference(self, scores: Floats) -> Floats:
        return scores

    def _identities(self) -> dict[str, str]:
        if "coreference" not in self._groups:
            return {}
        return {"coref": self._tools.resolver(self._settings["coref"]).identity()}

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        return self._model.contrast(self._test_blocks([paragraph])[0], pair_contrasts(order))

    def _learnt(self) -> dict[str, object]:
        return {"pairs": self._model.notes()}

    def _training_blocks(self, paragraphs: Sequence[Paragraph]) -> list[Block]:
        """Fit the transition tables, and return the rows to train on."""
        for table in self._tables.values():
            table.fit(paragraphs)
        measured = {kind: table.out_of_fold(paragraphs) for kind, table in self._tables.items()}
        return self._blocks(paragraphs, measured)

    def _test_blocks(self, paragraphs: Sequence[Paragraph]) -> list[Block]:
        measured = {kind: list(map(table.measure, paragraphs)) for kind, table in self._tables.items()}
        return self._blocks(paragraphs, measured)

    def _blocks(self, paragraphs: Sequence[Paragraph], measured: dict[str, list[Transitions]]) -> list[Block]:
        ratio = self._settings["transition"] == "ratio"
        coreference, blocks = self._coreference(paragraphs), []
        for index, sentences in enumerate(paragraph.sentences for paragraph in paragraphs):
            features: Features = {}
            for group, compute in (("similarity", similarity), ("overlap", overlap)):
                if group in self._groups:
                    features |= self._tools.remember((group, sentences), partial(compute, sentences))
            features |= coreference[index]
            for kind, transitions in measured.items():
                probability = transitions[index].geometric_mean(ratio=ratio)
                features[f"{kind} transitions"] = squash(probability) if ratio else probability
            blocks.append(pair_block(len(sentences), features))
        return blocks

    def _coreference(self, paragraphs: Sequence[Paragraph]) -> list[Features]:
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
    """Section 3.2: PREF is a ranking SVM's score."""

    _declared_settings = _FEATURE_SETTINGS | RANKER_SETTINGS
    _model: PairRanker

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        self.load(folder)
        blocks = self._training_blocks(paragraphs)
        self._model.fit(blocks, settings=self._settings, grid=_COSTS, seed=self.seed)

    def load(self, folder: Path) -> None:
        super().load(folder)
        self._model = PairRanker(self._tools, folder / _MODEL)

    def _identities(self) -> dict[str, str]:
        return super()._identities() | {"ranker": self._tools.ranker.identity()}


class Classification(_PairMethod):
    """Section 4.1: only adjacent pairs in the right order are positive, and PREF is the probability."""

    _declared_settings = _FEATURE_SETTINGS
    _model: LinearClassifier

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        self.load(folder)
        pairs = map(ordered_pairs, map(len, paragraphs))
        self._model.fit(self._training_blocks(paragraphs), [after == before + 1 for before, after in pairs])

    def load(self, folder: Path) -> None:
        super().load(folder)
        self._model = LinearClassifier(self._tools, folder / _MODEL)

    def _preference(self, scores: Floats) -> Floats:
        return np.exp(-np.logaddexp(0, -scores))

    def _identities(self) -> dict[str, str]:
        return super()._identities() | {"classifier": self._tools.classifier.identity()}
