"""DeBERTa (He et al. 2021, section 3.1), fine-tuned for natural language inference, in numpy."""

import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordering.pretrained.download import CONFIG, WEIGHTS
from ordering.pretrained.tokenizer import Tokenizer

Matrix = NDArray[np.float32]

_LONGEST_HYPOTHESIS = 64  # tokens
_LONGEST_PAIR = 192  # a passage mostly shows its side early
_WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"  # half the file, so it is read by the row


class Deberta:
    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open

        self._config = json.loads((folder / CONFIG).read_bytes())
        self._tokenizer = Tokenizer(folder)
        self._file = safe_open(str(folder / WEIGHTS), "numpy")
        self._weights: dict[str, Matrix] = {
            name.removeprefix("deberta."): self._file.get_tensor(name)
            for name in set(self._file.keys()) - {_WORD_EMBEDDINGS}
        }
        # The queries and keys of the relative positions are the same for every text.
        buckets = self._config["position_buckets"]
        places = np.arange(_LONGEST_PAIR)
        distances = _bucket(places[:, None] - places, buckets // 2, self._config["max_position_embeddings"])
        reach = int(distances.max())
        self._distances = distances + reach
        table = self._weights["encoder.rel_embeddings.weight"][buckets - reach : buckets + reach + 1]
        table = self._norm("encoder.LayerNorm", table)
        layers = [f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"])]
        self._relative = {
            layer: [self._project(layer, part, table).mT for part in ("query", "key")] for layer in layers
        }

    def logits(self, premise: str, hypothesis: str) -> dict[str, float]:
        """Return the logits of "entailment", "neutral" and "contradiction"."""
        second = self._tokenizer.encode(hypothesis, _LONGEST_HYPOTHESIS)[1:]
        tokens = self._tokenizer.encode(premise, _LONGEST_PAIR - len(second)) + second
        table = self._file.get_slice(_WORD_EMBEDDINGS)
        states = self._norm("embeddings.LayerNorm", np.concatenate([table[at : at + 1] for at in tokens]))
        for layer in self._relative:
            mixed = self._linear(f"{layer}.attention.output.dense", self._attend(layer, states))
            states = self._norm(f"{layer}.attention.output.LayerNorm", states + mixed)
            wide = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            lowered = self._linear(f"{layer}.output.dense", wide)
            states = self._norm(f"{layer}.output.LayerNorm", states + lowered)
        logits = self._linear("classifier", _gelu(self._linear("pooler.dense", states[:1])))[0]
        return {label: float(logits[int(at)]) for at, label in self._config["id2label"].items()}

    def _attend(self, layer: str, states: Matrix) -> Matrix:
        """Apply disentangled attention: content to content, content to position, and position to content."""
        query, key, value = (self._project(layer, part, states) for part in ("query", "key", "value"))
        relative_queries, relative_keys = self._relative[layer]
        places, distances = np.arange(len(states)), self._distances[: len(states), : len(states)]
        scores = query @ key.mT
        scores += (query @ relative_keys)[:, places[:, None], distances]
        scores += (key @ relative_queries)[:, places, distances]
        scores /= math.sqrt(3 * key.shape[2])
        attention = np.exp(np.maximum(scores - scores.max(axis=2, keepdims=True), -60))  # no denormal numbers
        seen: Matrix = attention @ value / attention.sum(axis=2, keepdims=True)
        return seen.swapaxes(0, 1).reshape(states.shape)

    def _project(self, layer: str, part: str, states: Matrix) -> Matrix:
        """Return the queries, keys or values as [head, token, feature]."""
        projected = self._linear(f"{layer}.attention.self.{part}_proj", states)
        return projected.reshape(len(states), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _linear(self, name: str, states: Matrix) -> Matrix:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, states: Matrix) -> Matrix:
        centred = states - states.mean(axis=1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        normal: Matrix = centred / spread * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return normal


def _bucket(distances: NDArray[np.int64], exact: int, longest: int) -> NDArray[np.int64]:
    """Return each distance's bucket. Distances beyond `exact` share buckets, on a logarithmic scale."""
    far = np.log(np.maximum(np.abs(distances), exact) / exact) / math.log((longest - 1) / exact)
    shared = np.sign(distances) * (np.ceil(far * (exact - 1)) + exact)
    return np.where(np.abs(distances) <= exact, distances, shared).astype(np.int64)


def _gelu(states: Matrix) -> Matrix:
    """Return GELU in its tanh form, as numpy has no erf."""
    gate = 0.5 + 0.5 * np.tanh(states * (0.7978846 + 0.03567741 * states * states))
    return np.asarray(states * gate, np.float32)
