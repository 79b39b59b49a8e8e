"""Features of single sentences that tell a claim from its support (Yanase et al. section 4.2)."""

from collections.abc import Callable, Sequence

import numpy as np

from ordering.features.lexicon import Lexicon
from ordering.features.similarity import cosines, expand
from ordering.features.values import ValueDictionary
from ordering.features.words import lower_words, word_lemmas, word_positions
from ordering.paragraph import Sentence
from wrappers.drivers.interface import Floats


def similarity_to(sentences: Sequence[Sentence], other: Sentence | None) -> Floats:
    """Return each sentence's cosine with the motion or the estimated first sentence; 0 if there is none."""
    other_words = lower_words(other) if other else []
    return cosines([lower_words(sentence) for sentence in sentences], [other_words])[:, 0]


def expanded_motion_similarity(
    sentences: Sequence[Sentence], motion: Sentence | None, lexicon: Lexicon
) -> Floats:
    """Return each sentence's cosine with the motion and its synonyms. The sentences are not expanded."""
    expanded = expand(motion, lexicon) if motion else []
    return cosines([word_lemmas(sentence) for sentence in sentences], [expanded])[:, 0]


def value_relevance(sentences: Sequence[Sentence], values: ValueDictionary) -> Floats:
    """Return the share of each sentence's words that are part of a value expression."""
    return _shares(sentences, lambda sentence: values.covered(word_lemmas(sentence)))


def sentiment(sentences: Sequence[Sentence], lexicon: Lexicon) -> dict[str, Floats]:
    def share_in(listed: frozenset[str]) -> Floats:
        return _shares(sentences, lambda sentence: sum(word in listed for word in lower_words(sentence)))

    return {"positive words": share_in(lexicon.positive), "negative words": share_in(lexicon.negative)}


def concreteness(sentences: Sequence[Sentence]) -> dict[str, Floats]:
    """Return the seven ratios that mark a supporting sentence."""

    def entity_share(*kinds: str) -> Floats:
        return _shares(sentences, lambda sentence: sum(kind in kinds for kind in _entities(sentence)))

    return {
        "capitalised words": _shares(sentences, _count_capitalised),
        "numbers": _shares(sentences, lambda sentence: sentence.tags.count("CD")),
        "entities": _shares(sentences, lambda sentence: sum(kind != "O" for kind in _entities(sentence))),
        "organisations": entity_share("ORGANIZATION"),
        "persons": entity_share("PERSON"),
        "locations": entity_share("LOCATION"),
        "dates and times": entity_share("DATE", "TIME"),
    }


def _entities(sentence: Sentence) -> list[str]:
    return [sentence.entities[position] for position in word_positions(sentence)]


def _count_capitalised(sentence: Sentence) -> int:
    # The opening word has a capital in every sentence, so it says nothing.
    return sum(sentence.words[position][0].isupper() for position in word_positions(sentence)[1:])


def _shares(sentences: Sequence[Sentence], count: Callable[[Sentence], int]) -> Floats:
    return np.array([count(sentence) / max(len(word_positions(sentence)), 1) for sentence in sentences])
