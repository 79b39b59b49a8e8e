"""Groups training examples into batches."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

_Example = TypeVar("_Example")


def batches_by_length(
    examples: Iterable[_Example], length: Callable[[_Example], int], tokens: int, random: np.random.Generator
) -> list[list[_Example]]:
    """Return batches of about so many tokens, in random order. Sorting by length leaves almost no padding."""
    batches: list[list[_Example]] = [[]]
    for example in sorted(examples, key=length):
        if batches[-1] and (len(batches[-1]) + 0.5) * length(example) > tokens:
            batches.append([])
        batches[-1].append(example)
    return [batches[at] for at in random.permutation(len(batches))]
