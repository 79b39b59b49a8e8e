"""Decides which side each passage is on, from the stance model, its heading and its neighbours."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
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
from ordering.speeches.words import stems_of

UNSURE = "its side is unsure"

# All were chosen on motions that no test uses.
_ON_TOPIC, _ON_TOPIC_UNDER_A_SIDE, _SURELY_ON_TOPIC = 0.36, 0.25, 0.65  # cosines
_OF_THE_CLOSEST, _OF_THE_SUBJECT = 0.65, 0.48
_BY_CHANCE, _FEW = 0.035, 200  # the more sentences there are beyond a few, the closer some come by chance
_WORDS_JUDGED_FOR_A_PARAGRAPH, _MOST_WORDS_READ, _WORDS_IN_A_MOTION = 900, 120, 12
# Log odds. The model is often wrong about a passage that leaves its subject to be understood.
_SURE, _SURE_IF_IMPLICIT = 0.6, 1.2
_RELEVANT, _RELEVANT_IF_IMPLICIT, _RELEVANT_UNDER_A_SIDE = -1.0, 0.5, -3.0
_FIRM_HEADING, _LOOSE_HEADING = 4.0, 1.5
_NEIGHBOURS, _NOTES = (
    0.4,
    5.0,
)  # the weights of the neighbours' lean, and of a cosine with a note under a side
_UNRELATED = 0.1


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
    rejected: dict[Passage, str]
    on_topic: list[Passage]
    judged: int


def weigh(retrieved: Retrieved, motion: Motion, model: StanceModel, paragraphs: int) -> Weighed:
    closeness = dict(zip(retrieved.passages, retrieved.closeness.tolist(), strict=True))
    closest = max(closeness.values(), default=0)
    least = max(
        _ON_TOPIC + _BY_CHANCE * math.log(max(retrieved.sentences / _FEW, 1)), _OF_THE_CLOSEST * closest
    )
    vectors = {
        each: vector
        for each, vector, named in zip(
            retrieved.passages, retrieved.vectors, retrieved.on_subject, strict=True
        )
        if named >= _OF_THE_SUBJECT * retrieved.on_subject.max()
        and closeness[each] >= (_ON_TOPIC_UNDER_A_SIDE if each.first.setting.section else least)
    }
    theme = unit(retrieved.query + sum(vectors.values()) / max(len(vectors), 1))
    points = {each: unit(vector - vector @ theme * theme) for each, vector in vectors.items()}
    usable = [each for each in vectors if {None, LEANS} & set(each.faults.values())]
    judged = _within_budget(usable, paragraphs)
    verdicts = dict(zip(judged, model.judge([each.argued for each in judged], motion.statement), strict=True))
    by_quote = hints_of({each.first: verdicts.get(each, Verdict(0, 0)).lean for each in usable}, motion)
    hints = {each: by_quote[each.first] for each in usable if each.first in by_quote}
    verdicts = {each: Verdict(0, 0) for each, hint in hints.items() if hint.firm} | verdicts
    rejected = dict.fromkeys(closeness, OFF_TOPIC) | dict.fromkeys(vectors, NOT_REACHED)
    evidence = []
    for passage, lean in _leans(verdicts, hints, points).items():
        headed, relevance = passage in hints and hints[passage].firm, verdicts[passage].relevance
        sure, relevant = (
            (_SURE, _RELEVANT)
            if _is_explicit(passage, motion)
            else (_SURE_IF_IMPLICIT, _RELEVANT_IF_IMPLICIT)
        )
        if closeness[passage] < least and passage not in hints:
            rejected[passage] = OFF_TOPIC
        elif relevance < (_RELEVANT_UNDER_A_SIDE if headed else relevant):
            rejected[passage] = NO_SIDE
        elif abs(lean) < sure:
            rejected[passage] = UNSURE
        else:
            del rejected[passage]
            topical = min(closeness[passage] / max(closest, _SURELY_ON_TOPIC), 1) ** 2
            strength = topical * math.tanh(abs(lean) / 2.5) * _chance(relevance / 1.5 - 1 + 2 * headed)
            evidence.append(Evidence(passage, vectors[passage], points[passage], lean, strength, headed))
    return Weighed(evidence, rejected, list(vectors), len(judged))


def _within_budget(passages: Sequence[Passage], paragraphs: int) -> Sequence[Passage]:
    """Return the first passages, as many as the stance model can read in a few seconds for each paragraph."""
    sizes = [min(each.text.count(" "), _MOST_WORDS_READ) + _WORDS_IN_A_MOTION for each in passages]
    budget = _WORDS_JUDGED_FOR_A_PARAGRAPH * max(paragraphs, 3)
    return passages[: int(np.searchsorted(np.cumsum(sizes), budget))]


def _is_explicit(passage: Passage, motion: Motion) -> bool:
    subject = {each.stem for each in motion.keywords if each.role == "subject"}
    return len(subject & stems_of(passage.text)) >= min(len(subject) / 2, 2)


def _leans(
    verdicts: Mapping[Passage, Verdict], hints: Mapping[Passage, Hint], points: Mapping[Passage, Vectors]
) -> dict[Passage, float]:
    """Return the log odds that each is for the motion. One that makes a headed note's point leans to its side."""
    nearby, leans = _neighbours_leans(verdicts), {}
    notes = {side: [points[each] for each, hint in hints.items() if hint == (side, True)] for side in (1, -1)}
    for passage, (lean, _) in verdicts.items():
        side, firm = hints.get(passage, (0, False))
        if firm:
            leans[passage] = side * max(_FIRM_HEADING + side * lean, _FIRM_HEADING / 2)
            continue
        likeness = [
            max([_UNRELATED, *(float(each @ points[passage]) for each in notes[way])]) for way in (1, -1)
        ]
        noted = _NOTES * (likeness[0] - likeness[1]) * all(notes.values())
        leans[passage] = lean + _LOOSE_HEADING * side + _NEIGHBOURS * nearby.get(passage, 0) + noted
        leans[passage] *= (
            side * leans[passage] >= 0
        )  # a heading may leave it unsure, but never on the other side
    return leans


def _neighbours_leans(verdicts: Mapping[Passage, Verdict]) -> dict[Passage, float]:
    """Return the mean lean of the other prose in each passage's section. It is near 0 if that gives both sides."""
    sections = defaultdict(list)
    for passage, verdict in verdicts.items():
        setting, weight = passage.first.setting, _chance(verdict.relevance)
        if not setting.listed and len(passage.quotes) > 1:
            sections[passage.first.document, setting.section].append((passage, weight * verdict.lean, weight))
    found: dict[Passage, float] = {}
    for members in sections.values():
        total, count = sum(lean for _, lean, _ in members), sum(weight for *_, weight in members)
        found |= {passage: (total - lean) / (count - weight + 1) for passage, lean, weight in members}
    return found


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
