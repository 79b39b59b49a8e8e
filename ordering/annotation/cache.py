"""Caches annotations in a SQLite file that all runs share. Lost records are computed again."""

import hashlib
import json
import logging
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ordering.storage.database import DamageError, Database
from wrappers.common.files import cache_home

FORMAT_VERSION = 1

_log = logging.getLogger(__name__)
_KEYS_IN_A_QUERY = 500
_SCHEMA = "CREATE TABLE IF NOT EXISTS records (key BLOB PRIMARY KEY, record BLOB NOT NULL)"
_INSERT = "REPLACE INTO records VALUES (?, ?)"
# Reads the key from both the index and the row, as SQLite does not check that they agree. Nothing is decoded.
_SELECT = """
SELECT CAST(listed.key AS BLOB), CAST(held.key AS BLOB), CAST(held.record AS BLOB)
FROM records AS listed LEFT JOIN records AS held ON held.rowid = listed.rowid WHERE listed.key IN ({})
"""


class AnnotationCache:
    """Maps an annotator's identity and a request's text to any JSON value. Safe among threads and processes."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or cache_home() / "annotations.sqlite"
        self._database = Database(self.path, "annotation cache", FORMAT_VERSION, _SCHEMA)

    def get(self, identity: str, texts: Iterable[str]) -> dict[str, Any]:
        """Return the records of those texts that have one."""
        by_key = {_key(identity, text): text for text in texts}
        if not by_key or not self.path.exists():
            return {}
        records, damaged = {}, 0
        for key, packed in self._database.run(lambda database: _select(database, list(by_key))):
            try:
                records[by_key[key]] = json.loads(zlib.decompress(packed))  # zlib carries a checksum
            except (zlib.error, TypeError, KeyError):
                damaged += 1
        if damaged:
            _log.warning("%d damaged records in %s will be computed again", damaged, self.path)
        return records

    def put(self, identity: str, records: Mapping[str, Any]) -> None:
        """Store all the records in one transaction."""
        rows = [(_key(identity, text), _pack(record)) for text, record in records.items()]
        if rows:
            self._database.run(lambda database: database.executemany(_INSERT, rows))


def _key(identity: str, text: str) -> bytes:
    return hashlib.sha256(f"{identity}\0{text}".encode(errors="surrogatepass")).digest()[:16]


def _pack(record: object) -> bytes:
    return zlib.compress(json.dumps(record, separators=(",", ":")).encode())


def _select(database: sqlite3.Connection, keys: list[bytes]) -> list[tuple[bytes, bytes]]:
    rows: list[tuple[bytes, bytes]] = []
    for start in range(0, len(keys), _KEYS_IN_A_QUERY):
        some = keys[start : start + _KEYS_IN_A_QUERY]
        found = database.execute(_SELECT.format(",".join("?" * len(some))), some).fetchall()
        if any(indexed != key for indexed, key, _ in found):
            raise DamageError("its index points to the wrong records")
        rows += [(key, record) for _, key, record in found]
    return rows
