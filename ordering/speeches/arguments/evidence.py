"""Decides which side each passage is on, from the stance model, its heading and passages like it."""

import math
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

UNSURE = "its side, or its bearing on the motion, is unsure"

# All were chosen on motions that no test uses.
_SOME_ON_SUBJECT, _OF_THE_SUBJECT = (
    0.35,
    0.46,
)  # the best passage's cosine with the subject; any other's share
_OF_THE_BEST, _OF_THE_BEST_UNDER_A_SIDE = (
    1.05,
    0.75,
)  # closeness plus that cosine, each as a share of the highest
_WORDS_JUDGED_FOR_A_PARAGRAPH, _MOST_WORDS_READ, _WORDS_IN_A_MOTION = 900, 100, 12
_SURE, _RELEVANT, _RELEVANT_UNDER_A_SIDE = 1.0, -1.0, -3.0  # log odds
# A logistic regression for "bears on the motion and helps this side", fitted to model-labelled passages. The more
# sentences there are beyond a few, the closer some come by chance.
_BIAS, _CLOSENESS, _RELEVANCE, _LEAN, _SIZE, _HEADED = -2.58, 2.57, 0.27, 0.67, -0.24, 1.0
_FEW, _SUREST = 200, 4.0
_USABLE = 0.45
_FIRM_HEADING, _LOOSE_HEADING = 4.0, 1.5
_NEIGHBOURS, _NEIGHBOURLY, _SUREST_NEIGHBOUR = 0.7, 0.2, 3.0  # their weight; their least cosine; log odds
_SELF_SUFFICIENT = 4  # sentences; a passage this long tells its side better than its neighbours do


@dataclass(frozen=True, eq=False)
class Evidence:
    passage: Passage
    vector: Vectors  # its embedding
    point: Vectors  # the same, less what all the debate's passages share
    lean: float  # the log odds that it is for the motion
    strength: float  # the probability that it bears on the motion and helps its side
    headed: bool  # whether a heading settled its side


@dataclass(frozen=True, slots=True)
class Weighed:
    evidence: list[Evidence]
    rejected: dict[Passage, str]
    on_topic: list[Passage]
    judged: int


def weigh(retrieved: Retrieved, motion: Motion, model: StanceModel, paragraphs: int) -> Weighed:
    closeness = dict(zip(retrieved.passages, retrieved.closeness.tolist(), strict=True))
    vectors = _on_topic(retrieved)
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
        strength = _strength(closeness[passage], Verdict(lean, relevance), retrieved.sentences, headed=headed)
        if relevance < (_RELEVANT_UNDER_A_SIDE if headed else _RELEVANT):
            rejected[passage] = NO_SIDE
        elif abs(lean) < _SURE or (strength < _USABLE and not headed):
            rejected[passage] = UNSURE
        else:
            del rejected[passage]
            evidence.append(Evidence(passage, vectors[passage], points[passage], lean, strength, headed))
    return Weighed(evidence, rejected, list(vectors), len(judged))


def _on_topic(retrieved: Retrieved) -> dict[Passage, Vectors]:
    """Return the passages that are worth judging, with their embeddings."""
    best = retrieved.on_subject.max(initial=0)
    shares = retrieved.closeness / retrieved.closeness.max(initial=1e-9) + retrieved.on_subject / max(
        best, 1e-9
    )
    return {
        each: vector
        for each, vector, on_subject, share in zip(
            retrieved.passages, retrieved.vectors, retrieved.on_subject, shares, strict=True
        )
        if best >= _SOME_ON_SUBJECT
        and on_subject >= _OF_THE_SUBJECT * best
        and share >= (_OF_THE_BEST_UNDER_A_SIDE if each.first.setting.section else _OF_THE_BEST)
    }


def _strength(closeness: float, verdict: Verdict, sentences: int, *, headed: bool) -> float:
    return _chance(
        _BIAS
        + _CLOSENESS * closeness
        + _RELEVANCE * min(verdict.relevance, _SUREST)
        + _LEAN * min(abs(verdict.lean), _SUREST)
        + _SIZE * math.log(max(sentences / _FEW, 1))
        + _HEADED * headed
    )


def _within_budget(passages: Sequence[Passage], paragraphs: int) -> Sequence[Passage]:
    """Return the first passages, as many as the stance model can read in a few seconds for each paragraph."""
    sizes = [min(each.text.count(" "), _MOST_WORDS_READ) + _WORDS_IN_A_MOTION for each in passages]
    budget = _WORDS_JUDGED_FOR_A_PARAGRAPH * max(paragraphs, 3)
    return passages[: int(np.searchsorted(np.cumsum(sizes), budget))]


def _leans(
    verdicts: Mapping[Passage, Verdict], hints: Mapping[Passage, Hint], points: Mapping[Passage, Vectors]
) -> dict[Passage, float]:
    """Return the log odds that each is for the motion. A short one leans to the side of those that make its point."""
    own = {}
    for passage, (lean, _) in verdicts.items():
        side, firm = hints.get(passage, (0, False))
        headed = side * max(_FIRM_HEADING + side * lean, _FIRM_HEADING / 2)
        own[passage] = headed if firm else lean + _LOOSE_HEADING * side
    vectors = np.array([points[each] for each in own])
    votes = np.clip(list(own.values()), -_SUREST_NEIGHBOUR, _SUREST_NEIGHBOUR)
    leans = {}
    for at, (passage, lean) in enumerate(own.items()):
        side, firm = hints.get(passage, (0, False))
        weights = np.maximum(vectors @ vectors[at] - _NEIGHBOURLY, 0) * (np.arange(len(own)) != at)
        is_swayed = not firm and len(passage.quotes) < _SELF_SUFFICIENT
        found = lean + is_swayed * _NEIGHBOURS * float(weights @ votes / (weights.sum() + _NEIGHBOURLY))
        # A heading may leave it unsure, but never on the other side.
        leans[passage] = found if side * found >= 0 else 0
    return leans


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
