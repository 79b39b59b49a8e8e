"""Runs the network with ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ordering.methods.neural.inputs import Text, lay_out
from ordering.pretrained.bert import Weights
from ordering.pretrained.session import Arrays, open_session, thread_count
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

_LARGEST_INTEGER = 63  # with 127, sums overflow on x86 processors that lack VNNI


class Runtime:
    """Runs each text alone on one thread, so that its answer depends on neither its batch nor the thread count."""

    def __init__(self, graph: bytes, weights: Weights) -> None:
        self._session = open_session(graph, quantize(weights), threads=1)

    def terms(self, texts: Sequence[Text]) -> list[dict[str, Floats]]:
        """Return each text's four terms as log odds, before calibration."""
        threads = min(thread_count(), len(texts))
        if threads <= 1:
            return list(map(self._run, texts))
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(self._run, texts))

    def _run(self, text: Text) -> dict[str, Floats]:
        terms = self._session.run(TERMS, lay_out(text)._asdict())
        return {name: term.astype(np.float64) for name, term in zip(TERMS, terms, strict=True)}


def quantize(weights: Weights) -> Arrays:
    """Return the weights as the graph takes them: the layers' matrices as int8, with a scale for each output."""
    arrays = {}
    for name, array in weights.items():
        name = name.replace(".", "_")
        if name.startswith("layer") and name.endswith("_weight") and array.ndim == 2:
            scale = np.abs(array).max(axis=1, initial=1e-12) / np.float32(_LARGEST_INTEGER)
            arrays[name.removesuffix("weight") + "scale"] = scale
            arrays[name] = np.ascontiguousarray(np.rint(array / scale[:, None]).astype(np.int8).T)
        else:
            arrays[name] = array
    return arrays
