"""Reads a file as a source for a speech: each sentence word for word, with its record, place and headings."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ordering.errors import BadRecord, NoTextError
from ordering.readers.blocks import leave_out_all_but_prose
from ordering.readers.input_file import InputFile, within_memory
from ordering.readers.omissions import list_omissions
from ordering.readers.outline import Located, under_headings
from ordering.readers.quotable import parts_of
from ordering.readers.registry import MARKDOWN, TEXT, detect


@dataclass(frozen=True, slots=True)
class Document:
    id: str | None  # of a record, or else its line; None for a whole file
    sentences: tuple[Located, ...]


def read_documents(
    path: Path, encoding: str | None = None, omitted: Counter[str] | None = None
) -> Iterator[Document | BadRecord]:
    """Yield the file as one document, or one for each record; nothing if it holds no text.

    What is left out is counted in `omitted`. Raises ReadError if the file cannot be read, and ResourceError if that
    needs the `documents` extra.
    """
    file = InputFile(path, str(path), encoding=encoding, quoting=True)
    with within_memory(file.name):
        yield from _documents(file)
    list_omissions(file.name, file.omitted)
    if omitted is not None:
        omitted.update(each.kind for each in file.omitted)


def _documents(file: InputFile) -> Iterator[Document | BadRecord]:
    try:
        found = detect(file)
        blocks = found.reader.read_blocks(file) if hasattr(found.reader, "read_blocks") else None
    except NoTextError:
        return
    if blocks is not None:
        leave_out_all_but_prose((block for block in blocks if block.role != "heading"), file)
        yield from (BadRecord(None, block.line, block.fault) for block in blocks if block.fault)
        parts = parts_of(blocks, may_be_notes=found.notes, by_line=found in (TEXT, MARKDOWN))
        if sentences := tuple(under_headings(parts)):
            yield Document(None, sentences)
        return
    for record in found.reader.read_records(file)[1]:
        if isinstance(record, BadRecord):
            yield record
        elif record.sentences:
            given = record.line if record.id in (None, "") else record.id
            label = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
            yield Document(label, tuple(under_headings(map(Located, record.sentences))))
