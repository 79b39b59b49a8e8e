"""Similarity and overlap of sentence pairs. Entry [u, v] describes "u before v".

Yanase et al. section 4.2 takes these from Tan et al. Table 1 and adds the expansion by synonyms.
"""

from collections.abc import Collection, Sequence

import numpy as np

from ordering.features.lexicon import Lexicon
from ordering.features.words import TAG_PREFIXES, class_lemmas, halves, lower_words, word_lemmas
from ordering.paragraph import Sentence
from wrappers.drivers.interface import Floats

Bags = Sequence[Collection[str]]


def count_terms(bags: Bags) -> tuple[list[str], Floats]:
    """Return the distinct terms, sorted, and how often each bag holds each."""
    terms = sorted({term for bag in bags for term in bag})
    column = {term: index for index, term in enumerate(terms)}
    counts = np.zeros((len(bags), len(terms)))
    for row, bag in enumerate(bags):
        columns = np.array([column[term] for term in bag], dtype=np.intp)
        counts[row] = np.bincount(columns, minlength=len(terms))
    return terms, counts


def divide(numerator: Floats, denominator: Floats, otherwise: float = 0.0) -> Floats:
    result = np.full(np.broadcast(numerator, denominator).shape, otherwise)
    np.divide(numerator, denominator, out=result, where=denominator != 0)
    return result


def cosines(left: Bags, right: Bags) -> Floats:
    """Return the cosine of the word frequencies of each bag on the left with each on the right."""
    _, counts = count_terms([*left, *right])
    lengths = np.sqrt((counts**2).sum(axis=1))
    cut = len(left)
    return divide(counts[:cut] @ counts[cut:].T, np.outer(lengths[:cut], lengths[cut:]))


def _shared_terms(left: Bags, right: Bags) -> Floats:
    """Return how many distinct terms each bag on the left shares with each on the right."""
    _, counts = count_terms([*left, *right])
    present = np.minimum(counts, 1)
    return present[: len(left)] @ present[len(left) :].T


def similarity(sentences: Sequence[Sentence]) -> dict[str, Floats]:
    """Return sim(u, v) and sim(latter(u), former(v))."""
    whole = [lower_words(sentence) for sentence in sentences]
    parts = [halves(sentence) for sentence in sentences]
    former = [lower_words(part) for part, _ in parts]
    latter = [lower_words(part) for _, part in parts]
    return {"cosine": cosines(whole, whole), "half cosine": cosines(latter, former)}


def overlap(sentences: Sequence[Sentence]) -> dict[str, Floats]:
    """Return overlap_j(u, v) / min(|u|, |v|) and overlap_j(latter(u), former(v)) / overlap_j(u, v)."""
    lengths = np.array([len(lower_words(sentence)) for sentence in sentences], dtype=np.float64)
    shorter = np.minimum.outer(lengths, lengths)
    parts = [halves(sentence) for sentence in sentences]
    features = {}
    for word_class in TAG_PREFIXES:
        whole = [class_lemmas(sentence, word_class) for sentence in sentences]
        former = [class_lemmas(part, word_class) for part, _ in parts]
        latter = [class_lemmas(part, word_class) for _, part in parts]
        shared = _shared_terms(whole, whole)
        features[f"{word_class} overlap"] = divide(shared, shorter)
        features[f"{word_class} half overlap"] = divide(_shared_terms(latter, former), shared)
    return features


def expand(sentence: Sentence, lexicon: Lexicon) -> list[str]:
    """Return the sentence's lemmas, and the synonyms of each of its nouns and verbs."""
    terms = word_lemmas(sentence)
    for word_class in ("noun", "verb"):
        for lemma in class_lemmas(sentence, word_class):
            terms.extend(lexicon.synonyms(lemma, word_class))
    return terms


def expanded_similarity(sentences: Sequence[Sentence], lexicon: Lexicon) -> dict[str, Floats]:
    expanded = [expand(sentence, lexicon) for sentence in sentences]
    return {"expanded cosine": cosines(expanded, expanded)}
