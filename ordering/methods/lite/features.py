"""The features of each sentence within its text, and of each ordered pair. Shuffling a text only permutes them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ordering.methods.lite.sentence_features import MEASURES, MENTIONS, ParsedSentence
from ordering.methods.lite.word_scores import WORD_SCORES, Floats32, WordScores
from ordering.search.problem import Indices

_Item = TypeVar("_Item", str, tuple[str, str])

# How the first and the second sentence of a pair mention a word that they share.
_HANDOVERS = (
    ("late", "early"),
    ("early", "any"),
    ("bare", "definite"),
    ("any", "pointed"),
    ("indefinite", "any"),
    ("full name", "short name"),
)
_DIRECTED = (*(f"{one}>{two}" for one, two in _HANDOVERS), "covered", "nearest", "deeper", "later year")
_MUTUAL = (
    "similarity",
    "similarity above usual",
    "only these two",
    "same subject",
    "same names",
    "same phrases",
)
_CONTEXT = (
    "centrality",
    "closest",
    "given",
    "given subject",
    "unexplained definite",
    "rarity",
    "motion",
    "motion share",
)
_COMPARED = (*WORD_SCORES, "length", "centrality", "motion", "given", "names")
_NEIGHBOURS = (
    "late company",
    "like the opening",
    "like the closing",
    "said before",
    "said after",
    "points early",
)
_CONTRASTED = (*_COMPARED, "late company", "like the opening", "like the closing", "rarity", "word length")
_TEXT = ("sentences", "has motion", "has capitals", "cohesion")

SENTENCE_FEATURES = (
    *MEASURES,
    *WORD_SCORES,
    *_CONTEXT,
    *(f"relative:{name}" for name in _COMPARED),
    *(f"lead:{name}" for name in WORD_SCORES),
    *(f"gives:{name}" for name in _DIRECTED),
    *(f"takes:{name}" for name in _DIRECTED),
    *_NEIGHBOURS,
    *_TEXT,
)
PAIR_FEATURES = (
    *_MUTUAL,
    *_DIRECTED,
    *(f"back:{name}" for name in _DIRECTED),
    *(f"gap:{name}" for name in _CONTRASTED),
)
_COMPARED_COLUMNS = [SENTENCE_FEATURES.index(name) for name in _COMPARED]
_CONTRASTED_COLUMNS = [SENTENCE_FEATURES.index(name) for name in _CONTRASTED]
_TINY = np.float32(1e-6)


@dataclass(frozen=True, slots=True)
class Features:
    sentences: Floats32  # [sentence, feature]
    pairs: Floats32  # [u, v, feature]

    def __len__(self) -> int:
        return len(self.sentences)

    def pair_rows(self, before: Indices, after: Indices) -> Floats32:
        return np.hstack([self.sentences[before], self.sentences[after], self.pairs[before, after]])


def features_of(
    sentences: Sequence[ParsedSentence], motion: ParsedSentence | None, words: WordScores
) -> Features:
    size = len(sentences)
    shared = _SharedStems(sentences, words)
    directed = _directed(shared, sentences)
    mutual = _mutual(shared, sentences)
    scores = words.scores(sentences)
    measures = np.array([sentence.measures for sentence in sentences])
    topic = {stem: words.rarity.get(stem, 1.0) for stem in (motion.mentions if motion else ())}
    own = np.hstack([measures, scores, _context(shared, sentences, topic)]).astype(np.float32)
    compared = own[:, _COMPARED_COLUMNS]
    capitals = any(token.capital for sentence in sentences for token in sentence.tokens)
    text = [size, motion is not None, capitals, shared.similarity.sum() / (size * (size - 1))]
    columns = [
        own,
        compared - compared.mean(axis=0),
        _lead(scores * np.array([-1, 1, 1], dtype=np.float32)),
        directed.sum(axis=1) / (size - 1),
        directed.sum(axis=0) / (size - 1),
        _neighbours(shared, scores),
        np.tile(text, (size, 1)),
    ]
    table = np.hstack(columns, dtype=np.float32)
    contrasted = table[:, _CONTRASTED_COLUMNS]
    pairs = [mutual, directed, directed.transpose(1, 0, 2), contrasted[None] - contrasted[:, None]]
    return Features(table, np.concatenate(pairs, axis=2, dtype=np.float32))


class _SharedStems:
    """The stems that several sentences mention, as matrices of [sentence, stem]."""

    def __init__(self, sentences: Sequence[ParsedSentence], words: WordScores) -> None:
        stems = _number_repeated(sentence.mentions for sentence in sentences)
        bits = np.zeros((len(sentences), len(stems)), dtype=np.int16)
        self.depth = np.zeros(bits.shape, dtype=np.float32)  # how far into the sentence, from -0.5 to 0.5
        self.mass = np.zeros(len(sentences), dtype=np.float32)  # of all its stems, shared or not
        for row, sentence in enumerate(sentences):
            self.mass[row] = sum(words.rarity.get(stem, 1.0) for stem in sentence.mentions) + _TINY
            for rank, (stem, ways) in enumerate(sentence.mentions.items()):
                if stem in stems:
                    bits[row, stems[stem]] = ways
                    self.depth[row, stems[stem]] = (rank + 0.5) / len(sentence.mentions) - 0.5
        self.ways = {name: (bits >> bit & 1).astype(np.float32) for bit, name in enumerate(MENTIONS)}
        self.ways["bare"] = self.ways["any"] - self.ways["definite"] - self.ways["pointed"]
        self.rarity = np.array([words.rarity.get(stem, 1.0) for stem in stems], dtype=np.float32)
        self.spread = self.ways["any"].sum(axis=0)
        # A word that runs through the whole text says little about any one pair.
        self.weight = self.rarity / np.sqrt(self.spread - 1)
        self.overlap = self.between("any", "any")
        self.similarity = self.overlap / np.sqrt(np.outer(self.mass, self.mass))

    def between(self, one: str, two: str) -> Floats32:
        return _product(self.ways[one] * self.weight, self.ways[two])


def _number_repeated(collections: Iterable[Iterable[_Item]]) -> dict[_Item, int]:
    """Number the items that are in several collections. Sorting keeps the collections' order out of it."""
    counts = Counter(item for collection in collections for item in collection)
    return {item: at for at, item in enumerate(sorted(item for item in counts if counts[item] > 1))}


def _product(left: Floats32, right: Floats32) -> Floats32:
    product = left @ right.T
    np.fill_diagonal(product, 0)
    return product


def _directed(shared: _SharedStems, sentences: Sequence[ParsedSentence]) -> Floats32:
    depth = _product(shared.depth * shared.weight, shared.ways["any"])
    years = np.array([sentence.year for sentence in sentences])
    columns = [
        *(shared.between(one, two) for one, two in _HANDOVERS),
        shared.overlap / shared.mass,
        shared.similarity / (shared.similarity.max(axis=0) + _TINY),
        depth - depth.T,
        np.sign(years - years[:, None]) * np.outer(years > 0, years > 0),
    ]
    return np.stack(columns, axis=2, dtype=np.float32)


def _mutual(shared: _SharedStems, sentences: Sequence[ParsedSentence]) -> Floats32:
    usual = shared.similarity.sum(axis=0) / (len(sentences) - 1)
    phrases = _number_repeated(sentence.phrases for sentence in sentences)
    holds = np.zeros((len(sentences), len(phrases)), dtype=np.float32)
    for row, sentence in enumerate(sentences):
        holds[row, [phrases[phrase] for phrase in sentence.phrases if phrase in phrases]] = 1
    columns = [
        shared.similarity,
        shared.similarity - (usual + usual[:, None]) / 2,
        _product(shared.ways["any"] * shared.rarity * (shared.spread == 2), shared.ways["any"]),
        shared.between("early", "early"),
        shared.between("name", "name"),
        _product(holds / (holds.sum(axis=0) - 1), holds),
    ]
    return np.stack(columns, axis=2, dtype=np.float32)


def _context(shared: _SharedStems, sentences: Sequence[ParsedSentence], topic: dict[str, float]) -> Floats32:
    """Return the columns of `_CONTEXT`. `topic` holds the rarity of each stem of the motion."""
    on_topic = np.array([sum(topic[stem] for stem in topic if stem in each.mentions) for each in sentences])
    others, definite = len(sentences) - 1, 1 << MENTIONS.index("definite")
    definites = np.array([sum(ways & definite > 0 for ways in each.mentions.values()) for each in sentences])
    columns = [
        shared.ways["any"] @ (shared.rarity * (shared.spread - 1)) / np.sqrt(shared.mass) / others,
        shared.similarity.max(axis=0),
        shared.ways["any"] @ shared.rarity / shared.mass,
        shared.ways["early"] @ shared.rarity,
        definites - shared.ways["definite"].sum(axis=1),
        shared.mass / [len(each.mentions) + 1 for each in sentences],
        on_topic / (sum(topic.values()) + _TINY),
        on_topic / shared.mass,
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def _neighbours(shared: _SharedStems, scores: Floats32) -> Floats32:
    """Return features from the word scores of similar sentences, which tend to lie nearby."""
    late = scores[:, 0] - scores[:, 0].mean()
    ends = np.exp(4 * (scores[:, 1:] - scores[:, 1:].max(axis=0)))
    closeness = shared.similarity / (shared.similarity.sum(axis=1, keepdims=True) + 0.1)
    earlier = 0.5 + np.tanh(2 * (late[:, None] - late)) / 2  # [u, v]: roughly the chance that v precedes u
    pointing = shared.between("pointed", "any") + shared.between("early", "late") / 2
    columns = [
        closeness @ late,
        *(shared.similarity @ (ends / ends.sum(axis=0))).T,
        (closeness * earlier).sum(axis=1),
        (closeness * (1 - earlier)).sum(axis=1),
        pointing @ late / (pointing.sum(axis=1) + 0.3),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def _lead(scores: Floats32) -> Floats32:
    """Return how far each score is ahead of the best of the others."""
    second, best = np.sort(scores, axis=0)[-2:]
    lead: Floats32 = scores - np.where(scores == best, second, best)
    return lead
