"""How close each passage is to a motion, by meaning and by words. Both use pseudo-relevance feedback."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from ordering.speeches.arguments.passages import Passage
from ordering.speeches.encoders import Vectors, unit
from ordering.speeches.words import FUNCTION_WORDS, stem_of, tokens_of

# The weights of the cosine and the BM25 share with the motion, and of the two cosines with the guides: the passages
# that are closest to it. They were fitted to find a debate's own points, on motions that no test uses.
_BY_MEANING, _BY_WORDS, _BY_GUIDES_MEANING, _BY_GUIDES_WORDS = 0.33, 0.25, 0.45, 0.9
_GUIDES, _GUIDES_SPREAD = 4, 0.15
_FEWEST_PASSAGES = 400  # with fewer, a word that most of them share is still taken to be rare elsewhere
_SATURATION, _BY_LENGTH, _USUAL_LENGTH = 1.2, 0.75, 80  # BM25's k1 and b; content words
_NEIGHBOURS = 12  # passages on each side
_FROM_CONTEXT, _SELF_SUFFICIENT = 0.85, 250  # the share of the way to its context; the words that halve it


def closeness_of(texts: Sequence[str], vectors: Vectors, statement: str, query: Vectors) -> Vectors:
    """Return a score for each text, on about the scale of a cosine."""
    counts = list(map(_stems, texts))
    spread = Counter(stem for each in counts for stem in each)
    rarity = {stem: math.log(max(len(texts), _FEWEST_PASSAGES) / count) for stem, count in spread.items()}
    by_meaning, by_words = vectors @ query, _bm25_shares(counts, _stems(statement), rarity)
    alone = by_meaning + by_words / 2
    guides = np.argsort(-alone, kind="stable")[:_GUIDES]
    weights = np.tile(np.exp((alone[guides] - alone.max()) / _GUIDES_SPREAD), (len(texts), 1))
    if len(texts) > 1:
        weights[guides, np.arange(len(guides))] = 0  # no passage vouches for itself
    weights /= weights.sum(axis=1, keepdims=True)
    like_guides = _BY_GUIDES_MEANING * vectors @ vectors[guides].T
    like_guides += _BY_GUIDES_WORDS * _tf_idf_cosines(counts, guides.tolist(), rarity)
    found: Vectors = _BY_MEANING * by_meaning + _BY_WORDS * by_words + (weights * like_guides).sum(axis=1)
    return found if len(texts) > 2 * _GUIDES else np.maximum(found, by_meaning)  # few guides are poor ones


def in_context(
    passages: Sequence[Passage], vectors: Vectors, closeness: Vectors, query: Vectors, titles: Vectors
) -> Vectors:
    """Raise each passage's closeness towards its title's or its neighbours', which a terse note needs."""
    documents = defaultdict(list)
    for at, each in enumerate(passages):
        documents[each.first.document].append(at)
    raised = closeness.copy()
    for members in documents.values():
        for place, at in enumerate(members):
            near = members[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
            context = titles[at] @ query
            if len(near) > 1:
                together = unit(vectors[near].sum(axis=0)) @ query
                context = max(context, np.sort(closeness[near])[-2:].mean(), together)
            share = _FROM_CONTEXT / (1 + passages[at].text.count(" ") / _SELF_SUFFICIENT)
            raised[at] += share * max(context - closeness[at], 0)
    return raised


def _stems(text: str) -> Counter[str]:
    tokens = (each for each in tokens_of(text) if each[0].isalnum())
    return Counter(stem_of(each) for each in tokens if each == "US" or each.lower() not in FUNCTION_WORDS)


def _bm25_shares(counts: Sequence[Counter[str]], asked: Counter[str], rarity: Mapping[str, float]) -> Vectors:
    """Return each text's BM25 score, as a share of the highest possible. A word that none has counts as rare."""
    weights = np.array([rarity.get(stem, math.log(_FEWEST_PASSAGES)) for stem in asked])
    found = np.array([[each[stem] for stem in asked] for each in counts])
    lengths = np.array([each.total() for each in counts]) / _USUAL_LENGTH
    damping = _SATURATION * (1 - _BY_LENGTH + _BY_LENGTH * lengths)
    shares: Vectors = found / (found + damping[:, None]) @ weights / max(weights.sum(), 1e-9)
    return shares


def _tf_idf_cosines(
    counts: Sequence[Counter[str]], guides: Sequence[int], rarity: Mapping[str, float]
) -> Vectors:
    rows = [{stem: (1 + math.log(count)) * rarity[stem] for stem, count in each.items()} for each in counts]
    stems = sorted({stem for at in guides for stem in rows[at]})
    lengths = np.array([math.hypot(*row.values()) or 1 for row in rows])
    scaled = np.array([[row.get(stem, 0) for stem in stems] for row in rows]) / lengths[:, None]
    cosines: Vectors = scaled @ scaled[guides].T
    return cosines
