"""Groups one side's passages by the point that they make."""

from collections.abc import Sequence

from ordering.speeches.arguments.evidence import Evidence

# Cosines between points, chosen on motions that no test uses.
_ONE_POINT = 0.33
_HEADING, _NEXT_TO = 0.2, 0.1
_WEAKEST = 0.6  # of the leading passage's strength; anything weaker would be padding
_ENOUGH = 4  # sentences


def best_group(left: Sequence[Evidence], sentences: int) -> list[Evidence]:
    """Return the passages that make the best paragraph, its leading one first."""
    groups = [_around(each, left, sentences) for each in left]
    return max(groups, key=lambda group: _worth(group, sentences))


def likeness(one: Evidence, other: Evidence) -> float:
    """Return the cosine between two points, corrected by how their writer arranged them."""
    first, second = one.passage.first, other.passage.first
    cosine = float(one.point @ other.point)
    if first.document != second.document:
        return cosine
    if first.setting.heading and second.setting.heading:
        return cosine + (_HEADING if first.setting.heading == second.setting.heading else -_HEADING)
    adjacent = 1 in (second.id - one.passage.quotes[-1].id, first.id - other.passage.quotes[-1].id)
    return cosine + _NEXT_TO * (adjacent and not first.setting.listed)


def makes_the_same_point(one: Evidence, other: Evidence) -> bool:
    return likeness(one, other) >= _ONE_POINT


def _around(leader: Evidence, left: Sequence[Evidence], sentences: int) -> list[Evidence]:
    others = [each for each in left if each is not leader and each.strength >= _WEAKEST * leader.strength]
    group = [leader]
    for each in sorted(others, key=lambda each: -likeness(leader, each)):
        if sum(map(_size, group)) < min(sentences, max(sentences - 2, _ENOUGH)) and makes_the_same_point(
            leader, each
        ):
            group.append(each)
    return group


def _worth(group: Sequence[Evidence], sentences: int) -> float:
    size = min(sum(map(_size, group)), sentences, _ENOUGH)
    return float((group[0].strength + 0.1 * sum(each.strength for each in group[1:3])) * size**0.4)


def _size(evidence: Evidence) -> int:
    return max(list(evidence.passage.faults.values()).count(None), 1)
