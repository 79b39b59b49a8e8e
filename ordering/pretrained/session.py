"""Builds ONNX graphs that hold no weights, and opens ONNX Runtime sessions that are given them."""

import os
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]

_MOST_THREADS = 8


def build_graph(source: str, weights: Arrays) -> bytes:
    """Compile a graph from ONNX's text syntax. It records only the weights' names, shapes and types."""
    from onnx import TensorProto, helper, parser

    model = parser.parse_model(source)
    for name, array in weights.items():
        tensor = model.graph.initializer.add(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        tensor.external_data.add(key="location", value="given-at-load")
    return bytes(model.SerializeToString())


def open_session(graph: bytes, weights: Arrays, threads: int) -> Any:
    """Return an `onnxruntime.InferenceSession` on the CPU for a graph from `build_graph`."""
    # ONNX Runtime would otherwise store a device id and report to its makers. It reads this once.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # it would keep a plan for every length of text
    options.log_severity_level = 4  # errors arrive as exceptions
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def thread_count() -> int:
    """Return OMP_NUM_THREADS if it is set, else the number of cores that this process may use, up to eight."""
    named = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if named.isdecimal() and int(named):
        return int(named)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)
