"""Find the files and corpora that a user names, and tell cheaply whether they have changed."""

import os
import stat
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ordering.corpora.registry import CORPUS_NAMES, load_corpus, sources_of
from ordering.corpora.sources import locate_all
from ordering.errors import BadRecord, InputError
from ordering.readers.folders import NOT_A_FILE, Entry, os_cause, walk, within_limit
from ordering.readers.outline import Located
from ordering.readers.sources import Document, read_documents
from ordering.storage.code_digest import code_digest
from wrappers.common.files import cache_home, sha256_of

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = (
    "charset-normalizer",
    "sentencex",
    "markdown-it-py",
    "lxml",
    "pypdfium2",
    "python-docx",
    "odfdo",
    "openpyxl",
    "striprtf",
)
_LARGEST_HASHED = 64 << 20  # bytes; a larger file may be a film, which the reader refuses at a glance
_SECOND = 10**9


@dataclass(frozen=True, slots=True)
class Source:
    """One file, or one corpus."""

    key: str  # the same whatever the user calls it: a real path, or a corpus's name
    name: str  # what the user calls it
    stamp: str | None = None  # changes with the content; None if it is too soon after an edit to be sure
    size: int = 0
    fault: str | None = None  # why it cannot be opened
    encoding: str | None = None

    @property
    def is_corpus(self) -> bool:
        return self.key in CORPUS_NAMES

    def documents(self, omitted: Counter[str] | None = None) -> Iterator[Document | BadRecord]:
        if not self.is_corpus:
            return read_documents(Path(self.name), self.encoding, omitted)
        texts = load_corpus(self.key).texts
        return (Document(text.id, tuple(map(Located, text.sentences))) for text in texts)

    def digest(self) -> str | None:
        """Return a hash of the content. Unlike the stamp, it survives a touch, a copy or a restore."""
        if self.is_corpus or self.size > _LARGEST_HASHED:
            return None
        return f"{_reader_of(self.name, self.encoding)} {sha256_of(Path(self.name))}"


def index_folder() -> Path:
    return cache_home() / "indexes"


def find_sources(named: Sequence[str | Path], encoding: str | None = None) -> tuple[list[str], list[Source]]:
    """Return the keys of what was named, and each file or corpus once. Neither depends on the order of naming."""
    if not named:
        raise InputError(f"name a source: a file, a folder or a corpus ({', '.join(CORPUS_NAMES)})")
    corpora = {each for each in named if isinstance(each, str) and each in CORPUS_NAMES}
    paths = [_existing(each) for each in named if each not in corpora]
    entries: dict[str, Entry] = {}
    for entry in sorted(
        within_limit(_entries(paths), "the sources"), key=lambda entry: (len(entry.path), entry.path)
    ):
        entries.setdefault(entry.real, entry)  # a file with several names goes by the shortest
    sources = [*map(_corpus, corpora), *(_file(entry, encoding) for entry in entries.values())]
    roots = corpora | {os.path.realpath(path) for path in paths}
    return sorted(roots), sorted(sources, key=lambda source: source.key)


def _existing(named: str | Path) -> Path:
    path = Path(os.path.expanduser(named))  # noqa: PTH111 - Path's own raises for an unknown user
    try:
        if named and path.exists():
            return path
    except PermissionError:  # to be named and skipped
        return path
    except OSError:  # such as a name that is too long
        pass
    raise InputError(
        f"{named or repr(named)} is not a file, a folder or a corpus name ({', '.join(CORPUS_NAMES)})"
    )


def _entries(paths: Iterable[Path]) -> Iterator[Entry]:
    ours = os.path.realpath(index_folder()) + os.sep  # the cache may lie inside a source
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path's own raises if permission is denied
            yield from (entry for entry in walk(path) if not entry.real.startswith(ours))
        else:
            yield Entry(str(path), os.path.realpath(path))


def _file(entry: Entry, encoding: str | None) -> Source:
    if entry.fault:
        return Source(entry.real, entry.path, fault=entry.fault)
    try:
        status = os.stat(entry.path)  # noqa: PTH116 - making a Path costs more than the call
    except OSError as error:
        return Source(entry.real, entry.path, fault=os_cause(error))
    if not stat.S_ISREG(status.st_mode):
        return Source(entry.real, entry.path, fault=NOT_A_FILE)
    stamp = None if _is_recent(status) else f"{_reader_of(entry.path, encoding)} {_stamp(status)}"
    return Source(entry.real, entry.path, stamp, status.st_size, encoding=encoding)


def _corpus(name: str) -> Source:
    data = locate_all(sources_of(name)) or sorted((_PACKAGE / "corpora" / "data").rglob("*.*"))
    statuses = [path.stat() for path in data]
    stamp = " ".join([_code("readers"), _code("corpora"), *map(_stamp, statuses)])
    return Source(name, name, stamp, sum(status.st_size for status in statuses))


def _stamp(status: os.stat_result) -> str:
    """Return a file's size, times and inode. The time of status change reveals an edit whose date was put back."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _is_recent(status: os.stat_result) -> bool:
    """Return whether a further edit could fall in the same tick of the disk's clock, and so leave no trace."""
    tick = _SECOND // 20 if status.st_mtime_ns % _SECOND else 2 * _SECOND
    now = time.time_ns()
    return min(abs(now - status.st_mtime_ns), abs(now - status.st_ctime_ns)) < tick


def _reader_of(path: str, encoding: str | None) -> str:
    """Return what else decides a file's sentences: our code, the encoding, and the suffix, which a link can change."""
    return _code("readers") + (encoding or "") + os.path.splitext(path)[1].lower()  # noqa: PTH122


@cache
def _code(part: str) -> str:
    return code_digest((_PACKAGE / part).rglob("*.py"), _LIBRARIES)[:12]
