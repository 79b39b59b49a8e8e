"""Pins: the user's constraints on the order. Search always obeys them, whatever the scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Literal, NamedTuple

from ordering.errors import InputError


class _Pin(NamedTuple):
    kind: Literal["first", "last", "before", "chain"]
    sentences: tuple[int, ...]

    def pairs(self, size: int) -> list[tuple[int, int]]:
        """Return the (earlier, later) pairs that together imply the pin."""
        if self.kind in ("before", "chain"):
            return list(pairwise(self.sentences))
        (end,) = self.sentences
        others = (other for other in range(size) if other != end)
        return [(end, other) if self.kind == "first" else (other, end) for other in others]

    def describe(self, counting_from: int) -> str:
        numbers = [str(sentence + counting_from) for sentence in self.sentences]
        if self.kind == "before":
            return " before ".join(numbers)
        if self.kind == "chain":
            return f"chain [{', '.join(numbers)}]"
        return f"{self.kind} {numbers[0]}"


@dataclass(frozen=True, slots=True)
class Pins:
    """The constraints on one text's order. Indices count from 0. Call `check` before anything else."""

    first: int | None = None
    last: int | None = None
    before: Sequence[tuple[int, int]] = ()  # (a, b): a comes anywhere before b
    chains: Sequence[Sequence[int]] = ()  # each keeps its relative order; others may come between

    def __bool__(self) -> bool:
        return next(self._each(), None) is not None

    def check(self, size: int, *, counting_from: int = 0) -> None:
        """Raise InputError unless some order of `size` sentences obeys every pin.

        `counting_from` changes only how the message numbers the sentences: 1 suits the command line.
        """
        pins = list(dict.fromkeys(self._each()))
        for pin in pins:
            if not all(0 <= sentence < size for sentence in pin.sentences):
                known = f"sentences are numbered {counting_from} to {size - 1 + counting_from}"
                raise InputError(
                    f'the pin "{pin.describe(counting_from)}" is out of range: '
                    + (known if size else "there are no sentences")
                )
        messages = []
        while conflict := _minimal_conflict(pins, size):
            messages.append(_conflict_message(conflict, counting_from))
            pins = [pin for pin in pins if pin not in conflict]
        if messages:
            raise InputError("; ".join(messages))

    def relabelled(self, new_index: Sequence[int]) -> "Pins":
        """Return the same pins with each sentence i renumbered `new_index[i]`."""
        return Pins(
            first=None if self.first is None else new_index[self.first],
            last=None if self.last is None else new_index[self.last],
            before=tuple((new_index[a], new_index[b]) for a, b in self.before),
            chains=tuple(tuple(new_index[i] for i in chain) for chain in self.chains),
        )

    def pairs(self, size: int) -> list[tuple[int, int]]:
        """Return the (earlier, later) pairs that together imply all the pins."""
        return [pair for pin in self._each() for pair in pin.pairs(size)]

    def allowed_openings(self, size: int) -> list[int]:
        """Return the sentences that can come first without breaking a pin."""
        later = {b for _, b in self.pairs(size)}
        return [sentence for sentence in range(size) if sentence not in later]

    def allows(self, order: Sequence[int]) -> bool:
        position = {sentence: place for place, sentence in enumerate(order)}
        return all(position[a] < position[b] for a, b in self.pairs(len(order)))

    def _each(self) -> Iterator[_Pin]:
        if self.first is not None:
            yield _Pin("first", (int(self.first),))
        if self.last is not None:
            yield _Pin("last", (int(self.last),))
        for pair in self.before:
            yield _Pin("before", tuple(map(int, pair)))
        for chain in self.chains:
            yield _Pin("chain", tuple(map(int, chain)))


NO_PINS = Pins()


def _minimal_conflict(pins: list[_Pin], size: int) -> list[_Pin]:
    """Return a minimal set of pins that cannot all hold, which is empty if there is none."""
    suspects = _on_a_cycle(pins, size)
    for pin in suspects[::-1]:
        others = [other for other in suspects if other != pin]
        if _on_a_cycle(others, size):
            suspects = others
    return suspects


def _on_a_cycle(pins: list[_Pin], size: int) -> list[_Pin]:
    if not pins:
        return []
    source = {pair: pin for pin in pins for pair in pin.pairs(size)}
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for earlier, later in source:
        sorter.add(later, earlier)
    try:
        sorter.prepare()
    except CycleError as error:
        involved = {source[pair] for pair in pairwise(error.args[1])}
        return [pin for pin in pins if pin in involved]
    return []


def _conflict_message(conflict: list[_Pin], counting_from: int) -> str:
    *others, final = (f'"{pin.describe(counting_from)}"' for pin in conflict)
    if not others:
        return f"the pin {final} puts a sentence before itself: name each sentence once"
    return f"the pins {', '.join(others)} and {final} contradict each other: drop or change one"
