"""The extractor `entailment`: sentence embeddings judge a passage's topic, and an NLI model its stance."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ordering.pretrained.download import NLI_DEBERTA
from ordering.speeches.encoders import Encoders
from ordering.speeches.motion import Motion
from ordering.speeches.paper.extractors.base import Extractor
from ordering.speeches.paper.passages import Passage

_LONGEST_HYPOTHESIS = 64  # tokens
_LONGEST_PAIR = 192  # a passage mostly shows its side early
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
        self._models = Encoders(NLI_DEBERTA, "the extractor entailment")

    def identity(self) -> str:
        return f"{self.name}@{NLI_DEBERTA.partition('@')[2][:8]}"

    def topicality(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """Combine cosines with keyword coverage, as embeddings hardly tell one country or treaty from another."""
        compared = sorted(passages, key=lambda passage: -passage.coverage)[:_PASSAGES_COMPARED]
        texts = [motion.statement, *(passage.text for passage in compared)]
        query, vectors = np.split(self._models.embed(texts), [1])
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
        margins = self._models.judged([motion.statement], texts, margin)
        # Some wordings of a motion draw "contradiction" from every passage, so part of the mean is taken off.
        usual = _USUAL_MARGIN + _CENTRING * sum(each - _USUAL_MARGIN for each in margins) / (len(margins) + 3)
        return [
            motion.polarity * _ENTAILMENT_WEIGHT * (each - usual) + _PATTERNS_WEIGHT * passage.lean
            for each, passage in zip(margins, passages, strict=True)
        ]

    def _margin(self, text: str, statement: str) -> float:
        deberta = self._models.deberta
        hypothesis = deberta.tokenizer.encode(statement, _LONGEST_HYPOTHESIS)
        premise = deberta.tokenizer.encode(text, _LONGEST_PAIR - len(hypothesis) + 1)
        logits = deberta.infer(premise, hypothesis).logits
        return round(logits["entailment"] - logits["contradiction"], 3)


def _closeness(cosines: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.clip((cosines - _UNRELATED) / (_CLOSE - _UNRELATED), 0, 1)
