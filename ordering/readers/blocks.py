"""What the readers of documents make of a file: its paragraphs, without their markup."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ordering.errors import ResourceError
from ordering.readers.decoding import Line
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import split_sentences, unwrap
from ordering.readers.omissions import OmissionKind
from wrappers.common.extras import how_to_add

Role = Literal["paragraph", "item", "heading", "aside"]  # an aside is code, a table or a caption

LONGEST_CELL = 300  # characters; a table with a longer cell lays out prose, and does not hold data


@dataclass(frozen=True, slots=True)
class Block:
    text: str  # with the line breaks that the writer typed
    line: int  # where it starts, from 1: a line, a paragraph of an office document, or a page of a PDF
    role: Role = "paragraph"
    apart: bool = True  # whether its plain-text twin would have a blank line above it
    pages: tuple[tuple[int, int], ...] = ()  # in a PDF: (offset in the text, page) wherever a page starts
    fault: str | None = None  # why it could not be decoded
    kind: OmissionKind = "table"  # of an aside
    cells: tuple["Block", ...] = ()  # of a table in an office document
    continues: bool = False  # whether it is a further paragraph of the list item above
    level: float = 1  # of a heading; a greater one lies deeper

    def page_at(self, offset: int) -> int | None:
        if not self.pages:
            return None
        return self.pages[bisect_right(self.pages, offset, key=lambda start: start[0]) - 1][1]


def with_whole_items(blocks: Iterable[Block]) -> list[Block]:
    """Return the blocks, with each list item's further paragraphs joined to it."""
    runs: list[list[Block]] = []
    item: list[Block] | None = None
    for block in blocks:
        if block.continues and item is not None and block.role != "aside":
            item.append(block)
        elif block.continues and item is not None:
            runs.append([replace(block, apart=False)])
        else:
            runs.append([block])
            item = runs[-1] if block.role == "item" else None
    return [
        replace(
            run[0],
            text="\n".join(block.text for block in run),
            fault=next((block.fault for block in run if block.fault), None),
        )
        if len(run) > 1
        else run[0]
        for run in runs
    ]


def leave_out_all_but_prose(blocks: Iterable[Block], file: InputFile) -> None:
    for block in blocks:
        if block.role in ("heading", "aside"):
            file.leave_out(block.line, "heading" if block.role == "heading" else block.kind, block.text)


def as_lines(blocks: Sequence[Block], file: InputFile, *, split: Iterable[Role] = ()) -> list[Line]:
    """Return the prose as lines of plain text. Blocks with a role in `split` get a line for each sentence."""
    leave_out_all_but_prose(blocks, file)
    lines = []
    for block in blocks:
        if block.apart or block.role == "heading":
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


def missing_extra(name: str, files: str, library: str) -> ResourceError:
    return ResourceError(
        f"{name}: reading {files} needs {library}. Save the file as plain text, or {how_to_add('documents')}"
    )
