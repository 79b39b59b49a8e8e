"""Reads each sheet of an Excel workbook as the table that it would be in CSV."""

import re
import warnings
from collections import defaultdict
from datetime import date, datetime, time
from functools import partial
from typing import Any

from ordering.errors import BadRecord, ReadError
from ordering.readers import archives
from ordering.readers.blocks import missing_extra
from ordering.readers.formats import tables
from ordering.readers.formats.table_rows import Header, Row, header_among
from ordering.readers.inline import Look, Span, joined
from ordering.readers.input_file import InputFile
from ordering.readers.symbol_fonts import drawn
from ordering.record import Record

# The library would make an object of every cell in such a range, which may be a whole column.
_RANGES = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*/>")
# A formula that was never calculated has no stored value, and would pass for an empty cell.
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LOOKS: dict[str | None, Look] = {"superscript": "raised", "subscript": "lowered"}


def read_records(file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    """Return a description, and the texts of every visible sheet that has a column of sentences."""
    try:
        import openpyxl
    except ImportError as error:
        raise missing_extra(file.name, "Excel workbooks", "openpyxl") from error
    with archives.parsing(file.name), warnings.catch_warnings(action="ignore"):  # of features that it drops
        archive = archives.unpacked(file.data(), file.name, partial(_prepared, file=file))
        book = openpyxl.load_workbook(archive, data_only=True, rich_text=True, keep_links=False)
        sheets = [(sheet.title, _rows(sheet, file)) for sheet in book.worksheets]
    said, records = [], []
    for title, rows in sheets:
        header = header_among(rows, source=file.quoting) or _implied_header(rows)
        if header is None:
            if rows:
                file.leave_out(1, "sheet", title)
            continue
        how, found = tables.read_table(header, rows, file)
        said.append(f'sheet "{title}" {how}')
        records += found
    if not said and any(rows for _, rows in sheets):
        raise ReadError(file.name, f"{tables.NO_HEADER}; name the column")
    return "; ".join(said), records


def _prepared(path: str, content: bytes, file: InputFile) -> bytes:
    if "media/" in path:
        file.leave_out(1, "picture", path.rpartition("/")[2])
    if "worksheets/" not in path:
        return content
    for cell in _UNCALCULATED.findall(content):
        file.leave_out(1, "table cell", f"the formula in {cell.decode()}, which was never calculated")
    return _RANGES.sub(b"", content)


def _rows(sheet: Any, file: InputFile) -> list[Row]:
    """Return the visible rows that are not empty. A hidden column is read, as it often holds the ids."""
    if sheet.sheet_state != "visible":
        file.leave_out(1, "sheet", sheet.title)
        return []
    found: defaultdict[int, dict[int, str]] = defaultdict(dict)
    # The public ways to walk a sheet fill in every cell up to the farthest one that was ever formatted.
    for (line, column), cell in sorted(sheet._cells.items()):
        if cell.comment:
            file.leave_out(line, "comment", cell.comment.text)
        if cell.value is None:
            continue
        if line in sheet.row_dimensions and sheet.row_dimensions[line].hidden:
            file.leave_out(line, "hidden passage", str(cell.value))
        elif text := joined(_spans(cell), partial(file.leave_out, line)).strip():
            found[line][column] = text
    columns = sorted({column for cells in found.values() for column in cells})
    return [Row(line, [cells.get(column, "") for column in columns], None) for line, cells in found.items()]


def _spans(cell: Any) -> list[Span]:
    runs = cell.value if isinstance(cell.value, list) else [_written(cell.value)]
    spans = []
    for run in runs:
        font = getattr(run, "font", cell.font)
        text = str(run).replace("_x000D_", "")  # how Excel stores a carriage return
        name = font.rFont if hasattr(run, "font") else font.name
        struck = [Span(text, omitted="struck-out passage")] if font.strike and text else None
        spans += struck or drawn(text, name, _LOOKS.get(font.vertAlign, "plain"))
    return spans


def _written(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, bool):
        return str(value).upper()
    return (
        value.isoformat()
        if isinstance(value, date)
        else f"{value:.15g}"
        if isinstance(value, float)
        else str(value)
    )


def _implied_header(rows: list[Row]) -> Header | None:
    return (
        tables.SENTENCES_ALONE if rows and len(rows[0].cells) == 1 and tables.is_sentence(rows[0]) else None
    )
