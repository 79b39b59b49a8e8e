"""Reads a BERT's configuration and weights."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordering.pretrained.download import CONFIG, WEIGHTS

Weights = dict[str, NDArray[np.float32]]

_ARCHITECTURE = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}
# Our names for the weights, and their names in the file.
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
    def frozen_layers(self) -> int:
        """The number of lowest layers that fine-tuning leaves as they are."""
        return self.layers // 3


def read_shape(folder: Path, positions: int, architecture: Mapping[str, object] = _ARCHITECTURE) -> Shape:
    """Return the model's sizes. Raise a ValueError if it has another architecture, or fewer positions."""
    config = json.loads((folder / CONFIG).read_bytes())
    for key, wanted in architecture.items():
        if config.get(key, wanted) != wanted:
            raise ValueError(f"its {key} is {config[key]}, not {wanted}")
    if config["max_position_embeddings"] < positions:
        raise ValueError(f"it has fewer than {positions} positions")
    sizes = (config[key] for key in ("num_hidden_layers", "num_attention_heads", "hidden_size"))
    layers, heads, width = map(int, sizes)
    return Shape(layers, heads, width, float(config.get("layer_norm_eps", 1e-12)))


def read_weights(folder: Path, shape: Shape) -> Weights:
    """Return the weights under our names, such as "layer0.query.weight". Matrices are [outputs, inputs]."""
    from safetensors.numpy import load_file

    stored = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
        for name, array in load_file(str(folder / WEIGHTS)).items()
    }
    parts = {"embedding_norm": "embeddings.LayerNorm"} | {
        f"layer{layer}.{ours}": f"encoder.layer.{layer}.{theirs}"
        for layer in range(shape.layers)
        for ours, theirs in _LAYER_PARTS.items()
    }
    names = {ours: f"embeddings.{theirs}_embeddings.weight" for ours, theirs in _EMBEDDINGS.items()}
    names |= {f"{ours}.{kind}": f"{parts[ours]}.{kind}" for ours in parts for kind in ("weight", "bias")}
    return {ours: stored[theirs].astype(np.float32, copy=False) for ours, theirs in names.items()}
