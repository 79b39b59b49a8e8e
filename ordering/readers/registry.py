"""The table of file formats, and the one detector that chooses among them.

A reader is a module in `formats/` and a line in `FORMATS`. The module has one or both of these functions:

- `read_blocks(file)` returns a document's paragraphs, list items and headings.
- `read_records(file)` returns a description and the texts. Without it, they are made from the blocks.
"""

import re
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from ordering.errors import NoTextError, ReadError
from ordering.readers.formats import json_lines, tables
from ordering.readers.formats.plain_text import is_blank
from ordering.readers.input_file import InputFile


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    title: str  # for messages
    module: str  # imported only when a file needs it
    suffixes: tuple[str, ...] = ()
    magic: bytes | None = None  # a pattern for the opening bytes; the first format to match wins
    binary: bool = False  # if so, the suffix alone is not believed
    notes: bool = False  # whether people write notes without full stops in it

    @property
    def reader(self) -> ModuleType:
        return import_module(f"ordering.readers.formats.{self.module}")


_PAGE = rb"(?is)[\xef\xbb\xbf\xff\xfe\s]*+(?:<\?xml[^>]*>\s*+|<!--(?>.*?-->)\s*+)*<(?:!doctype\s+html|html|head|body)[\s>]"  # noqa: E501

FORMATS = [
    Format("docx", "a Word file", "word", (".docx",), rb"PK\x03\x04", binary=True, notes=True),
    Format("pdf", "a PDF", "pdf", (".pdf",), rb"%PDF-\d", binary=True),
    Format("html", "a web page", "html", (".html", ".htm", ".xhtml"), _PAGE),
    MARKDOWN := Format(
        "markdown", "Markdown", "markdown", (".md", ".markdown", ".mdown", ".mkd"), notes=True
    ),
    JSON := Format("jsonl", "JSON Lines", "json_lines", (".jsonl", ".ndjson", ".json")),
    TABLE := Format("csv", "a table", "tables", tables.SUFFIXES),
    TEXT := Format("text", "plain text", "plain_text", notes=True),
]

EMPTY = "there are no sentences in it"

_UNREADABLE = {
    rb"\{\\rtf": "an RTF file; save it as .docx or as plain text",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .docx or CSV, unprotected",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "a compressed file; decompress it first",
    rb"PAR1\x15": "a Parquet file; export it as JSON Lines or CSV",
}
_XML = re.compile(r"\s*<(?:!doctype|html[\s>]|\?xml)", re.IGNORECASE)
# A saved web page or a project brings such files along. They are text, but not prose.
_CODE = """
    .bat .bib .c .cfg .cpp .css .download .go .h .ini .ipynb .java .js .lock .map .mjs .php .py .r .rs .sh .sql
    .svg .tex .toml .ts .xml .yaml .yml
"""
_CODE_SUFFIXES = frozenset(_CODE.split())


def detect(file: InputFile) -> Format:
    """Return the file's format: by its opening bytes, then by its suffix, then by its first lines."""
    found = _by_bytes_or_suffix(file)
    is_data = file.kind in ("jsonl", "csv")
    if found is MARKDOWN and not file.quoting and (is_data or MARKDOWN.reader.holds_only_data(file)):
        found = TEXT
    if found not in (JSON, TABLE, TEXT):
        if is_data:
            raise ReadError(file.name, f"this is {found.title}; drop --input {file.kind}")
        return found
    if file.quoting and file.suffix in _CODE_SUFFIXES:
        cause = f"a {file.suffix} file holds code or markup; name it .txt to have it read as prose"
        raise ReadError(file.name, cause)
    filled = (line.text for line in file.lines(keep=True) if not is_blank(line.text.replace(",", "")))
    if (first := next(filled, None)) is None:
        raise NoTextError(file.name, EMPTY)
    if file.kind != "auto":
        return {"jsonl": JSON, "csv": TABLE}.get(file.kind, TEXT)
    if _XML.match(first):
        cause = "this is XML; copy its text into a .txt or .docx file, or name it .html if it is a page"
        raise ReadError(file.name, cause)
    if found is JSON or json_lines.is_json(first, filled, quoting=file.quoting):
        return JSON
    return TABLE if found is TABLE or tables.is_table(first, file) else TEXT


def _by_bytes_or_suffix(file: InputFile) -> Format:
    heads = (file.head, file.head.replace(b"\0", b""))  # the second for UTF-16
    named = next((each for each in FORMATS if file.suffix in each.suffixes), TEXT)
    matched = (each for each in FORMATS if each.magic and any(re.match(each.magic, head) for head in heads))
    found = next(matched, named if not named.binary else TEXT)
    if found.binary:
        return found
    for magic, advice in _UNREADABLE.items():
        if re.match(magic, file.head):
            raise ReadError(file.name, f"this is {advice}")
    if not (named.binary and file.head):
        return found
    if named.magic and re.search(named.magic, file.head):  # after a few bytes of junk
        return named
    # Such as an error page that was saved in place of a download.
    raise ReadError(
        file.name, f"this is not a {file.suffix} file, or is damaged; get it again, or correct its name"
    )
