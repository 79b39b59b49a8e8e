"""Pins: the user's constraints on the order. Search always obeys them, whatever the scores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Literal, NamedTuple

from ordering.errors import InputError

_CONFLICTS_NAMED = 5  # finding each takes a pass over all the pins


class _Pin(NamedTuple):
    kind: Literal["first", "last", "before", "chain", "block"]
    sentences: tuple[int, ...]

    def pairs(self, size: int) -> list[tuple[int, int]]:
        """Return the (earlier, later) pairs that together imply the pin."""
        if self.kind in ("before", "chain", "block"):
            return list(pairwise(self.sentences))
        (end,) = self.sentences
        others = (other for other in range(size) if other != end)
        return [(end, other) if self.kind == "first" else (other, end) for other in others]

    def describe(self, counting_from: int) -> str:
        numbers = [str(sentence + counting_from) for sentence in self.sentences]
        if self.kind == "before":
            return " before ".join(numbers)
        if self.kind in ("chain", "block"):
            return f"{self.kind} [{', '.join(numbers)}]"
        return f"{self.kind} {numbers[0]}"


@dataclass(frozen=True, slots=True)
class Pins:
    """The constraints on one text's order. Indices count from 0. Call `check` before anything else."""

    first: int | None = None
    last: int | None = None
    before: Sequence[tuple[int, int]] = ()  # (a, b): a comes anywhere before b
    chains: Sequence[Sequence[int]] = ()  # each keeps its relative order; others may come between
    blocks: Sequence[Sequence[int]] = ()  # each is a chain that nothing comes into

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
        messages: list[str] = []
        while len(messages) < _CONFLICTS_NAMED and (conflict := _minimal_conflict(pins, size)):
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
            blocks=tuple(tuple(new_index[i] for i in block) for block in self.blocks),
        )

    def pairs(self, size: int) -> list[tuple[int, int]]:
        """Return the (earlier, later) pairs that imply all the pins, except that blocks stay together."""
        return [pair for pin in self._each() for pair in pin.pairs(size)]

    def allowed_openings(self, size: int) -> list[int]:
        """Return the sentences that can come first without breaking a pin."""
        start_of = {sentence: unit[0] for unit in self.units(size) for sentence in unit}
        later = {start_of[b] for a, b in self.pairs(size) if start_of[a] != start_of[b]}
        return sorted(set(start_of.values()) - later)

    def units(self, size: int) -> list[list[int]]:
        """Return the runs that stay together: each block, joined to those it overlaps, and each other sentence."""
        return _units(set(self.links()), size)

    def links(self) -> list[tuple[int, int]]:
        """Return the pairs that the blocks make neighbours."""
        return [(int(a), int(b)) for block in self.blocks for a, b in pairwise(block)]

    def can_hold(self, size: int) -> bool:
        return not _conflicting(list(self._each()), size)

    def allows(self, order: Sequence[int]) -> bool:
        position = {sentence: place for place, sentence in enumerate(order)}
        joined = all(position[a] + 1 == position[b] for a, b in self.links())
        return joined and all(position[a] < position[b] for a, b in self.pairs(len(order)))

    def _each(self) -> Iterator[_Pin]:
        if self.first is not None:
            yield _Pin("first", (int(self.first),))
        if self.last is not None:
            yield _Pin("last", (int(self.last),))
        for pair in self.before:
            yield _Pin("before", tuple(map(int, pair)))
        for chain in self.chains:
            yield _Pin("chain", tuple(map(int, chain)))
        for block in self.blocks:
            yield _Pin("block", tuple(map(int, block)))


NO_PINS = Pins()


def _minimal_conflict(pins: list[_Pin], size: int) -> list[_Pin]:
    """Return a minimal set of pins that cannot all hold, which is empty if there is none."""
    suspects = _conflicting(pins, size)
    for pin in suspects[::-1]:
        others = [other for other in suspects if other != pin]
        if _conflicting(others, size):
            suspects = others
    return suspects


def _conflicting(pins: list[_Pin], size: int) -> list[_Pin]:
    """Return some pins that cannot all hold, if there are any."""
    source = {pair: pin for pin in pins for pair in pin.pairs(size)}
    blocks = [pin for pin in pins if pin.kind == "block"]
    if (cycle := _on_a_cycle(source)) or not blocks:
        return [pin for pin in pins if pin in cycle]
    links = {pair: block for block in blocks for pair in block.pairs(size)}
    for side in (0, 1):
        taken: dict[int, tuple[int, int]] = {}
        for pair in links:
            if (rival := taken.setdefault(pair[side], pair)) != pair:  # two neighbours on one side
                return [pin for pin in blocks if pin in (links[pair], links[rival])]
    start_of = {sentence: unit[0] for unit in _units(set(links), size) for sentence in unit}
    between = {
        (start_of[a], start_of[b]): pin for (a, b), pin in source.items() if start_of[a] != start_of[b]
    }
    cycle = _on_a_cycle(between)
    involved = {*cycle, *links.values()} if cycle else set()
    return [pin for pin in pins if pin in involved]


def _units(links: set[tuple[int, int]], size: int) -> list[list[int]]:
    following, continuing = dict(links), {b for _, b in links}
    units = [[sentence] for sentence in range(size) if sentence not in continuing]
    for unit in units:
        while unit[-1] in following:
            unit.append(following[unit[-1]])
    return units


def _on_a_cycle(source: Mapping[tuple[int, int], _Pin]) -> set[_Pin]:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for earlier, later in source:
        sorter.add(later, earlier)
    try:
        sorter.prepare()
    except CycleError as error:
        return {source[pair] for pair in pairwise(error.args[1])}
    return set()


def _conflict_message(conflict: list[_Pin], counting_from: int) -> str:
    *others, final = (f'"{pin.describe(counting_from)}"' for pin in conflict)
    if not others:
        return f"the pin {final} puts a sentence before itself: name each sentence once"
    return f"the pins {', '.join(others)} and {final} contradict each other: drop or change one"
