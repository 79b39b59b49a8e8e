"""Which way a passage leans. A sentence that seems to argue against its passage is mostly misread."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ordering.speeches.paper.finding import Finding
from ordering.speeches.paper.marking import Marked, Marker
from ordering.speeches.words import FUNCTION_WORDS, NEGATIONS

WEIGHTS = Path(__file__).parents[1] / "data" / "stance.json"

_PRONOUNS = frozenset(["this", "it", "they", "such", "these"])
_UNNAMED = 0.5  # the weight of words in a sentence that does not itself mention the subject


@dataclass(frozen=True, slots=True)
class Read:
    """A sentence, as the word patterns read it."""

    marked: Marked
    finding: Finding


def lean_of(passage: Sequence[Read], marker: Marker) -> float:
    """Return the log odds that the passage is for the subject."""
    weights = _weights()
    return sum(weights.get(name, 0) * value for name, value in features_of(passage, marker).items())


def features_of(passage: Sequence[Read], marker: Marker) -> dict[str, float]:
    features: dict[str, float] = defaultdict(float)
    carried = 0
    for sentence in passage:
        words, finding = sentence.marked.words, sentence.finding
        carried = finding.mention or carried
        news = 3 * math.tanh(finding.sentiment / 1.5)
        if finding.mention:
            kind = f"{'subject' if finding.mention > 0 else 'absence'} {'causes' if finding.relation else 'near'}"
        else:
            kind = "pronoun" if words and words[0] in _PRONOUNS else "unnamed"
        features[f"news: {kind}"] += carried * news
        features[f"count: {kind}"] += carried
        features["news: any"] += news / 2
        weight = carried * (1 if finding.mention else _UNNAMED)
        for word, base, stem in zip(words, sentence.marked.bases, sentence.marked.stems, strict=True):
            if word in NEGATIONS:
                weight = -weight
            elif not word.isalpha():
                weight = carried * abs(weight)
            elif weight and not marker.is_keyword(stem):
                features[word if word in FUNCTION_WORDS else base] += weight
    scale = math.sqrt(len(passage))
    return {name: value / scale for name, value in features.items()}


@cache
def _weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())["weights"]
    return weights
