"""Linear scores that predict a sentence's position from its words, word pairs and grammatical patterns."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ordering.methods.lite.sentence_features import ParsedSentence

Floats32 = NDArray[np.float32]

WORD_SCORES = ("late", "first", "last")

# A key is a letter for its kind, then words. Rare kinds that say much get a higher value, and so less shrinkage.
KEY_VALUES = {"w": 0.9, "s": 0.7, "e": 0.9, "b": 0.6, "o": 1.4, "p": 1.0, "c": 3.0, "g": 1.2}


@dataclass(frozen=True, slots=True)
class WordScores:
    index: Mapping[str, int]  # each key's row of `weights`; row 0 stands for all unknown keys
    weights: Floats32  # a column for each of WORD_SCORES
    rarity: Mapping[str, float]  # by stem, from 0 to 1; an unknown stem has 1

    def rows(self, keys: Sequence[str]) -> list[int]:
        return [self.index.get(key, 0) for key in keys]

    def scores(self, sentences: Sequence[ParsedSentence]) -> Floats32:
        return np.array(
            [self.weights[self.rows(keys)].sum(axis=0) * scale(keys) for keys in keys_of(sentences)]
        )


def scale(keys: Sequence[str]) -> float:
    """Return the factor that damps the scores of a long sentence, which has more keys."""
    return 1 / math.sqrt(math.sqrt(len(keys) + 20))


def keys_of(sentences: Sequence[ParsedSentence]) -> list[list[str]]:
    """Return the names of each sentence's sparse features."""
    spread = Counter(stem for sentence in sentences for stem in sentence.mentions)
    return [_keys(sentence, spread) for sentence in sentences]


def _keys(sentence: ParsedSentence, spread: Mapping[str, int]) -> list[str]:
    tokens = sentence.tokens
    words = [token.word for token in tokens]
    shapes = ["<name>" if token.capital and at else token.shape for at, token in enumerate(tokens)]
    # "the" before a word that the text repeats means something else than before one that it does not.
    roles = [
        ("<given>" if spread[token.stem] > 1 else "<new>") if token.stem else token.word for token in tokens
    ]
    keys = [f"w{word}" for word in words]
    keys += [f"s{stem}" for stem in sentence.mentions if not stem.isdecimal()]
    keys += [f"e{word}" for word in words[1 : max(5, len(words) // 3)]]
    keys += [f"b{one} {two}" for one, two in pairwise(words)]
    keys += [f"o{' '.join(words[:length])}" for length in (1, 2, 3)]
    keys += [f"p{' '.join(kinds[:length])}" for kinds in (shapes, roles) for length in (2, 3)]
    keys += [f"c{name}" for name in sentence.cues]
    keys += [
        f"g{before} {role}" for before, role in zip(["", *shapes], roles, strict=False) if role[0] == "<"
    ]
    return list(dict.fromkeys(keys))
