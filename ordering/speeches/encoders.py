"""The pretrained models of `speech`. Their results are cached, and each is loaded only if one is missing."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ordering.annotation.cache import AnnotationCache
from ordering.pretrained.deberta import Deberta
from ordering.pretrained.download import MINILM, download, find_cached
from ordering.pretrained.libraries import RUNTIME_LIBRARIES, reporting, require
from ordering.pretrained.runtime import on_threads
from ordering.pretrained.sentence_encoder import SentenceEncoder
from wrappers.common.progress import progress

T = TypeVar("T")
Vectors = NDArray[np.float64]

_CACHE_VERSION = 1  # raise it whenever a cached number would come out differently
_AT_A_TIME = 128  # texts; an interruption loses no more


class Encoders:
    """A sentence encoder, and a DeBERTa for natural language inference."""

    def __init__(
        self, deberta: str, user: str, *, offline: bool = False, adapter: Path | None = None
    ) -> None:
        """Find both models. A missing one is downloaded, or if `offline` is a ResourceError that names their `user`."""
        require(user, "neural", [*RUNTIME_LIBRARIES, "onnx"])
        remedy = "go online, or use --extractor patterns, which needs no download"
        locate = find_cached if offline else partial(download, title=f"the models of {user}", remedy=remedy)
        self.folders = {model: locate(model) for model in (MINILM, deberta)}
        self._deberta, self._adapter, self._cache = deberta, adapter, AnnotationCache()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Return a row of length 1 for each text."""

        def embed(text: str) -> Any:
            return np.rint(1000 * self._encoder.embed(text)).astype(int).tolist()

        rows = self._cached([MINILM], texts, embed, "Comparing passages", lambda: self._encoder)
        return unit(np.array(rows, dtype=float).reshape(len(texts), len(rows[0]) if rows else 0))

    def judged(self, key: Sequence[str], texts: Sequence[str], judge: Callable[[str], T]) -> list[T]:
        """Return `judge` of each text, which runs `deberta`. `key` holds whatever else its result depends on."""
        return self._cached([self._deberta, *key], texts, judge, "Judging passages", lambda: self.deberta)

    @cached_property
    def deberta(self) -> Deberta:
        return _load(partial(Deberta, adapter=self._adapter), self.folders[self._deberta])

    @cached_property
    def _encoder(self) -> SentenceEncoder:
        return _load(SentenceEncoder, self.folders[MINILM])

    def _cached(
        self,
        key: Sequence[str],
        texts: Sequence[str],
        compute: Callable[[str], T],
        task: str,
        load: Callable[[], object],
    ) -> list[T]:
        identity = json.dumps([key[0], _CACHE_VERSION, *key[1:]])
        known = self._cache.get(identity, texts)
        # The longest first, so that the threads finish together.
        missing = sorted((text for text in dict.fromkeys(texts) if text not in known), key=len, reverse=True)
        with progress(task, len(missing), "passage") as advance:
            for start in range(0, len(missing), _AT_A_TIME):
                load()  # before the threads, which would each load it
                some = missing[start : start + _AT_A_TIME]
                fresh = dict(zip(some, on_threads(compute, some), strict=True))
                self._cache.put(identity, fresh)
                known |= fresh
                advance(len(some))
        return [known[text] for text in texts]


def unit(vectors: Vectors) -> Vectors:
    """Scale each row to length 1."""
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def _load(model: Callable[[Path], T], folder: Path) -> T:
    with reporting(f"the model in {folder} is damaged", "delete it to download it again"):
        return model(folder)
