"""Our cache folder, and files that appear whole or not at all."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path


def cache_home() -> Path:
    """Return ORDERING_HOME, else the platform's cache folder. It may not exist yet."""
    if named := os.environ.get("ORDERING_HOME"):
        return Path(named).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("sentence-ordering", appauthor=False)


@contextmanager
def naming(target: Path | str) -> Iterator[None]:
    """Give an OSError the name of what was being written. That of a full disk has none."""
    try:
        yield
    except OSError as error:
        if error.filename is None or str(error.filename).endswith(".tmp"):
            error.filename = str(target)
        raise


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary name beside `target`, which takes its place if the block succeeds."""
    temporary = target.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    try:
        with naming(target):
            yield temporary
            temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def write_text(target: Path, text: str) -> None:
    """Write UTF-8 with LF line ends, as `write_bytes` does."""
    write_bytes(target, text.encode())


def write_bytes(target: Path, data: bytes) -> None:
    """Write a file atomically. A device or a pipe is written to, not replaced."""
    is_stream = target.exists() and not target.is_file()
    with naming(target), nullcontext(target) if is_stream else replacing(target) as temporary:
        temporary.write_bytes(data)


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
