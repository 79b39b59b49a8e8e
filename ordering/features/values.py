"""The dictionary of human values (Yanase et al. section 4.2), which users can replace."""

import hashlib
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ordering.errors import InputError
from ordering.readers.input_file import InputFile

BUILTIN_VALUES = Path(__file__).parent / "data" / "values.toml"

Phrase = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Value:
    name: str
    sign: int  # +1 if people want more of it, -1 if less
    promotes: tuple[str, ...]
    suppresses: tuple[str, ...]


@dataclass(frozen=True)
class ValueDictionary:
    values: tuple[Value, ...]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.values).encode()).hexdigest()[:8]

    def covered(self, lemmas: Sequence[str]) -> int:
        """Return how many of the lemmas are part of a value expression."""
        return len({position for span, _ in self._matches(lemmas) for position in span})

    def named_in(self, lemmas: Sequence[str]) -> "ValueDictionary":
        """Keep only the value that the lemmas mention most, if any: the paper takes it from the title."""
        mentions = Counter(value for _, value in self._matches(lemmas))
        return ValueDictionary(tuple(value for value, _ in mentions.most_common(1)))

    def _matches(self, lemmas: Sequence[str]) -> Iterator[tuple[range, Value]]:
        for start, lemma in enumerate(lemmas):
            for phrase, value in self._by_first_word.get(lemma, ()):
                if tuple(lemmas[start : start + len(phrase)]) == phrase:
                    yield range(start, start + len(phrase)), value

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[Phrase, Value]]]:
        index: dict[str, list[tuple[Phrase, Value]]] = {}
        for value in self.values:
            # CoreNLP splits at hyphens, so the terms are split there too.
            terms = (value.name, *value.promotes, *value.suppresses)
            for phrase in dict.fromkeys(tuple(re.findall(r"[^\s_-]+", term.lower())) for term in terms):
                if phrase:
                    index.setdefault(phrase[0], []).append((phrase, value))
        return index


def read_values(path: Path) -> ValueDictionary:
    try:
        tables = tomllib.loads(InputFile(path, str(path)).text())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if not tables:
        raise InputError(f"{path} holds no values")
    return ValueDictionary(tuple(_parse_value(name, table, path) for name, table in tables.items()))


def _parse_value(name: str, table: object, path: Path) -> Value:
    if not isinstance(table, Mapping) or table.get("sign") not in (1, -1):
        raise InputError(f"{path}: [{name}] must be a table with sign = 1 or sign = -1")
    if unknown := sorted(table.keys() - {"sign", "promotes", "suppresses"}):
        raise InputError(
            f"{path}: [{name}] has the key {unknown[0]}; the keys are sign, promotes and suppresses"
        )
    promotes, suppresses = table.get("promotes", []), table.get("suppresses", [])
    for terms in (promotes, suppresses):
        if not isinstance(terms, list) or not all(isinstance(term, str) for term in terms):
            raise InputError(f"{path}: promotes and suppresses of [{name}] must be lists of words")
    return Value(name, table["sign"], tuple(promotes), tuple(suppresses))
