"""Generates a dense ranking file of the size of Yanase et al.'s training set."""

from pathlib import Path

import numpy as np

from ordering.methods.papers.linear import rank_targets

_FEATURES = 90
_FACTORS = 12  # the features are mixtures of these, so they are correlated as real ones are
_SIGNAL = 0.3


def write_dense_file(path: Path, texts: int = 3400) -> None:
    """Write one query for each text, with a row for every ordered pair of all but one of its sentences.

    Texts have seven sentences on average. Every feature is present, lies in [0, 1] and is weakly informative.
    """
    generator = np.random.default_rng(0)
    mixture = generator.normal(size=(_FACTORS, _FEATURES)) / np.sqrt(_FACTORS)
    direction = generator.normal(size=_FACTORS) * _SIGNAL / np.sqrt(_FACTORS)
    sizes = np.rint(generator.lognormal(1.86, 0.42, texts)).clip(3, 38).astype(int) - 1
    line = "%d qid:%d " + " ".join(f"{index}:%.6f" for index in range(1, _FEATURES + 1)) + "\n"
    with path.open("w", encoding="ascii", newline="\n") as stream:
        for qid, size in enumerate(sizes.tolist(), 1):
            targets = rank_targets(size)
            factors = generator.normal(size=(len(targets), _FACTORS))
            factors += np.outer(targets / size, direction)
            logits = factors @ mixture + generator.normal(scale=0.5, size=(len(targets), _FEATURES))
            for target, row in zip(targets.tolist(), (1 / (1 + np.exp(-logits))).tolist(), strict=True):
                stream.write(line % (target, qid, *row))
