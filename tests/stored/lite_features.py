"""One number for each of lite's features, which changes if the feature does."""

from collections import Counter

import numpy as np

from ordering.methods.lite import model_files
from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES, features_of
from ordering.methods.lite.sentence_features import read, read_motion


def fingerprints(model, texts):
    words, sums = model_files.load(model).words, Counter()
    for text in texts:
        motion = read_motion(text["motion"]) if text.get("motion") else None
        features = features_of(list(map(read, text["sentences"])), motion, words)
        pairs = features.pairs.reshape(-1, len(PAIR_FEATURES))
        for kind, names, rows in (
            ("sentence", SENTENCE_FEATURES, features.sentences),
            ("pair", PAIR_FEATURES, pairs),
        ):
            # Uneven weights, since many features sum to nought over a text.
            weighted = np.sqrt(np.arange(1, len(rows) + 1)) @ rows
            sums.update({f"{kind} {name}": float(value) for name, value in zip(names, weighted, strict=True)})
    return {name: round(value, 4) for name, value in sums.items()}
