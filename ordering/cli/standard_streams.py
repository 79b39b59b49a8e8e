"""Makes the three standard streams safe to use, whatever state they are handed over in."""

import io
import os
import sys
from typing import Any, NoReturn

from ordering.errors import InputError


class _Closed(io.RawIOBase):
    """Stands in for a stream closed with `<&-` or `>&-`. Only a command that uses it fails."""

    def __init__(self, complaint: str) -> None:
        self._complaint = complaint

    def readable(self) -> bool:
        return True

    writable = readable

    def _refuse(self, *_: Any) -> NoReturn:
        raise InputError(self._complaint)

    readinto = write = _refuse


def prepare() -> None:
    # Fills each closed descriptor, or a file that we open would take it and catch a child's output.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("standard input is closed; name a file")))
    if sys.stdout is None:
        closed: Any = _Closed("standard output is closed; send it to a file")
        sys.stdout = io.TextIOWrapper(closed, write_through=True)
    if sys.stderr is None:
        sys.stderr = open(2, "w", closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="backslashreplace")


def discard_unwritable_output() -> None:
    """Drop output that cannot be flushed, or Python would complain at exit and change the exit code."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
