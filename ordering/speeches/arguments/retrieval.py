"""Finds the passages that bear on a motion, by their embeddings and by keywords."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ordering.speeches.arguments.closeness import closeness_of, in_context
from ordering.speeches.arguments.passages import Passage, passages_of
from ordering.speeches.encoders import Encoders, Vectors, unit
from ordering.speeches.index import Index, Quote
from ordering.speeches.motion import Motion
from ordering.speeches.words import FUNCTION_WORDS, spellings_of, stem_of, stems_of, tokens_of

ALL_COMPARED = 40_000  # sentences, or about 1,500 pages; among more, keywords choose what is compared

# All were chosen on motions that no test uses.
_SHORTLIST = 400  # passages; the closest by their embeddings, which are then compared by their words too
_HITS, _BY_KEYWORDS, _BY_FEEDBACK = 600, 200, 100  # sentences; passages; passages
_AROUND = 40  # sentences
_GUIDES, _FEEDBACK_WORDS = 6, 10


@dataclass(frozen=True, slots=True)
class Retrieved:
    passages: list[Passage]  # the closest first
    vectors: Vectors
    closeness: Vectors  # to the motion, on about the scale of a cosine
    on_subject: Vectors  # a cosine with its keywords alone, which tells a ban on smoking from one on gambling
    query: Vectors  # the motion's embedding
    sentences: int  # in all the sources
    compared: int  # passages


def retrieve(motion: Motion, index: Index, encoders: Encoders) -> Retrieved:
    query, subject = encoders.embed([motion.statement, " ".join(each.word for each in motion.keywords)])
    size = index.census.sentences
    passages = (
        _by_keywords(motion, query, index, encoders)
        if size > ALL_COMPARED
        else passages_of(index.everything())
    )
    if not passages:
        return Retrieved([], np.zeros((0, len(query))), np.zeros(0), np.zeros(0), query, size, 0)
    passages.sort(key=lambda each: each.first.id)
    vectors = encoders.embed([each.text for each in passages])
    titles = _title_vectors(passages, vectors, encoders)
    both = unit(query + subject)
    roughly = in_context(passages, vectors, vectors @ both, both, titles)
    kept = sorted(_ranked(passages, roughly)[:_SHORTLIST])
    compared, passages, vectors, titles = (
        len(passages),
        [passages[at] for at in kept],
        vectors[kept],
        titles[kept],
    )
    alone = closeness_of([each.text for each in passages], vectors, motion.statement, query)
    closeness = in_context(passages, vectors, alone, query, titles)
    on_subject = in_context(passages, vectors, vectors @ subject, subject, titles)
    order = _ranked(passages, closeness)
    return Retrieved(
        [passages[at] for at in order],
        vectors[order],
        closeness[order],
        on_subject[order],
        query,
        size,
        compared,
    )


def _ranked(passages: Sequence[Passage], scores: Vectors) -> list[int]:
    """Ties go by text, so that none is broken by a file's name."""
    return sorted(range(len(passages)), key=lambda at: (-round(float(scores[at]), 6), passages[at].text))


def _title_vectors(passages: Sequence[Passage], vectors: Vectors, encoders: Encoders) -> Vectors:
    """Return the embedding of each passage's title, or zeros."""
    titles = {at: title for at, each in enumerate(passages) if (title := each.first.setting.title)}
    found = np.zeros_like(vectors)
    if titles:
        found[list(titles)] = encoders.embed(list(titles.values()))
    return found


def _by_keywords(motion: Motion, query: Vectors, index: Index, encoders: Encoders) -> list[Passage]:
    """Search for the motion's words, and then for those that the closest passages share, such as "betting"."""
    keywords = [keyword.word for keyword in motion.keywords]
    found = _best_passages(keywords, index, _BY_KEYWORDS)
    if not found:
        return []
    closeness = encoders.embed([each.text for each in found]) @ query
    guides = [found[at] for at in np.argsort(-closeness, kind="stable")[:_GUIDES]]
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
