"""An open file or stream with the user's options, as every reader is given it."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import tee
from pathlib import Path, PurePath
from typing import BinaryIO, Literal

from ordering.errors import ReadError
from ordering.readers.decoding import Line, check_encoding, decode_lines, peek
from ordering.readers.folders import os_cause

Kind = Literal["auto", "lines", "prose", "jsonl", "csv"]

_CHUNK = 1 << 16
_FENCE = re.compile(r"\s*```\w*\s*")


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
        self.head, self._chunks = peek(self._read())
        self._lines = decode_lines(self._chunks, self.name, self.encoding)

    def data(self) -> bytes:
        return b"".join(self._chunks)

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

    def _read(self) -> Iterator[bytes]:
        """Yield whatever has arrived, without waiting for a buffer to fill."""
        source = self.source
        try:
            if isinstance(source, Path) and source.is_dir():
                raise ReadError(self.name, "this is a folder; name a file in it")
            with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
                read = getattr(stream, "read1", stream.read)
                while chunk := read(_CHUNK):
                    yield chunk
        except OSError as error:
            raise ReadError(self.name, os_cause(error)) from error
