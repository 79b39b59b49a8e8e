"""The base class of the two slow resolvers. It caches each pair's chains, so that a stopped run resumes."""

import json
import logging
import threading
from abc import abstractmethod
from collections.abc import Generator, Sequence
from contextlib import closing
from itertools import permutations

from ordering.annotation.cache import AnnotationCache
from ordering.annotation.coreference.resolver import Chain, Resolver, count_pairs, require_parses
from ordering.paragraph import Sentence
from wrappers.drivers.interface import Floats

Pair = tuple[str, str]
Resolved = Generator[dict[Pair, list[Chain]], None, None]

_log = logging.getLogger(__name__)
_RECORD_VERSION = 1


class CachedResolver(Resolver):
    def __init__(self) -> None:
        self._cache = AnnotationCache()
        self._lock = threading.Lock()  # folds ask for the same pairs at once

    def count(self, texts: Sequence[Sequence[Sentence]]) -> list[Floats]:
        require_parses(texts)
        lines = [[self._line(sentence) if sentence.words else "" for sentence in text] for text in texts]
        with self._lock:
            chains = self._chains([pair for text in lines for pair in permutations(text, 2) if all(pair)])
        return [count_pairs(text, lambda u, v: chains[u, v] if u and v else ()) for text in lines]

    @abstractmethod
    def _line(self, sentence: Sentence) -> str:
        """Return the text that the resolver is given for a sentence."""

    @abstractmethod
    def _resolve(self, pairs: list[Pair]) -> Resolved:
        """Yield the chains of the pairs, some at a time."""

    def _namespace(self, kind: str) -> str:
        """Return the identity under which the cache holds this resolver's records of one kind."""
        return f"coreference {kind} {_RECORD_VERSION} {self.identity()}"

    def _chains(self, pairs: list[Pair]) -> dict[Pair, list[Chain]]:
        namespace, keys = self._namespace("chains"), {pair: json.dumps(pair) for pair in pairs}
        found = self._cache.get(namespace, keys.values())
        chains = {pair: found[key] for pair, key in keys.items() if key in found}
        if missing := [pair for pair in keys if pair not in chains]:
            with closing(self._resolve(missing)) as batches:
                for batch in batches:
                    self._cache.put(namespace, {keys[pair]: value for pair, value in batch.items()})
                    chains |= batch
        return chains


def log_estimate(name: str, pairs: int, seconds: float) -> None:
    estimate = f"{name} will take about {_duration(seconds)} to resolve {pairs:,} pairs of sentences"
    _log.info("%s. If it is stopped, the next run resumes.", estimate)


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} seconds"
