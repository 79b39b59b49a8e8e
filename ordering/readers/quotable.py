"""Find the sentences that can be quoted from a document. It never refuses, and leaves out what is not one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ordering.readers import line_breaks
from ordering.readers.blocks import Block
from ordering.readers.decoding import Line
from ordering.readers.formats.plain_text import text_blocks
from ordering.readers.line_breaks import Break, ends_sentence, split_sentences, unwrap

# What collections of articles call their text. Only a source for a speech may use these names.
SOURCE_FIELDS = ("content", "contents", "body", "article", "abstract", "quote")

_FEWEST_WORDS = 4  # in a note without a full stop
_LONGEST_HEADING = 18  # words
_NARROWEST = 25  # columns of a wrapped line
_LOWER_CASE = re.compile(r"[a-z]+\b(?!-)")
_LETTER = re.compile(r"[^\W\d_]")
_LEAD_TO_TITLES = ("called", "titled", "entitled", "named", "including", "about", "newspaper", "wrote")


class Located(NamedTuple):
    text: str
    page: int | None = None


class _Unit(NamedTuple):
    located: Located
    block: int
    stopped: bool  # whether it has a full stop
    placed: bool  # whether its place shows that it is no heading: in a list, or after a sentence on its line


def field_sentences(text: str) -> list[str]:
    """Return the sentences of a field of a record. What is alone in its field is no heading."""
    lines = [Line(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text.strip()), 1)]
    found = [sentence.text for sentence in sentences_of(text_blocks(lines))]
    return found or ([lines[0].text] if len(lines) == 1 and _LETTER.search(text) else [])


def sentences_of(blocks: Sequence[Block], *, may_be_notes: bool = True) -> list[Located]:
    """Return the sentences. A line without a full stop is taken for a heading, unless the writer seldom uses one."""
    units = [unit for unit in _units(blocks) if _LETTER.search(unit.located.text)]
    notes = may_be_notes and 4 * sum(unit.stopped for unit in units) <= len(units)
    sentences = []
    for (_, noted), group in groupby(units, key=lambda unit: (unit.block, _may_be_note(unit))):
        run = list(group)
        if noted and (notes or len(run) >= 3):
            sentences += [unit.located for unit in run]
        else:
            sentences += [unit.located for unit in run if unit.stopped or (noted and _is_no_heading(unit))]
    return sentences


def _units(given: Sequence[Block]) -> Iterator[_Unit]:
    lengths = sorted(len(line) for block in given for line in block.text.split("\n") if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    blocks = _rejoined(given, width)
    roles = [None, *(block.role for block in blocks), None]
    for index, block in enumerate(blocks):
        if block.role not in ("paragraph", "item") or block.fault or _is_question_as_title(blocks, index):
            continue
        above, below = roles[index], roles[index + 2]
        # A number before a lone line more likely numbers a section.
        listed = block.role == "item" and "item" in (above, below)
        if not block.pages:  # a PDF's lines have been joined already, by their places
            block = replace(block, text="\n".join(_passages(block, width)))
        units = list(_split(block, index, listed))
        # The halves of a sentence that runs through a formula or a piece of code.
        if units and above == "aside" and block.role != "item" and _LOWER_CASE.match(units[0].located.text):
            del units[0]
        if units and below == "aside" and block.role != "item" and not units[-1].stopped:
            del units[-1]
        yield from units


def _split(block: Block, index: int, listed: bool) -> Iterator[_Unit]:
    offset = 0
    for passage in block.text.split("\n"):
        for place, sentence in enumerate(split_sentences(passage)):
            offset = block.text.index(sentence, offset)
            yield _Unit(
                Located(sentence, block.page_at(offset)), index, ends_sentence(sentence), listed or place > 0
            )
            offset += len(sentence)


def _rejoined(blocks: Sequence[Block], width: int) -> list[Block]:
    """Join blocks that were cut in mid-sentence, as text copied from a PDF or an e-mail is by page breaks."""
    runs: list[list[Block]] = []
    for block in blocks:
        if block.role == "paragraph" and not block.fault and not _LETTER.search(block.text):
            continue
        if not runs or not _runs_on(runs[-1][-1], block, width):
            runs.append([])
        runs[-1].append(block)
    return [replace(run[0], text="\n".join(block.text for block in run)) for run in runs]


def _runs_on(block: Block, following: Block, width: int) -> bool:
    if block.pages or block.fault or following.fault or {block.role, following.role} != {"paragraph"}:
        return False
    line = block.text.rpartition("\n")[2].strip()
    if (
        len(line) < max(_NARROWEST, 0.6 * width)
        or line.endswith(":")
        or ends_sentence(line)
        or _is_title(line)
    ):
        return False
    capitalised = not block.text.islower() or not following.text.islower() or ends_sentence(following.text)
    return line_breaks.classify(line, following.text, capitalised=capitalised) is Break.INSIDE


def _is_question_as_title(blocks: Sequence[Block], index: int) -> bool:
    text = blocks[index].text.strip()
    alone = text.endswith("?") and len(text) < 80 and "\n" not in text and not line_breaks.holds_several(text)
    return alone and index + 1 < len(blocks) and (index == 0 or _is_title(text))


def _passages(block: Block, usual_width: int) -> list[str]:
    """Join wrapped lines, but not across a heading or a note that lacks its full stop."""
    lines = [text for line in block.text.split("\n") if (text := line.strip())]
    if len(lines) < 2:
        return lines
    breaks = line_breaks.breaks_between(lines)
    stops = sum(map(ends_sentence, lines))
    if (stops == len(lines) > 2 and Break.INSIDE not in breaks) or (
        not stops and block.role != "item" and line_breaks.style_of(lines) == "lines"
    ):
        return lines
    # One long line, such as an address, does not show where the others were wrapped.
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    if Break.INSIDE not in breaks:
        width = max(width, usual_width)
    # Wrapping seldom falls at a full stop, so here a line that lacks one is a note of its own.
    one_a_line = stops - 1 >= 0.6 * len(breaks)
    runs = [[lines[0]]]
    for (line, following), kind in zip(pairwise(lines), breaks, strict=True):
        opens = len(runs[-1]) == 1 or ends_sentence(runs[-1][-2])
        is_heading = opens and not ends_sentence(line) and _is_title(line, unsure=kind is not Break.END)
        if kind is not Break.INSIDE and (
            one_a_line or is_heading or line_breaks.has_room(line, following, width)
        ):
            runs.append([])
        runs[-1].append(following)
    return [unwrap(run) for run in runs]


def _is_title(line: str, *, unsure: bool = True) -> bool:
    """Return whether the line is a title: by its capitals, or by not running into a following word like "The"."""
    words = [word for word in _words(line) if len(word) > 3]
    if len(words) > 1 and not any(word[0].islower() for word in words):
        return True
    last = line.rpartition(" ")[2]
    return (
        not unsure and len(last) > 4 and last.isalpha() and last not in _LEAD_TO_TITLES and ". " not in line
    )


def _may_be_note(unit: _Unit) -> bool:
    text = unit.located.text
    return not unit.stopped and len(_words(text)) >= _FEWEST_WORDS and not _is_title(text)


def _is_no_heading(unit: _Unit) -> bool:
    text = unit.located.text
    return unit.placed or text.endswith((":", ";")) or len(_words(text)) > _LONGEST_HEADING


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", text)
