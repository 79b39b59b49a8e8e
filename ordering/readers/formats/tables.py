"""Make texts of a table's rows: one sentence a row, grouped by id, or one text a row."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from ordering.errors import BadRecord, ReadError
from ordering.readers.decoding import Line
from ordering.readers.formats.plain_text import split_text
from ordering.readers.formats.table_rows import SEPARATORS, Header, Row, find_header, rows
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import ends_sentence, holds_several, unwrap
from ordering.readers.origins import origins_of
from ordering.readers.quotable import field_sentences
from ordering.record import Origin, Record

SUFFIXES = (".csv", ".tsv")

_COLUMN_NAMES = re.compile(rf"[^.{SEPARATORS}]*[{SEPARATORS}][^.]*")

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Text:
    id: str | None
    rows: list[Row] = field(default_factory=list)


def is_table(first: str, file: InputFile) -> bool:
    """Return whether a file without a table's suffix has a table's header."""
    # The search is slow and sources are many, so they must show their columns on their first line.
    if file.quoting and not _COLUMN_NAMES.fullmatch(first):
        return False
    header = find_header(list(file.lines(keep=True)), declared=False)
    return header is not None and (header.width > 1 or not file.quoting)


def read_records(file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    """Return a description, and the texts in the order of their first rows."""
    lines, name = list(file.lines()), file.name
    header = find_header(lines, declared=file.kind == "csv" or file.suffix in SUFFIXES, source=file.quoting)
    if file.quoting:
        return "read as a table", _source_records(lines, header, name)
    if header is None:
        header = _implied_header(lines, name, "give --input lines")
        said = "read as a table without a header"
    else:
        said = f"read as a table with its header on line {header.row.line}"
    body = _body(lines, header)
    prose = _holds_prose(body, header)
    if file.one_text:
        texts, how = [_Text(None, body)], "as one text"
    elif header.numbered or prose:
        texts, how = [_Text(_cell(row, header.id) or None, [row]) for row in body], "one text a row"
    else:
        texts, how = _grouped(body, header)
    warn = cache(partial(_log.warning, "%s: %s", name))  # the cache gives each warning once
    return f"{said}, {how}", [_record(text, header, prose, warn) for text in texts if text.rows]


def _source_records(lines: Sequence[Line], header: Header | None, name: str) -> list[Record | BadRecord]:
    """Return the records to quote from: one for each id, and one for each row that has none."""
    header = header or _implied_header(lines, name, "name the file .txt")
    texts: dict[str | int, tuple[int, list[str]]] = {}
    records: list[Record | BadRecord] = []
    for row in _body(lines, header):
        given = _cell(row, header.id)
        if fault := row.fault or _overflow(row, header):
            records.append(BadRecord(given or None, row.line, fault))
        else:
            _, sentences = texts.setdefault(given or row.line, (row.line, []))
            sentences += [each for column in header.sentences for each in field_sentences(_cell(row, column))]
    return records + [Record(tuple(found), tuple(found), line, key) for key, (line, found) in texts.items()]


def _implied_header(lines: Sequence[Line], name: str, remedy: str) -> Header:
    """Return a header for a single column of sentences, or raise ReadError if the table has more."""
    found = list(rows(lines, ","))
    # A separator that is not followed by a space is hardly punctuation.
    columns = any(any(row.cells[1:]) or re.search(r"[;|]\S|\t", row.cells[0]) for row in found)
    if found and not columns and ends_sentence(found[0].cells[0]):
        return Header(Row(0, ["sentence"], None), ",", (0,), False, None, None)
    cause = (
        'found no header with a column named "sentence" or "text", or "sentence1", "sentence2" and so on; '
        f"name the column, or {remedy} if each line is a sentence"
    )
    raise ReadError(name, cause, found[0].line if found else None)


def _body(lines: Sequence[Line], header: Header) -> list[Row]:
    below = lines[header.row.line :]
    found = list(rows(below, header.separator))
    if len(header.row.cells) == 1:  # with one column, a comma can only be part of the sentence
        found = [
            row._replace(cells=[lines[row.line - 1].text.strip()]) if any(row.cells[1:]) else row
            for row in found
        ]
    # Concatenated exports repeat the header.
    return [row for row in found if row.cells != header.row.cells]


def _holds_prose(body: Sequence[Row], header: Header) -> bool:
    """Return whether the cells are whole paragraphs, as under "text" they may be, unless rows share an id."""
    column = header.sentences[0]
    if header.numbered or header.row.cells[column].lower() == "sentence":
        return False
    ids = [_cell(row, header.id) for row in body]
    if header.id is not None and len(set(ids)) < len(ids):
        return False
    sample = body[:50]
    return 2 * sum(holds_several(_cell(row, column)) for row in sample) > len(sample)


def _grouped(body: Sequence[Row], header: Header) -> tuple[list[_Text], str]:
    for column in (header.id, header.motion):
        if column is None:
            continue
        texts: dict[str, _Text] = {}
        key = ""
        for row in body:
            key = _cell(row, column) or key  # a spreadsheet saves merged cells as one value and blanks
            texts.setdefault(key, _Text(key if key and column == header.id else None)).rows.append(row)
        # An id that never repeats numbers the sentences, not the texts.
        if len(texts) < len(body) or len(body) == 1 or column == header.motion:
            return list(texts.values()), f'rows grouped by "{header.row.cells[column]}"'
    return [_Text(None, list(body))], "one sentence a row"


def _record(text: _Text, header: Header, prose: bool, warn: Callable[[str], None]) -> Record | BadRecord:
    start = text.rows[0].line
    for row in text.rows:
        if fault := row.fault or _overflow(row, header):
            return BadRecord(text.id, row.line, fault)
    cells = [cell for row in text.rows for column in header.sentences if (cell := _cell(row, column))]
    if prose:
        sentences = tuple(sentence for cell in cells for sentence in split_text(cell))
    else:
        sentences = tuple(unwrap(cell.split("\n")) for cell in cells)
    if not sentences:
        return BadRecord(text.id, start, "the row has no sentences; add some or remove it")
    motions = {_cell(row, header.motion) for row in text.rows} - {""}
    if len(motions) > 1:
        return BadRecord(text.id, start, "the rows of this text have different motions; give them all one")
    motion = unwrap(motions.pop().split("\n")) if motions else None
    fields = {key: value for key, value in (("id", text.id), ("motion", motion)) if value is not None}
    origins = () if prose or header.numbered else _origins(text.rows, header, warn)
    return Record(sentences, sentences, start, text.id, motion, fields=fields, _origins=origins)


def _origins(body: Sequence[Row], header: Header, warn: Callable[[str], None]) -> tuple[Origin, ...]:
    """Return what the columns `source`, `position` and `date` say of each sentence."""
    cells = (
        dict(zip(header.row.cells, row.cells, strict=False))
        for row in body
        if _cell(row, header.sentences[0])
    )
    return origins_of(cells, warn)


def _overflow(row: Row, header: Header) -> str | None:
    """Return an error message if the row has cells beyond the last named column, which may be part of a sentence."""
    named = max(column for column, name in enumerate(header.row.cells) if name) + 1
    if not any(row.cells[named:]):
        return None
    return (
        f"the row has more cells than the header has names; "
        f"put double quotes around a sentence that contains {header.separator!r}, or name every column"
    )


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""
