"""The extractors by name."""

from ordering.speeches.paper.extractors.base import Extractor
from ordering.speeches.paper.extractors.entailment import EntailmentExtractor

EXTRACTORS = ("entailment", "patterns", "corenlp")


def extractor_named(name: str, corenlp: str | None = None) -> Extractor:
    if name == "corenlp":
        from ordering.speeches.paper.extractors.corenlp import CoreNLPExtractor

        return CoreNLPExtractor(corenlp)
    return {"entailment": EntailmentExtractor, "patterns": Extractor}[name]()
