"""The extractor with pretrained models: one finds the passages that are about the motion, the other their side."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ordering.annotation.cache import AnnotationCache
from ordering.errors import ResourceError
from ordering.methods.neural.base import FILES
from ordering.methods.neural.installation import has_libraries
from ordering.methods.neural.method import DEFAULT_BASE
from ordering.pretrained.download import cached, fetched
from ordering.speeches.extractors.base import Extractor
from ordering.speeches.extractors.deberta import Entailer, Retriever
from ordering.speeches.motion import Motion
from ordering.speeches.passages import Passage
from wrappers.common.extras import how_to_add
from wrappers.common.progress import progress

T = TypeVar("T")

RETRIEVER = DEFAULT_BASE
ENTAILER = "cross-encoder/nli-deberta-v3-base@6c749ce3425cd33b46d187e45b92bbf96ee12ec7"

_READING = 1  # raise it whenever a cached number would come out differently
_REMEDY = "Go online, or use --extractor patterns, which needs no download"
# All were chosen on motions other than the reserved ones.
_PASSAGES_COMPARED = 50
_GUIDES, _FEEDBACK, _COVERAGE_POWER = 3, 1.0, 0.35
_UNRELATED, _CLOSE = 0.3, 0.65  # cosines
_USUAL_MARGIN, _CENTRING = -1.5, 0.75
_ENTAILMENT_WEIGHT, _PATTERNS_WEIGHT = 0.23, 1.1


class Entailment(Extractor):
    name = "entailment"
    most_judged = 16
    on_topic = 0.3
    trusted = 0.2

    def __init__(self) -> None:
        self._folders = fetch_models()
        self._cache = AnnotationCache()

    def identity(self) -> str:
        return f"{self.name}@{ENTAILER.partition('@')[2][:8]}"

    def topicality(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """The keywords count too, as the retriever hardly tells one country or treaty from another."""
        compared = sorted(passages, key=lambda passage: -passage.coverage)[:_PASSAGES_COMPARED]
        texts = [motion.statement, *(passage.text for passage in compared)]
        found = np.array(self._cached([RETRIEVER], texts, self._vector, "Comparing passages"), dtype=float)
        query, vectors = np.split(found / np.linalg.norm(found, axis=1, keepdims=True), [1])
        coverage = np.array([passage.coverage for passage in compared]) ** _COVERAGE_POWER
        alone = _closeness(vectors @ query[0]) * coverage
        # The closest passages show the words of the debate, which a motion mostly lacks (Rocchio's feedback).
        guides = np.argsort(-alone, kind="stable")[:_GUIDES]
        feedback = np.zeros((len(compared), len(compared)))
        feedback[:, guides] = alone[guides] / _GUIDES
        np.fill_diagonal(feedback, 0)
        queries = query + _FEEDBACK * feedback @ vectors
        guided = _closeness((vectors * queries).sum(axis=1) / np.linalg.norm(queries, axis=1)) * coverage
        by_passage = dict(zip(compared, np.maximum(alone, guided).tolist(), strict=True))
        return [by_passage.get(passage, 0) for passage in passages]

    def leans(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        texts = [passage.text for passage in passages]
        margin = partial(self._margin, statement=motion.statement)
        margins = self._cached([ENTAILER, motion.statement], texts, margin, "Judging passages")
        # Some wordings of a motion draw "contradiction" from every passage, so part of the mean is taken off.
        usual = _USUAL_MARGIN + _CENTRING * sum(each - _USUAL_MARGIN for each in margins) / (len(margins) + 3)
        return [
            motion.polarity * _ENTAILMENT_WEIGHT * (each - usual) + _PATTERNS_WEIGHT * passage.lean
            for each, passage in zip(margins, passages, strict=True)
        ]

    def _vector(self, text: str) -> list[int]:
        rounded: list[int] = np.rint(1000 * self._retriever.vector(text)).astype(int).tolist()
        return rounded

    def _margin(self, text: str, statement: str) -> float:
        logits = self._entailer.logits(text, statement)
        return round(logits["entailment"] - logits["contradiction"], 3)

    def _cached(
        self, key: Sequence[str], texts: Sequence[str], compute: Callable[[str], T], task: str
    ) -> list[T]:
        identity = json.dumps([key[0], _READING, *key[1:]])
        known = self._cache.get(identity, texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        with progress(task, len(missing), "passage") as advance:
            for text in missing:
                known[text] = compute(text)
                advance(1)
        self._cache.put(identity, {text: known[text] for text in missing})
        return [known[text] for text in texts]

    @cached_property
    def _retriever(self) -> Retriever:
        return Retriever(self._folders[RETRIEVER])

    @cached_property
    def _entailer(self) -> Entailer:
        return Entailer(self._folders[ENTAILER])


def _closeness(cosines: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.clip((cosines - _UNRELATED) / (_CLOSE - _UNRELATED), 0, 1)


def _need_libraries() -> None:
    if not has_libraries():
        raise ResourceError(
            f"the extractor entailment, the most accurate, needs the neural extra; {how_to_add('neural')}"
        )


def find_models() -> dict[str, Path]:
    """Nothing is fetched."""
    _need_libraries()
    return {model: cached(model, FILES) for model in (RETRIEVER, ENTAILER)}


def fetch_models() -> dict[str, Path]:
    _need_libraries()
    return {
        model: fetched(model, FILES, "the models of the extractor entailment", _REMEDY)
        for model in (RETRIEVER, ENTAILER)
    }
