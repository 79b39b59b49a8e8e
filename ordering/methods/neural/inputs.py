"""A text as the encoder reads it. Nothing in it says where a sentence stood in the input."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Tokens = NDArray[np.int64]

# How a token stands to one that it attends to. Each attention head learns a bias for each.
OWN_SENTENCE, OTHER_SENTENCE, IN_MOTION, SAME_WORD, FROM_SUMMARY = range(5)
RELATIONS = 5
ROLES = 9

LONGEST_SENTENCE = 64  # tokens
_LONGEST_TEXT = 2048  # attention costs the square of this


@dataclass(frozen=True, slots=True, eq=False)
class Text:
    sentences: Sequence[Tokens]
    motion: Tokens | None

    def parts(self) -> list[Tokens]:
        """The sentences, then the motion, each cut to its share of the tokens."""
        whole = [*self.sentences] if self.motion is None else [*self.sentences, self.motion]
        return [part[kept_places(len(part), len(self.sentences))] for part in whole]


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """The motion, if any, and the sentences, end to end."""

    tokens: Tokens
    positions: Tokens  # they restart in each sentence
    roles: (
        Tokens  # 0 in the motion; else how many other sentences have the token, and whether the motion does
    )
    relations: NDArray[np.uint8]  # [token, token attended to]
    members: NDArray[np.float32]  # [sentence, token]: 1 for the sentence's own


def kept_places(length: int, sentences: int) -> Tokens:
    """A sentence that is too long loses its middle: its ties to its neighbours are at its ends."""
    limit = min(LONGEST_SENTENCE, _LONGEST_TEXT // (sentences + 1))
    places = np.arange(length)
    return places if length <= limit else np.delete(places, np.s_[limit - limit // 4 : -(limit // 4)])


def lay_out(text: Text) -> Layout:
    size, parts = len(text.sentences), text.parts()
    tokens = np.concatenate(parts)
    positions = np.concatenate([np.arange(len(part)) for part in parts])
    owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    in_motion = owners == size

    distinct, kinds = np.unique(tokens, return_inverse=True)
    has = np.zeros((size + 1, len(distinct)), dtype=np.int64)
    has[owners, kinds] = 1
    others = np.minimum(has[:-1].sum(axis=0)[kinds] - 1, 3)
    roles = np.where(in_motion, 0, 1 + 2 * others + has[-1, kinds])

    relations = np.full((len(tokens), len(tokens)), OTHER_SENTENCE, dtype=np.uint8)
    relations[positions == 0] = FROM_SUMMARY
    relations[:, in_motion] = IN_MOTION
    is_word = (positions > 0) & (np.roll(positions, -1) > 0)
    relations[(tokens[:, None] == tokens) & is_word] = SAME_WORD
    relations[owners[:, None] == owners] = OWN_SENTENCE
    members = (np.arange(size)[:, None] == owners).astype(np.float32)
    return Layout(tokens, positions, roles, relations, members)
