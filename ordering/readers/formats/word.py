"""Read a Word document's paragraphs, and turn them into the lines that its plain-text twin would have."""

import io
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ordering.errors import BadRecord, ReadError
from ordering.readers.blocks import LONGEST_CELL, Block, Role, missing_extra, warn_of_heading
from ordering.readers.decoding import Line
from ordering.readers.formats.plain_text import read_lines
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import ends_sentence, holds_several
from ordering.readers.superscripts import superscript
from ordering.record import Record

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Tracked deletions, and the second copy that Word keeps of each text box.
_UNSEEN = (
    f"{_W}del",
    f"{_W}moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
_OTHER_ARCHIVES = {
    "xl/": "an Excel workbook; save the sheet as CSV",
    "ppt/": "a PowerPoint file; copy its text into a .txt or .docx file",
    "content.xml": "an OpenDocument file; save it as .docx, plain text or CSV",
    "Index/": "a Pages or Numbers file; export it as .docx, plain text or CSV",
}
_DAMAGED = "this Word file or zip archive is damaged; save it again as .docx or as plain text"
_HEADING_STYLES = ("heading", "title", "subtitle")
_ASIDE_STYLES = (
    "caption",
    "toc",
    "header",
    "footer",
    "bibliography",
    "code",
    "source code",
    "html pre",
    "macro",
)


def read_records(file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    """Read each paragraph as a line of plain text, unless most hold several sentences: then each is a text."""
    blocks = read_blocks(file)
    # A whole sentence is kept, whatever its style.
    headings = {
        block.line: block for block in blocks if block.role == "heading" and not ends_sentence(block.text)
    }
    if headings:
        warn_of_heading(headings[min(headings)], file.name)
    body = [b.text for b in blocks if b.text.strip() and b.role != "item" and b.line not in headings]
    prose = file.kind != "lines" and 2 * sum(
        ends_sentence(text) and holds_several(text) for text in body
    ) > len(body)
    lines = []
    for block in blocks:
        if block.line in headings:
            texts = [""]
        elif block.role == "item":
            texts = ["• " + " ".join(block.text.split("\n"))]
        else:
            texts = ["", *block.text.split("\n"), ""] if prose else block.text.split("\n")
        lines += [Line(block.line, text) for text in texts]
    return read_lines(lines, file)


def read_blocks(file: InputFile) -> list[Block]:
    """Return every paragraph, empty ones too."""
    data, name = file.data(), file.name
    _refuse_other_archives(data, name)
    try:
        import docx
    except ImportError as error:
        raise missing_extra(name, "Word files", "python-docx") from error
    try:
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: style for style in document.styles}
        body = document.element.body
        tabular = {
            cell for table in body.iter(f"{_W}tbl") if _holds_data(table) for cell in table.iter(f"{_W}p")
        }
        seen = (
            element
            for element in body.iter(f"{_W}p")
            if next(element.iterancestors(*_UNSEEN), None) is None and not _is_deleted(element)
        )
        return [
            _paragraph(element, number, styles, element in tabular) for number, element in enumerate(seen, 1)
        ]
    except Exception as error:  # zip, zlib, XML and the library itself each have their own
        raise ReadError(name, _DAMAGED) from error


def _refuse_other_archives(data: bytes, name: str) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise ReadError(name, _DAMAGED) from error
    if any(member.startswith("word/") for member in members):
        return
    for prefix, advice in _OTHER_ARCHIVES.items():
        if any(member.startswith(prefix) for member in members):
            raise ReadError(name, f"this is {advice}")
    raise ReadError(name, "this is a zip archive; unpack it first")


def _is_deleted(element: Any) -> bool:
    """Return whether tracked changes struck the paragraph out. It must not pass for an empty one."""
    return bool(element.xpath("w:del | w:moveFrom")) and not _text(element).strip()


def _holds_data(table: Any) -> bool:
    """Return whether a table holds data, as against being a box around some prose."""
    lengths = [sum(len(text.text or "") for text in cell.iter(f"{_W}t")) for cell in table.iter(f"{_W}tc")]
    return len(lengths) > 1 and max(lengths) <= LONGEST_CELL


def _paragraph(element: Any, number: int, styles: dict[str, Any], tabular: bool) -> Block:
    text = _text(element)
    style = styles.get(element.style)
    style_name = (style.name or "").lower() if style is not None else ""
    numbering = element.xpath("w:pPr/w:numPr/w:numId/@w:val")
    if not numbering and style is not None:
        numbering = style.element.xpath("w:pPr/w:numPr/w:numId/@w:val")
    role: Role = "aside" if tabular or style_name.startswith(_ASIDE_STYLES) else "paragraph"
    if text.strip() and style_name.startswith(_HEADING_STYLES):
        role = "heading"
    elif text.strip() and numbering not in ([], ["0"]):
        role = "item"
    return Block(text, number, role)


def _text(element: Any) -> str:
    text = ""
    for raised, pieces in groupby(_pieces(element), key=lambda piece: piece[1]):
        run = "".join(piece for piece, _ in pieces)
        text += superscript(run, text) if raised else run
    return text


def _pieces(element: Any) -> Iterator[tuple[str, bool]]:
    """Yield each piece of text, and whether it is raised. The library's own `text` loses tracked insertions."""
    alignment = element.find(f"{_W}rPr/{_W}vertAlign")
    raised = alignment is not None and alignment.get(f"{_W}val") == "superscript"
    for child in element:
        if child.tag == f"{_W}t":
            yield child.text or "", raised
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag], raised
        elif child.tag not in (f"{_W}p", f"{_W}pPr", f"{_W}rPr", *_UNSEEN):
            yield from _pieces(child)
