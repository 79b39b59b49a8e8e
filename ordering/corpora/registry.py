"""The named corpora."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ordering.corpora import benchmarks, earthquakes_accidents, microtexts
from ordering.corpora.bbc import read_bbc
from ordering.corpora.cache import cleaned
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.debatabase import read_debatabase
from ordering.corpora.reuters import read_reuters
from ordering.corpora.sample import read_sample
from ordering.corpora.sources import ARGUANA, BBC, REUTERS, Source, find, how_to_get, missing
from ordering.errors import InputError


@dataclass(frozen=True, slots=True)
class CorpusStatus:
    """A row of `ordering tools`: the corpora that come from the same files."""

    names: tuple[str, ...]
    found: bool
    location: Path | None  # the file, or the folder of several; None if missing
    how_to_get: str | None  # None if found


@dataclass(frozen=True, slots=True)
class _Family:
    names: tuple[str, ...]
    sources: tuple[Source, ...]
    load: Callable[[str], Corpus]


def _cached(source: Source, read: Callable[[], dict[str, list[Text]]], *names: str) -> _Family:
    return _Family(names, (source,), partial(cleaned, source=source, read=read))


def _direct(name: str, sources: Iterable[Source], read: Callable[[], Corpus]) -> _Family:
    return _Family((name,), tuple(sources), lambda _: read())


_FAMILIES = (
    _cached(ARGUANA, read_debatabase, "debatabase", "debatabase-rebuttals"),
    _cached(BBC, read_bbc, "bbc", "bbc-control", "bbc-seven", "bbc-paragraphs", "bbc-duplicates"),
    _cached(REUTERS, read_reuters, "reuters", "reuters-duplicates"),
    _Family(tuple(microtexts.NAMES), tuple(microtexts.PARTS.values()), microtexts.read_microtexts),
    _Family(("sample", "sample-news"), (), read_sample),
    _direct("nips", benchmarks.NIPS.values(), benchmarks.read_nips),
    _direct("rocstories", benchmarks.ROCSTORIES.values(), benchmarks.read_rocstories),
    _direct("sind", benchmarks.SIND.values(), benchmarks.read_sind),
    _direct("earthquakes", [earthquakes_accidents.REPORTS], earthquakes_accidents.read_earthquakes),
    _direct("accidents", [earthquakes_accidents.REPORTS], earthquakes_accidents.read_accidents),
)

CORPUS_NAMES = tuple(name for family in _FAMILIES for name in family.names)


def load_corpus(name: str) -> Corpus:
    """The cleaned corpus, downloaded first if need be."""
    return _family(name).load(name)


def sources_of(*names: str) -> list[Source]:
    """The files that these corpora are read from, for `sources.missing` and `sources.locate_all`."""
    return list(dict.fromkeys(source for name in names for source in _family(name).sources))


def describe_corpora() -> list[CorpusStatus]:
    """What is on this machine, and how to get the rest. Never downloads."""
    return [_status(family) for family in _FAMILIES]


def _family(name: str) -> _Family:
    for family in _FAMILIES:
        if name in family.names:
            return family
    raise InputError(f"there is no corpus named {name!r}; choose from {', '.join(CORPUS_NAMES)}")


def _status(family: _Family) -> CorpusStatus:
    if absent := missing(family.sources):
        return CorpusStatus(family.names, False, None, "\n".join(map(how_to_get, absent)))
    paths = [path for source in family.sources if (path := find(source))] or [Path(__file__).parent / "data"]
    return CorpusStatus(family.names, True, paths[0] if len(paths) == 1 else paths[0].parent, None)
