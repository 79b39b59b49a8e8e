"""What the study's file and the judges' files share: JSON that names its kind and its format."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ordering.errors import InputError
from ordering.readers.formats.json_lines import unique_keys
from ordering.readers.input_file import InputFile

FORMAT = 1
STUDY, ANSWERS = "grading study", "grading answers"

_KINDS = {STUDY: "a study's key", ANSWERS: "a judge's answers"}

T = TypeVar("T")


class DamageError(Exception):
    """A part of a file is not as we wrote it. The file's reader adds the path and the advice."""


class _Header(msgspec.Struct):
    format: int


def read_stored(path: Path, kind: str) -> dict[str, Any]:
    """Return the file's JSON object, if it is of this kind and of a format that we read."""
    text = InputFile(path, str(path)).text()
    if text.lstrip().startswith("<"):
        raise InputError(f"{path} is a web page, not {_KINDS[kind]}; judges send what “Save answers” writes")
    try:
        stored = json.loads(text, object_pairs_hook=unique_keys)
    except (ValueError, RecursionError) as error:
        cause = f"it is cut short or is not JSON: {error}" if text.strip() else "it is empty"
        raise DamageError(cause) from error
    found = stored.get("kind") if isinstance(stored, dict) else None
    if found != kind:
        other = _KINDS.get(str(found), f'JSON that lacks "kind": "{kind}"')
        raise InputError(f"{path} holds {other}, not {_KINDS[kind]}")
    version = convert(stored, _Header).format
    if version > FORMAT:
        raise InputError(
            f"{path} has format {version}, and this version reads up to {FORMAT}; upgrade sentence-ordering"
        )
    if version < 1:
        raise DamageError(f"there is no format {version}")
    return dict(stored)


def convert(stored: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(stored, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise DamageError(error) from error


def check_order(order: Sequence[int], count: int) -> None:
    if sorted(order) != list(range(count)):
        raise DamageError(f"{list(order)!r:.60} is not an order of {count} sentences")
