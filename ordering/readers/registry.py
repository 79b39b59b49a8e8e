"""The table of file formats, and the one detector that chooses among them.

A reader is a module in `formats/` and a line in `FORMATS`. The module has one or both of these functions:

- `read_blocks(file)` returns a document's paragraphs, list items and headings.
- `read_records(file)` returns a description and the texts. Without it, they are made from the blocks.

Whatever a reader skips, it reports to `file.leave_out`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from ordering.errors import NoTextError, ReadError
from ordering.readers.decoding import TOO_LONG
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
    office: bool = False  # whether people type in it as in plain text, with a paragraph for a line

    @property
    def reader(self) -> ModuleType:
        return import_module(f"ordering.readers.formats.{self.module}")


_ZIP = rb"PK\x03\x04"
_PAGE = rb"(?is)[\xef\xbb\xbf\xff\xfe\s]*+(?:<\?xml[^>]*>\s*+|<!--(?>.*?-->)\s*+)*<(?:!doctype\s+html|html|head|body)[\s>]"  # noqa: E501

FORMATS = [
    Format("docx", "a Word file", "word", (".docx",), _ZIP, binary=True, notes=True, office=True),
    Format(
        "odt", "an OpenDocument text", "open_document", (".odt",), _ZIP, binary=True, notes=True, office=True
    ),
    Format("xlsx", "an Excel workbook", "workbook", (".xlsx", ".xlsm"), _ZIP, binary=True),
    Format("rtf", "an RTF file", "rich_text", (".rtf",), rb"\{\\rtf", binary=True, notes=True, office=True),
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
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .docx or .xlsx, unprotected",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "a compressed file; decompress it first",
    rb"PAR1\x15": "a Parquet file; export it as JSON Lines or CSV",
}
_OTHER_ARCHIVES = {
    "ppt/": "a PowerPoint file; copy its text into a .txt or .docx file",
    "content.xml": "an OpenDocument spreadsheet or presentation; save it as .xlsx, CSV or PDF",
    "Index/": "a Pages or Numbers file; export it as .docx, .xlsx or plain text",
    "": "a zip archive; unpack it first",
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
    is_data = file.kind in ("jsonl", "csv") and (found.name, file.kind) != ("xlsx", "csv")
    if found not in (JSON, TEXT):
        file.hold()
    if found is MARKDOWN and not file.quoting and (is_data or MARKDOWN.reader.holds_only_data(file)):
        found = TEXT
    if found not in (JSON, TABLE, TEXT):
        if is_data:
            raise ReadError(file.name, f"this is {found.title}; drop --input {file.kind}")
        return found
    if file.quoting and file.suffix in _CODE_SUFFIXES:
        cause = f"a {file.suffix} file holds code or markup; name it .txt to have it read as prose"
        raise ReadError(file.name, cause)
    filled = _opening_lines(file)
    if (first := next(filled, None)) is None:
        raise NoTextError(file.name, EMPTY)
    if file.kind != "auto":
        if file.kind != "jsonl":
            file.hold()
        return {"jsonl": JSON, "csv": TABLE}.get(file.kind, TEXT)
    if _XML.match(first):
        cause = "this is XML; copy its text into a .txt or .docx file, or name it .html if it is a page"
        raise ReadError(file.name, cause)
    if found is JSON or json_lines.is_json(first, filled, quoting=file.quoting):
        return JSON
    file.hold()
    return TABLE if found is TABLE or tables.is_table(first, file) else TEXT


def _opening_lines(file: InputFile) -> Iterator[str]:
    """Yield the lines that are not blank, up to one that is too long, which may never end."""
    for line in file.lines(keep=True):
        if line.fault or not is_blank(line.text.replace(",", "")):
            yield line.text
        if line.fault and line.fault.startswith(TOO_LONG):
            return


def _by_bytes_or_suffix(file: InputFile) -> Format:
    heads = (file.head, file.head.replace(b"\0", b""))  # the second for UTF-16
    named = next((each for each in FORMATS if file.suffix in each.suffixes), TEXT)
    matched = (each for each in FORMATS if each.magic and any(re.match(each.magic, head) for head in heads))
    found = next(matched, named if not named.binary else TEXT)
    if found.binary:
        return _by_members(file) if found.magic == _ZIP else found
    for magic, advice in _UNREADABLE.items():
        if re.match(magic, file.head):
            raise ReadError(file.name, f"this is {advice}")
    if not (named.binary and file.head):
        return found
    if named.magic and re.search(named.magic, file.head):  # after a few bytes of junk
        return _by_members(file) if named.magic == _ZIP else named
    # Such as an error page that was saved in place of a download.
    raise ReadError(
        file.name, f"this is not a {file.suffix} file, or is damaged; get it again, or correct its name"
    )


def _by_members(file: InputFile) -> Format:
    from ordering.readers.archives import members

    listed = members(file.data(), file.name)
    for name, prefix in (("docx", "word/"), ("xlsx", "xl/"), ("odt", "content.xml")):
        is_text = name != "odt" or b"opendocument.text" in file.head or file.suffix == ".odt"
        if is_text and any(member.startswith(prefix) for member in listed):
            return next(each for each in FORMATS if each.name == name)
    known = (
        advice
        for prefix, advice in _OTHER_ARCHIVES.items()
        if any(each.startswith(prefix) for each in listed)
    )
    raise ReadError(file.name, f"this is {next(known, 'an empty zip archive')}")
