"""Saves and loads a fine-tuned model. Its files hold only what training changed in the base."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ordering.errors import ResourceError
from ordering.methods.fine_tuning.link_calibration import NO_CORRECTION
from ordering.pretrained.bert import Weights
from ordering.pretrained.session import Arrays
from wrappers.common.files import replacing, sha256_of, write_text
from wrappers.drivers.interface import Floats

FORMAT = 1  # raise it whenever the layout of a text changes its meaning

_CHANGES = "changes.npz"
_GRAPH = "network.onnx"
_STEPS_PER_DEVIATION = 3  # rounding then costs 1% of a change's variance, and under four bits once zipped


@dataclass(frozen=True, slots=True)
class StoredModel:
    base: str
    base_digests: Mapping[str, str]
    graph: bytes
    changes: Arrays
    calibration: Floats
    link_correction: Floats


def encode_changes(trained: Weights, base: Weights) -> Arrays:
    """Return what to store: int8 differences from the base's matrices, with a step per row, and the rest whole."""
    changes = {}
    for name, array in trained.items():
        if name in base and array.ndim == 2:
            change = array - base[name]
            typical = np.sqrt(np.square(change).mean(axis=1)) / _STEPS_PER_DEVIATION
            step = np.maximum(typical, np.abs(change).max(axis=1, initial=1e-12) / 127)[:, None]
            changes[name], changes[f"{name}.step"] = np.rint(change / step).astype(np.int8), step
        else:
            changes[name] = array
    return changes


def apply_changes(base: Weights, changes: Arrays) -> Weights:
    """Return the trained weights, from the base's and the result of `encode_changes`."""
    return base | {
        name: base[name] + array * changes[f"{name}.step"] if array.dtype == np.int8 else array
        for name, array in changes.items()
        if not name.endswith(".step")
    }


def save(model: StoredModel, folder: Path, method: str) -> None:
    description = {
        "format": FORMAT,
        "base": model.base,
        "base_digests": model.base_digests,
        "calibration": model.calibration.tolist(),
        "link_correction": model.link_correction.tolist(),
    }
    write_text(folder / f"{method}.json", json.dumps(description, indent=1) + "\n")
    with replacing(folder / _GRAPH) as temporary:
        temporary.write_bytes(model.graph)
    arrays: Mapping[str, Any] = model.changes
    with replacing(folder / _CHANGES) as temporary, temporary.open("wb") as stream:
        np.savez_compressed(stream, **arrays)


def digest(folder: Path) -> str:
    return sha256_of(folder / _CHANGES)[:8]


def load(folder: Path, method: str) -> StoredModel:
    try:
        description = json.loads((folder / f"{method}.json").read_bytes())
        if description["format"] != FORMAT:
            raise ResourceError(f"the model in {folder} is from another version of {method}; train it again")
        with np.load(folder / _CHANGES) as arrays:
            # Release 0.1.0 passed this flag to numpy, which before 2.2 stored it as an array.
            changes = {name: array for name, array in arrays.items() if name != "allow_pickle"}
        graph = (folder / _GRAPH).read_bytes()
        base, digests = str(description["base"]), dict(description["base_digests"])
        correction = np.array(description.get("link_correction", NO_CORRECTION))
        return StoredModel(base, digests, graph, changes, np.array(description["calibration"]), correction)
    except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise ResourceError(
            f"the model in {folder} is damaged ({error}); restore it or train it again"
        ) from error
