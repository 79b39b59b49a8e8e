"""Turns a user's bytes into lines of text, and says which encoding it took if that is not UTF-8."""

import codecs
import json
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ordering.errors import InputError, ReadError

_HEAD = 4096  # bytes from which the format and the encoding are judged
_LINE_END = re.compile(r"\r\n?|\n")
_UNDECODED = re.compile(r"[\x00\ud800-\udfff]")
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
    lines = list(decode_lines([data], name, encoding))
    for line in lines:
        if line.fault:
            raise ReadError(name, line.fault, line.number)
    return "\n".join(line.text for line in lines)


def decode_lines(chunks: Iterable[bytes], name: str, encoding: str | None = None) -> Iterator[Line]:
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
        for number, text in enumerate(_split(pieces), 1):
            text = text.lstrip("\ufeff") if number == 1 else text
            if not _UNDECODED.search(text):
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
        raise ReadError(name, "this is a binary file; give text, JSON Lines, CSV, HTML, PDF or .docx")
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


def _split(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the lines. Unlike a text stream, this does not hold one back to see whether LF follows its CR."""
    pending: list[str] = []
    after_cr = False
    for piece in pieces:
        *ended, rest = _LINE_END.split(piece.removeprefix("\n") if after_cr else piece)
        after_cr = piece.endswith("\r")
        for end in ended:
            yield "".join([*pending, end])
            pending.clear()
        pending.append(rest)
    yield "".join(pending).removesuffix("\x1a")  # the end-of-file mark of `copy` on Windows
