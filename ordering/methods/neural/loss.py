"""How far the four terms are from a text's true order."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ordering.methods.neural.training_examples import Lesson

_PRECEDES, _FOLLOWS, _FIRST, _LAST = 3.0, 1.0, 0.5, 0.25
_USUAL_SIZE = 6


def loss(terms: Mapping[str, Tensor], lessons: Sequence[Lesson]) -> Tensor:
    """Summed over the texts of a batch."""
    return torch.stack([_of_text(terms, row, lesson) for row, lesson in enumerate(lessons)]).sum()


def _of_text(terms: Mapping[str, Tensor], row: int, lesson: Lesson) -> Tensor:
    size = len(lesson.sentences)
    precedes, follows = (terms[name][row, :size, :size] for name in ("precedes", "follows"))
    first, last = (terms[name][row, :size] for name in ("first", "last"))
    wrong_way = functional.softplus(-precedes).triu(1).sum() / (size * (size - 1) / 2)
    # Each sentence picks the one after it, and the one before it.
    follows = follows.masked_fill(torch.eye(size, dtype=torch.bool, device=follows.device), -torch.inf)
    links = (follows.log_softmax(1) + follows.log_softmax(0)).diagonal(1).mean() / 2
    ends = _FIRST * lesson.opens * first.log_softmax(0)[0] + _LAST * lesson.closes * last.log_softmax(0)[-1]
    # A longer text holds more evidence.
    total: Tensor = (_PRECEDES * wrong_way - _FOLLOWS * links) * (size / _USUAL_SIZE) ** 0.5 - ends
    return total
