"""The extractor `entailment`: sentence embeddings judge a passage's topic, and an NLI model its stance."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ordering.annotation.cache import AnnotationCache
from ordering.pretrained.download import MINILM, NLI_DEBERTA, download, find_cached
from ordering.pretrained.libraries import RUNTIME_LIBRARIES, reporting, require
from ordering.pretrained.sentence_encoder import SentenceEncoder
from ordering.speeches.extractors.base import Extractor
from ordering.speeches.extractors.deberta import Deberta
from ordering.speeches.motion import Motion
from ordering.speeches.passages import Passage
from wrappers.common.progress import progress

T = TypeVar("T")

_CACHE_VERSION = 1  # raise it whenever a cached number would come out differently
# All were chosen on motions other than the reserved ones.
_PASSAGES_COMPARED = 50
_GUIDES, _FEEDBACK, _COVERAGE_POWER = 3, 1.0, 0.35
_UNRELATED, _CLOSE = 0.3, 0.65  # cosines
_USUAL_MARGIN, _CENTRING = -1.5, 0.75
_ENTAILMENT_WEIGHT, _PATTERNS_WEIGHT = 0.23, 1.1


class EntailmentExtractor(Extractor):
    name = "entailment"
    most_judged = 16
    on_topic = 0.3
    trusted = 0.2

    def __init__(self) -> None:
        self._folders = locate_models()
        self._cache = AnnotationCache()

    def identity(self) -> str:
        return f"{self.name}@{NLI_DEBERTA.partition('@')[2][:8]}"

    def topicality(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """Combine cosines with keyword coverage, as embeddings hardly tell one country or treaty from another."""
        compared = sorted(passages, key=lambda passage: -passage.coverage)[:_PASSAGES_COMPARED]
        texts = [motion.statement, *(passage.text for passage in compared)]
        found = np.array(self._cached([MINILM], texts, self._embed, "Comparing passages"), dtype=float)
        query, vectors = np.split(found / np.linalg.norm(found, axis=1, keepdims=True), [1])
        coverage = np.array([passage.coverage for passage in compared]) ** _COVERAGE_POWER
        alone = _closeness(vectors @ query[0]) * coverage
        # Rocchio feedback: the closest passages add the debate's vocabulary, which a motion mostly lacks.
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
        margins = self._cached([NLI_DEBERTA, motion.statement], texts, margin, "Judging passages")
        # Some wordings of a motion draw "contradiction" from every passage, so part of the mean is taken off.
        usual = _USUAL_MARGIN + _CENTRING * sum(each - _USUAL_MARGIN for each in margins) / (len(margins) + 3)
        return [
            motion.polarity * _ENTAILMENT_WEIGHT * (each - usual) + _PATTERNS_WEIGHT * passage.lean
            for each, passage in zip(margins, passages, strict=True)
        ]

    def _embed(self, text: str) -> list[int]:
        rounded: list[int] = np.rint(1000 * self._encoder.embed(text)).astype(int).tolist()
        return rounded

    def _margin(self, text: str, statement: str) -> float:
        logits = self._deberta.logits(text, statement)
        return round(logits["entailment"] - logits["contradiction"], 3)

    def _cached(
        self, key: Sequence[str], texts: Sequence[str], compute: Callable[[str], T], task: str
    ) -> list[T]:
        """Return `compute` of each text, through the annotation cache. `key` starts with the model."""
        identity = json.dumps([key[0], _CACHE_VERSION, *key[1:]])
        known = self._cache.get(identity, texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        with progress(task, len(missing), "passage") as advance:
            for text in missing:
                known[text] = compute(text)
                advance(1)
        self._cache.put(identity, {text: known[text] for text in missing})
        return [known[text] for text in texts]

    @cached_property
    def _encoder(self) -> SentenceEncoder:
        return _load(SentenceEncoder, self._folders[MINILM])

    @cached_property
    def _deberta(self) -> Deberta:
        return _load(Deberta, self._folders[NLI_DEBERTA])


def _load(model: Callable[[Path], T], folder: Path) -> T:
    with reporting(f"the model in {folder} is damaged", "delete it to download it again"):
        return model(folder)


def _closeness(cosines: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.clip((cosines - _UNRELATED) / (_CLOSE - _UNRELATED), 0, 1)


def locate_models(*, offline: bool = False) -> dict[str, Path]:
    """Return the folder of each model. A missing one is downloaded, or if `offline` is a ResourceError."""
    require("the extractor entailment, the most accurate,", "neural", [*RUNTIME_LIBRARIES, "onnx"])
    title = "the models of the extractor entailment"
    remedy = "go online, or use --extractor patterns, which needs no download"
    locate = find_cached if offline else partial(download, title=title, remedy=remedy)
    return {model: locate(model) for model in (MINILM, NLI_DEBERTA)}
