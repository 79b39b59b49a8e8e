"""Barzilay and Lapata's reports of earthquakes (Associated Press) and of air accidents (NTSB)."""

import re
from dataclasses import replace

from ordering.corpora import duplicates
from ordering.corpora.archives import read_members
from ordering.corpora.cleaning import content_id, tidy
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sources import Source, reading

REPORTS = Source(
    "Barzilay and Lapata's earthquakes and accidents",
    "benchmarks/earthquakes-accidents.zip",
    "http://people.csail.mit.edu/regina/coherence/",
    by_hand="Make a zip of apws/train, apws/test, ntsb/train and ntsb/test from the unpermuted reports at",
)

_LINE_ID = re.compile(r"^(?:apws|ntsb)\S*\s*")  # in the accident reports it ends in the true position
_DATELINE = re.compile(r"\((?:AP|Kyodo)\)[ -]*", re.IGNORECASE)
_SIGNATURE = re.compile(r"\s*\([\w/ -]{1,24}\)\W*$|^\w{1,4}(?:[/-]\w{1,4})*\W*$")
_DISCLAIMER = re.compile(r"This is preliminary information|Any errors in this report")


def clean_earthquake(raw: str) -> tuple[str, ...]:
    """Drop the slug, the headline, notes to editors, the dateline and the writer's initials."""
    lines = [re.sub("``|''", '"', line) for line in _lines(raw)]
    for index, line in enumerate(lines):
        if dateline := _DATELINE.search(line):
            lines = [line[dateline.end() :], *lines[index + 1 :]]
            break
    lines[-1:] = [_SIGNATURE.sub("", line) for line in lines[-1:]]
    return tuple(line for line in lines if "|" not in line and re.search("[a-z]{2}", line))


def clean_accident(raw: str) -> tuple[str, ...]:
    return tuple(line for line in _lines(raw) if not _DISCLAIMER.match(line))


def _lines(raw: str) -> list[str]:
    return [line for line in (_LINE_ID.sub("", tidy(line)) for line in raw.split("\n")) if line]


def read_reports(name: str) -> Corpus:
    """Return the corpus "earthquakes" or "accidents", with its published split."""
    folder, clean = ("apws", clean_earthquake) if name == "earthquakes" else ("ntsb", clean_accident)
    with reading(REPORTS) as archive:
        files = read_members(archive, rf"{folder}/(?:train|test)/[^/]+")
    cleaned = {file: sentences for file, raw in files.items() if len(sentences := clean(raw)) >= 2}
    texts = [Text(content_id(name, [file]), sentences) for file, sentences in cleaned.items()]
    test = frozenset(content_id(name, [file]) for file in cleaned if "/test/" in file)
    twins = duplicates.near_duplicates([" ".join(text.sentences) for text in texts])
    roots = duplicates.clusters(len(texts), twins)
    texts = [replace(text, group=texts[root].id) for text, root in zip(texts, roots, strict=True)]
    # The test set stays whole. A training report that repeats one of its reports goes.
    tested = {text.group for text in texts if text.id in test}
    train = frozenset(text.id for text in texts if text.group not in tested)
    kept = tuple(text for text in texts if text.id in train | test)
    return Corpus(name, kept, {"train": train, "test": test})
