"""Read a PDF's rows of text, with their places and type, through PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from string import ascii_letters
from typing import Any, NamedTuple, TypeVar

from ordering.errors import ReadError
from ordering.limits import MAX_PAGES
from ordering.readers.blocks import missing_extra
from ordering.readers.formats.pdf_words import Row, Word, is_initial, with_initials, without_struck
from ordering.readers.input_file import InputFile
from ordering.readers.omissions import FURNITURE, Report
from ordering.readers.scripts import in_prose, is_note_mark
from ordering.readers.symbol_fonts import drawn

_Key = TypeVar("_Key")
_PDFIUM = threading.Lock()  # the library is not safe among threads
DAMAGED = "this PDF is damaged; download or export it again"
_LOCKED = "this PDF is encrypted; open it with its password and save a copy that has none"
_BOLD = re.compile(rb"bold|black|heavy|demi|medi\b|mediital|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED = re.compile(rb"courier|mono(?!type)|consol|menlo|cmtt|sftt|nimbusmon", re.IGNORECASE)
_SYMBOL = re.compile(rb"(?:^|\+)(?:Open|Standard)?Symbol")
_PRIVATE = re.compile("[\uf020-\uf07e\uf0a0-\uf0f2]")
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


class Pdf(NamedTuple):
    pages: list[list[Row]]  # in the order in which the text is drawn, which is nearly always that of reading
    pictured: list[int]  # pages with something on them, but no text
    damaged: list[int]
    producer: str


def read_pdf(file: InputFile) -> Pdf:
    data, name = file.data(), file.name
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
            if len(document) > MAX_PAGES:
                raise ReadError(name, f"it has {len(document):,} pages; the limit is {MAX_PAGES:,}")
            pdf = Pdf([], [], [], _producer(raw, document))
            for number in range(1, len(document) + 1):
                try:
                    with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                        pdf.pages.append(_rows(raw, page, text.raw, number, partial(file.leave_out, number)))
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


def _rows(raw: Any, page: Any, text: Any, number: int, report: Report) -> list[Row]:
    for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        report("picture", "")
    angled = [found for run in _runs(raw, text) if (found := _word(raw, text, *run))]
    if not angled:
        return []
    # Text at another angle is a watermark, a stamp or the label of an axis.
    upright = commonest((angle, len(word.text)) for angle, word in angled)
    left, foot, right, top = page.get_bbox()
    foot, top = sorted(_turned(x, y, upright)[1] for x, y in ((left, foot), (right, top)))
    if slanted := " ".join(word.text for angle, word in angled if angle != upright):
        report(FURNITURE, slanted)
    words = [word for angle, word in angled if angle == upright]
    groups: list[list[Word]] = []
    for word in words:
        if not groups or not _is_beside(groups[-1][-1], word):
            groups.append([])
        groups[-1].append(word)
    rules = [] if upright else _rules(raw, page)
    unstruck = (without_struck(group, rules, report) for group in with_initials(groups))
    return [row for group in unstruck if group and (row := _row(group, number, foot, top, report))]


def _rules(raw: Any, page: Any) -> list[tuple[float, float, float]]:
    """Return the height and the two ends of each thin, level line, from the foot of the page up."""
    boxes = (each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))
    return sorted(
        ((low + high) / 2, left, right) for left, low, right, high in boxes if high - low < 2.5 < right - left
    )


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
            moved = abs(x.value - baseline[0]) > 0.5 and abs(y.value - baseline[1]) > 0.6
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
    if _SYMBOL.search(font.value) or _PRIVATE.search(characters):
        characters = "".join(_drawn(raw, text, *each) for each in enumerate(characters, first))
    return angle, Word(_spelt(characters), left, right, baseline, size, bold, monospaced, spaced)


def _drawn(raw: Any, text: Any, index: int, character: str) -> str:
    """Return the sign, if the font is Symbol and the file gives only the place of a letter in it."""
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
    is_place = _SYMBOL.search(font.value) and (_PRIVATE.match(character) or character in ascii_letters)
    return drawn(character, "Symbol")[0].text if is_place else character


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
    if is_initial(previous, word) or is_initial(word, previous):
        return False
    return abs(word.y - previous.y) < 0.6 * size and word.left > previous.left - size


def _row(words: Sequence[Word], page: int, foot: float, top: float, report: Report) -> Row | None:
    size, y = commonest(((round(word.size, 1), round(word.y, 1)), len(word.text)) for word in words)
    kept: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=True):
        before = (kept[-1].text + " " * word.spaced) if kept else ""
        after = "" if following is None else " " * following.spaced + following.text
        shift = (word.y - y) / size if word.size < 0.9 * size else 0
        if shift > 0.2 and is_note_mark(word.text, before, after):
            report("note mark", word.text)
        else:
            kept.append(
                word if -0.05 < shift <= 0.2 else word._replace(text=in_prose(word.text, shift > 0, before))
            )
    if not kept or not size:
        return None
    pieces = [kept[0].text]
    for previous, word in pairwise(kept):
        spaced = word.spaced or (word.left - previous.right > 0.15 * size and word.text[0] not in ".,;:?!)")
        pieces.append(f" {word.text}" if spaced else word.text)
    margin = min(y - foot, top - y) / ((top - foot) or 1)
    return Row(tuple(kept), "".join(pieces), page, y, size, margin, kept[0].left != words[0].left)
