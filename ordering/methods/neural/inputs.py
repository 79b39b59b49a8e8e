"""Turns a text into the network's inputs, which do not reveal the order of its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordering.methods.fine_tuning.base import Base
from ordering.paragraph import Paragraph
from ordering.pretrained.bert import Shape, Weights, read_shape, read_weights
from ordering.pretrained.tokenizer import Tokenizer

Tokens = NDArray[np.int64]

# The relations of a token to one that it attends to. Each attention head learns a bias for each.
OWN_SENTENCE, OTHER_SENTENCE, IN_MOTION, SAME_WORD, FROM_SUMMARY = range(5)
RELATIONS = 5
ROLES = 9

LONGEST_SENTENCE = 64  # tokens
_LONGEST_TEXT = 2048  # attention costs the square of this
_CONTINUES = "##"  # in WordPiece, starts each piece of a word but the first
_BEGINS = "▁"  # in SentencePiece, which multilingual encoders use, starts the first


@dataclass(frozen=True, slots=True, eq=False)
class Text:
    sentences: Sequence[Tokens]
    motion: Tokens | None

    def parts(self) -> list[Tokens]:
        """Return the sentences, then the motion, each cut to its share of the tokens."""
        whole = [*self.sentences] if self.motion is None else [*self.sentences, self.motion]
        return [part[kept_indices(len(part), len(self.sentences))] for part in whole]


class Vocabulary:
    """Converts between texts and the base's tokens."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer(folder)
        masks = map(self._tokenizer.token_to_id, ("[MASK]", "<mask>"))
        self.mask_token: int = next((mask for mask in masks if mask is not None), -1)
        self._marks_beginnings = self._tokenizer.token_to_id(_BEGINS) is not None
        if self.mask_token < 0 or len(self._encode("")) != 2:
            raise ValueError("its tokenizer lacks [MASK], [CLS] or [SEP]")

    def tokenize(self, paragraph: Paragraph) -> Text:
        motion = self._encode(paragraph.motion.text) if paragraph.motion else None
        return Text([self._encode(sentence.text) for sentence in paragraph.sentences], motion)

    def words(self, tokens: Tokens) -> list[str]:
        """Return, for each token, the whole word that it is a piece of."""
        words: list[list[str]] = []
        for token in tokens.tolist():
            piece = self._tokenizer.id_to_token(token) or ""
            joins = self._marks_beginnings and piece.isalnum()
            if words and (joins or piece.startswith(_CONTINUES)):
                words[-1].append(piece.removeprefix(_CONTINUES))
            else:
                words.append([piece.removeprefix(_BEGINS)])
        return ["".join(pieces) for pieces in words for _ in pieces]

    def _encode(self, text: str) -> Tokens:
        return np.array(self._tokenizer.encode(text), dtype=np.int64)


def read_base(base: Base) -> tuple[Shape, Vocabulary, Weights]:
    with base.reading("neural needs an intact BERT encoder"):
        shape = read_shape(base.folder, LONGEST_SENTENCE)
        return shape, Vocabulary(base.folder), read_weights(base.folder, shape)


class Layout(NamedTuple):
    """The graph's inputs, by name: the sentences and then the motion, if any, end to end."""

    tokens: Tokens
    token_positions: Tokens  # they restart in each sentence
    token_roles: Tokens  # 0 in the motion; else how many other sentences have it, and whether the motion does
    relations: NDArray[np.uint8]  # [token, token attended to]
    members: NDArray[np.float32]  # [sentence, token]: 1 for the sentence's own


def kept_indices(length: int, sentences: int) -> Tokens:
    """Return the indices of the tokens to keep. A long sentence loses its middle, as its ends link it to others."""
    limit = min(LONGEST_SENTENCE, _LONGEST_TEXT // (sentences + 1))
    indices = np.arange(length)
    return indices if length <= limit else np.delete(indices, np.s_[limit - limit // 4 : -(limit // 4)])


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
