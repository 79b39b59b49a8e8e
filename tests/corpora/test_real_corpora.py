"""Counts and leaks on the real corpora, where they are on this machine."""

import os
import re
from functools import cache
from itertools import combinations

import pytest

from ordering.corpora.registry import load_corpus, sources_of
from ordering.corpora.sources import missing
from tests.needs import SHARED, need


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    @cache
    def load(name):
        need(not missing(sources_of(name)), f"the {name} corpus is not here")
        return load_corpus(name)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDERING_DATA", os.environ.get("ORDERING_DATA") or str(SHARED / "data"))
        patch.setenv("ORDERING_HOME", str(tmp_path_factory.mktemp("home")))
        yield load


def matching(corpus, pattern):
    return [sentence for text in corpus.texts for sentence in text.sentences if re.search(pattern, sentence)]


def check_size(corpus, count):
    assert len(corpus.texts) == len({text.id for text in corpus.texts}) == count
    assert min(len(text.sentences) for text in corpus.texts) >= 2


# One test for each archive, so that parallel workers do not each clean it.
def test_debatabase(real):
    points, rebuttals = real("debatabase"), real("debatabase-rebuttals")
    check_size(points, 4211)
    check_size(rebuttals, 4122)
    assert len({text.motion for text in points.texts}) == 581
    assert len({(text.motion, text.group) for text in points.texts + rebuttals.texts}) == 581
    dirt = r"\[\d+\]|\[[ivx]+\](?![a-z])|http|www\.|&\w+;|\xad|\b[Ii]bid"
    dirt += r"|[a-z]{3}\.?\d\.?$|^1 [A-Z]|Retrieved|COUNTERPOINT"
    assert matching(points, dirt) == matching(rebuttals, dirt) == []

    # With the markers left in, three quarters of these pairs ascend.
    small_number = re.compile(r"(?<![\d.,$£])\d{1,2}(?![\d%]|[.,]\d)")
    numbers = (
        [int(found[0]) for found in map(small_number.search, text.sentences) if found]
        for text in points.texts
    )
    ascending = [a < b for row in numbers for a, b in combinations(row, 2) if a != b]
    assert len(ascending) < 350
    assert sum(ascending) / len(ascending) < 0.58


def test_bbc(real):
    sizes = {
        "bbc": 1999,
        "bbc-control": 1998,
        "bbc-seven": 1981,
        "bbc-paragraphs": 6364,
        "bbc-duplicates": 2216,
    }
    for name, count in sizes.items():
        check_size(real(name), count)
    assert matching(real("bbc-paragraphs"), r"&#?\w+;|Â|Subs Not Used| \"$") == []


def test_reuters(real):
    check_size(real("reuters"), 11897)
    check_size(real("reuters-duplicates"), 13008)
    assert {len(text.sentences) for text in real("reuters").texts} == {3, 4, 5, 6, 7, 8}
    assert matching(real("reuters"), r"[<>]|&#?\w+;|REUTER|\d cts vs") == []


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("nips", {"train": 2427, "validation": 408, "test": 377}),
        ("rocstories", {"validation": 9816, "test": 9816}),
        ("sind", {"validation": 4990, "test": 5055}),
        ("earthquakes", {"train": 92, "test": 99}),
        ("accidents", {"train": 100, "test": 100}),
    ],
)
def test_benchmarks(real, name, sizes):
    corpus = real(name)
    check_size(corpus, sum(sizes.values()))
    assert {split: len(ids) for split, ids in corpus.splits.items()} == sizes
    assert matching(corpus, r"<eos>|apwsE|ntsb\d|\(A[Pp]\)|^BC-|^This is preliminary") == []
