"""`neural` as a method."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType

from ordering.errors import ResourceError
from ordering.methods.calibration import scores_of
from ordering.methods.method import Method
from ordering.methods.neural import model_files
from ordering.methods.neural.base import WEIGHTS, Base, base_named, base_of_model
from ordering.methods.neural.explanation import reasons
from ordering.methods.neural.inputs import Text
from ordering.methods.neural.link_calibration import corrected
from ordering.methods.neural.runtime import Runtime
from ordering.methods.settings import SEARCH_SETTINGS, Setting
from ordering.paragraph import Paragraph
from ordering.search.problem import Floats
from ordering.search.scores import Scores
from wrappers.common.extras import how_to_add

DEFAULT_BASE = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

TO_RUN = ("onnxruntime", "tokenizers", "safetensors", "huggingface_hub")
_TO_TRAIN = (*TO_RUN, "torch", "onnx", "scipy")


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
        _need(TO_RUN, "neural", "neural")
        learnt = model_files.load(folder)
        self._base = base_of_model(learnt.base, learnt.base_digests)
        self._vocabulary = self._base.vocabulary()
        self._runtime = Runtime(learnt.graph, model_files.joined(self._base.weights(), learnt.changes))
        self._calibration = learnt.calibration
        self._link_correction = learnt.link_correction

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        return self._scores([self._vocabulary.read(paragraph) for paragraph in paragraphs])

    def _scores(self, texts: Sequence[Text]) -> list[Scores]:
        return [scores_of(terms, self._calibration) for terms in self._runtime.terms(texts)]

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        text = self._vocabulary.read(paragraph)
        return reasons(
            Text([text.sentences[at] for at in order], text.motion), self._vocabulary, self._scores
        )

    def _link_chances(self, chances: Floats) -> Floats:
        return corrected(chances, self._link_correction)

    def _identities(self) -> dict[str, str]:
        return {"base": self._base.digests[WEIGHTS][:8]}

    @cached_property
    def _base(self) -> Base:
        """The one to train from, until `load` puts the model's own here."""
        _need(_TO_TRAIN, "training neural", "train-neural")
        return base_named(self._settings["base"])


def _need(modules: Sequence[str], purpose: str, extra: str) -> None:
    if absent := [name for name in modules if find_spec(name) is None]:
        raise ResourceError(f"{purpose} needs {', '.join(absent)}; {how_to_add(extra)}")
