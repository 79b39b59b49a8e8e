"""The four values derived from each pair feature (Tan et al. equations 2 to 5; Yanase et al. 4 to 7)."""

import numpy as np

from ordering.features.similarity import divide
from wrappers.drivers.interface import Floats

NORMALISATIONS = ("raw", "against the reverse", "among successors", "among predecessors")


def normalise(features: Floats) -> Floats:
    """Turn non-negative [u, v, feature] into [u, v, feature, normalisation]; S is all the sentences given."""
    size = len(features)
    raw = features * (1 - np.eye(size))[:, :, None]  # the sums leave out a sentence's pair with itself
    against_reverse = divide(raw, raw + raw.transpose(1, 0, 2), otherwise=1 / 2)
    among_successors = divide(raw, raw.sum(axis=1, keepdims=True), otherwise=1 / size)
    among_predecessors = divide(raw, raw.sum(axis=0, keepdims=True), otherwise=1 / size)
    return np.stack([raw, against_reverse, among_successors, among_predecessors], axis=-1)


def squash(unbounded: Floats) -> Floats:
    """Map to [0, 1), which Tan et al. section 3.2 asks for without saying how."""
    return unbounded / (1 + unbounded)
