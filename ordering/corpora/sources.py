"""Where corpora and word lists come from: ORDERING_DATA, then our cache, then the official address."""

import csv
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ordering.errors import ResourceError
from wrappers.common.errors import OrderingError
from wrappers.common.files import cache_home

_WORKS_WITHOUT = (
    "Ordering text with the `lite` model, training on your own texts and `ordering reproduce --sample` "
    "need no download."
)

# zipfile raises RuntimeError for encrypted members and unknown compressions.
_UNREADABLE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    csv.Error,
)


@dataclass(frozen=True, slots=True)
class Source:
    """One file that someone else publishes."""

    title: str
    file: str  # its path inside a data folder
    address: str
    sha256: str | None = None  # of the official file; checked on download only, since copies get repacked
    by_hand: str | None = None  # what to do at the address, if no program can fetch the file


_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"

ARGUANA = Source(
    "ArguAna Counterargs (Debatabase)",
    "arguana-counterargs-corpus.zip",
    "https://zenodo.org/records/3973258/files/arguana-counterargs-corpus.zip",
)
BBC = Source("BBC News", "bbc-fulltext.zip", "http://mlg.ucd.ie/files/datasets/bbc-fulltext.zip")
REUTERS = Source(
    "Reuters-21578, Distribution 1.0",
    "reuters21578.tar.gz",
    "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz",
    "3bae43c9b14e387f76a61b6d82bf98a4fb5d3ef99ef7e7075ff2ccbcf59f9d30",
)
WORDNET = Source(
    "WordNet 3.0",
    "nltk_data/corpora/wordnet.zip",
    f"{_NLTK}/wordnet.zip",
    "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
)
OPINION_LEXICON = Source(
    "Hu and Liu's opinion lexicon",
    "nltk_data/corpora/opinion_lexicon.zip",
    f"{_NLTK}/opinion_lexicon.zip",
    "7a5da68d53016c5d1fca38f7dd81844cff73466371f90968d1ef15c85b873193",
)


def find(source: Source) -> Path | None:
    """Return the file, if it is on this machine. Never downloads."""
    return next((path for folder in _folders() if (path := folder / source.file).is_file()), None)


def missing(sources: Iterable[Source]) -> list[Source]:
    """Return the sources that are not on this machine. Never downloads."""
    return [source for source in dict.fromkeys(sources) if find(source) is None]


def locate(source: Source) -> Path:
    """Return the file, downloaded if need be."""
    return locate_all([source])[0]


def locate_all(sources: Sequence[Source]) -> list[Path]:
    """Return the files, downloaded if need be. One error names all that cannot be had."""
    problems = [
        f"{source.title} is missing ({reason}). {how_to_get(source)}"
        for source in missing(sources)
        if (reason := _fetch(source))
    ]
    if problems:
        problems += [
            f"ORDERING_DATA names {folder}, which is not a folder."
            for folder in _folders()[:-1]
            if not folder.is_dir()
        ]
        raise ResourceError("\n".join([*problems, _WORKS_WITHOUT]))
    return [find(source) or _cached(source) for source in sources]


def how_to_get(source: Source) -> str:
    return (
        f"{source.by_hand or 'Download'} {source.address} and save it as {_cached(source)}, "
        f"or set ORDERING_DATA to a folder that holds {source.file}."
    )


@contextmanager
def reading(source: Source) -> Iterator[Path]:
    """Yield the file. If the block cannot read it, the error says which file is damaged and what to do."""
    path = locate(source)
    try:
        yield path
    except _UNREADABLE as error:
        raise ResourceError(
            f"{path} is damaged or is not {source.title} ({error}). Remove it. {how_to_get(source)}"
        ) from error


def _cached(source: Source) -> Path:
    return cache_home() / "data" / source.file


def _folders() -> list[Path]:
    named = os.environ.get("ORDERING_DATA")
    return [*([Path(named).expanduser().absolute()] if named else []), cache_home() / "data"]


def _fetch(source: Source) -> str | None:
    """Download into the cache. Returns why that failed, if it did."""
    if source.by_hand:
        return "it cannot be fetched automatically"
    from wrappers.common.downloads import download

    target = _cached(source)
    try:
        download(source.address, target, sha256=source.sha256)
    except OrderingError as error:
        return str(error).rstrip(".")
    # With no checksum to go by, a proxy's login page would otherwise stay in the cache for good.
    if target.suffix == ".zip" and not zipfile.is_zipfile(target):
        target.unlink()
        return "the address sent something that is not a zip archive"
    return None
