"""Text cleaning that several corpora share."""

import hashlib
import html
import re
from collections.abc import Iterable

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ue000-\uf8ff]"
)
_ENTITY = re.compile(r"&#?\w+;")
_UNSPACED_STOP = re.compile(r"([.?!](?<=[a-z]{2}.)[\"”’]?)(?=[A-Z][a-z]+\b(?!\.\w)|[AI] )")
_WORD = re.compile(r"[^\W_]+")


def tidy(line: str) -> str:
    """Decode entities, drop invisible characters and leave single spaces."""
    for _ in range(2):  # some text was escaped twice
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
    return " ".join(_INVISIBLE.sub("", line).split())


def space_sentences(text: str) -> str:
    """Put back the space that is missing after a full stop."""
    return _UNSPACED_STOP.sub(r"\1 ", text)


def words_of(text: str) -> list[str]:
    """Return the lower-cased words, without punctuation."""
    return _WORD.findall(text.lower())


def content_id(prefix: str, sentences: Iterable[str]) -> str:
    """Return an id that depends on the sentences but not on their order."""
    digest = hashlib.sha256("\n".join(sorted(sentences)).encode()).hexdigest()
    return f"{prefix}-{digest[:12]}"


def is_finished(text: str) -> bool:
    """Return whether the text ends as a sentence does, unlike a heading, a table row or a broken line."""
    return text.rstrip("\"'”’)] ").endswith((".", "?", "!", "…"))


def with_full_stop(sentence: str) -> str:
    """Add a missing full stop. Only a paragraph's last sentence can lack one, which would mark it as the last."""
    sentence = sentence.rstrip(",; ")
    return f"{sentence}." if sentence[-1:].isalnum() or sentence.endswith("%") else sentence
