"""What the study's file and the judges' files share: JSON that names its kind and its format."""

import json
from pathlib import Path
from typing import Any, TypeVar

from ordering.errors import InputError
from ordering.readers.decoding import decode

FORMAT = 1
STUDY, ANSWERS = "grading study", "grading answers"

_KINDS = {STUDY: "a study's key", ANSWERS: "a judge's answers"}
_TYPES = {str: "a string", int: "a whole number", list: "a list"}

T = TypeVar("T", str, int, list[Any])


class Damaged(Exception):
    """A part of a file is not as we wrote it. The file's reader adds the path and the advice."""


def read_stored(path: Path, kind: str) -> dict[str, Any]:
    try:
        text = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if text.lstrip().startswith("<"):
        raise InputError(f"{path} is a web page, not {_KINDS[kind]}; judges send what “Save answers” writes")
    try:
        stored = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Damaged(
            f"it is cut short or is not JSON: {error}" if text.strip() else "it is empty"
        ) from error
    found = stored.get("kind") if isinstance(stored, dict) else None
    if found != kind:
        other = _KINDS.get(str(found), f'JSON that lacks "kind": "{kind}"')
        raise InputError(f"{path} holds {other}, not {_KINDS[kind]}")
    version = field(stored, "format", int)
    if version > FORMAT:
        raise InputError(
            f"{path} has format {version}, and this version reads up to {FORMAT}; upgrade sentence-ordering"
        )
    if version < 1:
        raise Damaged(f"there is no format {version}")
    return dict(stored)


def field(record: object, name: str, kind: type[T]) -> T:
    if not isinstance(record, dict) or name not in record:
        raise Damaged(f'"{name}" is missing')
    value = record[name]
    if isinstance(value, bool) or not isinstance(value, kind):
        raise Damaged(f'"{name}" is not {_TYPES[kind]}')
    return value


def permutation(value: object, count: int) -> tuple[int, ...]:
    if (
        isinstance(value, list)
        and all(type(each) is int for each in value)
        and sorted(value) == [*range(count)]
    ):
        return tuple(value)
    raise Damaged(f"{value!r:.60} is not an order of {count} sentences")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for name, value in pairs:
        if name in record:
            raise Damaged(f"{name!r} is given twice")
        record[name] = value
    return record
