"""Reads the texts to order, or to train on, from a file or a folder."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Generic, Literal, TypeVar, get_args, overload

from ordering.errors import BadRecord, InputError, ReadError, ResourceError
from ordering.readers import office
from ordering.readers.blocks import Role, as_lines
from ordering.readers.folders import Entry, walk, within_limit
from ordering.readers.formats.plain_text import read_lines
from ordering.readers.input_file import InputFile, Kind, within_memory
from ordering.readers.omissions import Omission, list_omissions, warn_of_omissions
from ordering.readers.registry import EMPTY, JSON, TABLE, TEXT, Format, detect
from ordering.record import Record

T = TypeVar("T", covariant=True)
Source = str | os.PathLike[str] | BinaryIO

_SPLIT: dict[str, list[Role]] = {"auto": ["paragraph"], "prose": ["paragraph", "item"], "lines": []}


class Reading(Generic[T]):
    """An iterator over the texts of a file.

    Attributes:
        format: What the file was read as: "text", "jsonl", "csv", "markdown", "html", "docx", "odt",
            "rtf", "xlsx" or "pdf".
        description: The same in words, such as "read as one sentence a line".
        omitted: An `Omission` for everything in the file that is not among the sentences.
    """

    def __init__(
        self, format: str, description: str, records: Iterator[T], omitted: Sequence[Omission] = ()
    ) -> None:
        self.format, self.description, self._records = format, description, records
        self.omitted = tuple(omitted)

    def __iter__(self) -> Iterator[T]:
        return self

    def __next__(self) -> T:
        return next(self._records)


@overload
def read(
    source: Source,
    *,
    input: Kind = "auto",
    one_text: bool = False,
    encoding: str | None = None,
    errors: Literal["raise"] = "raise",
    name: str | None = None,
) -> Reading[Record]: ...


@overload
def read(
    source: Source,
    *,
    input: Kind = "auto",
    one_text: bool = False,
    encoding: str | None = None,
    errors: Literal["return"],
    name: str | None = None,
) -> Reading[Record | BadRecord]: ...


def read(
    source: Source,
    *,
    input: Kind = "auto",
    one_text: bool = False,
    encoding: str | None = None,
    errors: Literal["raise", "return"] = "raise",
    name: str | None = None,
) -> Reading[Record | BadRecord]:
    """Read the texts of a file, as the commands do. JSON Lines is read lazily, and other formats whole.

    Args:
        source: A path, or a stream of bytes, which is left open.
        input: Overrules detection: "lines", "prose", "jsonl" or "csv".
        one_text: Whether blank lines are ignored, instead of separating texts.
        encoding: Overrules detection, such as "cp1250".
        errors: With "return", a text that cannot be read gives a `BadRecord` in its place, and the rest go on.
        name: What messages call the source. Its suffix hints at a stream's format.

    Returns:
        An iterator with a `Record` for each text.

    Raises:
        InputError: The file cannot be read or holds no text; or one text cannot, and `errors` is "raise".
        ResourceError: Its format needs the `documents` extra.

    Example:
        >>> _ = Path("notes.md").write_text("- So ban them.\\n- Cars are loud.")
        >>> for record in ordering.read("notes.md"):
        ...     ordering.order(record).sentences
        ['Cars are loud.', 'So ban them.']
    """
    if input not in get_args(Kind):
        raise InputError(f"unknown kind of input {input!r}; choose from {', '.join(get_args(Kind))}")
    if errors not in ("raise", "return"):
        raise InputError(f'errors must be "raise" or "return", not {errors!r}')
    if isinstance(source, str | os.PathLike):
        file = InputFile(Path(source), name or os.fspath(source), input, one_text, encoding)
    elif hasattr(source, "read") and not hasattr(source, "encoding"):
        file = InputFile(source, name or str(getattr(source, "name", "input")), input, one_text, encoding)
    else:
        raise InputError(f"read takes a path or a stream of bytes, not {type(source).__name__}")
    reading = read_file(file)
    records = _raising(reading, file.name) if errors == "raise" else reading
    return Reading(reading.format, reading.description, records, reading.omitted)


def read_file(file: InputFile, counts: Counter[str] | None = None) -> Reading[Record | BadRecord]:
    """Return the file's texts, of which there is at least one. Raises ReadError or ResourceError.

    What was left out gets a warning, unless there are `counts` to add it to.
    """
    with within_memory(file.name):
        found = detect(file)
        description, records = _records(found, file)
    omitted = sorted(file.omitted, key=lambda each: each.line)
    list_omissions(file.name, omitted)
    if counts is None:
        warn_of_omissions(file.name, Counter(each.kind for each in omitted))
    else:
        counts.update(each.kind for each in omitted)
    if isinstance(records, list) and records and all(isinstance(each, BadRecord) for each in records):
        raise ReadError(file.name, records[0].error, records[0].line)  # the fault lies with the file
    remaining = iter(records)
    if (first := next(remaining, None)) is None:
        raise ReadError(file.name, EMPTY)
    return Reading(found.name, description, chain([first], remaining), omitted)


def read_folder(path: Path, encoding: str | None = None) -> Iterator[tuple[Path, Record | BadRecord]]:
    """Return the texts of all files under a folder, in order of path. Hidden files are ignored."""
    if not path.is_dir():
        raise ReadError(str(path), "there is no such folder; check the path")
    if not (entries := within_limit(walk(path), str(path))):
        raise ReadError(str(path), "the folder has no files in it, other than hidden ones")
    return _in_folder(path, entries, encoding)


def _in_folder(
    path: Path, entries: Iterable[Entry], encoding: str | None
) -> Iterator[tuple[Path, Record | BadRecord]]:
    counts: Counter[str] = Counter()
    for entry in entries:
        yield from ((Path(entry.path), record) for record in _in_file(entry, encoding, counts))
    warn_of_omissions(str(path), counts)


def _in_file(entry: Entry, encoding: str | None, counts: Counter[str]) -> Iterator[Record | BadRecord]:
    try:
        if entry.fault:
            raise ReadError(entry.path, entry.fault)
        yield from read_file(InputFile(Path(entry.path), entry.path, encoding=encoding), counts)
    except ReadError as error:
        yield BadRecord(None, error.line or 1, error.cause)
    except ResourceError as error:
        yield BadRecord(None, 1, str(error).removeprefix(f"{entry.path}: "))


def _records(found: Format, file: InputFile) -> tuple[str, Iterable[Record | BadRecord]]:
    if found.office:
        description, records = office.read_paragraphs(found.reader.read_blocks(file), file)
    elif hasattr(found.reader, "read_records"):
        description, records = found.reader.read_records(file)
    else:
        # Such a reader has undone the wrapping of lines, so nothing is left to guess.
        lines = as_lines(found.reader.read_blocks(file), file, split=_SPLIT[file.kind])
        return f"read as {found.title}", read_lines(lines, file, "lines")[1]
    return description if found in (JSON, TABLE, TEXT) else f"{description}, from {found.title}", records


def _raising(records: Iterable[Record | BadRecord], name: str) -> Iterator[Record | BadRecord]:
    for record in records:
        if isinstance(record, BadRecord):
            raise ReadError(name, record.error, record.line)
        yield record
