"""Runs a fine-tuned network with ONNX Runtime, with its layers' products in eight bits."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from ordering.pretrained.bert import Weights
from ordering.pretrained.session import Arrays, thread_count

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")

_LARGEST_INTEGER = 63  # with 127, sums overflow on x86 processors that lack VNNI


def on_threads(run: Callable[[_Input], _Output], inputs: Sequence[_Input]) -> list[_Output]:
    """Run each input alone on one thread, so that its answer depends on neither its batch nor the thread count."""
    threads = min(thread_count(), len(inputs))
    if threads <= 1:
        return list(map(run, inputs))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(run, inputs))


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
