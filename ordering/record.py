"""One text to order, with its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ordering.search.pins import Pins


@dataclass(frozen=True, slots=True)
class Record:
    """One text, as `read` yields it. A model takes it wherever it takes a list of sentences.

    Attributes:
        sentences: The text of each sentence.
        items: The sentences as they were given: strings, or objects that are moved whole.
        line: Where the text starts in its file, from 1.
        id: The record's own id, if any.
        motion: The debate motion that the text argues about.
        first: The index of the sentence that must open the text. Indices count from 0.
        last: The index of the sentence that must close it.
        before: Pairs (a, b): sentence a comes somewhere before b.
        chains: Runs of sentences that keep their relative order.
        fields: All the keys of a JSON record or a table's row, in their order.
        top: How many orders to find. If None, the call decides.
        explain: Whether to explain the order. If None, the call decides.
        title: The title of a text from a corpus.
        numbered_from: The number by which messages call the first sentence.
    """

    sentences: tuple[str, ...]
    items: tuple[object, ...] = ()
    line: int = 1
    id: object = None
    motion: str | None = None
    first: int | None = None
    last: int | None = None
    before: tuple[tuple[int, int], ...] = ()
    chains: tuple[tuple[int, ...], ...] = ()
    fields: Mapping[str, object] = field(default_factory=dict)
    top: int | None = None
    explain: bool | None = None
    title: str | None = None
    numbered_from: int = 0

    @property
    def _pins(self) -> Pins:
        return Pins(self.first, self.last, self.before, self.chains)

    def with_options(
        self,
        motion: str | None = None,
        *,
        first: int | None = None,
        last: int | None = None,
        before: Sequence[tuple[int, int]] = (),
        chains: Sequence[Sequence[int]] = (),
    ) -> Self:
        """Return the record with a default motion and more pins, as the flags of `ordering order` give them.

        Args:
            motion: Used if the record has none.
            first: Replaces the record's own.
            last: Replaces the record's own.
            before: Added to the record's own.
            chains: Added to the record's own.

        Returns:
            A new record. Its pins are checked when it is ordered.

        Example:
            >>> record = ordering.Record(("A.", "B.", "C."), before=((0, 1),))
            >>> record.with_options(before=[(1, 2)]).before
            ((0, 1), (1, 2))
        """
        return replace(
            self,
            motion=self.motion or (motion or "").strip() or None,
            first=self.first if first is None else first,
            last=self.last if last is None else last,
            before=(*self.before, *before),
            chains=(*self.chains, *map(tuple, chains)),
        )
