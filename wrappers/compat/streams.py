"""Reading files and pipes, compressed or not, in runs of whole lines; writing results."""

import importlib
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from wrappers.common.files import replacing
from wrappers.compat.failure import Refused

CHUNK_BYTES = 1 << 19  # the arrays made from one chunk stay in the processor's cache
_DECOMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def chunks(name: str | None) -> Iterator[bytes]:
    """Yield whole lines of a file, or of stdin for None. Every chunk ends in LF, even if the file does not."""
    damage: tuple[type[Exception], ...] = (EOFError, OSError, zlib.error)
    with ExitStack() as stack:
        stream: BinaryIO = sys.stdin.buffer if name is None else stack.enter_context(Path(name).open("rb"))
        if module_name := _DECOMPRESSORS.get(Path(name or "").suffix):
            module = importlib.import_module(module_name)
            stream = stack.enter_context(module.open(stream))
            damage += (getattr(module, "LZMAError", OSError),)
        try:
            chunk = (stream.read(CHUNK_BYTES) + stream.readline()).removeprefix(_BYTE_ORDER_MARK)
            while chunk:
                yield chunk if chunk.endswith(b"\n") else chunk + b"\n"
                chunk = stream.read(CHUNK_BYTES) + stream.readline()
        except damage as error:
            raise Refused(f"{name or 'stdin'} cannot be read: {error}") from None


def check_writable(name: str) -> None:
    """Catch a mistyped destination before the work, not after it."""
    path = Path(name)
    if path.is_dir():
        raise Refused(f"cannot write {name}: it is a folder")
    if not path.parent.is_dir():
        raise Refused(f"cannot write {name}: the folder {path.parent} does not exist")


def write_result(name: str, content: bytes) -> None:
    """Write a result. A regular file appears whole or not at all; links, pipes and devices are written through."""
    path = Path(name)
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(content)
        else:
            with replacing(path) as temporary:
                temporary.write_bytes(content)
    except OSError as error:
        raise Refused(f"cannot write {name}: {error.strerror}") from None
