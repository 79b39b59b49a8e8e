"""Two pretrained encoders, run in numpy: their makers publish no weights for ONNX Runtime, and torch is gigabytes."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordering.errors import ResourceError
from ordering.pretrained.tokenizer import Tokenizer

Matrix = NDArray[np.float32]

_LONGEST_STATEMENT = 64  # tokens
_LONGEST_PAIR = 192  # a passage mostly shows its side early
_LONGEST_TEXT = 128


class _Encoder:
    def __init__(self, folder: Path, prefix: str) -> None:
        from safetensors import safe_open

        with _reading(folder):
            self._config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            self._tokenizer = Tokenizer(folder / "tokenizer.json")
            self._file = safe_open(str(folder / "model.safetensors"), "numpy")
            self._table = f"{prefix}embeddings.word_embeddings.weight"  # half the file, so read by the row
            names = set(self._file.keys()) - {self._table}
            self._weights: dict[str, Matrix] = {
                name.removeprefix(prefix): self._file.get_tensor(name) for name in names
            }

    def _tokens(self, text: str, most: int) -> list[int]:
        ids = self._tokenizer.ids(text)
        return ids if len(ids) <= most else [*ids[: most - 1], ids[-1]]

    def _embedded(self, tokens: list[int]) -> Matrix:
        table = self._file.get_slice(self._table)
        return np.concatenate([table[token : token + 1] for token in tokens])

    def _linear(self, name: str, states: Matrix) -> Matrix:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _by_head(self, name: str, states: Matrix) -> Matrix:
        return (
            self._linear(name, states)
            .reshape(len(states), self._config["num_attention_heads"], -1)
            .swapaxes(0, 1)
        )

    def _norm(self, name: str, states: Matrix) -> Matrix:
        centred = states - states.mean(axis=1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        normal: Matrix = centred / spread * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return normal

    def _after_attention(self, layer: str, states: Matrix, scores: Matrix, values: Matrix) -> Matrix:
        attention = np.exp(np.maximum(scores - scores.max(axis=2, keepdims=True), -60))  # no denormal numbers
        seen = (
            (attention @ values / attention.sum(axis=2, keepdims=True)).swapaxes(0, 1).reshape(states.shape)
        )
        mixed = states + self._linear(f"{layer}.attention.output.dense", seen)
        states = self._norm(f"{layer}.attention.output.LayerNorm", mixed)
        wide = _gelu(self._linear(f"{layer}.intermediate.dense", states))
        return self._norm(f"{layer}.output.LayerNorm", states + self._linear(f"{layer}.output.dense", wide))

    def _layers(self) -> list[str]:
        return [f"encoder.layer.{number}" for number in range(self._config["num_hidden_layers"])]


class Retriever(_Encoder):
    """A BERT whose mean state stands for a text (Reimers and Gurevych 2019)."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "")

    def vector(self, text: str) -> Matrix:
        """Of length 1."""
        tokens = self._tokens(text, _LONGEST_TEXT)
        positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("position", "token_type")
        )
        states = self._norm(
            "embeddings.LayerNorm", self._embedded(tokens) + positions[: len(tokens)] + types[0]
        )
        for layer in self._layers():
            query, key, value = (
                self._by_head(f"{layer}.attention.self.{part}", states) for part in ("query", "key", "value")
            )
            states = self._after_attention(layer, states, query @ key.mT / math.sqrt(key.shape[2]), value)
        mean: Matrix = states.mean(axis=0)
        return mean / float(np.linalg.norm(mean))


class Entailer(_Encoder):
    """A DeBERTa (He et al. 2021, section 3.1) that was fine-tuned for natural language inference."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "deberta.")
        buckets = self._config["position_buckets"]
        places = np.arange(_LONGEST_PAIR)
        distances = _bucketed(places[:, None] - places, buckets // 2, self._config["max_position_embeddings"])
        reach = int(distances.max())
        self._distances = distances + reach
        table = self._weights["encoder.rel_embeddings.weight"][buckets - reach : buckets + reach + 1]
        table = self._norm("encoder.LayerNorm", table)
        self._of_distances = {
            layer: [
                self._by_head(f"{layer}.attention.self.{part}_proj", table).mT for part in ("query", "key")
            ]
            for layer in self._layers()
        }

    def logits(self, premise: str, statement: str) -> dict[str, float]:
        """For "entailment", "neutral" and "contradiction"."""
        second = self._tokens(statement, _LONGEST_STATEMENT)[1:]
        tokens = self._tokens(premise, _LONGEST_PAIR - len(second)) + second
        states = self._norm("embeddings.LayerNorm", self._embedded(tokens))
        places, distances = np.arange(len(tokens)), self._distances[: len(tokens), : len(tokens)]
        for layer, (distance_queries, distance_keys) in self._of_distances.items():
            query, key, value = (
                self._by_head(f"{layer}.attention.self.{part}_proj", states)
                for part in ("query", "key", "value")
            )
            scores = query @ key.mT
            scores += (query @ distance_keys)[:, places[:, None], distances]
            scores += (key @ distance_queries)[:, places, distances]
            states = self._after_attention(layer, states, scores / math.sqrt(3 * key.shape[2]), value)
        logits = self._linear("classifier", _gelu(self._linear("pooler.dense", states[:1])))[0]
        return {label: float(logits[int(at)]) for at, label in self._config["id2label"].items()}


def _bucketed(distances: NDArray[np.int64], exact: int, longest: int) -> NDArray[np.int64]:
    """Distances beyond `exact` share places, on a logarithmic scale."""
    far = np.log(np.maximum(np.abs(distances), exact) / exact) / math.log((longest - 1) / exact)
    shared = np.sign(distances) * (np.ceil(far * (exact - 1)) + exact)
    return np.where(np.abs(distances) <= exact, distances, shared).astype(np.int64)


def _gelu(states: Matrix) -> Matrix:
    """By tanh, as numpy has no erf."""
    return np.asarray(
        states * (0.5 + 0.5 * np.tanh(states * (0.7978846 + 0.03567741 * states * states))), np.float32
    )


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # safetensors and tokenizers raise bare Exceptions
        raise ResourceError(
            f"the model in {folder} is damaged ({error}); delete it to fetch it again"
        ) from error
