"""The network in torch, for training. `graph.py` is the same network for ONNX Runtime."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ordering.methods.accurate.inputs import OFFSETS, Layout, layer_names
from ordering.pretrained.bert import Shape

_SENTENCE_WIDTH = 256
_PAIR_WIDTH = 128
_MASKED = -1e4
_PADDING = -2  # the owner of a token that only fills a batch
_PADDED_TO = 8  # the CPU's matrix library compiles a kernel for each new shape


def initial_weights(shape: Shape, seed: int) -> dict[str, Tensor]:
    """Return initial values for the weights that the base lacks."""
    generator = torch.Generator().manual_seed(seed)
    attention_maps = (shape.layers - shape.frozen_layers) * shape.heads
    weights = {"head.offsets": 0.3 * torch.randn(OFFSETS, _PAIR_WIDTH, generator=generator)}
    for name, outputs, inputs, scale in (
        ("sentence", _SENTENCE_WIDTH, 3 * shape.width, 0.6),
        ("alone", 3, _SENTENCE_WIDTH, 0.06),
        ("sides", 4 * _PAIR_WIDTH, _SENTENCE_WIDTH, 0.6),
        ("pair", _PAIR_WIDTH, _PAIR_WIDTH + 2 * attention_maps, 0.6),
        ("terms", 3, _PAIR_WIDTH, 0.06),
        ("verdict", 2, shape.width, 0.0),
    ):
        matrix = torch.randn(outputs, inputs, generator=generator)
        weights[f"head.{name}.weight"] = matrix * scale / math.sqrt(inputs)
        weights[f"head.{name}.bias"] = torch.zeros(outputs)
    return weights


class Network:
    def __init__(self, shape: Shape, weights: Mapping[str, Tensor], precision: torch.dtype) -> None:
        """`precision` is that of the layers' products. Their sums and norms stay in float32."""
        self._shape, self._precision = shape, precision
        self._weights = {
            name: weight.to(precision) if name.startswith("layer") and "norm" not in name else weight
            for name, weight in weights.items()
        }

    def terms(self, layouts: Sequence[Layout]) -> dict[str, Tensor]:
        """Return each passage's terms as log odds, padded to one size."""
        weights, shape = self._weights, self._shape
        length = math.ceil(max(len(each.tokens) for each in layouts) / _PADDED_TO) * _PADDED_TO
        size = max(len(each.starts) for each in layouts)

        def padded(name: str, width: int, fill: int = 0) -> Tensor:
            rows = [getattr(each, name) for each in layouts]
            whole = np.array([np.pad(row, (0, width - len(row)), constant_values=fill) for row in rows])
            return torch.from_numpy(whole).to(weights["words"].device)

        owners = padded("owners", length, _PADDING)
        members = (owners[:, None] == torch.arange(size, device=owners.device)[:, None]).float()
        shares = members / members.sum(2, keepdim=True).clamp(min=1)
        mask = torch.where(owners == _PADDING, _MASKED, 0.0).to(self._precision)[:, None, None]

        states = weights["words"][padded("tokens", length)] + weights["types"][padded("token_types", length)]
        states = self._linear("widen", self._norm("embedding_norm", states + weights["positions"][:length]))
        maps = []
        for name in layer_names(shape):
            states, attention = self._layer(name, states, mask)
            if name != "layer0":
                maps.append(shares.to(attention)[:, None] @ attention @ members.to(attention)[:, None].mT)
        openers = states.gather(1, padded("starts", size)[:, :, None].expand(-1, -1, shape.width))
        pooled = torch.cat([shares @ states, openers, states[:, :1].expand_as(openers)], 2)
        sizes = members.amax(2).sum(1)
        return self._heads(pooled, torch.cat(maps, 1).float().permute(0, 2, 3, 1), states[:, 0], sizes)

    def _layer(self, name: str, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        stacked = self._linear(f"{name}.attend", states).unflatten(2, (3, self._shape.heads, -1))
        query, key, value = stacked.permute(2, 0, 3, 1, 4)
        attention = ((query / math.sqrt(query.shape[3])) @ key.mT).add_(mask).softmax(3)
        mixed = self._linear(f"{name}.mix", (attention @ value).transpose(1, 2).flatten(2))
        states = self._norm(f"{name}.mix_norm", states + mixed)
        lowered = self._linear(f"{name}.down", functional.gelu(self._linear(f"{name}.up", states)))
        return self._norm(f"{name}.down_norm", states + lowered), attention

    def _heads(self, pooled: Tensor, maps: Tensor, summary: Tensor, sizes: Tensor) -> dict[str, Tensor]:
        """`maps` [passage, u, v, head] is the share of u's attention that goes to v."""
        sentences = functional.gelu(self._linear("head.sentence", pooled))
        earliness, first, last = self._linear("head.alone", sentences).unbind(2)
        before, after, left, right = self._linear("head.sides", sentences).chunk(4, 2)
        places = torch.arange(pooled.shape[1], device=pooled.device)
        offsets = (places - places[:, None]).clamp(-2, 2)
        looks = ((maps + 1e-3).log() + 3) / 2
        joint = torch.cat([left[:, :, None] * right[:, None], looks, looks.transpose(1, 2)], 3)
        sums = self._linear("head.pair", joint) + before[:, :, None] + after[:, None]
        pairs = functional.gelu(sums + self._weights["head.offsets"][offsets + 2])
        precedes, follows, together = self._linear("head.terms", pairs).unbind(3)
        # The pretrained pooler already tells whether two sentences were read the right way round.
        verdict = self._linear("head.verdict", self._linear("pooler", summary).tanh()) * (sizes == 2)[:, None]
        precedes = precedes + earliness[:, :, None] + verdict[:, 0, None, None] * offsets
        return {
            "precedes": precedes - precedes.mT,
            "follows": follows + verdict[:, 1, None, None] * offsets,
            "together": together + together.mT,
            "first": first,
            "last": last,
        }

    def _linear(self, name: str, states: Tensor) -> Tensor:
        weight = self._weights[f"{name}.weight"]
        return functional.linear(states.to(weight.dtype), weight, self._weights[f"{name}.bias"])

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self._weights[f"{name}.{kind}"] for kind in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self._shape.epsilon)
