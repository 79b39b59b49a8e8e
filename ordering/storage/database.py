"""A SQLite file in our cache, shared by all runs. Whatever it loses can be computed again."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ordering.errors import ResourceError

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_SECONDS_TO_WAIT_FOR_A_WRITER = 120
# The last two: one of our tables is gone, or its index contradicts it.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class DamageError(sqlite3.DatabaseError):
    """The file is damaged. An action raises it for damage that SQLite cannot see."""


class UnwritableError(ResourceError):
    """The file or its folder cannot be used."""


class Database:
    """A SQLite file that is rebuilt if damaged, and refused if of a newer format. Safe among threads and processes.

    No connection outlasts a call, so a file that another run has rebuilt or deleted is never written to.
    """

    def __init__(self, path: Path, title: str, version: int, schema: str) -> None:
        """Open nothing yet. Two runs may both create the file, so `schema` must do no harm the second time."""
        self.path = path
        self._title, self._version, self._schema = title, version, schema
        self._lock = threading.RLock()
        self._alone = False

    def run(self, action: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Run the action in a transaction. If the file is damaged, run it again on an empty database."""
        with self._as_resource_error(), self._lock:
            with suppress(DamageError):
                return self._transact(action)
            with self.alone():
                try:
                    return self._transact(action)  # another run may have rebuilt it already
                except DamageError as error:
                    _log.warning(
                        "The %s %s is damaged (%s) and will be rebuilt", self._title, self.path, error
                    )
                Path(f"{self.path}-journal").unlink(missing_ok=True)
                self.path.unlink(missing_ok=True)
                return self._transact(action)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Hold the lock between processes, so that no other run rebuilds the file or enters such a block."""
        import filelock

        with self._as_resource_error(), self._lock:
            if self._alone:
                yield
                return
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(f"{self.path}.lock")
            try:
                lock.acquire(timeout=2)
            except filelock.Timeout:
                _log.info("Waiting for another run, which is writing the %s", self._title)
                lock.acquire()
            self._alone = True
            try:
                yield
            finally:
                self._alone = False
                lock.release()

    @contextmanager
    def _as_resource_error(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise UnwritableError(
                f"cannot use the {self._title} {self.path}: {getattr(error, 'strerror', None) or error}. "
                "Check the disk's free space and permissions, delete that file, or set ORDERING_HOME to another folder."
            ) from error

    def _transact(self, action: Callable[[sqlite3.Connection], _Result]) -> _Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # The default journal, not WAL, which fails on the network disks where home folders often are.
            with closing(sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER)) as database:
                self._check_format(database)
                with database:
                    return action(database)
        except UnicodeDecodeError as error:  # SQLite's message quotes the damaged schema
            raise DamageError("its text is garbled") from error
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise DamageError(error) from error
            raise

    def _check_format(self, database: sqlite3.Connection) -> None:
        [(version,)] = database.execute("PRAGMA user_version")
        if version > self._version:
            raise ResourceError(
                f"the {self._title} {self.path} has format {version}, and this version of "
                f"sentence-ordering reads format {self._version}. Upgrade, or delete that file, "
                "or set ORDERING_HOME to another folder."
            )
        if version < self._version:
            database.executescript(
                f"BEGIN IMMEDIATE; {self._schema}; PRAGMA user_version = {self._version}; COMMIT"
            )
