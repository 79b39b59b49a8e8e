"""Saves and loads a trained `lite` model."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ordering.errors import ResourceError
from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES
from ordering.methods.lite.trees import Forest, Terms
from ordering.methods.lite.word_scores import WordScores
from ordering.search.scores import TERMS
from wrappers.common.files import write_text
from wrappers.drivers.interface import Floats

FORMAT = 1  # raise it whenever a feature changes its meaning

_DESCRIPTION = "lite.json"
_ARRAYS = "lite.npz"
_FEATURES = [*SENTENCE_FEATURES, *PAIR_FEATURES]


@dataclass(frozen=True, slots=True)
class LiteModel:
    words: WordScores
    terms: Terms
    calibration: Floats


def save(model: LiteModel, folder: Path) -> None:
    words = model.words
    description = {"format": FORMAT, "calibration": model.calibration.tolist(), "features": _FEATURES}
    write_text(folder / _DESCRIPTION, json.dumps(description, indent=1) + "\n")
    vocabulary = json.dumps({"keys": list(words.index), "rarity": words.rarity}).encode()
    arrays: dict[str, Any] = {
        "vocabulary": np.frombuffer(vocabulary, np.uint8),
        "weights": words.weights.astype(np.float16),
    }
    for term, forest in model.terms.forests.items():
        arrays |= {f"{term}.{name}": array for name, array in forest._asdict().items()}
    np.savez_compressed(folder / _ARRAYS, **arrays)


def load(folder: Path) -> LiteModel:
    try:
        description = json.loads((folder / _DESCRIPTION).read_bytes())
        if description["format"] != FORMAT or description["features"] != _FEATURES:
            raise ResourceError(f"the model in {folder} was made by another version of lite; train it again")
        with np.load(folder / _ARRAYS) as arrays:
            vocabulary = json.loads(arrays["vocabulary"].tobytes())
            index = {key: row for row, key in enumerate(vocabulary["keys"], 1)}
            words = WordScores(index, arrays["weights"].astype(np.float32), vocabulary["rarity"])
            forests = {term: Forest(*(arrays[f"{term}.{name}"] for name in Forest._fields)) for term in TERMS}
        return LiteModel(words, Terms(forests), np.array(description["calibration"]))
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise ResourceError(
            f"the model in {folder} is damaged ({error}); restore it or train it again"
        ) from error
