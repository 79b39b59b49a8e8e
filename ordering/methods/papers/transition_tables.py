"""A transition table that is stored in a model's folder."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from ordering.features.transitions import Transitions, TransitionTable, measure_out_of_fold
from ordering.features.words import Terms, class_lemmas, dependencies, word_lemmas
from ordering.methods.settings import choice
from ordering.methods.toolbox import Toolbox
from ordering.paragraph import Paragraph
from wrappers.common.files import sha256_of

TRANSITION_SETTING = choice("ratio", "conditional")  # P(b | a) / P(b), or P(b | a) alone
LAPATA_TERMS = ("noun", "verb", "modifier", "dependency")

_TERMS: dict[str, Terms] = {
    "lemma": word_lemmas,
    "noun": partial(class_lemmas, word_class="noun"),
    "verb": partial(class_lemmas, word_class="verb"),
    "modifier": partial(class_lemmas, word_class="modifier"),
    "dependency": dependencies,
}


class StoredTransitions:
    """How often each term of one kind, such as a noun, is followed by each other in the next sentence."""

    def __init__(self, kind: str, folder: Path, tools: Toolbox) -> None:
        self._kind = kind
        self._file = folder / f"transitions-{kind}.npz"
        self._tools = tools

    def fit(self, paragraphs: Sequence[Paragraph]) -> None:
        key = ("table", self._kind, *(paragraph.sentences for paragraph in paragraphs))
        table = self._tools.remember(key, lambda: TransitionTable.count(list(map(self._terms, paragraphs))))
        table.save(self._file)

    def out_of_fold(self, paragraphs: Sequence[Paragraph]) -> list[Transitions]:
        """Measure each training text with a table that was counted without it."""
        key = ("out of fold", self._kind, *(paragraph.sentences for paragraph in paragraphs))
        return self._tools.remember(key, lambda: measure_out_of_fold(list(map(self._terms, paragraphs))))

    def measure(self, paragraph: Paragraph) -> Transitions:
        key = ("measured", self._kind, self._digest, paragraph.sentences)
        return self._tools.remember(key, lambda: self._table.measure(self._terms(paragraph)))

    @cached_property
    def _table(self) -> TransitionTable:
        return TransitionTable.load(self._file)

    @cached_property
    def _digest(self) -> str:
        """A cache key that the variants of a method share, since they count the same table."""
        return sha256_of(self._file)

    def _terms(self, paragraph: Paragraph) -> list[list[str]]:
        return [_TERMS[self._kind](sentence) for sentence in paragraph.sentences]
