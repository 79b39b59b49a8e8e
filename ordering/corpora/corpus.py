"""A corpus: well-ordered texts with stable ids."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True, slots=True)
class Text:
    """One text in its true order."""

    id: str
    sentences: tuple[str, ...]
    motion: str | None = None
    title: str | None = None
    side: str | None = None  # "pro" or "con"
    group: str | None = None  # texts that share it, such as parts of one article, never cross a split


@dataclass(frozen=True)
class Corpus:
    name: str
    texts: tuple[Text, ...]
    splits: Mapping[str, frozenset[str]] = field(default_factory=dict)  # ids, where a corpus has its own

    @cached_property
    def digest(self) -> str:
        """A hash of everything in the texts that could change a result."""
        records = [(text.id, text.sentences, text.motion, text.title, text.group) for text in self.texts]
        return hashlib.sha256(json.dumps(records).encode()).hexdigest()[:12]
