"""The training loss: a weighted sum of the terms' cross-entropies against the true order."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ordering.methods.accurate.training_examples import Example

_PRECEDES, _FOLLOWS, _TOGETHER, _FIRST, _LAST = 3.0, 0.8, 1.0, 0.5, 0.25
_PAIR = 0.4  # the weight of a lone pair; a longer passage holds more evidence
_USUAL_SIZE = 6


def loss(terms: Mapping[str, Tensor], examples: Sequence[Example]) -> Tensor:
    """Return the loss, summed over the examples of a batch."""
    return torch.stack([_example_loss(terms, row, each) for row, each in enumerate(examples)]).sum()


def _example_loss(terms: Mapping[str, Tensor], row: int, example: Example) -> Tensor:
    size, device = len(example.places), terms["first"].device
    places, native = torch.tensor(example.places, device=device), torch.tensor(example.native, device=device)
    gaps = places - places[:, None]
    others, together = gaps != 0, native == native[:, None]

    def entropy(name: str, truth: Tensor, counted: Tensor) -> Tensor:
        odds = terms[name][row, :size, :size]
        return functional.binary_cross_entropy_with_logits(odds[counted], truth[counted].float())

    pairs = _PRECEDES * entropy("precedes", gaps > 0, others & together)
    pairs = pairs + _FOLLOWS * (size - 1) * entropy("follows", gaps == 1, others)
    if size == 2:
        return _PAIR * pairs
    pairs = pairs + _TOGETHER * entropy("together", together, others)
    first, last = (terms[name][row, :size][native].log_softmax(0) for name in ("first", "last"))
    ends = _FIRST * first[places[native].argmin()] + _LAST * last[places[native].argmax()]
    total: Tensor = pairs * (size / _USUAL_SIZE) ** 0.5 - ends
    return total
