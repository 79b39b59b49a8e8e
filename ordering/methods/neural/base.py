"""The pretrained encoder that a model starts from. It is fetched, never shipped."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordering.errors import InputError, ResourceError
from ordering.methods.neural.inputs import LONGEST_SENTENCE
from ordering.methods.neural.vocabulary import Vocabulary
from ordering.pretrained.download import FOLDER_VARIABLE, fetched
from wrappers.common.files import sha256_of

Weights = dict[str, NDArray[np.float32]]

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")

PINNED = re.compile(r"([\w.-]+/[\w.-]+)@([0-9a-f]{40})")
_ARCHITECTURE = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}
_EMBEDDINGS = {"words": "word", "positions": "position", "types": "token_type"}
_LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


@dataclass(frozen=True, slots=True)
class Shape:
    layers: int
    heads: int
    width: int
    epsilon: float

    @property
    def local_layers(self) -> int:
        """The lowest layers read each sentence alone, as in pretraining, and are not trained."""
        return self.layers // 3


@dataclass(frozen=True)
class Base:
    name: str  # OWNER/MODEL@COMMIT, or an absolute path
    folder: Path

    def __post_init__(self) -> None:
        if lacking := [name for name in FILES if not (self.folder / name).is_file()]:
            raise ResourceError(f"the base in {self.folder} lacks {', '.join(lacking)}")

    @cached_property
    def digests(self) -> dict[str, str]:
        with self._reading():
            return {name: sha256_of(self.folder / name) for name in FILES}

    def shape(self) -> Shape:
        with self._reading():
            config = json.loads((self.folder / CONFIG).read_bytes())
            for key, wanted in _ARCHITECTURE.items():
                if config.get(key, wanted) != wanted:
                    raise ValueError(f"its {key} is {config[key]}, not {wanted}")
            if config["max_position_embeddings"] < LONGEST_SENTENCE:
                raise ValueError(f"it has fewer than {LONGEST_SENTENCE} positions")
            sizes = (config[key] for key in ("num_hidden_layers", "num_attention_heads", "hidden_size"))
            layers, heads, width = map(int, sizes)
            return Shape(layers, heads, width, float(config.get("layer_norm_eps", 1e-12)))

    def vocabulary(self) -> Vocabulary:
        with self._reading():
            return Vocabulary(self.folder / TOKENIZER)

    def weights(self) -> Weights:
        """Under our own names. Matrices are [outputs, inputs]."""
        from safetensors.numpy import load_file

        names = _names(self.shape())
        with self._reading():
            stored = {
                name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
                for name, array in load_file(str(self.folder / WEIGHTS)).items()
            }
            return {ours: stored[theirs].astype(np.float32, copy=False) for ours, theirs in names.items()}

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # safetensors and tokenizers raise bare Exceptions
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ResourceError(
                f"cannot use the base in {self.folder} ({cause}); neural needs an intact BERT encoder"
            ) from error


def base_named(name: str) -> Base:
    if pinned := PINNED.fullmatch(name):
        remedy = (
            f"Go online, or put {', '.join(FILES)} from https://huggingface.co/{pinned[1]}/tree/{pinned[2]} in a "
            f"folder and name it in {FOLDER_VARIABLE} (to train, in the setting base). The model lite needs no download"
        )
        return Base(name, fetched(name, FILES, "the base of neural", remedy))
    folder = Path(name).expanduser().absolute()
    if not name or not os.path.isdir(folder):  # noqa: PTH112  (Path.is_dir raises for an overlong name)
        raise InputError(f"the base {name!r} is neither a folder nor OWNER/MODEL@COMMIT, with 40 hex digits")
    return Base(str(folder), folder)


def base_of_model(name: str, digests: Mapping[str, str]) -> Base:
    """The very base that a stored model was trained from, which FOLDER_VARIABLE may find elsewhere."""
    if moved := os.environ.get(FOLDER_VARIABLE):
        base = Base(name, Path(moved).expanduser())
    elif PINNED.fullmatch(name) or Path(name).is_dir():
        base = base_named(name)
    else:
        raise ResourceError(f"this model's base is no longer in {name}; name its folder in {FOLDER_VARIABLE}")
    if changed := [file for file in FILES if base.digests[file] != digests.get(file)]:
        remedy = (
            f"correct or unset {FOLDER_VARIABLE}" if moved else "restore it, or delete it if it was fetched"
        )
        raise ResourceError(
            f"{base.folder / changed[0]} is not the file of {name} that this model was trained from; {remedy}"
        )
    return base


def _names(shape: Shape) -> dict[str, str]:
    parts = {"embedding_norm": "embeddings.LayerNorm"} | {
        f"layer{layer}.{ours}": f"encoder.layer.{layer}.{theirs}"
        for layer in range(shape.layers)
        for ours, theirs in _LAYER_PARTS.items()
    }
    tables = {ours: f"embeddings.{theirs}_embeddings.weight" for ours, theirs in _EMBEDDINGS.items()}
    return tables | {
        f"{ours}.{kind}": f"{parts[ours]}.{kind}" for ours in parts for kind in ("weight", "bias")
    }
