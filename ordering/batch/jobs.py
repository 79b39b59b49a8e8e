"""What a command asks of each record, wherever it is answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ordering.errors import BadRecord, InputError
from ordering.model import Model
from ordering.record import Record
from ordering.result import Critique, Insertion, Result

Entry = Record | BadRecord
Answer = Result[Any] | Critique[Any] | Insertion[Any] | InputError


@dataclass(frozen=True, slots=True)
class Job:
    criticise: bool = False  # whether to score the given order, instead of finding the best
    top: int = 1
    explain: bool = False
    motion: str | None = None
    first: int | None = None
    last: int | None = None
    before: tuple[tuple[int, int], ...] = ()
    chains: tuple[tuple[int, ...], ...] = ()
    numbered_from: int = 0
    blocks: tuple[tuple[int, ...], ...] = ()
    group: bool = False
    insert: bool = False  # whether to place a new sentence, instead of finding the best order
    new: str | None = None  # for the records that have none

    def prepare(self, entry: Entry) -> Entry:
        """Add the job's motion and pins. The user's other data is left out, as it need not travel to a worker."""
        if isinstance(entry, BadRecord):
            return entry
        new = (
            replace(entry._new, items=()) if entry._new else None if self.new is None else Record((self.new,))
        )
        bare = replace(entry, items=(), id=None, fields={}, numbered_from=self.numbered_from, _new=new)
        return bare.with_options(
            self.motion,
            first=self.first,
            last=self.last,
            before=self.before,
            chains=self.chains,
            blocks=self.blocks,
        )

    def answer(self, model: Model, entries: Sequence[Entry]) -> list[Answer]:
        if self.criticise:
            return list(model.score_many(entries, errors="return"))
        if self.insert:
            return list(model.insert_many(entries, errors="return"))
        return list(
            model.order_many(entries, errors="return", top=self.top, explain=self.explain, group=self.group)
        )
