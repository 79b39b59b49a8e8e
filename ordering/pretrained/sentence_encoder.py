"""Sentence embeddings: the mean of a BERT's last states (Reimers and Gurevych 2019)."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordering.pretrained.bert import Shape, read_shape, read_weights
from ordering.pretrained.session import build_graph, open_session
from ordering.pretrained.tokenizer import Tokenizer

_LONGEST_TEXT = 128  # tokens

_EMBEDDINGS = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
encoder (int64[1, T] tokens, int64[T] token_positions) => (float[1, W] mean) <int64 zero = {{0}}> {{
    word = Gather(words, tokens)
    position = Gather(positions, token_positions)
    kind_of_text = Gather(types, zero)
    summed = Sum(word, position, kind_of_text)
    embedded = LayerNormalization<epsilon = {epsilon:e}>(summed, embedding_norm_weight, embedding_norm_bias)
"""

# {l} is the layer's name. FastGelu is GELU's tanh form, with which the embeddings in users' caches were computed.
_LAYER = """
    {l}_q = {product}({states}, {l}_query_weight)
    {l}_k = {product}({states}, {l}_key_weight)
    {l}_v = {product}({states}, {l}_value_weight)
    {l}_biases = Concat<axis = 0>({l}_query_bias, {l}_key_bias, {l}_value_bias)
    {l}_seen = com.microsoft.MultiHeadAttention<num_heads = {heads}>({l}_q, {l}_k, {l}_v, {l}_biases)
    {l}_mixed = {product}({l}_seen, {l}_mix_weight)
    {l}_half = {add_and_norm}({l}_mixed, {states}, {l}_mix_norm_weight, {l}_mix_norm_bias, {l}_mix_bias)
    {l}_wide = {product}({l}_half, {l}_up_weight)
    {l}_raised = com.microsoft.FastGelu({l}_wide, {l}_up_bias)
    {l}_lowered = {product}({l}_raised, {l}_down_weight)
    {l} = {add_and_norm}({l}_lowered, {l}_half, {l}_down_norm_weight, {l}_down_norm_bias, {l}_down_bias)
"""


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        shape = read_shape(folder, _LONGEST_TEXT)
        weights = {name.replace(".", "_"): array for name, array in read_weights(folder, shape).items()}
        self._tokenizer = Tokenizer(folder)
        self._session = open_session(build_graph(_source(shape), weights), weights, 1)

    def embed(self, text: str) -> NDArray[np.float32]:
        """Return the text's embedding, scaled to length 1."""
        tokens = np.array([self._tokenizer.encode(text, _LONGEST_TEXT)])
        inputs = {"tokens": tokens, "token_positions": np.arange(tokens.size)}
        mean: NDArray[np.float32] = self._session.run(["mean"], inputs)[0][0]
        return mean / float(np.linalg.norm(mean))


def _source(shape: Shape) -> str:
    common = {
        "product": "com.microsoft.FusedMatMul<transB = 1>",
        "add_and_norm": f"com.microsoft.SkipLayerNormalization<epsilon = {shape.epsilon:e}>",
        "heads": shape.heads,
    }
    source, states = _EMBEDDINGS.format(epsilon=shape.epsilon), "embedded"
    for layer in range(shape.layers):
        source += _LAYER.format(l=f"layer{layer}", states=states, **common)
        states = f"layer{layer}"
    return f"{source} mean = ReduceMean<axes = [1], keepdims = 0>({states}) }}"
