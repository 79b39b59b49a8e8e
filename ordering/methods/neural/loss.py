"""The training loss: a weighted sum of the four terms' cross-entropies against the true order."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ordering.methods.neural.training_examples import Example

_PRECEDES, _FOLLOWS, _FIRST, _LAST = 3.0, 1.0, 0.5, 0.25
_USUAL_SIZE = 6


def loss(terms: Mapping[str, Tensor], examples: Sequence[Example]) -> Tensor:
    """Return the loss, summed over the examples of a batch."""
    return torch.stack([_example_loss(terms, row, each) for row, each in enumerate(examples)]).sum()


def _example_loss(terms: Mapping[str, Tensor], row: int, example: Example) -> Tensor:
    size = len(example.sentences)
    precedes, follows = (terms[name][row, :size, :size] for name in ("precedes", "follows"))
    first, last = (terms[name][row, :size] for name in ("first", "last"))
    wrong_way = functional.softplus(-precedes).triu(1).sum() / (size * (size - 1) / 2)
    # Each sentence picks the one after it, and the one before it.
    follows = follows.masked_fill(torch.eye(size, dtype=torch.bool, device=follows.device), -torch.inf)
    links = (follows.log_softmax(1) + follows.log_softmax(0)).diagonal(1).mean() / 2
    ends = _FIRST * example.opens * first.log_softmax(0)[0] + _LAST * example.closes * last.log_softmax(0)[-1]
    # A longer text holds more evidence.
    total: Tensor = (_PRECEDES * wrong_way - _FOLLOWS * links) * (size / _USUAL_SIZE) ** 0.5 - ends
    return total
