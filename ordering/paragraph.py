"""Sentences and paragraphs as the methods see them."""

from dataclasses import dataclass
from typing import Literal

Annotations = Literal["tags", "dependencies"]  # the second includes the first


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and, if the method asked for them, CoreNLP's annotations: one entry per token."""

    text: str
    words: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()  # lower-cased
    tags: tuple[str, ...] = ()  # Penn Treebank
    entities: tuple[str, ...] = ()  # PERSON, DATE and so on; "O" for none
    heads: tuple[int, ...] = ()  # the governor's index from 0; -1 for the root
    relations: tuple[str, ...] = ()  # Universal Dependencies

    def __hash__(self) -> int:
        return hash(
            self.text
        )  # which Python keeps; hashing every annotation would slow each look-up of features


@dataclass(frozen=True, slots=True)
class Paragraph:
    """The sentences of one text. In training they are in their true order; otherwise in an arbitrary one."""

    sentences: tuple[Sentence, ...]
    motion: Sentence | None = None
    title: Sentence | None = None  # only corpora have titles
    opening: int | None = None  # set once a two-step method has chosen its first sentence

    def __len__(self) -> int:
        return len(self.sentences)
