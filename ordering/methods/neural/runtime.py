"""Runs the network with ONNX Runtime."""

from collections.abc import Sequence

import numpy as np

from ordering.methods.neural.inputs import Text, lay_out
from ordering.pretrained.bert import Weights
from ordering.pretrained.runtime import on_threads, quantize
from ordering.pretrained.session import open_session
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats


class Runtime:
    def __init__(self, graph: bytes, weights: Weights) -> None:
        self._session = open_session(graph, quantize(weights), threads=1)

    def terms(self, texts: Sequence[Text]) -> list[dict[str, Floats]]:
        """Return each text's four terms as log odds, before calibration."""
        return on_threads(self._run, texts)

    def _run(self, text: Text) -> dict[str, Floats]:
        terms = self._session.run(TERMS, lay_out(text)._asdict())
        return {name: term.astype(np.float64) for name, term in zip(TERMS, terms, strict=True)}
