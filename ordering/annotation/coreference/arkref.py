"""ARKref, the resolver that Tan et al. used. Each sentence is parsed once, and each pair is resolved alone."""

import logging
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path
from typing import TypeVar

from ordering.annotation.coreference.pair_cache import CachedResolver, Pair, Resolved, log_estimate
from ordering.annotation.coreference.resolver import Chain
from ordering.paragraph import Sentence
from wrappers.common.progress import progress
from wrappers.drivers.arkref import MOST_DOCUMENTS, ARKref, Parse

_Item = TypeVar("_Item")
_log = logging.getLogger(__name__)
# Rough costs, for the estimate alone.
_SECONDS_TO_START = 5
_SECONDS_PER_SENTENCE = 0.3
_SECONDS_PER_PAIR = 0.02


class ARKrefResolver(CachedResolver):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._arkref = ARKref(folder)
        if not self._arkref.has_supersenses:
            _log.warning("ARKref's supersense model is not in %s, so it will miss links to people", folder)

    def identity(self) -> str:
        return self._arkref.identity()

    def _line(self, sentence: Sentence) -> str:
        return sentence.text

    def _resolve(self, pairs: list[Pair]) -> Resolved:
        sentences = list(dict.fromkeys(sentence for pair in pairs for sentence in pair))
        cached = self._cache.get(self._namespace("parses"), sentences)
        parses = {text: Parse(*lines) for text, lines in cached.items()}
        unparsed = [sentence for sentence in sentences if sentence not in parses]
        seconds = _SECONDS_TO_START + _SECONDS_PER_SENTENCE * len(unparsed) + _SECONDS_PER_PAIR * len(pairs)
        log_estimate("ARKref", len(pairs), seconds)
        parses |= self._parse(unparsed)
        if failed := [sentence for sentence in sentences if parses[sentence].failed]:
            _log.warning(
                "ARKref finds no mentions in the sentences that it cannot parse: %d of %d, such as %r",
                len(failed),
                len(sentences),
                failed[0][:60],
            )
        with progress("Resolving coreference", len(pairs), unit="pair") as advance:
            for batch in _batches(pairs):
                resolved = self._arkref.resolve([(parses[u], parses[v]) for u, v in batch])
                yield {pair: _chains_of(*entities) for pair, entities in zip(batch, resolved, strict=True)}
                advance(len(batch))

    def _parse(self, sentences: list[str]) -> dict[str, Parse]:
        parses: dict[str, Parse] = {}
        with progress("Parsing for ARKref", len(sentences), unit="sentence") as advance:
            for batch in _batches(sentences):
                parses |= zip(batch, self._arkref.parse(batch), strict=True)
                self._cache.put(self._namespace("parses"), {text: astuple(parses[text]) for text in batch})
                advance(len(batch))
        return parses


def _batches(items: list[_Item]) -> Iterator[list[_Item]]:
    return (items[start : start + MOST_DOCUMENTS] for start in range(0, len(items), MOST_DOCUMENTS))


def _chains_of(first: list[str], second: list[str]) -> list[Chain]:
    return [(first.count(entity), second.count(entity)) for entity in dict.fromkeys(first + second)]
