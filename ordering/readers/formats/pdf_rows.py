"""Read a PDF's rows of text, with their places and type, through PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from ordering.errors import ReadError
from ordering.readers.blocks import missing_extra
from ordering.readers.superscripts import superscript

_Key = TypeVar("_Key")
_PDFIUM = threading.Lock()  # the library is not safe among threads
DAMAGED = "this PDF is damaged; download or export it again"
_LOCKED = "this PDF is encrypted; open it with its password and save a copy that has none"
_BOLD = re.compile(rb"bold|black|heavy|demi|medi\b|mediital|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED = re.compile(rb"courier|mono(?!type)|consol|menlo|cmtt|sftt|nimbusmon", re.IGNORECASE)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# TeX's bitmap fonts do not say what their signs are. These are their places in its usual encoding.
_TEX_SIGNS = {
    0x10: "“",
    0x11: "”",
    0x15: "–",
    0x16: "—",
    0x1B: "ff",
    0x1C: "fi",
    0x1D: "fl",
    0x1E: "ffi",
    0x1F: "ffl",
}
_HYPHENS = {0x02: "-", 0xFFFE: "-"}  # PDFium's marks for a hyphen at the end of a line
_ACCENTS = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¸": "\u0327",
    "ˇ": "\u030c",
}
_LOOSE_ACCENT = re.compile(
    r"([´¨ˆ˜¸ˇ]|(?<=\w)`)([aeiouyıncszrAEIOUNCSZ])"
)  # TeX draws it apart from its letter


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of its baseline, up from the foot of the page
    size: float
    bold: bool
    monospaced: bool
    spaced: bool  # whether a space comes before it


@dataclass(frozen=True, slots=True)
class Row:
    words: tuple[Word, ...]
    text: str
    page: int
    y: float
    size: float
    margin: float  # its distance from the top or the foot of the page, as a share of the page's height
    noted: bool  # whether a footnote's mark came before it

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words)

    @property
    def monospaced(self) -> bool:
        return all(word.monospaced for word in self.words)


class Pdf(NamedTuple):
    pages: list[list[Row]]  # in the order in which the text is drawn, which is nearly always that of reading
    pictured: list[int]  # pages with something on them, but no text
    damaged: list[int]
    producer: str


def read_pdf(data: bytes, name: str) -> Pdf:
    try:
        import pypdfium2
    except ImportError as error:
        raise missing_extra(name, "PDFs", "pypdfium2") from error
    raw = pypdfium2.raw
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise ReadError(name, _LOCKED if locked else DAMAGED) from error
        with closing(document):
            pdf = Pdf([], [], [], _producer(raw, document))
            for number in range(1, len(document) + 1):
                try:
                    with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                        pdf.pages.append(_rows(raw, page, text.raw, number))
                        if not pdf.pages[-1] and raw.FPDFPage_CountObjects(page) > 0:
                            pdf.pictured.append(number)
                except pypdfium2.PdfiumError:
                    pdf.damaged.append(number)
    if not pdf.pages:
        raise ReadError(name, DAMAGED)
    return pdf


def commonest(weighted: Iterable[tuple[_Key, int]]) -> _Key:
    totals: Counter[_Key] = Counter()
    for key, weight in weighted:
        totals[key] += weight
    return totals.most_common(1)[0][0]


def _producer(raw: Any, document: Any) -> str:
    buffer = ctypes.create_string_buffer(512)
    raw.FPDF_GetMetaText(document, b"Producer", buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def _rows(raw: Any, page: Any, text: Any, number: int) -> list[Row]:
    angled = [found for run in _runs(raw, text) if (found := _word(raw, text, *run))]
    if not angled:
        return []
    # Text at another angle is a watermark, a stamp or the label of an axis.
    upright = commonest((angle, len(word.text)) for angle, word in angled)
    left, foot, right, top = page.get_bbox()
    foot, top = sorted(_turned(x, y, upright)[1] for x, y in ((left, foot), (right, top)))
    groups: list[list[Word]] = []
    for word in (word for angle, word in angled if angle == upright):
        if not groups or not _is_beside(groups[-1][-1], word):
            groups.append([])
        groups[-1].append(word)
    return [row for group in groups if (row := _row(group, number, foot, top))]


def _runs(raw: Any, text: Any) -> Iterator[tuple[str, int, int, bool]]:
    """Yield each run of characters on one baseline: its text, first and last index, and whether a space led."""
    x, y = ctypes.c_double(), ctypes.c_double()
    characters: list[str] = []
    first, spaced, baseline = 0, False, (0.0, 0.0)
    count = raw.FPDFText_CountChars(text)
    for index in range(count + 1):
        code = raw.FPDFText_GetUnicode(text, index) if index < count else 0x20
        blank = code in (0x20, 0x09, 0x0A, 0x0D, 0xA0)
        moved = False
        if not blank:
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            moved = abs(x.value - baseline[0]) > 0.5 and abs(y.value - baseline[1]) > 1.5
            baseline = (x.value, y.value)
        if characters and (blank or (moved and not _is_accented(characters[-1], code))):
            yield "".join(characters), first, index - 1, spaced
            characters, spaced = [], False
        if blank:
            spaced = spaced or (code != 0x0D and code != 0x0A)
        else:
            first = first if characters else index
            characters.append(chr(code) if 0 < code <= 0x10FFFF else "\ufffd")


def _is_accented(previous: str, code: int) -> bool:
    return previous in _ACCENTS or (code < 0x300 and chr(code) in _ACCENTS)


def _word(
    raw: Any, text: Any, characters: str, first: int, last: int, spaced: bool
) -> tuple[int, Word] | None:
    """Return the angle of its baseline in degrees, and the word as it would lie if that were level."""
    matrix, box, font = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, first, matrix)
    raw.FPDFText_GetCharOrigin(text, first, x, y)
    raw.FPDFText_GetLooseCharBox(text, last, box)
    raw.FPDFText_GetFontInfo(text, first, font, len(font), None)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = abs(raw.FPDFText_GetFontSize(text, first)) * scale
    if not math.isfinite(size + x.value + y.value + box.left + box.right + box.top + box.bottom) or not size:
        return None
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) * 5 % 360
    left, baseline = _turned(x.value, y.value, angle)
    right = max(_turned(box.left, box.bottom, angle)[0], _turned(box.right, box.top, angle)[0])
    bold, monospaced = bool(_BOLD.search(font.value)), bool(_MONOSPACED.search(font.value))
    return angle, Word(_spelt(characters), left, right, baseline, size, bold, monospaced, spaced)


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def _spelt(characters: str) -> str:
    text = characters.translate(_LIGATURES | _TEX_SIGNS | _HYPHENS)
    if text.isascii() and "`" not in text:
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji comes in two halves
    return _LOOSE_ACCENT.sub(
        lambda pair: unicodedata.normalize("NFC", pair[2].replace("ı", "i") + _ACCENTS[pair[1]]), text
    )


def _is_beside(previous: Word, word: Word) -> bool:
    size = max(previous.size, word.size)
    return abs(word.y - previous.y) < 0.6 * size and word.left > previous.left - size


def _row(words: Sequence[Word], page: int, foot: float, top: float) -> Row | None:
    size, y = commonest(((round(word.size, 1), round(word.y, 1)), len(word.text)) for word in words)
    kept: list[Word] = []
    for word in words:
        raised = word.y > y + 0.2 * size and word.size < 0.9 * size
        if text := superscript(word.text, kept[-1].text if kept else "") if raised else word.text:
            kept.append(word._replace(text=text))
    if not kept or not size:
        return None
    pieces = [kept[0].text]
    for previous, word in pairwise(kept):
        spaced = word.spaced or (word.left - previous.right > 0.15 * size and word.text[0] not in ".,;:?!)")
        pieces.append(f" {word.text}" if spaced else word.text)
    margin = min(y - foot, top - y) / ((top - foot) or 1)
    return Row(tuple(kept), "".join(pieces), page, y, size, margin, kept[0].left != words[0].left)
