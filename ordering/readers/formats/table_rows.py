"""Cut CSV or TSV into rows of cells, and find the separator and the header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ordering.readers.decoding import Line
from ordering.readers.line_breaks import ends_sentence
from ordering.readers.quotable import SOURCE_FIELDS

SEPARATORS = ",;\t|"
_RARE_SEPARATORS = ":^~"  # tried only in a file that is said to be a table
_HEADER_WITHIN = 30  # rows
_EXCEL_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
_NUMBERED = re.compile(r"(?:sentence|sent|s|text)(\d{1,4})")
_RULE = re.compile(r":?-{3,}:?|")
# Each in order of preference, as _key spells them.
_SENTENCE = ("sentence", "sentences", "sentencetext", "text")
_ID = (
    *(f"{unit}id" for unit in ("text", "paragraph", "para", "document", "doc", "group", "story", "item")),
    *("id", "paragraph", "document", "doc", "group"),
)


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the spaces around them
    fault: str | None


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    separator: str
    sentences: tuple[int, ...]  # the columns that hold them
    numbered: bool  # if so, each row is a text
    id: int | None
    motion: int | None

    @property
    def width(self) -> int:
        """How many columns have a name."""
        return sum(map(bool, self.row.cells))


def rows(lines: Sequence[Line], separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty. Lines must be consecutive.

    The csv module would either refuse or strip the marks of an unescaped `"No," he said.`, and lets an
    unclosed mark swallow the rest of the file. Here a cell is quoted only if the marks enclose all of it.
    """
    mark = re.escape(separator)
    pad = f"[^\\S\\n{mark}]*+"
    cell = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}|([^\n{mark}]*+))({mark}|\n)')
    literal = re.compile(rf"(?:(?!)()|([^\n{mark}]*+))({mark}|\n)")
    text = "".join(f"{line.text}\n" for line in lines)
    start = end = position = 0
    cells: list[str] = []
    while match := cell.match(text, position):
        spanned = lines[end : end + match[0].count("\n", 0, -1) + 1]
        if separator == "\t" and len(spanned) > 1 and _are_whole_rows(spanned):
            match = literal.match(text, position) or match
        quoted, bare, closer = match.groups()
        cells.append((bare if quoted is None else quoted.replace('""', '"')).strip())
        end, position = end + match[0].count("\n"), match.end()
        if closer == "\n":
            if not all(map(_RULE.fullmatch, cells)):
                fault = next((line.fault for line in lines[start:end] if line.fault), None)
                yield Row(lines[start].number, cells, fault)
            start, cells = end, []


def _are_whole_rows(lines: Sequence[Line]) -> bool:
    """Return whether each line has its own tabs, so that the quotation marks around them met by chance."""
    return all("\t" in line.text for line in lines if line.text.strip()) and (
        len({line.text.rstrip().count("\t") for line in lines if line.text.strip()}) == 1
    )


def header_among(found: Sequence[Row], *, source: bool) -> Header | None:
    """Return the header of a sheet, if any."""
    wanted = _SENTENCE + SOURCE_FIELDS if source else _SENTENCE
    return _best([header for row in found[:_HEADER_WITHIN] if (header := _as_header(row, "\t", wanted))])


def find_header(lines: Sequence[Line], *, declared: bool, source: bool = False) -> Header | None:
    """Return the header, if any. Unless the file is `declared` to be a table, the rows below must bear it out."""
    opening = next((index for index, line in enumerate(lines) if line.text.strip()), 0)
    head = lines[opening : opening + 10 * _HEADER_WITHIN]
    hint = _EXCEL_HINT.fullmatch(head[0].text.strip(" "))
    separators = hint[1] if hint else SEPARATORS + (_RARE_SEPARATORS if declared else "")
    headers = []
    for separator in separators:
        sample = list(rows(head, separator))
        for index, row in enumerate(sample[:_HEADER_WITHIN]):
            header = _as_header(
                row, separator, _SENTENCE + SOURCE_FIELDS if source and declared else _SENTENCE
            )
            if header and (declared or hint or _is_borne_out(header, sample[:index], sample[index + 1 :])):
                headers.append(header)
    return _best(headers)


def _best(headers: Sequence[Header]) -> Header | None:
    # A title may be the single word "Sentences", so the widest candidate wins, and then the earliest.
    return max(headers, key=lambda h: (h.width, -h.row.line, len(h.row.cells)), default=None)


def _as_header(row: Row, separator: str, wanted: Sequence[str]) -> Header | None:
    keys = [_key(cell) for cell in row.cells]
    # Another separator inside a name means that this one is wrong; a full stop, that it is a sentence.
    names = [
        "" if ends_sentence(cell) or re.search(f"[{SEPARATORS}]", cell) else key
        for key, cell in zip(keys, row.cells, strict=True)
    ]
    numbers = {
        column: int(found[1]) for column, name in enumerate(names) if (found := _NUMBERED.fullmatch(name))
    }
    single = next((name for name in wanted if name in names), None)
    if len(numbers) > 1 and single != "sentence":
        columns = sorted(numbers, key=numbers.__getitem__)
    else:
        columns = [column for column, name in enumerate(names) if name == single]
    if not columns:
        return None
    id_column = next((names.index(name) for name in _ID if name in names), None)
    motion = names.index("motion") if "motion" in names else None
    return Header(row, separator, tuple(columns), len(columns) > 1, id_column, motion)


def _key(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower()


def _is_borne_out(header: Header, above: Sequence[Row], below: Sequence[Row]) -> bool:
    """Return whether the other rows confirm a header. Prose, too, can have "text" between two commas."""
    names = header.row.cells
    if not below or any(len(name.split()) > 4 or ends_sentence(name) for name in names):
        return False
    if len(names) == 1:
        return not above and names[0].isalpha()
    if header.numbered or header.id is not None:
        return True
    spaced_like_prose = header.separator in ",;" and any(" " in name for name in names) and bool(above)
    return not spaced_like_prose and all(len(row.cells) == len(names) for row in below[:5])
