"""Sorts a pile of sentences into topics, and orders each as a paragraph."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from ordering.pipeline import Scored
from ordering.record import Record
from ordering.result import Explanation, Result
from ordering.search.pins import Pins
from ordering.search.solve import Search, solve
from wrappers.drivers.interface import Floats

_SMALLEST = 2  # sentences; a smaller group joins the nearest, unless it is a stranger to all
_TIE = 0.15  # the share of their own cohesion that two groups need between them
_STRANGER = -2.0  # log odds


def grouped(
    record: Record, scored: Scored, affinities: Floats, search: Search, order: Callable[[Record], Result[Any]]
) -> Result[Any]:
    """Return the paragraphs end to end. `affinities` is numbered as `scored` is, and `order` orders one paragraph."""
    numbers = np.argsort(scored.source).tolist()
    pins = record._given_pins.relabelled(numbers)
    members = [scored.input_indices(group) for group in topics(affinities, pins)]
    parts = [order(_part(record, each)) for each in members]
    paragraphs = [[each[at] for at in part.order] for each, part in zip(members, parts, strict=True)]
    blocks = [[numbers[at] for at in paragraph] for paragraph in paragraphs]
    (best,) = solve(scored.scores, Pins(pins.first, pins.last, blocks=blocks), search)
    whole, items = scored.input_indices(best.order), record.items or record.sentences
    ranked = sorted(range(len(parts)), key=lambda at: whole.index(paragraphs[at][0]))
    told = [explanation for at in ranked if (explanation := parts[at].explanation)]
    return Result(
        whole,
        [items[at] for at in whole],
        sum(parts[at].score for at in ranked),
        all(part.exact for part in parts),
        parts[0].signature,
        explanation=Explanation(sum((each.reasons for each in told), ()), told[0].calibrated)
        if told
        else None,
        groups=[paragraphs[at] for at in ranked],
    )


def topics(affinities: Floats, pins: Pins) -> list[list[int]]:
    """Cluster by average linkage, while two groups are more likely than not to be one text.

    Sentences that are pinned to each other share a group.
    """
    groups = [[sentence] for sentence in range(len(affinities))]
    sums = affinities - np.diag(affinities.diagonal())

    def join(one: int, other: int) -> None:
        nonlocal sums
        one, other = sorted((one, other))
        sums[one] += sums[other]
        sums[:, one] += sums[:, other]
        sums = np.delete(np.delete(sums, other, axis=0), other, axis=1)
        groups[one] += groups.pop(other)

    def group_of(sentence: int) -> int:
        return next(at for at, group in enumerate(groups) if sentence in group)

    for run in (*pins.before, *pins.chains, *pins.blocks):
        for a, b in pairwise(run):
            if group_of(a) != group_of(b):
                join(group_of(a), group_of(b))
    ends = [end for end in (pins.first, pins.last) if end is not None]
    if len(ends) == 2 and group_of(ends[0]) == group_of(ends[1]):  # one paragraph must both open and close
        return [list(range(len(affinities)))]
    while len(groups) > 1:
        sizes = np.array(list(map(len, groups)))
        means = sums / np.outer(sizes, sizes)
        np.fill_diagonal(means, -np.inf)
        for one, other in combinations(map(group_of, ends), 2):
            means[one, other] = means[other, one] = -np.inf
        # Two tight groups with only a weak tie between them are two topics, even if the tie is above chance.
        within = np.where(sizes > 1, sums.diagonal() / np.maximum(sizes * (sizes - 1), 1), 0)
        means -= _TIE * np.minimum.outer(within, within).clip(0)
        if means.max() <= 0:
            means[sizes >= _SMALLEST] = -np.inf
            if means.max() <= _STRANGER:
                break
        join(*divmod(int(means.argmax()), len(groups)))
    return list(map(sorted, groups))


def _part(record: Record, members: Sequence[int]) -> Record:
    """Return these sentences as a text, with the pins that are about them."""
    number = {sentence: at for at, sentence in enumerate(members)}

    def own(runs: Sequence[Sequence[int]]) -> Any:
        return tuple(tuple(number[each] for each in run) for run in runs if run and run[0] in number)

    return replace(
        record,
        sentences=tuple(record.sentences[at] for at in members),
        items=(),
        first=None if record.first is None else number.get(record.first),
        last=None if record.last is None else number.get(record.last),
        before=own(record.before),
        chains=own(record.chains),
        blocks=own(record.blocks),
        _origins=record._origins and tuple(record._origins[at] for at in members),
    )
