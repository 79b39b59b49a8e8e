"""Decides which side each passage is on, from the stance model, its heading and its neighbours."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ordering.speeches.arguments.passages import Passage
from ordering.speeches.arguments.retrieval import Retrieved
from ordering.speeches.arguments.stance import StanceModel, Verdict
from ordering.speeches.case import NO_SIDE, NOT_REACHED, OFF_TOPIC
from ordering.speeches.encoders import Vectors, unit
from ordering.speeches.motion import Motion
from ordering.speeches.quotability import LEANS
from ordering.speeches.sides import Hint, hints_of

UNSURE = "its side is unsure"

# All were chosen on motions that no test uses.
_ON_TOPIC, _ON_TOPIC_UNDER_A_SIDE, _SURELY_ON_TOPIC = 0.4, 0.25, 0.65  # cosines
_OF_THE_CLOSEST = 0.68
_WORDS_JUDGED_FOR_A_PARAGRAPH, _MOST_WORDS_READ, _WORDS_IN_A_MOTION = 1000, 120, 12
_SURE = 0.8  # log odds
_RELEVANT, _RELEVANT_UNDER_A_SIDE = -0.5, -3.0
_FIRM_HEADING, _LOOSE_HEADING, _NEIGHBOURS = 4.0, 1.5, 0.3


@dataclass(frozen=True, eq=False)
class Evidence:
    passage: Passage
    vector: Vectors  # its embedding
    point: Vectors  # the same, less what all the debate's passages share
    lean: float  # the log odds that it is for the motion
    strength: float  # how surely it is on the topic and on its side, from 0 to 1
    headed: bool  # whether a heading settled its side


@dataclass(frozen=True, slots=True)
class Weighed:
    evidence: list[Evidence]
    rejected: list[tuple[Passage, str]]
    on_topic: list[Passage]
    judged: int


def weigh(retrieved: Retrieved, motion: Motion, model: StanceModel, paragraphs: int) -> Weighed:
    passages, closeness = retrieved.passages, retrieved.closeness
    least = max(_ON_TOPIC, _OF_THE_CLOSEST * closeness.max(initial=0))
    near = [
        at
        for at, each in enumerate(passages)
        if closeness[at] >= (_ON_TOPIC_UNDER_A_SIDE if _is_headed(each) else least)
    ]
    usable = [at for at in near if {None, LEANS} & set(passages[at].faults.values())]
    judged = _within_budget(usable, passages, paragraphs)
    verdicts = dict(
        zip(judged, model.judge([passages[at].text for at in judged], motion.statement), strict=True)
    )
    leans = {passages[at].first: verdicts[at].lean if at in verdicts else 0.0 for at in usable}
    hints = hints_of(leans, motion)
    nearby = _neighbours_leans([(passages[at], verdict) for at, verdict in verdicts.items()])
    theme = unit(retrieved.query + retrieved.vectors[near].sum(axis=0) / max(len(near), 1))
    reasons = dict.fromkeys(range(len(passages)), OFF_TOPIC) | dict.fromkeys(near, NOT_REACHED)
    evidence = []
    for at in usable:
        passage, hint = passages[at], hints.get(passages[at].first)
        headed = bool(hint and hint.firm)
        if at not in verdicts and not headed:
            continue
        verdict = verdicts.get(at, Verdict(0, 0))
        lean = _lean(verdict, hint, nearby.get(passage, 0))
        if closeness[at] < least and not hint:
            reasons[at] = OFF_TOPIC
        elif verdict.relevance < (_RELEVANT_UNDER_A_SIDE if headed else _RELEVANT):
            reasons[at] = NO_SIDE
        elif abs(lean) < _SURE:
            reasons[at] = UNSURE
        else:
            del reasons[at]
            vector = retrieved.vectors[at]
            topical = min(closeness[at] / max(closeness[0], _SURELY_ON_TOPIC), 1) ** 2
            strength = topical * math.tanh(abs(lean) / 2.5) * _chance(verdict.relevance + 1)
            evidence.append(
                Evidence(passage, vector, unit(vector - vector @ theme * theme), lean, strength, headed)
            )
    rejected = [(passages[at], reason) for at, reason in reasons.items()]
    return Weighed(evidence, rejected, [passages[at] for at in near], len(judged))


def _is_headed(passage: Passage) -> bool:
    return passage.first.setting.section is not None


def _within_budget(usable: Sequence[int], passages: Sequence[Passage], paragraphs: int) -> list[int]:
    """Return the closest passages, as many as the stance model can read in a few seconds for each paragraph."""
    sizes = [min(passages[at].text.count(" "), _MOST_WORDS_READ) + _WORDS_IN_A_MOTION for at in usable]
    budget = _WORDS_JUDGED_FOR_A_PARAGRAPH * max(paragraphs, 3)
    return list(usable[: int(np.searchsorted(np.cumsum(sizes), budget))])


def _neighbours_leans(judged: Sequence[tuple[Passage, Verdict]]) -> dict[Passage, float]:
    """Return the mean lean of the other prose in each passage's section. It is near 0 if that gives both sides."""
    sections = defaultdict(list)
    for passage, verdict in judged:
        setting = passage.first.setting
        if not setting.listed and len(passage.quotes) > 1:
            weight = _chance(verdict.relevance)
            sections[passage.first.document, setting.section].append((passage, weight * verdict.lean, weight))
    found = {}
    for members in sections.values():
        total, count = sum(lean for _, lean, _ in members), sum(weight for *_, weight in members)
        found |= {passage: (total - lean) / (count - weight + 1) for passage, lean, weight in members}
    return found


def _lean(verdict: Verdict, hint: Hint | None, nearby: float) -> float:
    if hint and hint.firm:
        return hint.side * max(_FIRM_HEADING + hint.side * verdict.lean, _FIRM_HEADING / 2)
    return verdict.lean + _NEIGHBOURS * nearby + (_LOOSE_HEADING * hint.side if hint else 0)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
