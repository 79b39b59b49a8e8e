"""Finds the sentence that fits a text least."""

import numpy as np

from ordering.pipeline import Scored
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

_INTERRUPTION = 1.5  # its weight beside the log odds of belonging
_STRANGER = -0.7  # to be reported, a sentence's log odds of belonging must be below this,
_ALONE = 0.8  # and this far below the median sentence's


def find_stray(scored: Scored, affinities: Floats, *, calibrated: bool) -> tuple[int | None, bool]:
    """Return its input index, and whether to report it. `affinities` is numbered as `scored` is.

    A stray has little in common with the others, and its neighbours link better without it. Only calibrated scores
    are on a scale that can be added to the first.
    """
    size = len(affinities)
    if size == 1:
        return None, False
    others = affinities[~np.eye(size, dtype=bool)].reshape(size, -1)
    fits = (others.mean(axis=1) + others.max(axis=1)) / 2
    interrupts = _interruptions(scored.in_input_order())[list(scored.source)] if calibrated else 0
    worst = int((fits - _INTERRUPTION * interrupts).argmin())
    return scored.source[worst], bool(size > 2 and fits[worst] < min(_STRANGER, np.median(fits) - _ALONE))


def _interruptions(scores: Scores) -> Floats:
    """Return what the links gain if each sentence is left out."""
    size, terms = scores.size, scores.terms()
    links = np.zeros(
        (size + 1, size + 1)
    )  # index `size`, also reached as -1, stands for both ends of the text
    links[:size, :size] = terms["follows"] - terms["follows"][~np.eye(size, dtype=bool)].mean()
    links[size, :size], links[:size, size] = (terms[end] - terms[end].mean() for end in ("first", "last"))
    at = np.arange(size)
    gains: Floats = links[at - 1, at + 1] - links[at - 1, at] - links[at, at + 1]
    return gains
