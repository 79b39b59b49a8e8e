"""The method `neural`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

import numpy as np

from ordering.methods.calibration import scores_of
from ordering.methods.fine_tuning import model_files
from ordering.methods.fine_tuning.base import NEURAL_BASES
from ordering.methods.fine_tuning.method import FineTuned
from ordering.methods.fine_tuning.start import START
from ordering.methods.neural.explanation import word_contributions
from ordering.methods.neural.inputs import Text, read_base
from ordering.methods.neural.runtime import Runtime
from ordering.methods.settings import CUES, SEARCH_SETTINGS, Setting
from ordering.paragraph import Paragraph
from ordering.pretrained.download import MINILM
from ordering.pretrained.libraries import require
from ordering.pretrained.sentence_encoder import SentenceEncoder
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

_AFFINITY_WEIGHTS = (-2.34, 0.16, 10.46)  # fitted as the words' own are


class Neural(FineTuned):
    _bases = NEURAL_BASES
    _declared_settings = MappingProxyType(
        {
            "base": Setting(NEURAL_BASES.default),
            "start": START,
            "epochs": Setting("4", between=(1, 100), whole=True),
            "learning-rate": Setting("0.00015", between=(1e-7, 0.01)),
            "exact-limit": replace(SEARCH_SETTINGS["exact-limit"], default="14"),
            "cues": CUES,
        }
    )

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        base = self._base  # first, as it names the libraries that are missing
        from ordering.methods.neural.training import fit

        model_files.save(fit(paragraphs, base, self._start, self._settings, self.seed), folder, "neural")

    def load(self, folder: Path) -> None:
        stored = self._load_stored(folder)
        _, self._vocabulary, pretrained = read_base(self._base)
        self._runtime = Runtime(stored.graph, model_files.apply_changes(pretrained, stored.changes))

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        return self._scores([self._vocabulary.tokenize(paragraph) for paragraph in paragraphs])

    def _scores(self, texts: Sequence[Text]) -> list[Scores]:
        return [scores_of(terms, self._calibration) for terms in self._runtime.terms(texts)]

    def _affinities(self, paragraph: Paragraph, scores: Scores) -> Floats:
        by_words = super()._affinities(paragraph, scores)
        if self._base.name != MINILM:  # the weights below hold for its embeddings only
            return by_words
        embeddings = np.array([self._encoder.embed(sentence.text) for sentence in paragraph.sentences])
        constant, of_words, of_cosine = _AFFINITY_WEIGHTS
        affinities: Floats = constant + of_words * by_words + of_cosine * (embeddings @ embeddings.T)
        return affinities

    @cached_property
    def _encoder(self) -> SentenceEncoder:
        require("comparing topics with neural", "neural", ["onnx"])
        return SentenceEncoder(self._base.folder)

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        text = self._vocabulary.tokenize(paragraph)
        ordered = Text([text.sentences[at] for at in order], text.motion)
        return word_contributions(ordered, self._vocabulary, self._scores)
