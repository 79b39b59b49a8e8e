"""Put a PDF's rows together into paragraphs, across lines, columns and pages."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ordering.errors import NoTextError, ReadError
from ordering.readers.blocks import Block, Role
from ordering.readers.formats.pdf_furniture import BULLET, SMALLER, marker_of, tabular, without_furniture
from ordering.readers.formats.pdf_hyphens import Hyphenation
from ordering.readers.formats.pdf_rows import DAMAGED, commonest, read_pdf
from ordering.readers.formats.pdf_words import Row
from ordering.readers.input_file import InputFile
from ordering.readers.line_breaks import Break, classify, ends_sentence
from ordering.readers.omissions import OmissionKind

_log = logging.getLogger(__name__)

_CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Chart|Listing) [A-Z]?\d+(?:\.\d+)?(?:[:.] | [–—-] )", re.IGNORECASE
)
_UNSPELT = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_LONGEST_HEADING = 3  # rows


@dataclass(slots=True)
class _Paragraph:
    rows: list[Row]
    role: Role
    edge: float = 0  # how far to the right its lines may run


def read_blocks(file: InputFile) -> list[Block]:
    name = file.name
    pdf = read_pdf(file)
    everything = [row for rows in pdf.pages for row in rows]
    if not everything and pdf.damaged:
        raise ReadError(name, DAMAGED)
    if not everything:
        raise NoTextError(name, "this PDF holds no text; if it is a scan, run text recognition (OCR) on it")
    if (
        sum(len(_UNSPELT.findall(row.text)) for row in everything)
        > sum(len(row.text) for row in everything) / 5
    ):
        raise ReadError(
            name, "this PDF's fonts do not say which letters they draw; run text recognition (OCR) on it"
        )
    if pdf.pictured:
        _log.warning("%s: there are only pictures on %s", name, _pages(pdf.pictured))

    layout = _Layout(everything)
    pages = without_furniture(pdf.pages, layout.size, file)
    paragraphs = _mended([paragraph for rows in pages for paragraph in layout.paragraphs(rows)])
    hyphenation = Hyphenation([row.text for paragraph in paragraphs for row in paragraph.rows], pdf.producer)
    blocks = [_block(*pair, hyphenation) for pair in zip(paragraphs, [None, *paragraphs], strict=False)]
    if pdf.damaged:
        blocks.append(
            Block(
                "\ufffd",
                pdf.damaged[0],
                fault=f"{_pages(pdf.damaged)} of this PDF cannot be read; download or export it again",
            )
        )
    return blocks


class _Layout:
    """The type of the body, and what it tells about each row."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.size = commonest((row.size, len(row.text)) for row in rows)
        self._bold = commonest((row.bold, len(row.text)) for row in rows)
        self._monospaced = commonest((row.monospaced, len(row.text)) for row in rows)
        # Lines that break in mid-sentence show the spacing within a paragraph.
        steps = Counter(
            round((above.y - row.y) / row.size, 1)
            for above, row in pairwise(rows)
            if row.size == above.size and 0 < above.y - row.y < 3 * row.size and row.text[0].islower()
        )
        self._spacing = steps.most_common(1)[0][0] if steps else 1.5

    def paragraphs(self, rows: Sequence[Row]) -> list[_Paragraph]:
        found: list[_Paragraph] = []
        for row, in_table in zip(rows, tabular(rows), strict=True):
            last = found[-1] if found else None
            follows = last is not None and last.role != "aside" and self._follows(last, row)
            if in_table or (row.monospaced and not self._monospaced and not follows):
                if last and last.role == "aside" and 0 < last.rows[-1].y - row.y < 2.6 * row.size:
                    last.rows.append(row)
                else:
                    found.append(_Paragraph([row], "aside"))
            elif _opens_item(row, last if follows else None):
                found.append(_Paragraph([row], "item"))
            elif last and follows:
                last.rows.append(row)
            else:
                found.append(_Paragraph([row], "paragraph"))
        for paragraph in found:
            paragraph.edge = _edge(paragraph, rows)
            paragraph.role = self._role(paragraph)
        return found

    def _follows(self, paragraph: _Paragraph, row: Row) -> bool:
        above = paragraph.rows[-1]
        if not _same_size(above, row) or not 0 < above.y - row.y <= (self._spacing + 0.25) * row.size:
            return False
        if row.left > above.right or row.right < above.left:
            return False
        if row.text[0].islower() and not ends_sentence(above.text):
            return True
        if all(each.bold for each in paragraph.rows) != row.bold and (
            not row.bold or ends_sentence(above.text)
        ):
            return False
        hanging = paragraph.role == "item" and len(paragraph.rows) == 1
        indented = row.left > above.left + 0.6 * row.size and not hanging
        unlisted = paragraph.role == "item" and row.left < above.left + (0.3 if hanging else -0.6) * row.size
        return not ((indented or unlisted) and ends_sentence(above.text))

    def _role(self, paragraph: _Paragraph) -> Role:
        first, last = paragraph.rows[0], paragraph.rows[-1]
        if paragraph.role == "aside" or _CAPTION.match(first.text):
            return "aside"
        stands_out = SMALLER * SMALLER * first.size > self.size or (
            not self._bold and all(row.bold for row in paragraph.rows)
        )
        if stands_out and len(paragraph.rows) <= _LONGEST_HEADING and not last.text.endswith("."):
            return "heading"
        return paragraph.role


def _opens_item(row: Row, above: _Paragraph | None) -> bool:
    """Return whether the row starts a list item. Wrapping, too, can leave a dash or a "12." there."""
    if BULLET.match(row.text):
        return True
    if not marker_of(row):
        return False
    if above is None or ends_sentence(above.rows[-1].text) or above.rows[-1].text.endswith((":", ";")):
        return True
    return above.role == "item" and abs(row.left - above.rows[0].left) < row.size / 2


def _edge(paragraph: _Paragraph, page: Sequence[Row]) -> float:
    """Return the right edge of its column, from the rest of the page if the paragraph is too short to show it."""
    first = paragraph.rows[0]
    own = max(row.right for row in paragraph.rows)
    if len(paragraph.rows) > 2:
        return own
    column = sorted(
        row.right for row in page if abs(row.left - first.left) < 3 * first.size and _same_size(row, first)
    )
    return max(own, column[len(column) * 3 // 4])


def _mended(paragraphs: Sequence[_Paragraph]) -> list[_Paragraph]:
    """Rejoin those that a page, a column, a figure or a table cut in mid-sentence."""
    mended: list[_Paragraph] = []
    unfinished: list[_Paragraph] = []
    for paragraph in paragraphs:
        first = paragraph.rows[0]
        unfinished = [each for each in unfinished[-8:] if first.page - each.rows[-1].page <= 2]
        if paragraph.role in ("heading", "aside"):
            # Code or a table straight below is part of the sentence, which cannot be quoted without it.
            unfinished = [each for each in unfinished if not _is_just_above(each.rows[-1], first)]
            mended.append(paragraph)
            continue
        # The longest first, as a running head or a figure's label may lie between the two halves.
        likely = sorted(unfinished, key=lambda each: each.rows[-1].left - each.rows[-1].right)
        start = next((each for each in likely if _resumes(each, paragraph)), None)
        if start:
            start.rows += paragraph.rows
            start.edge = paragraph.edge
        else:
            mended.append(paragraph)
        if start or ends_sentence(paragraph.rows[-1].text) or len(paragraph.rows) > 2:
            unfinished = [each for each in unfinished if not _same_size(each.rows[-1], first)]
        if not _is_finished(paragraph.rows[-1].text):
            unfinished.append(start or paragraph)
    return mended


def _is_just_above(row: Row, other: Row) -> bool:
    return row.page == other.page and 0 < row.y - other.y < 2.6 * row.size and row.text[-1] not in "-‐"


def _is_finished(text: str) -> bool:
    return classify(text, "it", capitalised=True) is Break.END


def _resumes(start: _Paragraph, rest: _Paragraph) -> bool:
    last, first = start.rows[-1], rest.rows[0]
    if rest.role == "item" or not _same_size(last, first):
        return False
    turned = first.page > last.page or first.y > last.y
    full = not _has_room(last, first, start.edge)
    if first.text[0].islower():
        return turned or full
    # Before a capital, both halves have to look like prose, and not like a running head.
    prose = len(rest.rows) > 1 or ends_sentence(first.text) or ". " in first.text
    kind = classify(last.text, first.text, capitalised=True)
    return (
        turned
        and prose
        and (kind is Break.INSIDE or (full and len(last.words) > 4 and not ends_sentence(last.text)))
    )


def _block(paragraph: _Paragraph, previous: _Paragraph | None, hyphenation: Hyphenation) -> Block:
    text, pages = "", [(0, paragraph.rows[0].page)]
    for line, row in zip(_lines(paragraph, hyphenation), paragraph.rows, strict=True):
        if row.page != pages[-1][1]:
            pages.append((len(text), row.page))
        text += line.replace("\xad", "")
    listed = previous is not None and previous.role == paragraph.role == "item"
    first = paragraph.rows[0]
    kind: OmissionKind = (
        "caption" if _CAPTION.match(first.text) else "code block" if first.monospaced else "table"
    )
    return Block(
        text,
        pages[0][1],
        paragraph.role,
        not listed,
        tuple(pages),
        kind=kind,
        level=1 / max(round(first.size), 1),
    )


def _lines(paragraph: _Paragraph, hyphenation: Hyphenation) -> Iterator[str]:
    """Yield each row's text with what follows it: nothing, a space, or a line break that the writer meant."""
    rows = paragraph.rows
    texts = [row.text for row in rows]
    if paragraph.role == "item":
        texts[0] = texts[0].removeprefix(marker_of(rows[0]))
    turns = (following.page != row.page or following.y >= row.y for row, following in pairwise(rows))
    columns = list(accumulate(turns, initial=0))
    edges = dict(sorted(zip(columns, (row.right for row in rows), strict=True)))  # the widest row of each
    for index, (row, following) in enumerate(pairwise(rows)):
        beside = columns[index] == columns[index + 1]
        edge = paragraph.edge if len(rows) == 2 else edges[columns[index]]
        meant = classify(row.text, following.text, capitalised=True) is not Break.INSIDE
        if beside and meant and paragraph.role != "heading" and _has_room(row, following, edge):
            yield f"{texts[index]}\n"
        else:
            yield "".join(hyphenation.joint(texts[index], following.text))
    yield texts[-1]


def _has_room(row: Row, following: Row, edge: float) -> bool:
    """Return whether the next word would have fitted easily."""
    word = following.words[0]
    return row.right + (word.right - word.left) < edge - 0.12 * (edge - row.left)


def _same_size(one: Row, other: Row) -> bool:
    return min(one.size, other.size) >= SMALLER * max(one.size, other.size)


def _pages(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 10} more" if len(numbers) > 10 else ""
    return f"page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{more}"
