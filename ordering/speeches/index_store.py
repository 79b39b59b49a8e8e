"""The index's file: where it is, its tables, and bringing them up to date with the sources."""

import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ordering.errors import BadRecord, ReadError, ResourceError
from ordering.readers.folders import os_cause
from ordering.readers.omissions import warn_of_omissions
from ordering.readers.outline import Setting
from ordering.readers.sections import Section
from ordering.speeches.sources import Source
from ordering.storage.database import DamageError, Database
from wrappers.common.files import replacing
from wrappers.common.progress import progress

FORMAT_VERSION = 2  # format 1 lacks the table `settings`, which opening it adds
SPAN = 1 << 32  # a sentence's rowid is its file's id times this, plus its position in the file

_NO_SETTING = Setting()
_SECONDS_BETWEEN_COMMITS = 1.0  # the most work that an interruption loses, beyond the file being read
_OTHERS_TRIED = 20  # the latest indexes, of which a new one may start as a copy
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS birth (mark BLOB NOT NULL);
    INSERT INTO birth SELECT randomblob(16) WHERE NOT EXISTS (SELECT * FROM birth);
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL UNIQUE,
        stamp TEXT, digest TEXT, sentences INTEGER NOT NULL DEFAULT 0, fault TEXT
    );
    CREATE VIRTUAL TABLE IF NOT EXISTS sentences USING fts5(
        text, document UNINDEXED, label UNINDEXED, page UNINDEXED, checksum UNINDEXED,
        tokenize = 'porter unicode61 remove_diacritics 2'
    );
    CREATE TABLE IF NOT EXISTS settings (id INTEGER PRIMARY KEY, setting TEXT NOT NULL)
"""


class Stored(NamedTuple):
    """A row of `files`."""

    id: int
    stamp: str | None
    digest: str | None
    sentences: int
    fault: str | None


class Contents(NamedTuple):
    birth: bytes  # differs once the file has been rebuilt, and its ids mean something else
    files: list[Stored]  # one for each source
    fresh: set[int]  # the ids of those that were read just now


def database_for(roots: Sequence[str], folder: Path) -> Database:
    """Return the index of these sources. Each set has its own, since BM25 weighs a word by the whole table."""
    name = hashlib.sha256(json.dumps(roots).encode()).hexdigest()[:16]
    return Database(folder / f"{name}.sqlite", "speech index", FORMAT_VERSION, _SCHEMA)


def update(database: Database, sources: Sequence[Source]) -> Contents:
    with database.alone():
        if not database.path.exists():
            _start_from_another(database.path, sources)
        return database.run(lambda connection: _update(connection, sources))


def birth_of(connection: sqlite3.Connection) -> bytes:
    connection.text_factory = lambda data: data.decode(errors="replace")  # the checksums tell of damage
    row = connection.execute("SELECT mark FROM birth").fetchone()
    if row is None:
        raise DamageError("a row is missing")
    return row[0]  # type: ignore[no-any-return]


def checksum(text: object, document: object, label: object, page: object, setting: object = None) -> int:
    """Return a row's checksum. SQLite would not notice a changed letter, and a quotation must be exact."""
    return zlib.crc32(f"{text}\0{document}\0{label}\0{page}{setting or ''}".encode())


def read_setting(stored: str | None) -> Setting:
    if stored is None:
        return _NO_SETTING
    setting = Setting(*json.loads(stored))
    return setting._replace(section=setting.section and Section(*setting.section))


def storable(text: str) -> str:
    """Return the text with U+FFFD for each lone surrogate, which SQLite refuses."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _start_from_another(path: Path, sources: Sequence[Source]) -> None:
    """Copy the index that shares most with these sources, so that naming one more does not read all again."""
    keys = {os.fsencode(source.key) for source in sources}
    with suppress(sqlite3.Error, OSError):
        others = sorted(path.parent.glob("*.sqlite"), key=lambda other: -other.stat().st_mtime_ns)
        worth, best = max(
            ((_worth(other, keys), other) for other in others[:_OTHERS_TRIED]), default=(0, path)
        )
        if worth > 0:
            Path(f"{path}-journal").unlink(missing_ok=True)  # it would be played into the copy
            with (
                replacing(path) as temporary,
                _glance(best) as old,
                closing(sqlite3.connect(temporary)) as new,
            ):
                old.execute("BEGIN").execute("SELECT * FROM birth").fetchall()  # a backup alone would wait
                old.backup(new)
                with new:
                    new.execute("UPDATE birth SET mark = randomblob(16)")


def _worth(other: Path, keys: set[bytes]) -> float:
    """Return the sentences that a copy would save reading, less the work of removing those that are not wanted."""
    with suppress(sqlite3.Error, TypeError, ValueError), _glance(other) as connection:
        if connection.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,):
            rows = connection.execute("SELECT key, sentences FROM files")
            return float(sum(count if key in keys else -count / 4 for key, count in rows))
    return 0


def _glance(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0))


def _update(connection: sqlite3.Connection, sources: Sequence[Source]) -> Contents:
    birth = birth_of(connection)
    rows = connection.execute("SELECT key, id, stamp, digest, sentences, fault FROM files")
    stored = {key: Stored(*rest) for key, *rest in rows}
    if not all(isinstance(file.sentences, int) for file in stored.values()):
        raise DamageError("a count is not a number")
    known = [stored.pop(os.fsencode(source.key), None) for source in sources]
    files = [file or _add(connection, source) for file, source in zip(known, sources, strict=True)]
    for vanished in stored.values():
        _clear(connection, vanished.id)
        connection.execute("DELETE FROM files WHERE id = ?", [vanished.id])

    stale = [
        place
        for place, source in enumerate(sources)
        if not source.stamp or source.stamp != files[place].stamp
    ]
    fresh: set[int] = set()
    omitted: Counter[str] = Counter()
    committed = time.monotonic()
    with progress("Indexing", sum(sources[place].size for place in stale), "B") as advance:
        for place in stale:
            with _within(advance, sources[place].size) as step:
                file, was_read = _renew(connection, sources[place], files[place], step, omitted)
            if was_read:
                fresh.add(file.id)
            if file != files[place]:
                connection.execute(
                    "UPDATE files SET stamp = ?2, digest = ?3, sentences = ?4, fault = ?5 WHERE id = ?1", file
                )
                files[place] = file
            if time.monotonic() - committed >= _SECONDS_BETWEEN_COMMITS:
                connection.commit()
                committed = time.monotonic()
    warn_of_omissions("the sources read just now", omitted)
    return Contents(birth, files, fresh)


@contextmanager
def _within(advance: Callable[[int], object], size: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that reports progress through one file. Its steps add up to the file's size."""
    left = size

    def step(characters: int) -> None:
        nonlocal left
        advance(done := min(characters, left))
        left -= done

    yield step
    step(left)


def _add(connection: sqlite3.Connection, source: Source) -> Stored:
    cursor = connection.execute("INSERT INTO files (key) VALUES (?)", [os.fsencode(source.key)])
    return Stored(cursor.lastrowid or 0, None, None, 0, None)


def _renew(
    connection: sqlite3.Connection,
    source: Source,
    file: Stored,
    step: Callable[[int], None],
    omitted: Counter[str],
) -> tuple[Stored, bool]:
    """Read a source if it changed. Return its new row and whether it was read. An OS error is retried next time."""
    fault, digest, lasting = source.fault, None, False
    if fault is None:
        try:
            digest = source.digest()
            if digest and digest == file.digest:
                return file._replace(stamp=source.stamp), False
            if file.sentences:
                _clear(connection, file.id)
            count, fault = _insert(connection, source, file.id, step, omitted)
            return Stored(file.id, source.stamp, digest, count, fault), True
        except ReadError as error:
            fault = error.cause if error.line is None else f"line {error.line}: {error.cause}"
            lasting = not isinstance(error.__cause__, OSError)
        except OSError as error:
            fault = os_cause(error)
        except ResourceError as error:
            if source.is_corpus:
                raise
            fault = str(error).removeprefix(f"{source.name}: ")
    _clear(connection, file.id)
    stamps = (source.stamp, digest) if lasting else (None, None)
    return Stored(file.id, *stamps, 0, storable(fault)), False


def _insert(
    connection: sqlite3.Connection,
    source: Source,
    file: int,
    step: Callable[[int], None],
    omitted: Counter[str],
) -> tuple[int, str | None]:
    """Insert a source's sentences. Return their number, and what was wrong with any records."""
    count = bad = 0
    first_fault = ""
    for number, document in enumerate(source.documents(omitted)):
        if isinstance(document, BadRecord):
            bad += 1
            first_fault = first_fault or storable(f"line {document.line}: {document.error}")
            continue
        label = document.id and storable(document.id)
        rows = [(storable(text), number, label, page) for text, page, _ in document.sentences]
        settings = [None if each == _NO_SETTING else json.dumps(each) for *_, each in document.sentences]
        numbered = list(enumerate(zip(rows, settings, strict=True), file * SPAN + count))
        connection.executemany(
            "INSERT INTO sentences (rowid, text, document, label, page, checksum) VALUES (?, ?, ?, ?, ?, ?)",
            [(rowid, *row, checksum(*row, setting)) for rowid, (row, setting) in numbered],
        )
        connection.executemany(
            "INSERT INTO settings VALUES (?, ?)", [(rowid, each) for rowid, (_, each) in numbered if each]
        )
        count += len(rows)
        step(sum(len(row[0]) for row in rows))
    if not bad:
        return count, None
    more = f" (and {bad - 1:,} more)" if bad > 1 else ""
    return count, f"{first_fault}{more}{'; the rest was read' if count else ''}"


def _clear(connection: sqlite3.Connection, file: int) -> None:
    for table in ("sentences", "settings"):
        connection.execute(
            f"DELETE FROM {table} WHERE rowid >= ? AND rowid < ?", [file * SPAN, (file + 1) * SPAN]
        )
