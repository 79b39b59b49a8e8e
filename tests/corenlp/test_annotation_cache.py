import random
import sqlite3
from contextlib import closing

import pytest

from ordering.annotation.cache import AnnotationCache
from ordering.errors import ResourceError
from tests.corenlp.helpers import output_of, posix_only, python

RECORDS = {f"Text {number}": [["é", str(number)], [-1, number]] for number in range(1200)}


@pytest.fixture
def cache():
    cache = AnnotationCache()
    cache.put("tagger", RECORDS)
    return cache


def execute(cache, statement):
    with closing(sqlite3.connect(cache.path)) as database, database:
        database.execute(statement)


def test_records_come_back_under_their_own_identity_only(cache):
    cache.put("parser", {"Text 0": [], "\ud83d": 1})
    assert AnnotationCache().get("tagger", [*RECORDS, "Unknown"]) == RECORDS
    assert AnnotationCache().get("parser", [*RECORDS, "\ud83d"]) == {"Text 0": [], "\ud83d": 1}


def test_reading_makes_no_file(home):
    assert AnnotationCache().get("tagger", ["Text"]) == {}
    assert list(home.iterdir()) == []


def test_a_newer_format_is_refused_and_left_alone(cache):
    execute(cache, "PRAGMA user_version = 2")
    before = cache.path.read_bytes()
    with pytest.raises(ResourceError, match=r"has format 2, .* reads format 1\. Upgrade"):
        cache.get("tagger", RECORDS)
    with pytest.raises(ResourceError, match="has format 2"):
        cache.put("tagger", RECORDS)
    assert cache.path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda cache: cache.path.write_text("This is no database. " * 100),
        lambda cache: cache.path.write_bytes(cache.path.read_bytes()[:20_000]),
        lambda cache: cache.path.write_bytes(cache.path.read_bytes()[:8192].ljust(200_000, b"\xff")),
        lambda cache: execute(cache, "DROP TABLE records"),
    ],
    ids=["replaced", "cut short", "overwritten", "no table"],
)
def test_a_damaged_file_is_rebuilt_with_a_warning(cache, caplog, damage):
    damage(cache)
    assert cache.get("tagger", RECORDS) == {}
    cache.put("tagger", RECORDS)
    assert cache.get("tagger", RECORDS) == RECORDS
    [warning] = caplog.messages
    assert "is damaged" in warning


def test_a_damaged_record_costs_only_itself(cache, caplog):
    execute(cache, "UPDATE records SET record = substr(record, 1, 9) WHERE rowid = 1")
    assert set(RECORDS) - set(cache.get("tagger", RECORDS)) == {"Text 0"}
    assert caplog.messages == [f"1 damaged records in {cache.path} will be computed again"]


def test_flipped_bytes_never_give_a_wrong_record(cache):
    whole = cache.path.read_bytes()
    generator = random.Random(0)
    for _ in range(40):
        damaged = bytearray(whole)
        for place in generator.sample(range(100, len(whole)), 30):  # past the header, with its format number
            damaged[place] ^= 1 << generator.randrange(8)
        cache.path.write_bytes(damaged)
        found = cache.get("tagger", RECORDS)
        assert found == {text: RECORDS[text] for text in found}


def test_no_flipped_bit_of_a_row_or_the_index_gives_a_wrong_record_or_an_error():
    cache, records = AnnotationCache(), {"One": 1, "Two": 2, "Three": 3}
    cache.put("tagger", records)
    whole = cache.path.read_bytes()
    for place in (place for place in range(4096, len(whole)) if whole[place]):
        cache.path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert cache.get("tagger", records).items() <= records.items()


def test_a_file_deleted_between_calls_is_made_again(cache):
    cache.path.unlink()
    cache.put("tagger", {"New": 1})
    assert AnnotationCache().get("tagger", ["New", "Text 0"]) == {"New": 1}


@pytest.mark.parametrize("start", ["absent", "damaged"])
def test_two_processes_write_at_once(home, start):
    if start == "damaged":
        (home / "annotations.sqlite").write_text("This is no database. " * 100)
    code = """
import sys
from ordering.annotation.cache import AnnotationCache
print(flush=True)
name = input()
for number in range(30):
    AnnotationCache().put(name, {str(number): number})
"""
    with python(code) as first, python(code) as second:
        for process in (first, second):
            process.stdout.readline()
        for name, process in (("first", first), ("second", second)):
            print(name, file=process.stdin, flush=True)
        assert (first.wait(), second.wait()) == (0, 0)
    expected = {str(number): number for number in range(30)}
    assert AnnotationCache().get("first", expected) == AnnotationCache().get("second", expected) == expected


@posix_only
def test_a_disk_that_takes_no_more_is_reported_and_loses_nothing(cache):
    code = """
import resource
from ordering.errors import ResourceError
from ordering.annotation.cache import AnnotationCache
cache = AnnotationCache()
resource.setrlimit(resource.RLIMIT_FSIZE, (cache.path.stat().st_size,) * 2)
try:
    cache.put("parser", {str(number): number for number in range(5000)})
except ResourceError as error:
    print(error)
"""
    assert "Check the disk's free space" in output_of(code)
    assert cache.get("tagger", RECORDS) == RECORDS
    assert cache.get("parser", ["0"]) == {}


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ResourceError, match="set ORDERING_HOME to another folder"):
        AnnotationCache(tmp_path / "file" / "cache.sqlite").put("tagger", RECORDS)
