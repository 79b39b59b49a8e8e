"""DeBERTa (He et al. 2021, section 3.1), fine-tuned for natural language inference, on ONNX Runtime."""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordering.pretrained.download import CONFIG, WEIGHTS
from ordering.pretrained.session import build_graph, open_session
from ordering.pretrained.tokenizer import Tokenizer

LONGEST_PAIR = 256  # tokens

_WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"  # half the file, so it is read by the row
_LAYER_PARTS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}
_OTHER_PARTS = {
    "embedding_norm": "deberta.embeddings.LayerNorm",
    "pooler": "pooler.dense",
    "classifier": "classifier",
}

_START = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
deberta (float[T, W] words, int64[R] rows, int64[H, T, T] distances, int64[H, T, T] distances_back, float[3, T] shares)
    => (float[1, 3] logits, float[3, W] summaries)
<int64[3] by_head = {{0, {heads}, -1}}, int64[2] by_token = {{0, -1}}, int64[1] opener = {{0}},
 float scale = {{{scale:e}}}>
{{
    embedded = {norm}(words, embedding_norm_weight, embedding_norm_bias)
"""
_PRODUCT = "{y} = Gemm<transB = 1>({x}, {y}_weight, {y}_bias)"
_BY_HEAD = """
    {y}_cut = Reshape({y}, by_head)
    {y}_heads = Transpose<perm = [1, 0, 2]>({y}_cut)
"""
# Disentangled attention: content to content, content to position, and position to content.
_ATTENTION = """
    {l}_near_keys = Gather<axis = 1>({l}_relative_key, rows)
    {l}_near_queries = Gather<axis = 1>({l}_relative_query, rows)
    {l}_contents = com.microsoft.FusedMatMul<transB = 1>({l}_query_heads, {l}_key_heads)
    {l}_asked = com.microsoft.FusedMatMul<transB = 1>({l}_query_heads, {l}_near_keys)
    {l}_to_position = GatherElements<axis = 2>({l}_asked, distances)
    {l}_offered = com.microsoft.FusedMatMul<transB = 1>({l}_key_heads, {l}_near_queries)
    {l}_turned = GatherElements<axis = 2>({l}_offered, distances_back)
    {l}_to_content = Transpose<perm = [0, 2, 1]>({l}_turned)
    {l}_matches = Sum({l}_contents, {l}_to_position, {l}_to_content)
    {l}_scaled = Mul({l}_matches, scale)
    {l}_attention = Softmax({l}_scaled)
    {l}_gathered = MatMul({l}_attention, {l}_value_heads)
    {l}_joined = Transpose<perm = [1, 0, 2]>({l}_gathered)
    {l}_seen = Reshape({l}_joined, by_token)
"""
_NORM = """
    {y}_sum = Add({x}, {residual})
    {y} = {norm}({y}_sum, {x}_norm_weight, {x}_norm_bias)
"""
_END = """
    first = Gather({states}, opener)
    pooler = Gemm<transB = 1>(first, pooler_weight, pooler_bias)
    pooled = com.microsoft.Gelu(pooler)
    logits = Gemm<transB = 1>(pooled, classifier_weight, classifier_bias)
    summaries = MatMul(shares, {states})
}}"""


class Inference(NamedTuple):
    logits: dict[str, float]  # of "entailment", "neutral" and "contradiction"
    summaries: NDArray[np.float32]  # last states: the first token's, the premise's mean, the hypothesis's


class DebertaFiles:
    """A model's tokenizer and weights."""

    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open

        self.config = json.loads((folder / CONFIG).read_bytes())
        self._file = safe_open(str(folder / WEIGHTS), "numpy")
        self.layers = [f"layer{number}" for number in range(self.config["num_hidden_layers"])]
        self.tokenizer = Tokenizer(folder)

    def words(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        table = self._file.get_slice(_WORD_EMBEDDINGS)
        return np.concatenate([table[at : at + 1] for at in tokens]).astype(np.float32)

    def positions(self, length: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the rows of the relative positions that a text needs, and which of those each two tokens have."""
        distances = self._distances(length)
        reach = int(distances.max())
        return np.arange(-reach, reach + 1) + self._distances(LONGEST_PAIR).max(), distances + reach

    def weights(self) -> Iterator[tuple[str, NDArray[np.float32]]]:
        """Yield the weights under the graph's names. The relative positions' queries and keys suit every text."""

        def read(name: str) -> list[NDArray[np.float32]]:
            kinds = ("weight", "bias")
            return [self._file.get_tensor(f"{name}.{kind}").astype(np.float32, copy=False) for kind in kinds]

        middle, reach = self.config["position_buckets"], self._distances(LONGEST_PAIR).max()
        table = self._file.get_tensor("deberta.encoder.rel_embeddings.weight").astype(np.float32)
        table = table[middle - reach : middle + reach + 1]
        gain, shift = read("deberta.encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        table = (table - table.mean(axis=1, keepdims=True)) / spread * gain + shift
        for ours, theirs in _OTHER_PARTS.items():
            yield from zip((f"{ours}_weight", f"{ours}_bias"), read(theirs), strict=True)
        for (number, layer), (ours, theirs) in product(enumerate(self.layers), _LAYER_PARTS.items()):
            weight, bias = read(f"deberta.encoder.layer.{number}.{theirs}")
            yield from ((f"{layer}_{ours}_weight", weight), (f"{layer}_{ours}_bias", bias))
            if ours in ("query", "key"):
                by_head = (table @ weight.T + bias).reshape(
                    len(table), self.config["num_attention_heads"], -1
                )
                yield f"{layer}_relative_{ours}", np.ascontiguousarray(by_head.swapaxes(0, 1))

    def _distances(self, length: int) -> NDArray[np.int64]:
        places, config = np.arange(length), self.config
        buckets = _bucket(
            np.arange(1 - length, length), config["position_buckets"] // 2, config["max_position_embeddings"]
        )
        return np.asarray(buckets[places[:, None] - places + length - 1])


class Deberta:
    """Each call runs on one thread, and calls may run side by side."""

    def __init__(self, folder: Path, adapter: Path | None = None) -> None:
        """`adapter` is an .npz file of low-rank changes (Hu et al. 2022), as factors NAME_out and NAME_in."""
        self._files = DebertaFiles(folder)
        self._config, self.tokenizer = self._files.config, self._files.tokenizer
        weights = dict(self._files.weights())
        if adapter:
            with np.load(adapter) as factors:
                for part in (name.removesuffix("_out") for name in factors if name.endswith("_out")):
                    change = np.matmul(factors[f"{part}_out"], factors[f"{part}_in"], dtype=np.float32)
                    weights[f"{part}_weight"] = weights[f"{part}_weight"] + change
        self._session = open_session(build_graph(self._source(), weights), weights, 1)

    def infer(self, premise: Sequence[int], hypothesis: Sequence[int]) -> Inference:
        """Read a pair. Each is as the tokenizer gives it, from [CLS] to [SEP], and both fit in `LONGEST_PAIR`."""
        tokens, heads = [*premise, *hypothesis[1:]], self._config["num_attention_heads"]
        rows, distances = self._files.positions(len(tokens))
        inputs = {
            "words": self._files.words(tokens),
            "rows": rows,
            "distances": np.repeat(distances[None], heads, axis=0),
            "distances_back": np.repeat(distances.T[None], heads, axis=0),
            "shares": shares_of(len(premise), len(tokens)),
        }
        logits, summaries = self._session.run(None, inputs)
        named = {label: float(logits[0, int(at)]) for at, label in self._config["id2label"].items()}
        return Inference(named, summaries)

    def _source(self) -> str:
        def linear(layer: str, part: str, inputs: str) -> str:
            return _PRODUCT.format(x=inputs, y=f"{layer}_{part}")

        norm = f"LayerNormalization<epsilon = {self._config['layer_norm_eps']:e}>"
        heads = self._config["num_attention_heads"]
        scale = (3 * self._config["hidden_size"] / heads) ** -0.5
        parts, states = [_START.format(heads=heads, scale=scale, norm=norm)], "embedded"
        for name in self._files.layers:
            for part in ("query", "key", "value"):
                parts += [linear(name, part, states), _BY_HEAD.format(y=f"{name}_{part}")]
            parts += [
                _ATTENTION.format(l=name),
                linear(name, "mix", f"{name}_seen"),
                _NORM.format(x=f"{name}_mix", residual=states, y=f"{name}_half", norm=norm),
                linear(name, "up", f"{name}_half"),
                f"{name}_raised = com.microsoft.Gelu({name}_up)",
                linear(name, "down", f"{name}_raised"),
                _NORM.format(x=f"{name}_down", residual=f"{name}_half", y=name, norm=norm),
            ]
            states = name
        return "\n".join([*parts, _END.format(states=states)])


def shares_of(premise: int, length: int) -> NDArray[np.float32]:
    """Return each token's share in each of the summaries, given the lengths of the premise and the pair."""
    shares = np.zeros((3, length), np.float32)
    for row, part in zip(shares, np.split(np.arange(length), [1, premise]), strict=True):
        row[part] = 1 / len(part)
    return shares


def _bucket(distances: NDArray[np.int64], exact: int, longest: int) -> NDArray[np.int64]:
    """Return each distance's bucket. Distances beyond `exact` share buckets, on a logarithmic scale."""
    far = np.log(np.maximum(np.abs(distances), exact) / exact) / math.log((longest - 1) / exact)
    shared = np.sign(distances) * (np.ceil(far * (exact - 1)) + exact)
    return np.where(np.abs(distances) <= exact, distances, shared).astype(np.int64)
