"""The stance model in torch, for training. `ordering.pretrained.deberta` is the same network for ONNX Runtime."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ordering.pretrained.deberta import DebertaFiles, shares_of

Pair = tuple[list[int], list[int]]

_RANK, _TUNED_LAYERS = 8, 8
_PARTS = ("query", "key", "value", "mix", "up", "down")
_MASKED = -1e4
# The head starts from the inference that the base was taught: lean, then relevance.
_FROM_LOGITS = {"entailment": (0.3, 0.1), "neutral": (0, -0.2), "contradiction": (-0.3, 0.1)}


def initial_weights(files: DebertaFiles, base: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return the adapter, which changes nothing yet, and the head."""
    generator, weights = torch.Generator().manual_seed(0), {}
    for name in (f"{layer}_{part}" for layer in files.layers[-_TUNED_LAYERS:] for part in _PARTS):
        outputs, inputs = base[f"{name}_weight"].shape
        weights[f"{name}_in"] = torch.randn(_RANK, inputs, generator=generator) / inputs**0.5
        weights[f"{name}_out"] = torch.zeros(outputs, _RANK)
    of_logits = torch.tensor([_FROM_LOGITS[label] for label in files.config["id2label"].values()]).T
    return weights | {"head": functional.pad(of_logits, (0, 3 * files.config["hidden_size"] + 1))}


def verdicts(files: DebertaFiles, weights: Mapping[str, Tensor], pairs: Sequence[Pair]) -> Tensor:
    """Return each pair's lean and relevance."""

    def linear(name: str, states: Tensor) -> Tensor:
        found = functional.linear(states, weights[f"{name}_weight"], weights[f"{name}_bias"])
        if f"{name}_in" not in weights:
            return found
        return found + states @ weights[f"{name}_in"].T @ weights[f"{name}_out"].T

    def norm(name: str, states: Tensor) -> Tensor:
        gain, shift = weights[f"{name}_norm_weight"], weights[f"{name}_norm_bias"]
        return functional.layer_norm(states, gain.shape, gain, shift, files.config["layer_norm_eps"])

    texts = [[*premise, *hypothesis[1:]] for premise, hypothesis in pairs]
    length, heads = max(map(len, texts)), files.config["num_attention_heads"]
    words = [np.pad(files.words(text), ((0, length - len(text)), (0, 0))) for text in texts]
    parts = [
        np.pad(shares_of(len(premise), len(text)), ((0, 0), (0, length - len(text))))
        for (premise, _), text in zip(pairs, texts, strict=True)
    ]
    states, shares, rows, distances = (
        torch.tensor(np.array(each), device=weights["head"].device)
        for each in (words, parts, *files.positions(length))
    )
    mask = _MASKED * (shares.sum(1) == 0)[:, None, None]
    distances, states = distances.expand(len(texts), heads, -1, -1), norm("embedding", states)
    for name in files.layers:
        query, key, value = (
            linear(f"{name}_{part}", states).unflatten(2, (heads, -1)).transpose(1, 2) for part in _PARTS[:3]
        )
        to_position = (query @ weights[f"{name}_relative_key"][:, rows].mT).gather(3, distances)
        to_content = (key @ weights[f"{name}_relative_query"][:, rows].mT).gather(3, distances.mT).mT
        matches = (query @ key.mT + to_position + to_content) / (3 * query.shape[3]) ** 0.5
        seen = ((matches + mask).softmax(3) @ value).transpose(1, 2).flatten(2)
        states = norm(f"{name}_mix", states + linear(f"{name}_mix", seen))
        raised = functional.gelu(linear(f"{name}_up", states))
        states = norm(f"{name}_down", states + linear(f"{name}_down", raised))
    logits = linear("classifier", functional.gelu(linear("pooler", states[:, 0])))
    features = torch.cat([logits, (shares @ states).flatten(1), torch.ones_like(logits[:, :1])], 1)
    return features @ weights["head"].T
