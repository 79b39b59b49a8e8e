"""A model's files. They hold only what training changed, and are joined to the base at load."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordering.errors import ResourceError
from ordering.methods.neural.base import Weights
from ordering.methods.neural.link_calibration import NO_CORRECTION
from wrappers.common.files import replacing, write_text
from wrappers.drivers.interface import Floats

FORMAT = 1  # raise it whenever the layout of a text changes its meaning

_DESCRIPTION = "neural.json"
_CHANGES = "changes.npz"
_GRAPH = "network.onnx"
_STEPS_PER_DEVIATION = (
    3  # rounding then costs 1% of a change's variance, and zip needs under four bits a number
)

Changes = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Learnt:
    base: str
    base_digests: Mapping[str, str]
    graph: bytes
    changes: Changes
    calibration: Floats
    link_correction: Floats


def changes_of(trained: Weights, base: Weights) -> Changes:
    """The base's matrices get int8 differences, with a step for each row. The rest is small, and kept whole."""
    changes: dict[str, NDArray[Any]] = {}
    for name, array in trained.items():
        if name in base and array.ndim == 2:
            change = array - base[name]
            typical = np.sqrt(np.square(change).mean(axis=1)) / _STEPS_PER_DEVIATION
            step = np.maximum(typical, np.abs(change).max(axis=1, initial=1e-12) / 127)[:, None]
            changes[name], changes[f"{name}.step"] = np.rint(change / step).astype(np.int8), step
        else:
            changes[name] = array
    return changes


def joined(base: Weights, changes: Changes) -> Weights:
    return base | {
        name: base[name] + array * changes[f"{name}.step"] if array.dtype == np.int8 else array
        for name, array in changes.items()
        if not name.endswith(".step")
    }


def save(learnt: Learnt, folder: Path) -> None:
    description = {
        "format": FORMAT,
        "base": learnt.base,
        "base_digests": learnt.base_digests,
        "calibration": learnt.calibration.tolist(),
        "link_correction": learnt.link_correction.tolist(),
    }
    write_text(folder / _DESCRIPTION, json.dumps(description, indent=1) + "\n")
    with replacing(folder / _GRAPH) as temporary:
        temporary.write_bytes(learnt.graph)
    arrays: Mapping[str, Any] = learnt.changes
    with replacing(folder / _CHANGES) as temporary, temporary.open("wb") as stream:
        np.savez_compressed(stream, **arrays)


def load(folder: Path) -> Learnt:
    try:
        description = json.loads((folder / _DESCRIPTION).read_bytes())
        if description["format"] != FORMAT:
            raise ResourceError(
                f"the model in {folder} was made by another version of neural; train it again"
            )
        with np.load(folder / _CHANGES) as arrays:
            # Release 0.1.0 passed this flag to numpy, which before 2.2 stored it as an array.
            changes = {name: array for name, array in arrays.items() if name != "allow_pickle"}
        graph = (folder / _GRAPH).read_bytes()
        base, digests = str(description["base"]), dict(description["base_digests"])
        correction = np.array(description.get("link_correction", NO_CORRECTION))
        return Learnt(base, digests, graph, changes, np.array(description["calibration"]), correction)
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise ResourceError(
            f"the model in {folder} is damaged ({error}); restore it or train it again"
        ) from error
