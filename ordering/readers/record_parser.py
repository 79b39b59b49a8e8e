"""Makes a `Record` of a list of sentences or a mapping, whether it comes from a file or from a program."""

import json
import logging
import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from difflib import SequenceMatcher
from functools import lru_cache, partial
from typing import Any

from ordering.errors import InputError
from ordering.limits import MAX_TOP
from ordering.readers.formats.plain_text import split_text
from ordering.readers.origins import origins_of
from ordering.record import Record

Key = Callable[[Any], str]

# Each option's type, and how a message describes it.
OPTIONS: dict[str, tuple[Any, str]] = {
    "motion": (str, "a string"),
    "first": (int, "a sentence's number, such as 2"),
    "last": (int, "a sentence's number, such as 2"),
    "before": (tuple[tuple[int, int], ...], "a list of pairs of sentence numbers, such as [[2, 1]]"),
    "chains": (tuple[tuple[int, ...], ...], "a list of lists of sentence numbers, such as [[1, 3, 4]]"),
    "blocks": (tuple[tuple[int, ...], ...], "a list of lists of sentence numbers, such as [[2, 3]]"),
}
# These are read in any letter case. Users' data may have keys like the later ones, which come back as they were.
_KEYS = ("id", "sentences", "text", "motion", "first", "last", "before", "chains")
_LATER_KEYS = ("top", "explain", "blocks")

_log = logging.getLogger(__name__)


class RecordParser:
    """Parses the records of one file or call, and gives each warning about them once."""

    def __init__(self, name: str | None = None, key: Key | None = None, *, inserting: bool = False) -> None:
        self._name, self._key, self._inserting = name, key, inserting
        self._warned: set[str] = set()

    def parse(self, value: object, line: int = 1) -> Record:
        """Return the record, or raise InputError. Its length and its pins are left to `check_record`."""
        if not isinstance(value, Mapping) and not _is_list(value):
            raise InputError(
                f'a record must be an object like {{"sentences": [...]}} or a list, not {shown(value)}'
            )
        fields = with_standard_keys(value) if isinstance(value, Mapping) else {}
        items = _items(fields if isinstance(value, Mapping) else {"sentences": value})
        sentences = tuple(sentence_text(item, index, self._key) for index, item in enumerate(items))
        options = parse_options(self._without_foreign_blocks(fields, line)) | self._output_options(
            fields, line
        )
        if not all(map(str.strip, sentences)):  # dropping it would shift the indices of pins and results
            self._warn("a sentence is blank, and is ordered like any other", line)
        for key in fields:
            if (meant := _misspelt_option(key)) and meant not in fields:
                self._warn(f'the key {shown(key)} is not an option; did you mean "{meant}"?', line)
        origins = origins_of(items, partial(self._warn, line=line), chained="chains" in options)
        options |= {"_origins": origins, "_new": self._new(fields.get("new"), line)}
        return Record(sentences, items, line, fields.get("id"), fields=fields, **options)

    def _new(self, item: object, line: int) -> Record | None:
        """Return the sentence to insert, if there is one. Only `insert` needs it, so another value is no error."""
        if item is None:
            return None
        try:
            text = (
                item
                if isinstance(item, str)
                else sentence_text(item, 0, self._key if self._inserting else None)
            )
        except InputError:
            return None
        return Record((text,), (item,), _origins=origins_of([item], partial(self._warn, line=line)))

    def _without_foreign_blocks(self, fields: Mapping[str, object], line: int) -> Mapping[str, object]:
        """Leave out "blocks" if it is the user's own data, such as a message's parts, and not a list of numbers."""
        blocks = _plain(fields.get("blocks"))
        if blocks is None or (
            isinstance(blocks, list) and all(isinstance(each, int | list) for each in blocks)
        ):
            return fields
        self._warn('"blocks" is ignored, as it is not a list of lists of sentence numbers', line)
        return {**fields, "blocks": None}

    def _output_options(self, fields: Mapping[str, object], line: int) -> dict[str, Any]:
        """Return `top` and `explain`. Users' data may have keys of these names, so other values are no error."""
        options = {}
        top, explain = _plain(fields.get("top")), _plain(fields.get("explain"))
        if type(top) is int and 1 <= top <= MAX_TOP:
            options["top"] = top
        elif top is not None:
            self._warn(f'"top" is ignored, as it is not a whole number from 1 to {MAX_TOP}', line)
        if isinstance(explain, bool):
            options["explain"] = explain
        elif explain is not None:
            self._warn('"explain" is ignored, as it is not true or false', line)
        return options

    def _warn(self, message: str, line: int) -> None:
        if message not in self._warned:
            self._warned.add(message)
            _log.warning("%s%s", f"{self._name}, line {line}: " if self._name else "", message)


def parse_options(fields: Mapping[str, object]) -> dict[str, Any]:
    """Return the motion and the pins that are among the fields. Raises InputError if one has the wrong type."""
    options = {}
    for name, (kind, wanted) in OPTIONS.items():
        if (value := _plain(fields.get(name))) is None or (
            value == [] and name in ("before", "chains", "blocks")
        ):
            continue
        import msgspec

        try:
            options[name] = msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            raise InputError(f'"{name}" must be {wanted}, not {shown(value)}') from error
    return options | {"motion": options.get("motion", "").strip() or None}


def with_standard_keys(given: Mapping[Any, object]) -> dict[str, object]:
    """Return the fields with our keys in lower case, so that no output has "Sentences" beside "sentences"."""
    fields: dict[str, object] = {}
    for key, value in given.items():
        standard = str(key).strip().lower()
        if standard not in _KEYS or standard in given:
            standard = key
        if standard in fields:
            raise InputError(f'"{standard}" is given twice, in different letter cases; keep one')
        fields[standard] = value
    return fields


def sentence_text(item: object, index: int, key: Key | None = None) -> str:
    text = key(item) if key else with_standard_keys(item).get("text") if isinstance(item, Mapping) else item
    if isinstance(text, str):
        return text
    if key:
        raise InputError(f"key= must return a string, but gave {shown(text)} for sentences[{index}]")
    raise InputError(f'sentences[{index}] must be a string or an object with "text", not {shown(item)}')


def is_absent(value: object) -> bool:
    """Return whether the value is missing, which data frames write as null or NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def shown(value: object) -> str:
    """Return the value as a message quotes it."""
    text = json.dumps(value, ensure_ascii=False, default=repr, skipkeys=True)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _items(fields: Mapping[str, Any]) -> tuple[object, ...]:
    sentences, text = fields.get("sentences"), fields.get("text")
    if _is_list(sentences):
        return tuple(fields["sentences"])
    if not is_absent(sentences):
        hint = '; put prose under "text"' if isinstance(sentences, str) else ""
        raise InputError(f'"sentences" must be a list, not {shown(sentences)}{hint}')
    if isinstance(text, str):
        return tuple(split_text(text))
    if not is_absent(text):
        hint = '; put a list under "sentences"' if isinstance(text, list) else ""
        raise InputError(f'"text" must be a string, not {shown(text)}{hint}')
    raise InputError(f'the record needs "sentences" or "text"; its keys are {shown(list(fields))}')


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _plain(value: Any, depth: int = 2) -> Any:
    """Turn what numpy and data frames hold into plain values. They write 2 as 2.0 in a column that has gaps."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float):
        return None if math.isnan(value) else int(value) if value.is_integer() else value
    if depth and isinstance(value, Sequence) and _is_list(value):
        return [_plain(each, depth - 1) for each in value]
    return repr(value) if isinstance(value, Set) else value  # msgspec would take a set, which has no order


@lru_cache(1024)
def _misspelt_option(key: object) -> str | None:
    typed = str(key).strip().lower()
    if typed in _KEYS or key in _LATER_KEYS:
        return None
    for option in (*OPTIONS, "top", "explain"):
        # Requiring the first letter spares ordinary keys such as "emotion" and "stop".
        is_near = typed[:1] == option[0] and SequenceMatcher(None, typed, option).ratio() >= 0.8
        if is_near or (typed[:1] == option[0] and sorted(typed) == sorted(option)):
            return option
    return None
