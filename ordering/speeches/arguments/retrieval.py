"""Finds the passages that bear on a motion, by their embeddings and by keywords."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ordering.speeches.arguments.passages import Passage, passages_of
from ordering.speeches.encoders import Encoders, Vectors, unit
from ordering.speeches.index import Index, Quote
from ordering.speeches.motion import Motion
from ordering.speeches.words import FUNCTION_WORDS, spellings_of, stem_of, stems_of, tokens_of

ALL_COMPARED = 6000  # sentences, or about 200 pages; among more, keywords choose what is compared

# All were chosen on motions that no test uses.
_HITS, _BY_KEYWORDS, _BY_FEEDBACK = 400, 70, 30  # sentences; passages; passages
_AROUND = 40  # sentences
_GUIDES, _FEEDBACK_WORDS = 4, 6
_FEEDBACK = 0.6  # the weight of the closest passages beside the motion
_NEIGHBOURS = 12  # passages on each side
_FROM_CONTEXT, _SELF_SUFFICIENT = 0.85, 250  # the share of the way to its context; the words that halve it


@dataclass(frozen=True, slots=True)
class Retrieved:
    passages: list[Passage]  # the closest first
    vectors: Vectors
    closeness: Vectors  # a cosine with the motion
    on_subject: Vectors  # a cosine with its keywords alone, which tells a ban on smoking from one on gambling
    query: Vectors  # the motion's embedding
    sentences: int  # in all the sources


def retrieve(motion: Motion, index: Index, encoders: Encoders) -> Retrieved:
    query, subject = encoders.embed([motion.statement, " ".join(each.word for each in motion.keywords)])
    size = index.census.sentences
    passages = (
        _by_keywords(motion, query, index, encoders)
        if size > ALL_COMPARED
        else passages_of(index.everything())
    )
    if not passages:
        return Retrieved([], np.zeros((0, len(query))), np.zeros(0), np.zeros(0), query, size)
    passages.sort(key=lambda each: each.first.id)
    vectors = encoders.embed([each.text for each in passages])
    closeness, on_subject = (_in_context(passages, vectors, each, encoders) for each in (query, subject))
    # By text, so that no tie is broken by a file's name.
    order = sorted(range(len(passages)), key=lambda at: (-round(float(closeness[at]), 6), passages[at].text))
    return Retrieved(
        [passages[at] for at in order], vectors[order], closeness[order], on_subject[order], query, size
    )


def _with_feedback(vectors: Vectors, query: Vectors) -> Vectors:
    """Return the cosines after Rocchio feedback, which adds the debate's vocabulary. No passage vouches for itself."""
    alone = vectors @ query
    guides = np.argsort(-alone, kind="stable")[:_GUIDES]
    weights = np.zeros((len(vectors), len(guides))) + np.clip(2 * alone[guides] - 0.4, 0, 1) / _GUIDES
    weights[guides, np.arange(len(guides))] = 0
    guided: Vectors = (vectors * unit(query + _FEEDBACK * weights @ vectors[guides])).sum(axis=1)
    return np.maximum(alone, guided)


def _in_context(passages: Sequence[Passage], vectors: Vectors, query: Vectors, encoders: Encoders) -> Vectors:
    """Return each passage's closeness, raised towards its title's or its neighbours', which a terse note needs."""
    closeness = _with_feedback(vectors, query)
    titles = sorted({each.first.setting.title or "" for each in passages} - {""})
    by_title = dict(zip(titles, encoders.embed(titles) @ query, strict=True)) if titles else {}
    documents = defaultdict(list)
    for at, each in enumerate(passages):
        documents[each.first.document].append(at)
    raised = closeness.copy()
    for members in documents.values():
        for place, at in enumerate(members):
            near = members[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
            title = by_title.get(passages[at].first.setting.title or "", 0)
            context = max(
                np.sort(closeness[near])[-2:].mean(), unit(vectors[near].sum(axis=0)) @ query, title
            )
            share = _FROM_CONTEXT / (1 + passages[at].text.count(" ") / _SELF_SUFFICIENT)
            raised[at] += share * max(context - closeness[at], 0)
    return raised


def _by_keywords(motion: Motion, query: Vectors, index: Index, encoders: Encoders) -> list[Passage]:
    """Search for the motion's words, and then for those that the closest passages share, such as "betting"."""
    keywords = [keyword.word for keyword in motion.keywords]
    found = _best_passages(keywords, index, _BY_KEYWORDS)
    if not found:
        return []
    closeness = encoders.embed([each.text for each in found]) @ query
    guides = [found[at] for at in np.argsort(-closeness, kind="stable")[: 2 * _GUIDES]]
    related = _best_passages(_shared_words(guides, motion, index), index, _BY_FEEDBACK)
    return list({each.first: each for each in [*related, *found]}.values())


def _best_passages(words: Sequence[str], index: Index, count: int) -> list[Passage]:
    """Return the passages that hold the best hits, and the most of them."""
    owners: dict[Quote, Passage] = {}
    scores: dict[Passage, float] = defaultdict(float)
    hits = index.search([[form for word in words for form in spellings_of(word)]], _HITS)
    for rank, hit in enumerate(hits):
        if hit not in owners:
            near = [each for each in index.around(hit, _AROUND) if each not in owners]
            [owner] = (each for each in passages_of(_run_with(hit, near)) if hit in each.quotes)
            owners |= dict.fromkeys(owner.quotes, owner)
        scores[owners[hit]] += 1 / (rank + 60)  # reciprocal rank fusion
    return sorted(scores, key=lambda each: -scores[each])[:count]


def _run_with(hit: Quote, quotes: Sequence[Quote]) -> list[Quote]:
    """Return the sentences that reach the hit without a gap."""
    offset = hit.id - quotes.index(hit)
    return [each for at, each in enumerate(quotes) if each.id - at == offset]


def _shared_words(passages: Sequence[Passage], motion: Motion, index: Index) -> list[str]:
    words = {
        stem_of(word): word for each in passages for word in tokens_of(each.text.lower()) if word.isalpha()
    }
    own = {keyword.stem for keyword in motion.keywords}
    counts = Counter(stem for each in passages for stem in sorted(stems_of(each.text.lower()) - own))
    shared = [
        stem for stem, count in counts.items() if count > 1 and words.get(stem, "a") not in FUNCTION_WORDS
    ]
    rarity = {stem: math.log(index.census.sentences / (1 + index.count([[words[stem]]]))) for stem in shared}
    best = sorted(shared, key=lambda stem: -math.sqrt(counts[stem]) * rarity[stem] ** 2)
    return [words[stem] for stem in best[:_FEEDBACK_WORDS]]
