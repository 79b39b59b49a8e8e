"""Runs the network with ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordering.methods.neural.base import Weights
from ordering.methods.neural.inputs import Text, lay_out
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

_LARGEST_STEP = 63  # with 127, sums overflow on x86 processors that lack VNNI
_MOST_THREADS = 8


class Runtime:
    """Each text runs alone on one thread, so its answer depends on neither its batch nor the thread count."""

    def __init__(self, graph: bytes, weights: Weights) -> None:
        # ONNX Runtime would otherwise store a device id and report to its makers. It reads this once.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        options.log_severity_level = 4  # errors arrive as exceptions
        arrays = operands(weights)
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
        options.add_external_initializers(list(arrays), values)
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def terms(self, texts: Sequence[Text]) -> list[dict[str, Floats]]:
        """Log odds, before calibration."""
        threads = min(thread_count(), len(texts))
        if threads <= 1:
            return list(map(self._of_text, texts))
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(self._of_text, texts))

    def _of_text(self, text: Text) -> dict[str, Floats]:
        layout = lay_out(text)
        inputs = {
            "tokens": layout.tokens,
            "token_positions": layout.positions,
            "token_roles": layout.roles,
            "relations": layout.relations,
            "members": layout.members,
        }
        terms = self._session.run(TERMS, inputs)
        return {name: term.astype(np.float64) for name, term in zip(TERMS, terms, strict=True)}


def thread_count() -> int:
    """OMP_NUM_THREADS, else the cores that this process may use."""
    named = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if named.isdecimal() and int(named):
        return int(named)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)


def operands(weights: Weights) -> dict[str, NDArray[Any]]:
    """The weights as the graph takes them: each matrix of a layer becomes integers, with a scale for each output."""
    arrays: dict[str, NDArray[Any]] = {}
    for name, array in weights.items():
        name = name.replace(".", "_")
        if name.startswith("layer") and name.endswith("_weight") and array.ndim == 2:
            scale = np.abs(array).max(axis=1, initial=1e-12) / np.float32(_LARGEST_STEP)
            arrays[name.removesuffix("weight") + "scale"] = scale
            arrays[name] = np.ascontiguousarray(np.rint(array / scale[:, None]).astype(np.int8).T)
        else:
            arrays[name] = array
    return arrays
