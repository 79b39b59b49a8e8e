"""The corpora by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ordering.corpora import microtexts, open_prose
from ordering.corpora.bbc import read_bbc
from ordering.corpora.benchmarks import FILES, read_benchmark
from ordering.corpora.cache import cleaned
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.debatabase import read_debatabase
from ordering.corpora.earthquakes_accidents import REPORTS, read_reports
from ordering.corpora.everyday import read_everyday
from ordering.corpora.mix import read_mix
from ordering.corpora.reuters import read_reuters
from ordering.corpora.sample import SAMPLE_FOLDER, read_sample
from ordering.corpora.sources import ARGUANA, BBC, REUTERS, Source, find, how_to_get, missing
from ordering.errors import InputError


@dataclass(frozen=True, slots=True)
class Family:
    """The corpora that are read from the same files. Only `load` downloads."""

    names: tuple[str, ...]
    sources: tuple[Source, ...]
    load: Callable[[str], Corpus]

    @property
    def found(self) -> bool:
        return not missing(self.sources)

    @property
    def location(self) -> Path | None:
        """The file, or the folder of several. None if one is missing."""
        paths = [path for source in self.sources if (path := find(source))] or [SAMPLE_FOLDER]
        return (paths[0] if len(paths) == 1 else paths[0].parent) if self.found else None

    @property
    def how_to_get(self) -> str | None:
        return "\n".join(map(how_to_get, missing(self.sources))) or None


def _cached(source: Source, read: Callable[[], dict[str, list[Text]]], *names: str) -> Family:
    return Family(names, (source,), partial(cleaned, source=source, read=read))


FAMILIES = (
    _cached(ARGUANA, read_debatabase, "debatabase", "debatabase-rebuttals"),
    _cached(BBC, read_bbc, "bbc", "bbc-control", "bbc-seven", "bbc-paragraphs", "bbc-duplicates"),
    _cached(REUTERS, read_reuters, "reuters", "reuters-duplicates"),
    Family(tuple(microtexts.NAMES), tuple(microtexts.PARTS.values()), microtexts.read_microtexts),
    Family(("sample", "sample-news"), (), read_sample),
    *(Family((name,), tuple(files.values()), read_benchmark) for name, files in FILES.items()),
    Family(("earthquakes",), (REPORTS,), read_reports),
    Family(("accidents",), (REPORTS,), read_reports),
    Family(("open-prose",), tuple(open_prose.FILES.values()), open_prose.read_open_prose),
    *(
        Family((f"open-prose-{name}",), (open_prose.FILES[name],), open_prose.read_open_prose)
        for name in open_prose.HELD_OUT
    ),
    Family(("everyday",), (), read_everyday),
    Family(
        ("mix", "mix-large"),
        (ARGUANA, *open_prose.FILES.values()),
        lambda name: read_mix(name, load_corpus("debatabase")),
    ),
)

CORPUS_NAMES = tuple(name for family in FAMILIES for name in family.names)


def load_corpus(name: str) -> Corpus:
    """Return the cleaned corpus, downloading it first if need be."""
    return _family(name).load(name)


def sources_of(*names: str) -> list[Source]:
    """Return the files that these corpora are read from."""
    return list(dict.fromkeys(source for name in names for source in _family(name).sources))


def _family(name: str) -> Family:
    for family in FAMILIES:
        if name in family.names:
            return family
    raise InputError(f"there is no corpus named {name!r}; choose from {', '.join(CORPUS_NAMES)}")
