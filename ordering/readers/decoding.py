"""Turns a user's bytes into lines of text, and says which encoding it took if that is not UTF-8."""

import codecs
import json
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ordering.errors import InputError, ReadError
from ordering.limits import MAX_FILE_BYTES, MAX_LINE_BYTES, megabytes

TOO_LONG = "the line is longer than"

_CHUNK = 1 << 20
_HEAD = 4096  # bytes from which the format and the encoding are judged
_LINE_END = re.compile(r"\r\n?|\n")
_UNDECODED = re.compile(r"[\x00\ud800-\udfff]")
_SHIFT = re.compile(r"\x1b\$[()]?[@A-D]")  # such a file is all ASCII, so it would pass for UTF-8
_CONTEXT = b"so "  # a line of nothing but symbols, such as "£5", would otherwise be judged noise
_REMEDY = "save the file as UTF-8, or name its encoding with --encoding"

_log = logging.getLogger(__name__)

# Like "surrogateescape", which cannot stand in for the low bytes of a broken UTF-16 character.
codecs.register_error("ordering.mark", lambda error: ("\udc00", getattr(error, "end", 0)))


class Line(NamedTuple):
    number: int  # from 1
    text: str  # without its line end
    fault: str | None = None  # why it could not be decoded; `text` then has U+FFFD for the bad bytes


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"unknown encoding {encoding!r}; give a name such as cp1252 or shift_jis") from error


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return a whole file's text, without a byte-order mark and with LF line ends. Raises ReadError."""
    texts = []
    chunks = (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))
    for line in decode_lines(chunks, name, encoding, MAX_FILE_BYTES):
        if line.fault:
            raise ReadError(name, line.fault, line.number)
        texts.append(line.text)
    return "\n".join(texts)


def decode_lines(
    chunks: Iterable[bytes], name: str, encoding: str | None = None, longest: int = MAX_LINE_BYTES
) -> Iterator[Line]:
    """Yield each line as soon as its end arrives, then whatever follows the last line end, even if it is empty.

    Without an encoding, each line that is not UTF-8 is judged by itself, since a pipe cannot be rewound and
    files get concatenated. A file that is not text raises ReadError; a damaged line only has a `fault`.
    """
    head, chunks = peek(chunks)
    encoding = encoding or _wide_encoding(head, name)
    pieces = codecs.iterdecode(
        chunks, encoding or "utf-8", "ordering.mark" if encoding else "surrogateescape"
    )
    announced = False
    try:
        for number, (text, is_whole) in enumerate(_split(pieces, longest), 1):
            text = text.lstrip("\ufeff") if number == 1 else text
            if not is_whole:
                yield _damaged(number, text, f"{TOO_LONG} {megabytes(longest)}, which is the limit")
            elif not encoding and "\x1b$" in text and _SHIFT.search(text):
                yield _damaged(
                    number, text, f"the text is in ISO-2022, such as iso2022_jp, not UTF-8; {_REMEDY}"
                )
            elif not _UNDECODED.search(text):
                yield Line(number, text)
            elif "\0" in text:
                yield _damaged(number, text, "the line has NUL bytes, so the file is damaged or is not text")
            elif encoding or not _detect(
                _CONTEXT + (data := text.encode(errors="surrogateescape")), ["cp1252"]
            ):
                expected = encoding.upper() if encoding else "UTF-8 or Windows-1252"
                yield _damaged(number, text, f"the text is not valid {expected}; {_REMEDY}")
            else:
                if not announced:
                    message = "%s, line %d: not UTF-8, so read as Windows-1252 (cp1252); if that is wrong, %s"
                    _log.warning(message, name, number, _REMEDY)
                announced = True
                yield Line(number, data.decode("cp1252"))
    except UnicodeError as error:  # such as UTF-16 that was named, and has no byte-order mark
        raise ReadError(name, f"it cannot be read as {encoding}: {error}") from error


def peek(chunks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Return the opening bytes, and all the chunks again. It never waits for more than a line."""
    rest = iter(chunks)
    head = b""
    for chunk in rest:
        head += chunk
        if len(head) >= _HEAD or b"\n" in chunk or b"\r" in chunk:
            break
    return head[:_HEAD], chain([head], rest)


def _wide_encoding(head: bytes, name: str) -> str | None:
    """Return UTF-16 or UTF-32 if the file is in one of them."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        found: str | None = json.detect_encoding(head)
    elif b"\0" in head and not head.startswith((b'{"', codecs.BOM_UTF8)):  # there, damage costs one line
        found = _detect(head[: len(head) // 2 * 2], ["utf_8", "utf_16_le", "utf_16_be", "cp1252"])
    else:
        return None
    if found is None:
        raise ReadError(
            name, "this is a binary file; give text, JSON Lines, CSV, HTML, PDF or an office file"
        )
    if found in ("utf_8", "cp1252"):
        return None
    _log.info("%s: read as %s; --encoding names another", name, found := found.replace("_", "-").upper())
    return found


def _detect(data: bytes, candidates: list[str]) -> str | None:
    """Return the likeliest candidate, if any is plausible.

    More code pages would misread Western text, and a lower threshold would refuse lines with many symbols.
    """
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=candidates, threshold=1.0, preemptive_behaviour=False).best()
    return best.encoding if best else None


def _damaged(number: int, text: str, fault: str) -> Line:
    return Line(number, _UNDECODED.sub("\ufffd", text), fault)


def _split(pieces: Iterable[str], longest: int) -> Iterator[tuple[str, bool]]:
    """Yield each line and whether it is whole. Of one that is too long, the start comes at once.

    Unlike a text stream, this does not hold a line back to see whether LF follows its CR.
    """
    pending: list[str] = []
    size, after_cr = 0, False
    for piece in pieces:
        piece, after_cr = piece.removeprefix("\n") if after_cr else piece, piece.endswith("\r")
        parts = _LINE_END.split(piece) if "\n" in piece or "\r" in piece else [piece]
        for index, part in enumerate(parts):
            if index:
                if size <= longest:
                    yield "".join(pending), True
                pending, size = [], 0
            if size <= longest:
                pending.append(part)
                size += len(part) if part.isascii() else len(part.encode(errors="replace"))
                if size > longest:
                    yield "".join(pending)[:_HEAD], False
    if size <= longest:
        yield "".join(pending).removesuffix("\x1a"), True  # the end-of-file mark of `copy` on Windows
