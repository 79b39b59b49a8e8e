"""Temporary folders that do not pile up: a feature file can take gigabytes."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

_PREFIX = "sentence-ordering-step-"
_LOCK = "in-use.lock"
_SECONDS_TO_TAKE_THE_LOCK = 60


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a temporary folder. If we are killed before it is removed, the next run removes it."""
    from filelock import FileLock

    _remove_abandoned(Path(tempfile.gettempdir()))
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        folder = Path(name).absolute()
        with FileLock(folder / _LOCK):
            yield folder


@cache  # once in a process
def _remove_abandoned(parent: Path) -> None:
    from filelock import FileLock

    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # such as filelock's Timeout, for a folder in use
            status = folder.lstat()
            ours = not folder.is_symlink() and (sys.platform == "win32" or status.st_uid == os.getuid())
            if ours and time.time() - status.st_mtime > _SECONDS_TO_TAKE_THE_LOCK:
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)
