"""The method `neural`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

from ordering.methods.calibration import scores_of
from ordering.methods.method import Method
from ordering.methods.neural import model_files
from ordering.methods.neural.base import DEFAULT_BASE, Base, base_named, base_of_model
from ordering.methods.neural.explanation import word_contributions
from ordering.methods.neural.inputs import Text
from ordering.methods.neural.link_calibration import apply_correction
from ordering.methods.neural.runtime import Runtime
from ordering.methods.settings import SEARCH_SETTINGS, Setting
from ordering.paragraph import Paragraph
from ordering.pretrained.download import WEIGHTS
from ordering.pretrained.libraries import RUNTIME_LIBRARIES, require
from ordering.search.problem import Floats
from ordering.search.scores import Scores


class Neural(Method):
    _declared_settings = MappingProxyType(
        {
            "base": Setting(DEFAULT_BASE),
            "epochs": Setting("4", between=(1, 100), whole=True),
            "learning-rate": Setting("0.00015", between=(1e-7, 0.01)),
            "exact-limit": replace(SEARCH_SETTINGS["exact-limit"], default="14"),
        }
    )
    _slow_to_fit = True
    _calibrated = True

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        base = self._base  # first, as it names the libraries that are missing
        from ordering.methods.neural.training import fit

        model_files.save(fit(paragraphs, base, self._settings, self.seed), folder)

    def load(self, folder: Path) -> None:
        require("the model neural", "neural", RUNTIME_LIBRARIES)
        stored = model_files.load(folder)
        self._base = base_of_model(stored.base, stored.base_digests)
        _, self._vocabulary, pretrained = self._base.read()
        self._runtime = Runtime(stored.graph, model_files.apply_changes(pretrained, stored.changes))
        self._calibration = stored.calibration
        self._link_correction = stored.link_correction

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        return self._scores([self._vocabulary.tokenize(paragraph) for paragraph in paragraphs])

    def _scores(self, texts: Sequence[Text]) -> list[Scores]:
        return [scores_of(terms, self._calibration) for terms in self._runtime.terms(texts)]

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        text = self._vocabulary.tokenize(paragraph)
        ordered = Text([text.sentences[at] for at in order], text.motion)
        return word_contributions(ordered, self._vocabulary, self._scores)

    def _link_chances(self, chances: Floats) -> Floats:
        return apply_correction(chances, self._link_correction)

    def _identities(self) -> dict[str, str]:
        return {"base": self._base.digests[WEIGHTS][:8]}

    @cached_property
    def _base(self) -> Base:
        """The base to train from. `load` replaces it with the stored model's own."""
        require("training neural", "train-neural", [*RUNTIME_LIBRARIES, "torch", "onnx", "scipy"])
        return base_named(self._settings["base"])
