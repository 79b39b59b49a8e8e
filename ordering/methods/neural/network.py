"""The network in torch, for training. `graph.py` is the same network for ONNX Runtime."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ordering.methods.neural.inputs import OWN_SENTENCE, RELATIONS, ROLES, Layout
from ordering.pretrained.bert import Shape

_SENTENCE_WIDTH = 256
_PAIR_WIDTH = 128
_ECHOES = 16
_MASKED = -1e4
_PADDED_TO = 8  # the CPU's matrix library compiles a kernel for each new shape


@dataclass(frozen=True, slots=True)
class Batch:
    """Several layouts, padded to one size. Padding has the relation RELATIONS and belongs to no sentence."""

    tokens: Tensor
    positions: Tensor
    roles: Tensor
    relations: Tensor
    members: Tensor


def make_batch(layouts: Sequence[Layout], device: torch.device) -> Batch:
    length = math.ceil(max(len(each.tokens) for each in layouts) / _PADDED_TO) * _PADDED_TO
    size = max(len(each.members) for each in layouts)

    def padded(name: str, *shape: int, fill: int = 0) -> Tensor:
        arrays = [getattr(each, name) for each in layouts]
        whole = np.full((len(arrays), *shape), fill, dtype=arrays[0].dtype)
        for row, array in zip(whole, arrays, strict=True):
            row[tuple(map(slice, array.shape))] = array
        return torch.from_numpy(whole).to(device)

    return Batch(
        padded("tokens", length),
        padded("token_positions", length),
        padded("token_roles", length),
        padded("relations", length, length, fill=RELATIONS),
        padded("members", size, length),
    )


def initial_weights(shape: Shape, seed: int) -> dict[str, Tensor]:
    """Return initial values for the weights that the base lacks."""
    generator = torch.Generator().manual_seed(seed)
    weights = {"roles": torch.zeros(ROLES, shape.width)}
    for layer in range(shape.frozen_layers, shape.layers):
        # Attention to other sentences starts low, so that the pretrained heads still work.
        weights[f"layer{layer}.relations"] = torch.tensor([0.0, -2.5, -2.0, 0.0, -2.0]).repeat(shape.heads, 1)
    for name, outputs, inputs, scale in (
        ("sentence", _SENTENCE_WIDTH, 2 * shape.width, 1.0),
        ("alone", 3, _SENTENCE_WIDTH, 0.1),
        ("sides", 4 * _PAIR_WIDTH, _SENTENCE_WIDTH, 1.0),
        ("gates", 2 * _ECHOES, shape.width, 0.5),
        ("pair", _PAIR_WIDTH, _PAIR_WIDTH + _ECHOES, 1.0),
        ("terms", 2, _PAIR_WIDTH, 0.1),
    ):
        matrix = torch.randn(outputs, inputs, generator=generator)
        weights[f"head.{name}.weight"] = matrix * scale / math.sqrt(inputs)
        weights[f"head.{name}.bias"] = torch.full((outputs,), 0.5 if name == "gates" else 0.0)
    return weights


@dataclass(frozen=True, slots=True)
class Network:
    shape: Shape
    weights: Mapping[str, Tensor]
    precision: torch.dtype = torch.float32  # of the encoder's arithmetic; the weights stay float32
    drop: Callable[[Tensor], Tensor] = lambda states: states

    def terms(self, batch: Batch) -> dict[str, Tensor]:
        """Return the four terms as log odds, before calibration."""
        weights, shape = self.weights, self.shape
        states = weights["words"][batch.tokens] + weights["positions"][batch.positions] + weights["types"][0]
        states = self._norm("embedding_norm", states).to(self.precision)
        # The frozen layers read each sentence alone, as in pretraining.
        apart = torch.where(batch.relations == OWN_SENTENCE, 0.0, _MASKED).to(self.precision)[:, None]
        for layer in range(shape.frozen_layers):
            states = self._layer(f"layer{layer}", states, apart, lambda states: states)
        similarity = _similarity(states.float(), batch.members)

        states = states + functional.embedding(batch.roles, weights["roles"]).to(self.precision)
        kinds = torch.arange(RELATIONS + 1, device=states.device)[:, None]
        relations = (batch.relations.flatten(1)[:, None] == kinds).to(self.precision)
        for layer in range(shape.frozen_layers, shape.layers):
            table = functional.pad(weights[f"layer{layer}.relations"], (0, 1), value=_MASKED)
            bias = torch.bmm(table.to(self.precision).expand(len(states), -1, -1), relations)
            states = self._layer(f"layer{layer}", states, bias.unflatten(2, apart.shape[2:]), self.drop)
        return self._heads(self.drop(states).float(), similarity, batch)

    def _layer(self, name: str, states: Tensor, bias: Tensor, drop: Callable[[Tensor], Tensor]) -> Tensor:
        query, key, value = (
            self._linear(f"{name}.{part}", states).unflatten(2, (self.shape.heads, -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attention = ((query / math.sqrt(query.shape[3])) @ key.mT).add_(bias).softmax(3)
        mixed = self._linear(f"{name}.mix", (attention @ value).transpose(1, 2).flatten(2))
        states = self._norm(f"{name}.mix_norm", states + drop(mixed))
        raised = functional.gelu(self._linear(f"{name}.up", states))
        return self._norm(f"{name}.down_norm", states + drop(self._linear(f"{name}.down", raised)))

    def _heads(self, states: Tensor, similarity: Tensor, batch: Batch) -> dict[str, Tensor]:
        members = batch.members
        means = members @ states / members.sum(2, keepdim=True).clamp(min=1)
        summaries = (members * (batch.positions == 0)[:, None]) @ states
        sentences = functional.gelu(self._linear("head.sentence", torch.cat([means, summaries], 2)))
        earliness, first, last = self._linear("head.alone", sentences).unbind(2)

        # Each of the `echoes` sums the similarities of u's tokens to v's, weighted by learnt gates.
        gates = self._linear("head.gates", states).mT[:, :, None] * members[:, None]
        sources, targets = gates.chunk(2, 1)
        echoes = (sources.flatten(1, 2) @ similarity).view_as(sources) @ targets.mT
        before, after, left, right = self._linear("head.sides", sentences).chunk(4, 2)
        joint = torch.cat([left[:, :, None] * right[:, None], echoes.permute(0, 2, 3, 1).asinh()], 3)
        pairs = functional.gelu(self._linear("head.pair", joint) + before[:, :, None] + after[:, None])
        precedes, follows = self._linear("head.terms", pairs).unbind(3)
        precedes = precedes + earliness[:, :, None]
        return {"precedes": precedes - precedes.mT, "follows": follows, "first": first, "last": last}

    def _linear(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self.weights[f"{name}.{kind}"].to(states.dtype) for kind in ("weight", "bias"))
        return functional.linear(states, weight, bias)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self.weights[f"{name}.{kind}"] for kind in ("weight", "bias"))
        normal = functional.layer_norm(states.float(), weight.shape, weight, bias, self.shape.epsilon)
        return normal.to(states.dtype)


def _similarity(states: Tensor, members: Tensor) -> Tensor:
    """Return the similarity of each pair of tokens: near 1 for the same word, near 0 for unrelated ones."""
    real = members.sum(1, keepdim=True)
    directions = functional.normalize(states - real @ states / real.sum(2, keepdim=True), dim=2)
    return (directions @ directions.mT).relu() ** 3
