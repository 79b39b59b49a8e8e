"""The stance model: a DeBERTa, fine-tuned by low-rank changes, that reads a passage and then the motion."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ordering.pretrained.download import ANLI_DEBERTA
from ordering.pretrained.tokenizer import Tokenizer
from ordering.speeches.encoders import Encoders
from wrappers.common.files import sha256_of

# The adapter's factors, and "head": a row for each field of Verdict, over the logits, the summaries and 1.
WEIGHTS = Path(__file__).parents[1] / "data" / "stance-adapter.npz"

_LONGEST_PASSAGE, _LONGEST_STATEMENT = 128, 48  # tokens


class Verdict(NamedTuple):
    lean: float  # the log odds that it helps the side for the motion, if it helps either
    relevance: float  # the log odds that it helps either


class StanceModel:
    name = "stance"

    def __init__(self, *, offline: bool = False) -> None:
        with np.load(WEIGHTS) as stored:
            self._head = stored["head"].astype(np.float32)
        self.encoders = Encoders(ANLI_DEBERTA, "the method arguments", offline=offline, adapter=WEIGHTS)
        self.identity = f"{self.name}@{sha256_of(WEIGHTS)[:8]}"

    def judge(self, texts: Sequence[str], statement: str) -> list[Verdict]:
        judge = partial(self._judge, statement=statement)
        return [Verdict(*each) for each in self.encoders.judged([self.identity, statement], texts, judge)]

    def _judge(self, text: str, statement: str) -> list[float]:
        deberta = self.encoders.deberta
        logits, summaries = deberta.infer(*pair_of(deberta.tokenizer, text, statement))
        found = self._head @ np.concatenate([list(logits.values()), summaries.ravel(), [1]])
        return [round(each, 2) for each in found.tolist()]


def pair_of(tokenizer: Tokenizer, text: str, statement: str) -> tuple[list[int], list[int]]:
    """Return the premise and the hypothesis. A long passage loses its middle, as its ends tell most."""
    premise, end = tokenizer.encode(text), _LONGEST_PASSAGE // 3
    if len(premise) > _LONGEST_PASSAGE:
        premise = premise[: _LONGEST_PASSAGE - end] + premise[-end:]
    return premise, tokenizer.encode(statement, _LONGEST_STATEMENT)
