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
SENTENCES_ALONE = Header(Row(0, ["sentence"], None), ",", (0,), False, None, None)
NO_HEADER = 'found no header with a column named "sentence" or "text", or "sentence1", "sentence2" and so on'

_ORIGINS = ("source", "position", "date")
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
    header = header or _implied_header(
        lines, name, "name the file .txt" if file.quoting else "give --input lines"
    )
    found = _rows(lines, header)
    _warn_of_joined_rows(found, header, name)
    return read_table(header, found, file)


def read_table(header: Header, found: Sequence[Row], file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    """Return a description and the texts, given all the rows."""
    # Concatenated exports repeat the header.
    body = [row for row in found if row.line > header.row.line and row.cells != header.row.cells]
    if file.quoting:
        return "read as a table", _source_records(body, header)
    _leave_out_the_rest(found, body, header, file)
    name, line = file.name, header.row.line
    said = f"read as a table with its header on line {line}" if line else "read as a table without a header"
    prose = _holds_prose(body, header)
    if file.one_text:
        texts, how = [_Text(None, body)], "as one text"
    elif header.numbered or prose:
        texts, how = [_Text(_cell(row, header.id) or None, [row]) for row in body], "one text a row"
    else:
        texts, how = _grouped(body, header)
    warn = cache(partial(_log.warning, "%s: %s", name))  # the cache gives each warning once
    return f"{said}, {how}", [_record(text, header, prose, warn) for text in texts if text.rows]


def is_sentence(row: Row) -> bool:
    return ends_sentence(row.cells[0])


def _leave_out_the_rest(found: Sequence[Row], body: Sequence[Row], header: Header, file: InputFile) -> None:
    for row in found:
        if row.line < header.row.line and not row.cells[0].lower().startswith("sep="):
            file.leave_out(row.line, "row", " ".join(row.cells))
    for column, name in enumerate(header.row.cells):
        is_read = column in (*header.sentences, header.id, header.motion) or name.lower() in _ORIGINS
        if not is_read and any(_cell(row, column) for row in body):
            file.leave_out(header.row.line, "column", name)


def _warn_of_joined_rows(found: Sequence[Row], header: Header, name: str) -> None:
    """Warn of a cell that looks like several rows, between two quotation marks that met by chance."""
    if header.row.cells[header.sentences[0]].lower() != "sentence":
        return
    for row in found:
        first, *rest = _cell(row, header.sentences[0]).split("\n")
        if rest and ends_sentence(first):
            message = (
                "%s, line %d: quotation marks make %d lines one cell; double a mark that is part of the text"
            )
            _log.warning(message, name, row.line, 1 + len(rest))
            return


def _source_records(body: Sequence[Row], header: Header) -> list[Record | BadRecord]:
    """Return the records to quote from: one for each id, and one for each row that has none."""
    texts: dict[str | int, tuple[int, list[str]]] = {}
    records: list[Record | BadRecord] = []
    for row in body:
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
    if found and not columns and is_sentence(found[0]):
        return SENTENCES_ALONE
    cause = f"{NO_HEADER}; name the column, or {remedy} if each line is a sentence"
    raise ReadError(name, cause, found[0].line if found else None)


def _rows(lines: Sequence[Line], header: Header) -> list[Row]:
    below = list(rows(lines[header.row.line :], header.separator))
    if len(header.row.cells) == 1:  # with one column, a comma can only be part of the sentence
        below = [
            row._replace(cells=[lines[row.line - 1].text.strip()]) if any(row.cells[1:]) else row
            for row in below
        ]
    return [*rows(lines[: header.row.line], header.separator), *below]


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
