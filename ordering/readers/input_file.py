"""An open file or stream with the user's options, as every reader is given it."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import tee
from pathlib import Path, PurePath
from typing import BinaryIO, Literal

from ordering.errors import ReadError
from ordering.limits import MAX_FILE_BYTES, MAX_LINE_BYTES, megabytes
from ordering.readers.decoding import Line, check_encoding, decode, decode_lines, peek
from ordering.readers.folders import os_cause
from ordering.readers.omissions import Omission, OmissionKind

Kind = Literal["auto", "lines", "prose", "jsonl", "csv"]

_CHUNK = 1 << 16
_JSON_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*[{\[]")  # programs write one on a single line
_FENCE = re.compile(r"\s*```\w*\s*")


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise ReadError(name, "it is too large for the memory that is free; divide it") from error


@dataclass
class InputFile:
    source: Path | BinaryIO  # a stream is left open
    name: str  # for messages; a stream's suffix is taken from it
    kind: Kind = "auto"
    one_text: bool = False
    encoding: str | None = None
    quoting: bool = False  # whether it is a source for a speech, rather than texts to order

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        self.suffix = (self.source if isinstance(self.source, Path) else PurePath(self.name)).suffix.lower()
        self.omitted: list[Omission] = []
        self._arriving, self._size = self._read(), 0
        self._held: deque[bytes] = deque()
        self.head, self._chunks = peek(self._held_or_arriving())
        longest = MAX_FILE_BYTES if _JSON_ARRAY.match(self.head) else MAX_LINE_BYTES
        if longest == MAX_FILE_BYTES and isinstance(self.source, Path):
            self.hold()
        self._lines = decode_lines(self._chunks, self.name, self.encoding, longest)
        self._data: bytes | None = None

    def leave_out(self, line: int, kind: OmissionKind, text: str = "") -> None:
        self.omitted.append(Omission(kind, line, " ".join(text.split())))

    def hold(self) -> None:
        """Take in the rest of the file, for a reader that needs it whole. Raises ReadError if it is too large."""
        size = self.source.stat().st_size if isinstance(self.source, Path) else 0
        while max(size, self._size) <= MAX_FILE_BYTES:
            if (chunk := next(self._arriving, None)) is None:
                return
            self._held.append(chunk)
        cause = f"it is larger than {megabytes(MAX_FILE_BYTES)}, the limit for all formats but JSON Lines; divide it"
        raise ReadError(self.name, cause)

    def data(self) -> bytes:
        if self._data is None:
            self.hold()
            self._data = b"".join(self._chunks)
        return self._data

    def text(self) -> str:
        """Return the whole text, with LF line ends. Raises ReadError."""
        return decode(self.data(), self.name, self.encoding)

    def lines(self, *, keep: bool = False, fences: bool = False) -> Iterator[Line]:
        """Yield the lines as they arrive. With `keep`, they can be read again.

        Data copied from a chat or a README often keeps its Markdown fence, which is blanked unless `fences`.
        """
        lines = self._lines
        if keep:
            self._lines, lines = tee(lines)
        return (
            lines
            if fences
            else (Line(each.number, "") if _FENCE.fullmatch(each.text) else each for each in lines)
        )

    def _held_or_arriving(self) -> Iterator[bytes]:
        while chunk := self._held.popleft() if self._held else next(self._arriving, b""):
            yield chunk

    def _read(self) -> Iterator[bytes]:
        """Yield whatever has arrived, without waiting for a buffer to fill."""
        source = self.source
        try:
            if isinstance(source, Path) and source.is_dir():
                raise ReadError(self.name, "this is a folder; name a file in it")
            with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
                read = getattr(stream, "read1", stream.read)
                while chunk := read(_CHUNK):
                    self._size += len(chunk)
                    yield chunk
        except OSError as error:
            raise ReadError(self.name, os_cause(error)) from error
