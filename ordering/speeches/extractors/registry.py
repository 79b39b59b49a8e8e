"""The extractors by name."""

import logging

from ordering.errors import InputError, ResourceError
from ordering.speeches.extractors.base import Extractor
from ordering.speeches.extractors.entailment import EntailmentExtractor

EXTRACTORS = ("auto", "entailment", "patterns", "corenlp")

_log = logging.getLogger(__name__)


def extractor_named(name: str, corenlp: str | None = None) -> Extractor:
    """Return the named extractor. `auto` is `entailment` if available, else `patterns`, with a warning."""
    if name not in EXTRACTORS:
        raise InputError(f"unknown extractor {name!r}; choose from {', '.join(EXTRACTORS)}")
    if name == "patterns":
        return Extractor()
    if name == "corenlp":
        from ordering.speeches.extractors.corenlp import CoreNLPExtractor

        return CoreNLPExtractor(corenlp)
    try:
        return EntailmentExtractor()
    except ResourceError as error:
        if name != "auto":
            raise
        _log.warning("using the extractor patterns: %s", error)
        return Extractor()
