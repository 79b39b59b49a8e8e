"""What `lite` learns, and its files."""

import json
import zipfile
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from ordering.errors import ResourceError
from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES
from ordering.methods.lite.terms import Terms
from ordering.methods.lite.trees import Forest
from ordering.methods.lite.word_scores import Words
from ordering.search.scores import TERMS
from wrappers.common.files import replacing, write_text
from wrappers.drivers.interface import Floats

FORMAT = 1  # raise it whenever a feature changes its meaning

_DESCRIPTION = "lite.json"
_ARRAYS = "lite.npz"
_FEATURES = [*SENTENCE_FEATURES, *PAIR_FEATURES]


@dataclass(frozen=True, slots=True)
class Learnt:
    words: Words
    terms: Terms
    calibration: Floats


def save(learnt: Learnt, folder: Path) -> None:
    words = learnt.words
    description = {"format": FORMAT, "calibration": learnt.calibration.tolist(), "features": _FEATURES}
    write_text(folder / _DESCRIPTION, json.dumps(description, indent=1) + "\n")
    vocabulary = json.dumps({"keys": list(words.index), "rarity": words.rarity}).encode()
    arrays: dict[str, Any] = {
        "vocabulary": np.frombuffer(vocabulary, np.uint8),
        "weights": words.weights.astype(np.float16),
    }
    for term, forest in learnt.terms.forests.items():
        arrays |= {f"{term}.{name}": array for name, array in forest.arrays().items()}
    with replacing(folder / _ARRAYS) as temporary, temporary.open("wb") as stream:
        np.savez_compressed(stream, **arrays)


def load(folder: Path) -> Learnt:
    try:
        description = json.loads((folder / _DESCRIPTION).read_bytes())
        if description["format"] != FORMAT or description["features"] != _FEATURES:
            raise ResourceError(f"the model in {folder} was made by another version of lite; train it again")
        with np.load(folder / _ARRAYS) as arrays:
            vocabulary = json.loads(arrays["vocabulary"].tobytes())
            index = {key: row for row, key in enumerate(vocabulary["keys"], 1)}
            words = Words(index, arrays["weights"].astype(np.float32), vocabulary["rarity"])
            forests = {
                term: Forest(*(arrays[f"{term}.{each.name}"] for each in fields(Forest))) for term in TERMS
            }
        return Learnt(words, Terms(forests), np.array(description["calibration"]))
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise ResourceError(
            f"the model in {folder} is damaged ({error}); restore it or train it again"
        ) from error
