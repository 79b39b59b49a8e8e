"""The log odds that two sentences come from one text, judging by their words alone."""

from collections.abc import Mapping, Sequence

import numpy as np

from ordering.methods.lite.sentence_features import ParsedSentence, read
from wrappers.drivers.interface import Floats

# A text tends to keep to one speaker, one subject and one tense.
_VOICES = [
    frozenset(words.split())
    for words in ("i me my", "we us our", "you your", "he him his", "she her", "was were had did said <ed>")
]
# Of the columns of `evidence`. A logistic regression on pairs from `mix`, half of them from two texts of one source.
_WEIGHTS = np.array([1.49, 0.53, 5.83, -1.15, -0.7, 0.38, -0.22])


def word_affinities(sentences: Sequence[str], rarity: Mapping[str, float]) -> Floats:
    """Return [u, v]. `rarity` is by stem, from 0 to 1; an unknown stem has 1."""
    affinities: Floats = evidence(list(map(read, sentences)), rarity) @ _WEIGHTS
    return affinities


def evidence(sentences: Sequence[ParsedSentence], rarity: Mapping[str, float]) -> Floats:
    """Return [u, v, kind]."""
    stems = sorted({stem for sentence in sentences for stem in sentence.mentions})
    columns = {stem: at for at, stem in enumerate(stems)}
    holds = np.zeros((len(sentences), len(stems)))
    for row, sentence in zip(holds, sentences, strict=True):
        row[[columns[stem] for stem in sentence.mentions]] = [
            rarity.get(stem, 1.0) for stem in sentence.mentions
        ]
    shared, size = holds @ holds.T, np.log1p(holds.sum(axis=1))
    lengths = np.sqrt(shared.diagonal()) + 1e-9
    words = [
        {word for token in sentence.tokens for word in (token.word, token.shape)} for sentence in sentences
    ]
    voices = np.array([[bool(voice & each) for voice in _VOICES] for each in words], dtype=float)
    kinds = [
        np.ones(shared.shape),
        np.sqrt(shared / np.outer(lengths, lengths)),
        np.log1p(shared),
        np.minimum.outer(size, size),  # a short sentence has few words to share
        np.abs(size - size[:, None]),
        voices @ voices.T,
        voices @ (1 - voices).T + (1 - voices) @ voices.T,
    ]
    return np.stack(kinds, axis=2)
