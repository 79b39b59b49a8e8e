"""The small model-written corpora that are installed with the package."""

import json
from pathlib import Path

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.microtexts import Argument
from ordering.corpora.motions import normalised

SAMPLE_FOLDER = Path(__file__).parent / "data"


def read_sample(name: str) -> Corpus:
    texts = []
    for record in map(json.loads, (SAMPLE_FOLDER / f"{name}.jsonl").read_bytes().splitlines()):
        group = normalised(record["motion"]) if "motion" in record else None
        texts.append(Text(**record | {"sentences": tuple(record["sentences"])}, group=group))
    return Corpus(name, tuple(texts))


def read_sample_arguments() -> list[Argument]:
    """Return a few of the speeches with model-labelled roles, to stand in for the microtexts."""
    roles = json.loads((SAMPLE_FOLDER / "sample-roles.json").read_bytes())
    texts = read_sample("sample").texts
    return [Argument(text, tuple(roles[text.id]), 1) for text in texts if text.id in roles]
