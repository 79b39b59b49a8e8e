"""What Word, OpenDocument and RTF files share: the roles of styles, tables, and the way from paragraphs to texts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ordering.errors import BadRecord
from ordering.readers.blocks import LONGEST_CELL, Block, Role, leave_out_all_but_prose
from ordering.readers.decoding import Line
from ordering.readers.formats.plain_text import read_lines
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import ends_sentence, holds_several
from ordering.readers.omissions import FURNITURE, OmissionKind
from ordering.record import Record

_HEADING_STYLES = ("heading", "title", "subtitle")
_ASIDE_STYLES: dict[OmissionKind, tuple[str, ...]] = {
    "caption": ("caption",),
    "code block": ("code", "source code", "html pre", "preformatted", "macro"),
    FURNITURE: ("toc", "contents", "header", "footer"),
    "note": ("bibliography",),
}


def styled(text: str, number: int, style: str, *, listed: bool, level: int | None = None) -> Block:
    """Return a paragraph in the role that its style's name gives it. With a `level`, it is a heading."""
    style = style.lower()
    if not text.strip():
        return Block("", number)
    role: Role = (
        "heading" if level or style.startswith(_HEADING_STYLES) else "item" if listed else "paragraph"
    )
    for kind, names in _ASIDE_STYLES.items():
        if style.startswith(names) and role == "paragraph":
            return Block(text, number, "aside", kind=kind)
    continues = role == "paragraph" and style.startswith(("list continue", "list paragraph"))
    level = level or (int(style[-1]) if style[-1:].isdecimal() else 0)
    return Block(text, number, role, continues=continues, level=level)


def table(cells: Sequence[Sequence[Block]]) -> list[Block]:
    """Return one aside for a table of data, or the paragraphs of a table that is only a box around prose."""
    paragraphs = [each for cell in cells for block in cell for each in block.cells or [block]]
    if len(cells) < 2 or any(sum(len(block.text) for block in cell) > LONGEST_CELL for cell in cells):
        return [block for cell in cells for block in cell]
    filled = tuple(block for block in paragraphs if block.text.strip())
    text = " | ".join(block.text for block in filled)
    return [Block(text, filled[0].line, "aside", cells=filled)] if filled else []


def read_paragraphs(blocks: Sequence[Block], file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    """Read each paragraph as a line of plain text, unless most hold several sentences: then each is a text."""
    has_prose = any(block.role in ("paragraph", "item") and block.text.strip() for block in blocks)
    body = [block.text for block in blocks if block.role == "paragraph" and block.text.strip()]
    several = sum(ends_sentence(text) and holds_several(text) for text in body)
    prose = file.kind != "lines" and 2 * several > len(body)
    lines = []
    for block in blocks:
        # A whole sentence is kept, whatever its style.
        is_sentence = block.role == "heading" and ends_sentence(block.text)
        if block.cells and (cells := list(_sentence_cells(block, file, has_prose))):
            texts = ["", *cells, ""] if prose else cells
        elif block.role == "item":
            texts = ["• " + " ".join(block.text.split("\n"))]
        elif block.role == "paragraph" or is_sentence or (block.role == "aside" and not has_prose):
            texts = ["", *block.text.split("\n"), ""] if prose else block.text.split("\n")
        else:
            leave_out_all_but_prose([replace(block, cells=())], file)
            texts = [""]
        lines += [Line(block.line, text) for text in texts]
    return read_lines(lines, file)


def _sentence_cells(block: Block, file: InputFile, has_prose: bool) -> Iterator[str]:
    """Yield a table's sentences, if it is a way of listing them. With nothing else to read, any cell is one."""
    stopped = sum(ends_sentence(cell.text) for cell in block.cells)
    if has_prose and 4 * stopped < len(block.cells):
        return
    for cell in block.cells:
        if ends_sentence(cell.text) or len(cell.text.split()) > 3 or not stopped:
            yield " ".join(cell.text.split("\n"))
        else:
            file.leave_out(cell.line, "table cell", cell.text)
