"""Find the sentences that can be quoted from a document. It never refuses, and leaves out what is not one."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count, groupby, pairwise
from typing import NamedTuple

from ordering.readers import line_breaks
from ordering.readers.blocks import Block
from ordering.readers.decoding import Line
from ordering.readers.formats.plain_text import text_blocks
from ordering.readers.line_breaks import Break, ends_sentence, split_sentences, unwrap
from ordering.readers.outline import TYPED, Heading, Located, Setting
from ordering.readers.sections import section_under, split_label

# What collections of articles call their text. Only a source for a speech may use these names.
SOURCE_FIELDS = ("content", "contents", "body", "article", "abstract", "quote")

_FEWEST_WORDS = 4  # in a note without a full stop
_LONGEST_HEADING = 18  # words
_NARROWEST = 25  # columns of a wrapped line
_LOWER_CASE = re.compile(r"[a-z]+\b(?!-)")
_LETTER = re.compile(r"[^\W\d_]")
_LEAD_TO_TITLES = ("called", "titled", "entitled", "named", "including", "about", "newspaper", "wrote")


class _Unit(NamedTuple):
    located: Located
    block: int
    stopped: bool  # whether it has a full stop
    placed: bool  # whether its place shows that it is no heading: in a list, or after a sentence on its line
    level: float | None = None  # if it is surely a heading


def field_sentences(text: str) -> list[str]:
    """Return the sentences of a field of a record. What is alone in its field is no heading."""
    lines = [Line(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text.strip()), 1)]
    found = [part.text for part in parts_of(text_blocks(lines)) if isinstance(part, Located)]
    return found or ([lines[0].text] if len(lines) == 1 and _LETTER.search(text) else [])


def parts_of(
    blocks: Sequence[Block], *, may_be_notes: bool = True, by_line: bool = True
) -> Iterator[Located | Heading]:
    """Yield the sentences and headings. A line without a full stop is a heading, unless the writer seldom uses one.

    A sentence's place is its line if `by_line`, and otherwise its paragraph.
    """
    units = [unit for unit in _units(blocks, by_line) if _LETTER.search(unit.located.text)]
    body = [unit for unit in units if unit.level is None]
    notes = may_be_notes and 4 * sum(unit.stopped for unit in body) <= len(body)
    for (_, noted), group in groupby(units, key=lambda unit: (unit.block, _may_be_note(unit))):
        run = list(group)
        for unit in run:
            text = unit.located.text
            if unit.level is not None:
                yield Heading(text, unit.level)
            elif unit.stopped or (noted and (notes or len(run) >= 3 or _is_no_heading(unit))):
                yield unit.located
            elif not unit.placed:
                yield Heading(text, TYPED)
            elif unit.located.setting.listed and len(_words(text)) > 1 and not _is_title(text):
                yield unit.located  # "Smoking kills"


def _units(given: Sequence[Block], by_line: bool) -> Iterator[_Unit]:
    lengths = sorted(len(line) for block in given for line in block.text.split("\n") if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    blocks = _rejoined(given, width)
    roles = [None, *(block.role for block in blocks), None]
    paragraphs = count()
    for index, block in enumerate(blocks):
        if block.role == "aside" or block.fault:
            continue
        if block.role == "heading" or _is_question_as_title(blocks, index):
            level = block.level if block.role == "heading" else TYPED
            yield _Unit(Located(" ".join(block.text.split())), index, False, False, level)
            continue
        above, below = roles[index], roles[index + 2]
        # A number before a lone line more likely numbers a section.
        listed = block.role == "item" and "item" in (above, below)
        units = list(_split(block, index, listed, width, paragraphs, by_line))
        # The halves of a sentence that runs through a formula or a piece of code.
        if units and above == "aside" and block.role != "item" and _LOWER_CASE.match(units[0].located.text):
            del units[0]
        if units and below == "aside" and block.role != "item" and not units[-1].stopped:
            del units[-1]
        yield from units


def _split(
    block: Block, index: int, listed: bool, width: int, paragraphs: Iterator[int], by_line: bool
) -> Iterator[_Unit]:
    # A PDF's lines have been joined already, by their places.
    text = block.text if block.pages else "\n".join(_passages(block, width))
    line_ends = list(accumulate(map(_count_letters, block.text.split("\n"))))
    offset = letters = 0
    for passage, paragraph in zip(text.split("\n"), paragraphs, strict=False):
        sentences = split_sentences(passage)
        for at, sentence in enumerate(sentences):
            offset = text.index(sentence, offset)
            line = block.line + bisect_right(line_ends, letters)
            place = None if block.pages else f"line {line}" if by_line else f"paragraph {index + 1}"
            setting = Setting(paragraph, place, listed=block.role == "item")
            stopped = ends_sentence(sentence)
            level = None
            if len(sentences) == 1 and _announces(sentence, stopped=stopped, listed=listed):
                level = TYPED + listed
            yield _Unit(
                Located(sentence, block.page_at(offset), setting), index, stopped, listed or at > 0, level
            )
            offset, letters = offset + len(sentence), letters + _count_letters(sentence)


def _announces(line: str, *, stopped: bool, listed: bool) -> bool:
    """Return whether a line names a side or the like, and is no note such as "Risks to health" or "Pro: jobs"."""
    section = None if stopped and " " in line else section_under(line)
    if section is None or split_label(line)[0]:
        return False
    return not (listed and section.subject) or line.endswith(":") or section.kind in ("for", "against")


def _count_letters(text: str) -> int:
    return sum(map(str.isalpha, text))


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
        is_label = any(_is_label(each) for each in (line, following)) or split_label(following)[0]
        if (is_label and not following[0].islower()) or (
            kind is not Break.INSIDE
            and (one_a_line or is_heading or line_breaks.has_room(line, following, width))
        ):
            runs.append([])
        runs[-1].append(following)
    return [unwrap(run) for run in runs]


def _is_label(line: str) -> bool:
    return not line[0].islower() and _announces(line, stopped=ends_sentence(line), listed=True)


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
