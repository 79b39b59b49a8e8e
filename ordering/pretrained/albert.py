"""Reads an ALBERT's weights (Lan et al. 2020). It has one layer, which it repeats."""

from pathlib import Path

import numpy as np

from ordering.pretrained.bert import Weights
from ordering.pretrained.download import WEIGHTS

ARCHITECTURE = {"model_type": "albert", "num_hidden_groups": 1, "inner_group_num": 1}
LAYER = "encoder.albert_layer_groups.0.albert_layers.0"
# Our names for the weights, and their names in the file.
_EMBEDDINGS = {"words": "word", "positions": "position", "types": "token_type"}
PARTS = {
    "embedding_norm": "embeddings.LayerNorm",
    "widen": "encoder.embedding_hidden_mapping_in",
    "pooler": "pooler",
    "layer0.mix": f"{LAYER}.attention.dense",
    "layer0.mix_norm": f"{LAYER}.attention.LayerNorm",
    "layer0.up": f"{LAYER}.ffn",
    "layer0.down": f"{LAYER}.ffn_output",
    "layer0.down_norm": f"{LAYER}.full_layer_layer_norm",
}


def read_weights(folder: Path) -> Weights:
    """Return the weights under our names. "layer0.attend" stacks the queries, keys and values."""
    from safetensors.numpy import load_file

    stored = {name.removeprefix("albert."): array for name, array in load_file(str(folder / WEIGHTS)).items()}
    weights = {ours: stored[f"embeddings.{theirs}_embeddings.weight"] for ours, theirs in _EMBEDDINGS.items()}
    for kind in ("weight", "bias"):
        weights |= {f"{ours}.{kind}": stored[f"{theirs}.{kind}"] for ours, theirs in PARTS.items()}
        stacked = [stored[f"{LAYER}.attention.{part}.{kind}"] for part in ("query", "key", "value")]
        weights[f"layer0.attend.{kind}"] = np.concatenate(stacked)
    return {name: array.astype(np.float32, copy=False) for name, array in weights.items()}
