"""Find the texts in plain text, and the sentences in each: list items, lines or prose."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import Literal

from ordering.errors import BadRecord, ReadError
from ordering.readers import line_breaks
from ordering.readers.blocks import Block, Role
from ordering.readers.decoding import Line
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import Break, Style, ends_sentence, split_sentences, unwrap
from ordering.readers.list_markers import list_items
from ordering.record import Record

_log = logging.getLogger(__name__)

_BLANK = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*|\s*(?:[-*_=] ?){3,}\s*")  # or a horizontal rule
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)]) ")
_COLUMNS = re.compile(r"\S(?:\t+| {3,}| ?\| ?)(?=\S)")
_HEADING_MARK = re.compile(r"\s*#{1,6} ")
_SAID = {"list": "a list", "lines": "one sentence a line", "prose": "prose"}


@dataclass(slots=True)
class _Run:
    """One list item without its marker, or consecutive lines outside a list."""

    line: int
    texts: list[str]
    style: Literal["list", "lines", "prose"] | None = None


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def read_records(file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    return read_lines(file.lines(), file)


def read_blocks(file: InputFile) -> list[Block]:
    lines = list(file.lines())
    for line in lines:
        if _is_not_prose(line.text) and not _HEADING_MARK.match(line.text):
            file.leave_out(line.number, "row", line.text)
    return text_blocks(lines)


def read_lines(
    lines: Iterable[Line], file: InputFile, style: Style | None = None
) -> tuple[str, list[Record | BadRecord]]:
    """Return a description and the texts. The style is detected, unless the caller or the user gave it."""
    style = style or (file.kind if file.kind == "lines" or file.kind == "prose" else None)
    blocks = _blocks(lines)
    runs = _runs(blocks, join_items=style != "lines")
    every_run = [run for block in runs for run in block]
    if style is None:
        _detect_styles(every_run, file.name)
    units = [[unit for run in block for unit in _units(run, style)] for block in runs]

    if file.one_text or all(len(block) <= 1 for block in units):
        blocks = [[line for block in blocks for line in block]]
        units = [[unit for block in units for unit in block]]
    records = [_record(block, found) for block, found in zip(blocks, units, strict=True) if found]
    _warn_of_strays(records, file.name)

    styles = {style} if style else {_style_as_read(run) for run in every_run}
    said = " and ".join(words for key, words in _SAID.items() if key in styles)
    return f"read as {said}", records


def split_text(text: str) -> list[str]:
    """Return the sentences of a field that is known to hold one text, such as "text" in JSON. It never refuses."""
    lines = [Line(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)]
    sentences = []
    for block in _runs(_blocks(lines), join_items=True):
        for run in block:
            run.style = run.style or line_breaks.style_of(run.texts) or "prose"
            units = _units(run, None)
            sentences += _split_each(units) if run.style == "lines" else units
    return sentences


def text_blocks(lines: Sequence[Line]) -> list[Block]:
    """Return each list item, each Markdown heading and each run of other lines, without tables."""
    blocks = _blocks(line._replace(text="") if _is_not_prose(line.text) else line for line in lines)
    found = [
        Block(line.text[mark.end() :].strip(), line.number, "heading", level=mark[0].count("#"))
        for line in lines
        if (mark := _HEADING_MARK.match(line.text))
    ]
    for block, runs in zip(blocks, _runs(blocks, join_items=True), strict=True):
        remaining = iter(block)
        for run in runs:
            faults = [line.fault for line in islice(remaining, len(run.texts)) if line.fault]
            role: Role = "item" if run.style == "list" else "paragraph"
            found.append(Block("\n".join(run.texts), run.line, role, fault=faults[0] if faults else None))
    return sorted(found, key=lambda block: block.line)


def _is_not_prose(text: str) -> bool:
    """Return whether the line is a row of a table, or a heading typed as in Markdown."""
    return bool(_HEADING_MARK.match(text)) or (
        len(_COLUMNS.findall(text)) >= 2 and not ends_sentence(text) and _is_terse(text)
    )


def _is_terse(text: str) -> bool:
    """Return whether it looks like cells. Prose justified with spaces has gaps too, but few capitals and figures."""
    words = re.findall(r"\w+", text)
    return "|" in text or 2 * sum(word.islower() for word in words) <= len(words)


def _blocks(lines: Iterable[Line]) -> list[list[Line]]:
    """Return the runs of lines between blank ones. A list whose items have further paragraphs is one run."""
    found = [list(block) for blank, block in groupby(lines, lambda line: is_blank(line.text)) if not blank]
    lists: list[list[list[Line]]] = []
    for block in found:
        opening = lists[-1][0][0].text if lists else ""
        if _ITEM.match(opening) and (
            _ITEM.match(block[0].text) or _indent(block[0].text) > _indent(opening) + 1
        ):
            lists[-1].append(block)
        else:
            lists.append([block])
    return [
        block
        for run in lists
        for block in (run if all(_ITEM.match(each[0].text) for each in run[1:]) else [list(chain(*run))])
    ]


def _runs(blocks: Sequence[Sequence[Line]], *, join_items: bool) -> list[list[_Run]]:
    items = list_items([[line.text for line in block] for block in blocks])
    return [_block_runs(*pair, join_items) for pair in zip(blocks, items, strict=True)]


def _block_runs(block: Sequence[Line], items: Sequence[str | None], join_items: bool) -> list[_Run]:
    tails = _item_tails([line.text for line in block], items) if join_items else set()
    runs: list[_Run] = []
    for index, (line, item) in enumerate(zip(block, items, strict=True)):
        if item is not None:
            runs.append(_Run(line.number, [item], "list"))
        elif runs and (runs[-1].style is None or index in tails):
            runs[-1].texts.append(line.text)
        else:
            runs.append(_Run(line.number, [line.text]))
    return runs


def _item_tails(texts: Sequence[str], items: Sequence[str | None]) -> set[int]:
    """Return the unmarked lines that carry on a list item, as against sentences whose marker was forgotten."""
    width = line_breaks.width_of(texts)
    sure, if_wrapped = set(), set()
    depth, capitalised = None, True  # of the latest item
    for index, text in enumerate(texts):
        if (item := items[index]) is not None:
            depth, capitalised = _indent(text), not item.islower()
        elif depth is not None:
            above = texts[index - 1]
            kind = line_breaks.classify(above, text, capitalised=capitalised)
            full = line_breaks.is_full(above, text, width)
            if _indent(text) > depth or kind is Break.INSIDE or (full and kind is Break.OPEN):
                sure.add(index)
            elif full:
                if_wrapped.add(index)
    return sure | if_wrapped if sure else set()


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _detect_styles(runs: Sequence[_Run], name: str) -> None:
    for run in runs:
        run.style = run.style or line_breaks.style_of(run.texts)
    # A passage that could be read either way follows the rest of its file, if that is of one mind.
    clear = {run.style for run in runs if len(run.texts) > 1 and run.style in ("lines", "prose")}
    for run in runs:
        if run.style is None and len(clear) != 1:
            cause = (
                "cannot tell whether each line is a sentence or the lines are wrapped prose; "
                "give --input lines or --input prose"
            )
            raise ReadError(name, cause, run.line)
        run.style = run.style or next(iter(clear))
    _warn_of_paragraphs([text for run in runs if run.style == "lines" for text in run.texts], name)


def _units(run: _Run, forced: Style | None) -> list[str]:
    if forced == "prose":
        return split_sentences(unwrap(run.texts))
    if forced == "lines" or run.style == "lines":
        return [text.strip() for text in run.texts if text]
    if run.style == "list":
        return [item] if (item := unwrap(run.texts)) else []
    return _split_each(line_breaks.passages(run.texts))


def _split_each(passages: Iterable[str]) -> list[str]:
    return [sentence for passage in passages for sentence in split_sentences(passage)]


def _style_as_read(run: _Run) -> str | None:
    """Return the style to report. A lone line with one sentence on it does not count as prose."""
    if run.style == "prose" and len(run.texts) == 1 and not line_breaks.holds_several(run.texts[0]):
        return "lines"
    return run.style


def _record(block: Sequence[Line], sentences: Sequence[str]) -> Record | BadRecord:
    for line in block:
        if line.fault:
            return BadRecord(None, line.number, line.fault)
    return Record(tuple(sentences), tuple(sentences), block[0].number)


def _warn_of_paragraphs(lines: Sequence[str], name: str) -> None:
    sample = lines[:50]
    if 2 * sum(line_breaks.holds_several(line) for line in sample) > len(sample):
        _log.warning(
            "%s: most lines hold several sentences and are kept whole; --input prose splits them", name
        )


def _warn_of_strays(records: Sequence[Record | BadRecord], name: str) -> None:
    strays = [record.line for record in records if isinstance(record, Record) and len(record.sentences) == 1]
    if strays and len(records) > 1:
        message = "%s, line %d: blank lines make this sentence a text of its own; --one-text ignores them"
        _log.warning(message, name, strays[0])
