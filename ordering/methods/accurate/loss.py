"""The training loss: a weighted sum of the terms' cross-entropies against the true order."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ordering.methods.accurate.training_examples import STRANGE, Example

_PRECEDES, _FOLLOWS, _TOGETHER, _FIRST, _LAST = 3.0, 0.8, 1.0, 0.5, 0.25
_PAIR = 0.4  # the weight of a lone pair; a longer passage holds more evidence
_USUAL_SIZE = 6
_MASKED = -1e4


def loss(terms: Mapping[str, Tensor], examples: Sequence[Example]) -> Tensor:
    """Return the loss, summed over the examples of a batch."""
    padded = np.full(terms["first"].shape, -1)
    for row, each in zip(padded, examples, strict=True):
        row[: len(each.places)] = each.places
    places = torch.from_numpy(padded).to(terms["first"].device)
    real, gaps = places >= 0, places[:, None] - places[:, :, None]
    native, sizes = real & (places < STRANGE), real.sum(1)
    others, together = (gaps != 0) & real[:, None] & real[:, :, None], native[:, None] == native[:, :, None]

    def entropy(name: str, truth: Tensor, counted: Tensor) -> Tensor:
        each = functional.binary_cross_entropy_with_logits(terms[name], truth.float(), reduction="none")
        return (each * counted).sum((1, 2)) / counted.sum((1, 2))

    def choice(name: str, merits: Tensor) -> Tensor:
        truth = merits.masked_fill(~native, -STRANGE).argmax(1)
        return functional.cross_entropy(terms[name].masked_fill(~native, _MASKED), truth, reduction="none")

    pairs = _PRECEDES * entropy("precedes", gaps > 0, others & together)
    pairs = pairs + _FOLLOWS * (sizes - 1) * entropy("follows", gaps == 1, others)
    whole = (pairs + _TOGETHER * entropy("together", together, others)) * (sizes / _USUAL_SIZE).sqrt()
    whole = whole + _FIRST * choice("first", -places) + _LAST * choice("last", places)
    return torch.where(sizes == 2, _PAIR * pairs, whole).sum()
