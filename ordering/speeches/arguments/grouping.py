"""Groups one side's passages by the point that they make."""

from collections.abc import Sequence

from ordering.speeches.arguments.evidence import Evidence

# Cosines between points, chosen on motions that no test uses.
_ONE_POINT = 0.3
_SAME_HEADING, _NEXT_TO = 0.2, 0.1  # added for passages that their writer put together
_WEAKEST = 0.4  # of the leading passage's strength; anything weaker would be padding
_ENOUGH = 4  # sentences


def best_group(left: Sequence[Evidence], sentences: int) -> list[Evidence]:
    """Return the passages that make the best paragraph, its leading one first."""
    groups = [_around(each, left, sentences) for each in left]
    return max(groups, key=lambda group: _worth(group, sentences))


def likeness(one: Evidence, other: Evidence) -> float:
    first, second = one.passage, other.passage
    together = first.first.document == second.first.document and not (
        one.headed and not first.first.setting.heading
    )
    heading = first.first.setting.heading
    adjacent = 1 in (second.first.id - first.quotes[-1].id, first.first.id - second.quotes[-1].id)
    return float(
        one.point @ other.point
        + _SAME_HEADING * (together and heading is not None and heading == second.first.setting.heading)
        + _NEXT_TO * (together and adjacent and not first.first.setting.listed)
    )


def makes_the_same_point(one: Evidence, other: Evidence) -> bool:
    return likeness(one, other) >= _ONE_POINT


def _around(leader: Evidence, left: Sequence[Evidence], sentences: int) -> list[Evidence]:
    others = [each for each in left if each is not leader and each.strength >= _WEAKEST * leader.strength]
    group = [leader]
    for each in sorted(others, key=lambda each: -likeness(leader, each)):
        if sum(map(_size, group)) < sentences and makes_the_same_point(leader, each):
            group.append(each)
    return group


def _worth(group: Sequence[Evidence], sentences: int) -> float:
    size = min(sum(map(_size, group)), sentences, _ENOUGH)
    return float((group[0].strength + 0.1 * sum(each.strength for each in group[1:3])) * size**0.4)


def _size(evidence: Evidence) -> int:
    return max(list(evidence.passage.faults.values()).count(None), 1)
