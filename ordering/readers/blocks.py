"""What the readers of Markdown, HTML, PDF and Word make of a file: its paragraphs, without their markup."""

import logging
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ordering.errors import ResourceError
from ordering.readers.decoding import Line
from ordering.readers.line_breaks import split_sentences, unwrap
from wrappers.common.extras import how_to_add

Role = Literal["paragraph", "item", "heading", "aside"]  # an aside is code, a table or a caption

LONGEST_CELL = 300  # characters; a table with a longer cell lays out prose, and does not hold data

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Block:
    text: str  # with the line breaks that the writer typed
    line: int  # where it starts, from 1: a line, a paragraph of a Word file, or a page of a PDF
    role: Role = "paragraph"
    apart: bool = True  # whether its plain-text twin would have a blank line above it
    pages: tuple[tuple[int, int], ...] = ()  # in a PDF: (offset in the text, page) wherever a page starts
    fault: str | None = None  # why it could not be decoded

    def page_at(self, offset: int) -> int | None:
        if not self.pages:
            return None
        return self.pages[bisect_right(self.pages, offset, key=lambda start: start[0]) - 1][1]


def as_lines(blocks: Sequence[Block], name: str, *, split: Iterable[Role] = ()) -> list[Line]:
    """Return the blocks as lines of plain text. Those with a role in `split` get a line for each sentence."""
    if heading := next((block for block in blocks if block.role == "heading"), None):
        warn_of_heading(heading, name)
    if any(block.role == "aside" for block in blocks):
        _log.warning("%s: code, tables and captions are left out", name)
    lines = []
    for block in blocks:
        if block.apart or block.role in ("heading", "aside"):
            lines.append(Line(block.line, ""))
        if block.role in ("heading", "aside"):
            continue
        texts = block.text.split("\n")
        if block.role == "item":
            texts = [unwrap(texts)]
        if block.role in split:
            texts = [sentence for text in texts for sentence in split_sentences(text)]
        marker = "• " if block.role == "item" else ""
        lines += [Line(block.line, marker + text, block.fault) for text in texts]
    return lines


def warn_of_heading(heading: Block, name: str) -> None:
    _log.warning('%s: headings separate texts and are left out, starting with "%s"', name, heading.text)


def missing_extra(name: str, files: str, library: str) -> ResourceError:
    return ResourceError(
        f"{name}: reading {files} needs {library}. Save the file as plain text, or {how_to_add('documents')}"
    )
