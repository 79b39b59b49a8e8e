"""Motions: one spelling for each, and groups of those that are really one debate."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ordering.corpora.cleaning import words_of
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.duplicates import clusters

_RESERVED = 50
_SAME_DEBATE = 0.5  # cosine; Debatabase's rewordings of one motion lie between this and 1


def normalised(motion: str) -> str:
    return " ".join(words_of(motion))


def one_spelling(motions: Mapping[str, str]) -> dict[str, str]:
    """Return the mapping with one spelling for motions that differ only in case and punctuation."""
    spelling = {normalised(motion): motion for motion in sorted(motions.values(), reverse=True)}
    return {debate: spelling[normalised(motion)] for debate, motion in motions.items()}


def reserved_motions(corpus: Corpus) -> frozenset[str]:
    """Return the 50 motions that are reserved for judging generated speeches, as `Text.motion` spells them."""
    motions = {text.motion for text in corpus.texts if text.motion}
    return frozenset(sorted(motions, key=lambda motion: hashlib.sha256(motion.encode()).digest())[:_RESERVED])


def motion_groups(texts: Sequence[Text], twins: Sequence[tuple[int, int]]) -> dict[str | None, str]:
    """Return each motion's group. Motions are joined if they have near-duplicate texts, or similar words."""
    words: dict[str | None, Counter[str]] = defaultdict(Counter)
    for text in texts:
        words[text.motion].update(words_of(" ".join(text.sentences)))
    motions = sorted(words, key=lambda motion: normalised(motion or ""))
    position = {motion: index for index, motion in enumerate(motions)}
    links = [(position[texts[a].motion], position[texts[b].motion]) for a, b in twins]
    roots = clusters(len(motions), links + _alike([words[motion] for motion in motions]))
    return {motion: normalised(motions[root] or "") for motion, root in zip(motions, roots, strict=True)}


def _alike(debates: list[Counter[str]]) -> list[tuple[int, int]]:
    """Return the pairs of debates with similar TF-IDF vectors."""
    import numpy as np

    frequency = Counter(word for debate in debates for word in debate)
    column = {word: index for index, word in enumerate(frequency)}
    vectors = np.zeros((len(debates), len(column)), dtype=np.float32)
    for row, debate in zip(vectors, debates, strict=True):
        row[[column[word] for word in debate]] = list(debate.values())
    vectors *= np.log(len(debates) / np.array(list(frequency.values())))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return [(a, b) for a, b in np.argwhere(np.triu(vectors @ vectors.T, 1) >= _SAME_DEBATE).tolist()]
