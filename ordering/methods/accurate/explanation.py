"""Explains an order by occlusion: each link's two sentences are read again, without one word at a time."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ordering.methods.accurate.inputs import Vocabulary
from ordering.methods.accurate.links import LinkReader
from ordering.methods.accurate.runtime import Runtime
from ordering.methods.lite.cues import CUES, FUNCTION_WORDS

_WORD = re.compile(r"\w+")
_POINTING = frozenset().union(
    *(CUES[name] for name in ("he or she", "they", "it", "this", "sequence", "result"))
)
_PREVIOUS = "previous sentence's "
_MOST_WORDS = 10  # for each link, since each costs a reading


def word_contributions(
    sentences: Sequence[str], vocabulary: Vocabulary, runtime: Runtime, reader: LinkReader | None
) -> list[dict[str, float]]:
    """Return what some words add to the opening, and then to each link, in log odds."""
    pairs = list(pairwise(sentences))
    labels = [_suspects(*pair) for pair in pairs]
    readings = [
        [[vocabulary.encode(_without(word, each)) for each in pair] for word in ("", *words)]
        for pair, words in zip(pairs, labels, strict=True)
    ]
    found = runtime.terms(readings[:1] if reader else readings)
    follows: Sequence[Iterable[float]] = (
        reader.odds(readings) if reader else [[each["follows"][0, 1] for each in link] for link in found]
    )

    def gains(link: int, odds: Iterable[float]) -> dict[str, float]:
        whole, *others = map(float, odds)
        return {label: whole - each for label, each in zip(labels[link].values(), others, strict=True)}

    # The opening is the sentence that precedes the second, so its words are named from the other side.
    opening = {
        f"next sentence's {label}"
        if label.endswith('"') and label[0] == '"'
        else label.removeprefix(_PREVIOUS): gain
        for label, gain in gains(0, (each["precedes"][0, 1] for each in found[0])).items()
    }
    return [opening, *(gains(link, odds) for link, odds in enumerate(follows))]


def _suspects(previous: str, own: str) -> dict[str, str]:
    """Return the words that most often decide a link, with their labels."""
    before, after = (_WORD.findall(sentence.lower()) for sentence in (previous, own))
    shared = [word for word in after if word in before and word not in FUNCTION_WORDS]
    pointing = [word for word in after if word in _POINTING]
    words = dict.fromkeys([*after[:2], *before[:1], *shared[:3], *pointing[:2], *before[-2:], *after[2:]])
    return {
        word: f'"{word}"'
        if word not in before
        else f'"{word}" in both'
        if word in after
        else f'{_PREVIOUS}"{word}"'
        for word in list(words)[:_MOST_WORDS]
    }


def _without(word: str, sentence: str) -> str:
    return _WORD.sub(lambda found: "" if found[0].lower() == word else found[0], sentence)
