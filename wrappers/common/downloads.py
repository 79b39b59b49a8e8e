"""Checked downloads. A file appears under its name only once it is whole and has the right checksum."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from wrappers.common.errors import ToolNotFound
from wrappers.common.files import replacing
from wrappers.common.progress import progress

_SECONDS_TO_CONNECT = 8
_SECONDS_OF_SILENCE = 60
_CHUNK_BYTES = 1 << 18


def download(url: str, target: Path, *, sha256: str | None) -> None:
    """Fetch `url` into `target`. A failure leaves whatever was there before."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)  # it would print each address to stderr
    try:
        with replacing(target) as temporary, ExitStack() as stack:
            downloader = pooch.HTTPDownloader(
                progressbar=_Bar(f"Downloading {target.name}", stack),
                chunk_size=_CHUNK_BYTES,
                timeout=(_SECONDS_TO_CONNECT, _SECONDS_OF_SILENCE),
            )
            pooch.retrieve(url, sha256, temporary.name, temporary.parent, downloader=downloader)
    except (OSError, ValueError) as error:  # requests raises the first, and a wrong checksum the second
        raise ToolNotFound(f"cannot download {url}: {root_cause(error)}") from error


def root_cause(error: BaseException) -> str:
    """Return the innermost reason for a failed request, without the layers that requests and urllib3 add."""
    while True:
        if (reply := getattr(error, "response", None)) is not None:
            return f"the server answered {reply.status_code} {reply.reason}"
        inner = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        if inner is None or isinstance(error, TimeoutError) or getattr(error, "strerror", None):
            return getattr(error, "strerror", None) or str(error) or type(error).__name__
        error = inner


class _Bar:
    """What pooch expects of a progress bar. It learns its total only once the reply has begun."""

    total = 0

    def __init__(self, description: str, stack: ExitStack) -> None:
        self._description = description
        self._done = 0
        self._stack = stack
        self._advance: Callable[[int], object] | None = None

    def update(self, count: int) -> None:
        if self._advance is None:
            self._advance = self._stack.enter_context(progress(self._description, self.total, unit="B"))
        count = min(count, max(self.total - self._done, 0))  # pooch counts the last chunk as a full one
        self._done += count
        self._advance(count)

    def reset(self) -> None:
        pass

    def close(self) -> None:
        pass
