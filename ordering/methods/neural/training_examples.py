"""Training examples: random excerpts of the texts, in batches of similar length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ordering.methods.fine_tuning.batches import batches_by_length
from ordering.methods.neural.inputs import Layout, Text, lay_out

_MOST_SENTENCES = 10
_SHORTENED = 0.2  # users' paragraphs are often shorter than a corpus's
_WITHOUT_MOTION = 0.3
_MASKED_TOKENS = 0.05
_TOKENS_IN_A_BATCH = 1400


@dataclass(frozen=True, slots=True, eq=False)
class Example(Text):
    """Sentences in their true order."""

    opens: bool = True  # whether the first of them opened the whole text
    closes: bool = True

    def __len__(self) -> int:
        return sum(map(len, self.parts()))

    def masked_layout(self, mask_token: int, random: np.random.Generator) -> Layout:
        """Return the network's inputs, with a few tokens masked at random."""
        sentences = [sentence.copy() for sentence in self.sentences]
        for sentence in sentences:
            words = sentence[1:-1]
            words[random.random(len(words)) < _MASKED_TOKENS] = mask_token
        return lay_out(Text(sentences, self.motion))


def epoch_batches(texts: Sequence[Text], random: np.random.Generator) -> list[list[Example]]:
    """Return batches that hold one excerpt of each text."""
    excerpts = [_excerpt(texts[at], random) for at in random.permutation(len(texts))]
    return batches_by_length(excerpts, len, _TOKENS_IN_A_BATCH, random)


def _excerpt(text: Text, random: np.random.Generator) -> Example:
    whole = len(text.sentences)
    size = min(whole, _MOST_SENTENCES)
    if size > 3 and random.random() < _SHORTENED:
        size = int(random.integers(3, size))
    start = int(random.choice([0, whole - size, int(random.integers(whole - size + 1))], p=[0.5, 0.3, 0.2]))
    motion = None if random.random() < _WITHOUT_MOTION else text.motion
    return Example(text.sentences[start : start + size], motion, start == 0, start + size == whole)
