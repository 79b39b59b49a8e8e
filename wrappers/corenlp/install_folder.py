"""The folder in our cache that takes CoreNLP's parts, and the turn-taking of runs that install them."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wrappers.common.errors import ToolFailed
from wrappers.common.files import cache_home

_log = logging.getLogger(__name__)


def corenlp_folder() -> Path:
    return cache_home() / "corenlp"


@contextmanager
def staging() -> Iterator[Path]:
    """Yield an empty scratch folder, to one run at a time. Finished files are renamed out of it."""
    import filelock

    folder = corenlp_folder()
    scratch = folder / "unfinished"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / "install.lock")
        try:
            held = lock.acquire(timeout=1)
        except filelock.Timeout:
            _log.info("Waiting for another run to finish installing CoreNLP")
            held = lock.acquire()
        with held:
            shutil.rmtree(scratch, ignore_errors=True)  # left by a run that was killed
            scratch.mkdir()
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise ToolFailed(
            f"cannot install CoreNLP in {folder}: {error.strerror or error}. "
            "Set ORDERING_HOME to a writable folder with 1 GB free."
        ) from error
