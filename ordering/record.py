"""One text to order, with its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, product
from typing import NamedTuple, Self

from ordering.search.pins import Pins


class Origin(NamedTuple):
    """Where a sentence came from, as far as it says."""

    source: str | None = None
    position: float | None = None
    time: float | None = None  # in seconds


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
        blocks: Runs of sentences that keep their order and stay together.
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
    blocks: tuple[tuple[int, ...], ...] = ()
    _origins: tuple[Origin, ...] = field(
        default=(), repr=False, compare=False
    )  # empty if no sentence has one
    _new: "Record | None" = field(
        default=None, repr=False, compare=False
    )  # the sentence to insert, as a text of its own

    @property
    def _given_pins(self) -> Pins:
        return Pins(self.first, self.last, self.before, self.chains, self.blocks)

    @property
    def _pins(self) -> Pins:
        """The given pins, and the order of each source, as far as those allow it."""
        pins = self._given_pins
        if not (pairs := self._source_pairs()):
            return pins
        size = len(self.sentences)
        if (whole := replace(pins, before=(*pins.before, *pairs))).can_hold(size):
            return whole
        for pair in pairs:
            if (more := replace(pins, before=(*pins.before, pair))).can_hold(size):
                pins = more
        return pins

    def _source_pairs(self) -> list[tuple[int, int]]:
        placed = sorted((each[:2], at) for at, each in enumerate(self._origins) if None not in each[:2])
        steps = [(key[0], [at for _, at in run]) for key, run in groupby(placed, lambda each: each[0])]
        return [pair for (a, early), (b, late) in pairwise(steps) if a == b for pair in product(early, late)]

    def with_options(
        self,
        motion: str | None = None,
        *,
        first: int | None = None,
        last: int | None = None,
        before: Sequence[tuple[int, int]] = (),
        chains: Sequence[Sequence[int]] = (),
        blocks: Sequence[Sequence[int]] = (),
    ) -> Self:
        """Return the record with a default motion and more pins, as the flags of `ordering order` give them.

        Args:
            motion: Used if the record has none.
            first: Replaces the record's own.
            last: Replaces the record's own.
            before: Added to the record's own.
            chains: Added to the record's own.
            blocks: Added to the record's own.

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
            blocks=(*self.blocks, *map(tuple, blocks)),
        )
