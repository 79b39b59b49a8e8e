"""Chooses the method of drafting, and the model that orders its paragraphs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from ordering.errors import InputError, ResourceError
from ordering.features.values import ValueDictionary
from ordering.methods.fine_tuning.base import ACCURATE_BASES, NEURAL_BASES
from ordering.model import Model, load
from ordering.speeches.arguments.compose import ArgumentWriter
from ordering.speeches.arguments.stance import StanceModel
from ordering.speeches.case import Writer
from ordering.speeches.index import Index
from ordering.speeches.paper.compose import PaperWriter
from ordering.speeches.paper.extractors import registry
from ordering.speeches.paper.extractors.base import Extractor

METHODS = ("auto", "arguments", "yanase2015")
EXTRACTORS = ("auto", *registry.EXTRACTORS)

_log = logging.getLogger(__name__)


@contextmanager
def open_writer(
    method: str, extractor: str, model: str | Path | Model, values: ValueDictionary, corenlp: str | None
) -> Iterator[Callable[[Index], Writer]]:
    """Find the models first, so that a missing one is named before any source is read."""
    for kind, name, names in (("method", method, METHODS), ("extractor", extractor, EXTRACTORS)):
        if name not in names:
            raise InputError(f"unknown {kind} {name!r}; choose from {', '.join(names)}")
    if method == "arguments" and extractor != "auto":
        raise InputError(f"the extractor {extractor} is part of the method yanase2015; name only one of them")
    judge = _judge(method, extractor, corenlp)
    if model == "auto":
        model = _best_installed() if isinstance(judge, StanceModel) else "lite"
    with nullcontext(model) if isinstance(model, Model) else load(model, corenlp=corenlp) as orderer:
        if isinstance(judge, StanceModel):
            yield lambda index: ArgumentWriter(index, values, judge, orderer)
        else:
            with closing(judge):
                yield lambda index: PaperWriter(index, values, judge, orderer)


def _judge(method: str, extractor: str, corenlp: str | None) -> StanceModel | Extractor:
    if extractor != "auto":
        return registry.extractor_named(extractor, corenlp)
    try:
        return registry.extractor_named("entailment") if method == "yanase2015" else StanceModel()
    except ResourceError as error:
        if method == "arguments":
            raise
        _log.warning("using the extractor patterns: %s", error)
        return registry.extractor_named("patterns")


def _best_installed() -> str:
    for bases in (ACCURATE_BASES, NEURAL_BASES):
        with suppress(ResourceError):
            bases.find_default()
            return bases.method
    return "lite"
