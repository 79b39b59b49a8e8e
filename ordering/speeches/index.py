"""Full-text search over the sentences of a speech's sources."""

import logging
import re
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from ordering.readers.outline import Setting
from ordering.speeches.index_store import (
    SPAN,
    birth_of,
    checksum,
    database_for,
    read_setting,
    storable,
    update,
)
from ordering.speeches.sources import Source, find_sources, index_folder
from ordering.storage.database import DamageError, Database, UnwritableError

_Result = TypeVar("_Result")
_WORD = re.compile(r"[^\W_]")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Quote:
    id: int  # consecutive within a document
    document: int  # a file, one record of a JSON Lines or CSV file, or one text of a corpus
    text: str  # word for word as in the source; only line wrapping is undone
    source: str  # PATH, PATH#ID for a record (its line if it has no id), or NAME#ID for a corpus's text
    page: int | None  # from 1, in a PDF
    setting: Setting = field(default=Setting(), compare=False)


@dataclass(frozen=True, slots=True)
class Census:
    """About all the sources, whether they were read just now or have not changed since they were."""

    read: int  # files with text; a corpus counts as one
    fresh: int  # how many of those were read in this run
    skipped: tuple[tuple[str, str], ...]  # (file, cause); one with only some bad records is also in `read`
    empty: tuple[str, ...]  # files that hold no text, such as scans
    sentences: int


class Index:
    """A query is groups of phrases. A sentence matches if it has, for every group, any of its phrases.

    Words are compared by their Porter stems, without case or diacritics. Phrases are never query syntax.
    """

    census: Census

    def __init__(self, database: Database, sources: Sequence[Source]) -> None:
        self._database, self._sources = database, sources
        self._update()

    def search(self, groups: Sequence[Sequence[str]], limit: int) -> list[Quote]:
        """Return the best matches by BM25, then in order of their text."""
        query = _query(groups)
        if query is None or limit <= 0:
            return []
        # Sorting the bare ranks first spares fetching the text of every match.
        ranked = (
            "SELECT rowid, rank FROM sentences(?)"
            if query
            else "SELECT rowid, 0 FROM sentences WHERE ?1 = ''"
        )

        def best(connection: sqlite3.Connection) -> list[Quote]:
            hits = sorted(
                (rank, rowid) for rowid, rank in connection.execute(ranked, [query]) if self._has(rowid)
            )
            quotes: list[Quote] = []
            for _, tied in groupby(hits, key=lambda hit: hit[0]):
                found = [self._one(connection, rowid) for _, rowid in tied]
                quotes += sorted(found, key=lambda quote: (quote.text, quote.id))
                if len(quotes) >= limit:
                    break
            return quotes[:limit]

        return self._ask(best)

    def count(self, groups: Sequence[Sequence[str]]) -> int:
        query = _query(groups)
        if not query:
            return 0 if query is None else self.census.sentences
        statement = "SELECT count(*) FROM sentences(?)"
        return self._ask(lambda connection: int(connection.execute(statement, [query]).fetchone()[0]))

    def around(self, quote: Quote, radius: int) -> list[Quote]:
        """Return the sentence and up to `radius` on each side of it in its document, in order."""
        place, position = divmod(quote.id, SPAN)
        first, last = max(position - radius, 0), min(position + radius, SPAN - 1)

        def neighbours(connection: sqlite3.Connection) -> list[Quote]:
            start = self._ids[place] * SPAN
            return self._between(connection, start + first, start + last)

        near = [each for each in self._ask(neighbours) if each.document == quote.document]
        return near if quote in near else [quote]  # another run has read a newer version of its file

    def everything(self) -> list[Quote]:
        """Return every sentence, in order."""

        def all_files(connection: sqlite3.Connection) -> list[Quote]:
            spans = ((file * SPAN, (file + 1) * SPAN - 1) for file in self._ids)
            return [quote for span in spans for quote in self._between(connection, *span)]

        return self._ask(all_files)

    def _update(self) -> None:
        self._birth, files, fresh = update(self._database, self._sources)
        # Stored ids tell the order in which files were met, so quotes are numbered by the order of their paths.
        self._ids = [file.id for file in files]
        self._places = {file.id: place for place, file in enumerate(files)}
        named = sorted(zip((storable(source.name) for source in self._sources), files, strict=True))
        self.census = Census(
            read=sum(file.sentences > 0 for file in files),
            fresh=sum(file.sentences > 0 and file.id in fresh for file in files),
            skipped=tuple((name, file.fault) for name, file in named if file.fault),
            empty=tuple(name for name, file in named if not file.sentences and not file.fault),
            sentences=sum(file.sentences for file in files),
        )

    def _ask(self, question: Callable[[sqlite3.Connection], _Result]) -> _Result:
        def if_filled(connection: sqlite3.Connection) -> list[_Result]:
            connection.execute("BEGIN")  # one state of the file for all the statements
            return [question(connection)] if birth_of(connection) == self._birth else []

        if answer := self._database.run(if_filled):
            return answer[0]
        with self._database.alone():  # the file was damaged or deleted, and is empty now
            self._update()
            if answer := self._database.run(if_filled):
                return answer[0]
            raise DamageError("it was damaged again as soon as it had been rebuilt")

    def _has(self, rowid: int) -> bool:
        """Return whether the row's file is one of ours. Another run may have added one since this index was opened."""
        return rowid // SPAN in self._places

    def _one(self, connection: sqlite3.Connection, rowid: int) -> Quote:
        if found := self._between(connection, rowid, rowid):
            return found[0]
        raise DamageError("a sentence is missing")

    def _between(self, connection: sqlite3.Connection, first: int, last: int) -> list[Quote]:
        rows = connection.execute(
            "SELECT sentences.rowid, text, document, label, page, setting, checksum FROM sentences "
            "LEFT JOIN settings ON id = sentences.rowid WHERE sentences.rowid BETWEEN ? AND ? ORDER BY 1",
            [first, last],
        )
        return [self._quote(*row) for row in rows]

    def _quote(self, rowid: int, *row: Any) -> Quote:
        text, document, label, page, setting, expected = row
        if checksum(text, document, label, page, setting) != expected or not self._has(rowid):
            raise DamageError("a sentence does not match its checksum")
        file, position = divmod(rowid, SPAN)
        place = self._places[file]
        name = storable(self._sources[place].name)
        source = name if label is None else f"{name}#{label}"
        return Quote(
            place * SPAN + position, place * SPAN + document, text, source, page, read_setting(setting)
        )


def open_index(sources: Sequence[str | Path], encoding: str | None = None, *, keep: bool = True) -> Index:
    """Index whatever is new or changed. A string is a corpus name if there is one by that name, else a path.

    Raises InputError for a source that does not exist. A file that cannot be read is named in the census.
    """
    roots, found = find_sources(sources, encoding)
    try:
        if keep:
            return Index(database_for(roots, index_folder()), found)
    except UnwritableError as error:
        _log.warning("%s Meanwhile, the sources are indexed anew for each run.", error)
    folder = Path(tempfile.mkdtemp(prefix="sentence-ordering-index-"))
    database = database_for(roots, folder)
    weakref.finalize(database, shutil.rmtree, folder, ignore_errors=True)
    return Index(database, found)


def _query(groups: Sequence[Sequence[str]]) -> str | None:
    """Return the FTS5 query: empty if every sentence matches, and None if none can."""
    clauses = set()
    for group in groups:
        phrases = {_phrase(phrase) for phrase in group if _WORD.search(phrase)}
        if not phrases:
            return None
        clauses.add(f"({' OR '.join(sorted(phrases))})")
    return " AND ".join(sorted(clauses))  # sorted, since a sum of floats depends on its order


def _phrase(text: str) -> str:
    return '"{}"'.format(storable(text).replace('"', " ").replace("\0", " "))
