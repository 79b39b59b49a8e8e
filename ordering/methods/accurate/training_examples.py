"""Training examples: shuffled texts, some with strangers among their sentences, and pairs of sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ordering.methods.accurate.inputs import Passage, Tokens, shortened
from ordering.methods.fine_tuning.batches import batches_by_length

_MOST_SENTENCES = 10
_AS_PAIRS = 0.05
_SCATTERED = 0.3  # of the excerpts of long texts, which are also read a few scattered sentences at a time
_STRANGERS = {
    0: 0.84,
    1: 0.11,
    2: 0.02,
    3: 0.03,
}  # how many sentences of another text are mixed in, how often
_NEARBY = 100  # a text this near in the corpus is likely to be of the same kind
STRANGE = 1000  # added to a stranger's place


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    passage: Passage
    places: Tokens  # each sentence's true position

    def __len__(self) -> int:
        return sum(map(len, self.passage))


def epoch_batches(texts: Sequence[Passage], tokens: int, random: np.random.Generator) -> list[list[Example]]:
    """Return batches of about so many tokens, that show each text once."""
    examples = [each for at in random.permutation(len(texts)) for each in _examples(texts, at, random)]
    return batches_by_length(examples, len, tokens, random)


def _examples(texts: Sequence[Passage], at: int, random: np.random.Generator) -> Iterator[Example]:
    text = texts[at]
    places = _excerpt(len(text), random)
    if random.random() < _AS_PAIRS:
        # Neighbours in a slightly wrong order, like the pairs that are read after a draft.
        draft = places[np.argsort(places + random.normal(0, 1.3, len(places)))]
        for start in range(random.integers(1 + len(draft) % 2), len(draft) - 1, 2):
            pair = random.permutation(draft[start : start + 2])
            yield Example(shortened([text[place] for place in pair]), pair)
        return
    sentences = [text[place] for place in places]
    other = (at + int(random.integers(-_NEARBY, _NEARBY + 1))) % len(texts)
    count = int(random.choice(list(_STRANGERS), p=list(_STRANGERS.values())))
    if count and other != at:
        start = int(random.integers(max(len(texts[other]) - count, 0) + 1))
        strangers = texts[other][start : start + count]
        sentences += strangers
        places = np.append(places, STRANGE + np.arange(len(strangers)))
    shown = random.permutation(len(places))
    yield Example(shortened([sentences[each] for each in shown]), places[shown])


def _excerpt(size: int, random: np.random.Generator) -> Tokens:
    if size <= _MOST_SENTENCES:
        return np.arange(size)
    if random.random() < _SCATTERED:
        return np.sort(random.choice(size, _MOST_SENTENCES, replace=False))
    spare = size - _MOST_SENTENCES
    start = int(random.choice([0, 0, spare, int(random.integers(spare + 1))]))
    return np.arange(start, start + _MOST_SENTENCES)
