"""Grows the four forests with LightGBM."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ordering.methods.lite.features import Features
from ordering.methods.lite.trees import END_TERMS, MOST_LEAVES, Forest, Terms
from ordering.methods.lite.word_scores import Floats32
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

_PAIRS_PER_SENTENCE = 3
_MOST_ROUNDS = {"precedes": 220, "follows": 220, "first": 200, "last": 120}
_PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.09,
    "extra_trees": True,  # random thresholds, which carry over better to other writers
    "feature_fraction": 0.25,
    "max_bin": 31,
    "use_missing": False,
    "force_col_wise": True,
    "deterministic": True,
    "num_threads": 1,  # the result must not depend on the machine
    "verbosity": -1,
}

_Rows = tuple[Floats32, Floats, Floats, Floats]  # with their labels, weights and starting log odds


def grow_forests(texts: Sequence[Features], seed: int) -> Terms:
    """Train a forest for each term, on texts in their true order."""
    return Terms({term: Forest.from_lightgbm(grow(term, texts, seed).dump_model()) for term in TERMS})


def grow(term: str, texts: Sequence[Features], seed: int) -> Any:
    import lightgbm

    random = np.random.default_rng(seed)
    examples = (_rows(term, text, random) for text in texts)
    rows, labels, weights, odds = map(np.concatenate, zip(*examples, strict=True))
    # Little data gets few, small trees.
    plenty = min(1.0, (len(texts) / 5000) ** 0.4)
    parameters = _PARAMETERS | {
        "num_leaves": max(4, round(MOST_LEAVES * plenty / (2 if term in END_TERMS else 1))),
        "min_data_in_leaf": max(2, round(100 * plenty**2)),
        "lambda_l2": 50 * plenty,
        "feature_pre_filter": False,
        "seed": int(random.integers(1 << 31)),
    }
    data = lightgbm.Dataset(rows, labels, weight=weights / weights.mean(), init_score=odds)
    return lightgbm.train(parameters, data, max(30, round(_MOST_ROUNDS[term] * plenty)))


def _rows(term: str, text: Features, random: np.random.Generator) -> _Rows:
    size = len(text)
    if term in END_TERMS:
        labels = np.arange(size) == (0 if term == "first" else size - 1)
        return text.sentences, labels * 1.0, np.ones(size), np.full(size, -np.log(size - 1))
    before, after = np.nonzero(~np.eye(size, dtype=bool))
    drawn = random.permutation(len(before))
    if term == "precedes":
        drawn = drawn[before[drawn] < after[drawn]][: _PAIRS_PER_SENTENCE * size]
        labels = random.random(len(drawn)) < 0.5
        before, after = np.where(labels, [before[drawn], after[drawn]], [after[drawn], before[drawn]])
        weight, odds = np.sqrt(size) / len(drawn), 0.0
    else:
        linked = after[drawn] == before[drawn] + 1
        drawn = np.concatenate([drawn[linked], drawn[~linked][: (_PAIRS_PER_SENTENCE - 1) * size]])
        before, after = before[drawn], after[drawn]
        labels = after == before + 1
        weight, odds = 1.0, np.log(labels.sum() / (~labels).sum())
    rows = text.pair_rows(before, after)
    return rows, labels * 1.0, np.full(len(rows), weight), np.full(len(rows), odds)
