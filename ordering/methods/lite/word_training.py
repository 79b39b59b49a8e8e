"""Fits the word scores by ridge regression, once on all texts and once without each fold."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ordering.methods.lite.sentence_features import ParsedSentence
from ordering.methods.lite.word_scores import KEY_VALUES, Floats32, WordScores, keys_of, scale

FOLDS = 6

_FEWEST_SENTENCES = 4
_MOST_KEYS = 120_000
_RIDGE = 45.0
_ITERATIONS = 10
_RAREST = 1 / 1000  # stems in a smaller share of the texts are all equally rare


def fit_words(texts: Iterable[tuple[Sequence[ParsedSentence], int]]) -> tuple[WordScores, list[WordScores]]:
    """Fit (text, fold) pairs. Return the scores from all of them, and those from all but each fold."""
    from scipy import sparse

    numbers: dict[str, int] = {}
    columns, lengths, scales, sizes, folds = array("i"), [], [], [], []
    stems: Counter[str] = Counter()
    for sentences, fold in texts:
        for keys in keys_of(sentences):
            columns.extend([numbers.setdefault(key, len(numbers)) for key in keys])
            lengths.append(len(keys))
            scales.append(scale(keys))
        stems.update({stem for sentence in sentences for stem in sentence.mentions})
        sizes.append(len(sentences))
        folds.append(fold)
    counts, names = np.bincount(columns), list(numbers)
    kept = np.argsort(-counts, kind="stable")[: min(_MOST_KEYS, (counts >= _FEWEST_SENTENCES).sum())]
    values = np.array([KEY_VALUES[names[key][0]] for key in kept], dtype=np.float32)
    cells, starts = np.repeat(np.array(scales, dtype=np.float32), lengths), np.cumsum([0, *lengths])
    matrix = sparse.csr_array((cells, np.array(columns), starts))[:, kept] @ sparse.diags_array(values)
    weights = _ridge(matrix, sizes, folds) * values[:, None, None]
    weights = np.concatenate([np.zeros((1, *weights.shape[1:]), np.float32), weights])
    index = {names[key]: row for row, key in enumerate(kept, 1)}
    rarity = _rarity(stems, len(sizes))
    *held_out, whole = (WordScores(index, weights[:, fold].copy(), rarity) for fold in range(FOLDS + 1))
    return whole, held_out


def _rarity(stems: Counter[str], texts: int) -> dict[str, float]:
    floor = max(_RAREST * texts, 2)
    most = math.log((texts + 2) / floor)
    return {
        stem: round(math.log((texts + 2) / count) / most, 2)
        for stem, count in sorted(stems.items())
        if count > floor
    }


def _targets(size: int) -> Floats32:
    place = np.arange(size)
    late, first, last = place / (size - 1), place == 0, place == size - 1
    return 2 * np.stack([late, first, last], axis=1, dtype=np.float32)


def _ridge(matrix: Any, sizes: list[int], folds: list[int]) -> Floats32:
    """Return the weights [key, left-out fold, score], by conjugate gradients on all the problems at once.

    Only differences within a text are fitted, so a word earns nothing for the topic or length of its texts.
    """
    starts, counts = np.cumsum([0, *sizes[:-1]]), np.array(sizes, dtype=np.float32)[:, None]
    targets = np.tile(np.vstack([_targets(size) for size in sizes]), FOLDS + 1)
    used = np.repeat(np.repeat(folds, sizes)[:, None] != np.arange(FOLDS + 1), 3, axis=1)

    def pulled_back(values: Floats32) -> Floats32:
        centred = values - np.repeat(np.add.reduceat(values, starts) / counts, sizes, axis=0)
        pulled: Floats32 = matrix.T @ (centred * used)
        return pulled

    diagonal = (matrix.power(2).sum(axis=0) + np.float32(_RIDGE))[:, None]
    residual = pulled_back(targets)
    weights, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(_ITERATIONS):
        curved = pulled_back(matrix @ direction) + _RIDGE * direction
        step = size / ((direction * curved).sum(axis=0) + 1e-20)
        weights += step * direction
        residual -= step * curved
        previous, size = size, (residual * residual / diagonal).sum(axis=0)
        direction = residual / diagonal + size / (previous + 1e-20) * direction
    return weights.reshape(len(weights), FOLDS + 1, 3)
