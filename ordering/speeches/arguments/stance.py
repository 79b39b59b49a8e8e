"""The stance model: a linear probe on the states of a DeBERTa that reads a passage and then the motion."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordering.pretrained.deberta import Deberta
from ordering.pretrained.download import ANLI_DEBERTA
from ordering.speeches.encoders import Encoders

PROBE = (
    Path(__file__).parents[1] / "data" / "stance-probe.npy"
)  # a row for each field of Verdict; the bias is last

_LONGEST_PASSAGE, _LONGEST_STATEMENT = 160, 48  # tokens


class Verdict(NamedTuple):
    lean: float  # the log odds that it helps the side for the motion, if it helps either
    relevance: float  # the log odds that it helps either


class StanceModel:
    name = "stance"

    def __init__(self, *, offline: bool = False) -> None:
        self.encoders = Encoders(ANLI_DEBERTA, "the method arguments", offline=offline)
        self._probe = np.load(PROBE)
        self.identity = f"{self.name}@{hashlib.sha256(self._probe.tobytes()).hexdigest()[:8]}"

    def judge(self, texts: Sequence[str], statement: str) -> list[Verdict]:
        judge = partial(self._judge, statement=statement)
        return [Verdict(*each) for each in self.encoders.judged([self.identity, statement], texts, judge)]

    def _judge(self, text: str, statement: str) -> list[float]:
        found = self._probe @ np.append(features_of(self.encoders.deberta, text, statement), 1)
        return [round(each, 2) for each in found.tolist()]


def features_of(deberta: Deberta, text: str, statement: str) -> NDArray[np.float32]:
    """Return the logits and the last layer's states. A long passage loses its middle, as its ends tell most."""
    premise, end = deberta.tokenizer.encode(text), _LONGEST_PASSAGE // 3
    if len(premise) > _LONGEST_PASSAGE:
        premise = premise[: _LONGEST_PASSAGE - end] + premise[-end:]
    logits, summaries = deberta.infer(premise, deberta.tokenizer.encode(statement, _LONGEST_STATEMENT))
    return np.append(np.array([logits[name] for name in sorted(logits)], np.float32), summaries)
