"""Keeps two runs from writing the same output at once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ordering.errors import InputError

_log = logging.getLogger(__name__)


@contextmanager
def claimed(target: Path) -> Iterator[None]:
    """Hold a lock beside a file or folder, or raise InputError if another run does. A killed run holds none."""
    import filelock

    real = target.resolve()
    place = next(each for each in real.parents if each.is_dir()) if real.parents else real
    # The name is shortened, as the target's own may be as long as the system allows.
    path = place / f".{'-'.join(real.relative_to(place).parts)[-60:]}.lock"
    lock = filelock.FileLock(path, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout as error:
        raise InputError(f"another run is writing {target}; wait for it, or name another") from error
    except OSError as error:  # a folder may be writable though its parent is not
        _log.debug("Cannot lock %s: %s", target, error)
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes it on release
            path.unlink()
        lock.release()
