"""Turns a passage, which is a few sentences in some order, into the network's inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordering.methods.fine_tuning.base import Base
from ordering.pretrained import albert
from ordering.pretrained.bert import Shape, Weights, read_shape
from ordering.pretrained.tokenizer import Tokenizer

Tokens = NDArray[np.int64]
Passage = Sequence[Tokens]  # each sentence ends in [SEP]

LONGEST_PASSAGE = 512  # tokens
OFFSETS = 5  # how far one sentence is read after another: -2 or less, -1, 0, 1, 2 or more
TUNED_LAYERS = 2

_LONGEST_SENTENCE = 56
_QUOTES = str.maketrans("“”‘’–—", "\"\"''--")  # the base knows only the plain forms


class Vocabulary:
    """Converts sentences to the base's tokens."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer(folder)
        self.start, _ = self._tokenizer.encode("")

    def encode(self, sentence: str) -> Tokens:
        return np.array(self._tokenizer.encode(sentence.translate(_QUOTES))[1:], dtype=np.int64)


def read_base(base: Base) -> tuple[Shape, Vocabulary, Weights]:
    """Return the base. The layers that training changes start as copies of its own, which is "layer0"."""
    with base.reading("accurate needs an intact ALBERT encoder"):
        shape = read_shape(base.folder, LONGEST_PASSAGE, albert.ARCHITECTURE)
        weights = albert.read_weights(base.folder)
        copies = {
            name.replace("layer0", f"layer{copy + 1}"): array
            for copy in range(TUNED_LAYERS)
            for name, array in weights.items()
            if name.startswith("layer0")
        }
        return shape, Vocabulary(base.folder), weights | copies


def without_copies(weights: Weights) -> Weights:
    """Return the pretrained weights alone, of those that `read_base` gives."""
    return {
        name: array for name, array in weights.items() if not name.startswith("layer") or "layer0" in name
    }


def layer_names(shape: Shape) -> list[str]:
    """Return the layer that each repeat uses. The lowest third use the pretrained one."""
    tuned = shape.layers - shape.frozen_layers
    return ["layer0"] * shape.frozen_layers + [
        f"layer{1 + at * TUNED_LAYERS // tuned}" for at in range(tuned)
    ]


class Layout(NamedTuple):
    """A passage as ALBERT read text in pretraining: [CLS], then each sentence and its [SEP]."""

    tokens: Tokens
    token_types: Tokens  # they alternate, from one sentence to the next
    owners: Tokens  # each token's sentence; -1 for [CLS]
    starts: Tokens  # each sentence's first token


def shortened(passage: Passage) -> list[Tokens]:
    """Cut each sentence to its share of the tokens. It loses its middle, as its ends link it to others."""
    limit = min(_LONGEST_SENTENCE, (LONGEST_PASSAGE - 1) // len(passage))
    cut = np.s_[limit - limit // 4 : -(limit // 4)]
    return [sentence if len(sentence) <= limit else np.delete(sentence, cut) for sentence in passage]


def lay_out(passage: Passage, start: int) -> Layout:
    sentences = shortened(passage)
    lengths = [1, *map(len, sentences)]
    owners = np.repeat(np.arange(-1, len(sentences)), lengths)
    tokens = np.concatenate([[start], *sentences])
    return Layout(tokens, owners.clip(0) % 2, owners, np.cumsum(lengths[:-1]))
