"""Sentences and paragraphs as the methods see them."""

from dataclasses import dataclass
from typing import Literal

Annotations = Literal["tags", "dependencies"]  # the second includes the first


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and, if the method asked for them, CoreNLP's annotations: one entry per token.

    Attributes:
        text: The sentence as it was given.
        words: Its tokens.
        lemmas: In lower case.
        tags: Penn Treebank parts of speech.
        entities: PERSON, DATE and so on; "O" for none.
        heads: The governor's index from 0; -1 for the root.
        relations: Universal Dependencies.
    """

    text: str
    words: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    heads: tuple[int, ...] = ()
    relations: tuple[str, ...] = ()

    def __hash__(self) -> int:
        # Python caches a string's hash. Hashing every annotation would slow each look-up of features.
        return hash(self.text)


@dataclass(frozen=True, slots=True)
class Paragraph:
    """The sentences of one text. In training they are in their true order; otherwise in an arbitrary one.

    Attributes:
        sentences: Its sentences. `len` counts them.
        motion: The debate motion, if there is one.
        title: Its title. Only corpora have them.
        opening: The index of the first sentence, once a two-step method has chosen it.
    """

    sentences: tuple[Sentence, ...]
    motion: Sentence | None = None
    title: Sentence | None = None
    opening: int | None = None

    def __len__(self) -> int:
        return len(self.sentences)
