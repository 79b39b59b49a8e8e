"""Explains an order by occlusion: each word is left out in turn, and the text is scored again."""

from collections.abc import Callable, Sequence

import numpy as np

from ordering.methods.neural.inputs import Text, Vocabulary, kept_indices
from ordering.search.marginals import marginals
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

Scorer = Callable[[Sequence[Text]], list[Scores]]

_WINDOW = 8  # a longer text is taken this many sentences at a time, so the cost grows only with its length
_CERTAIN = 1 - 1e-9


def word_contributions(text: Text, vocabulary: Vocabulary, score: Scorer) -> list[dict[str, float]]:
    """Return what the words of each sentence, and of the one before it, add to the log odds of its place."""
    size = len(text.sentences)
    found: list[dict[str, float]] = []
    while len(found) < size:
        start = max(min(len(found) - 1, size - _WINDOW), 0)
        window = [each[kept_indices(len(each), _WINDOW)] for each in text.sentences[start : start + _WINDOW]]
        found += _in_window(Text(window, text.motion), len(found) - start, vocabulary, score)
    return found


def _in_window(text: Text, known: int, vocabulary: Vocabulary, score: Scorer) -> list[dict[str, float]]:
    """Return the contributions for all but the first `known` sentences."""
    spelt = [np.array(vocabulary.words(sentence)) for sentence in text.sentences]
    own = [{word for word in words.tolist() if word.isalnum()} for words in spelt]
    words = sorted(set().union(*own[max(known - 1, 0) :]))
    shortened = [
        Text([tokens[each != word] for tokens, each in zip(text.sentences, spelt, strict=True)], text.motion)
        for word in words
    ]
    whole, *without = map(_log_odds, score([text, *shortened]))
    gains = {word: (whole - odds).tolist() for word, odds in zip(words, without, strict=True)}
    return [
        {
            _label(word, own[place], own[place - 1] if place else set()): gains[word][place]
            for word in sorted(own[place] | own[max(place - 1, 0)])
        }
        for place in range(known, len(own))
    ]


def _log_odds(scores: Scores) -> Floats:
    """Return the log odds that the first sentence opens, and that each other follows the one before it."""
    found = marginals(scores)
    links = np.array([found.first[0], *found.follows.diagonal(1)]).clip(1 - _CERTAIN, _CERTAIN)
    odds: Floats = np.log(links / (1 - links))
    return odds


def _label(word: str, own: set[str], previous: set[str]) -> str:
    if word not in previous:
        return f'"{word}"'
    return f'"{word}" in both' if word in own else f'previous sentence\'s "{word}"'
