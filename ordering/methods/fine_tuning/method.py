"""The part of a method that finds its base, and loads and saves what training changed."""

from functools import cached_property
from pathlib import Path
from typing import ClassVar

from ordering.methods.fine_tuning import model_files
from ordering.methods.fine_tuning.base import Base, Bases
from ordering.methods.fine_tuning.link_calibration import apply_correction
from ordering.methods.fine_tuning.start import Start, read_start
from ordering.methods.method import Method
from ordering.paragraph import Paragraph
from ordering.pretrained.download import WEIGHTS
from ordering.pretrained.libraries import RUNTIME_LIBRARIES, require
from ordering.search.problem import Floats


class FineTuned(Method):
    _bases: ClassVar[Bases]
    _slow_to_fit = True
    _calibrated = True

    def _load_stored(self, folder: Path) -> model_files.StoredModel:
        require(f"the model {self._bases.method}", "neural", RUNTIME_LIBRARIES)
        stored = model_files.load(folder, self._bases.method)
        self._base = self._bases.of_model(stored.base, stored.base_digests)
        self._start = Start()  # a stored model is whole without the one that it started from
        self._calibration, self._link_correction = stored.calibration, stored.link_correction
        return stored

    def _link_chances(self, chances: Floats, paragraph: Paragraph) -> Floats:
        return apply_correction(chances, self._link_correction, paragraph.motion is not None)

    def _identities(self) -> dict[str, str]:
        return {"base": self._base.digests[WEIGHTS][:8]} | dict(
            zip(["start"], self._start.digests, strict=False)
        )

    def _seen_before(self) -> frozenset[str]:
        return self._start.seen

    @cached_property
    def _start(self) -> Start:
        return read_start(self._settings["start"], self._bases.method, self._base)

    @cached_property
    def _base(self) -> Base:
        """The base to train from. Loading replaces it with the stored model's own."""
        libraries = [*RUNTIME_LIBRARIES, "torch", "onnx", "scipy"]
        require(f"training {self._bases.method}", "train-neural", libraries)
        return self._bases.named(self._settings["base"])
