"""Turns scores and pins into the arrays that every search strategy works on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ordering.errors import InputError
from ordering.search.pins import Pins
from ordering.search.scores import Scores

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, slots=True, eq=False)
class Problem:
    """The sentences left free once a pinned opening and closing are set aside, renumbered from 0.

    Its values differ from those of the whole text by a constant.
    """

    opening: tuple[int, ...]  # the pinned first sentence, if any
    free: tuple[int, ...]
    closing: tuple[int, ...]
    precedes: Floats
    # The other three terms. Index n is the edge of the text: row n scores openings and column n closings.
    links: Floats | None
    required: Flags | None  # [u, v]: the pins put u before v, directly or through others

    @property
    def size(self) -> int:
        return len(self.free)

    def full_order(self, order: Iterable[int]) -> tuple[int, ...]:
        """Return the order of the whole text, given that of the free sentences."""
        return (*self.opening, *(self.free[sentence] for sentence in order), *self.closing)

    def values(self, orders: Indices) -> Floats:
        """Return the value of each row."""
        position = orders.argsort(axis=1)
        values: Floats = (self.precedes * (position[:, :, None] < position[:, None, :])).sum(axis=(1, 2))
        if self.links is not None:
            path = self.between_edges(orders)
            values += self.links[path[:, :-1], path[:, 1:]].sum(axis=1)
        return values

    def between_edges(self, orders: Indices) -> Indices:
        """Return each row with the edge of the text at both ends, for indexing `links`."""
        path = np.full((len(orders), orders.shape[1] + 2), self.size, dtype=np.intp)
        path[:, 1:-1] = orders
        return path

    def repair(self, orders: Indices) -> Indices:
        """Delay each sentence until after those that are pinned before it. Valid rows do not change."""
        if self.required is None:
            return orders
        position = orders.argsort(axis=1)
        ready = np.maximum(position, (position[:, :, None] * self.required).max(axis=1))
        depth = self.required.sum(axis=0)
        repaired: Indices = ((ready * self.size + depth) * self.size + position).argsort(axis=1)
        return repaired


def make_problem(scores: Scores, pins: Pins) -> Problem:
    if not isinstance(scores, Scores):
        raise InputError(f"search needs Scores, such as Scores(precedes=matrix), not {type(scores).__name__}")
    size = scores.size
    pins.check(size)
    opening = () if pins.first is None else (int(pins.first),)
    closing = () if pins.last is None or pins.last == pins.first else (int(pins.last),)
    free = tuple(sentence for sentence in range(size) if sentence not in opening + closing)
    at = np.array(free, dtype=np.intp)
    precedes = np.zeros((len(at), len(at))) if scores.precedes is None else scores.precedes[at][:, at]
    np.fill_diagonal(precedes, 0.0)
    links = _links(scores, free, opening, closing)
    return Problem(opening, free, closing, np.ascontiguousarray(precedes), links, _required(pins, size, at))


def random_orders(random: np.random.Generator, count: int, size: int) -> Indices:
    return random.random((count, size)).argsort(axis=1)


def _links(
    scores: Scores, free: tuple[int, ...], opening: tuple[int, ...], closing: tuple[int, ...]
) -> Floats | None:
    if scores.follows is None and scores.first is None and scores.last is None:
        return None
    edge = scores.size
    links = np.zeros((edge + 1, edge + 1))
    if scores.follows is not None:
        links[:edge, :edge] = scores.follows
    if scores.first is not None:
        links[edge, :edge] = scores.first
    if scores.last is not None:
        links[:edge, edge] = scores.last
    # A pinned end takes the place of the edge: to open the rest is to follow the pinned opening.
    links = links.take(free + (opening or (edge,)), axis=0).take(free + (closing or (edge,)), axis=1)
    np.fill_diagonal(links, 0.0)
    return links if links.any() else None


def _required(pins: Pins, size: int, free: Indices) -> Flags | None:
    pairs = Pins(before=pins.before, chains=pins.chains).pairs(size)
    if not pairs:
        return None
    required = np.zeros((size, size), dtype=np.bool_)
    required[tuple(np.transpose(pairs))] = True
    for middle in np.flatnonzero(required.any(axis=0) & required.any(axis=1)):
        required[required[:, middle]] |= required[middle]
    required = required[np.ix_(free, free)]
    return required if required.any() else None
