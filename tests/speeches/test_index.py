import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ordering.corpora.registry import load_corpus
from ordering.errors import InputError, ResourceError
from ordering.speeches import index_store, sources
from ordering.speeches.index import Census, open_index
from tests.needs import ROOT
from tests.readers.printing import PICTURE, by_hand, rows

CARS = ["Cars pollute the air.", "They are loud.", "The café’s terrace is empty.", "Traffic harms children."]
ZOOS = ["Zoos save species.", "Zoos teach children."]
EVERYTHING = []


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    write("notes/cars.txt", " ".join(CARS))
    write("notes/zoos.md", " ".join(ZOOS))


@pytest.fixture
def settled(monkeypatch):
    """As if every file had been written long ago."""
    monkeypatch.setattr(sources, "_is_recent", lambda status: False)


def write(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def found(*named, groups=EVERYTHING):
    index = open_index(named or ["notes"])
    return index.search(groups, 1000)


def texts(*named, groups=EVERYTHING):
    return [quote.text for quote in found(*named, groups=groups)]


def stored():
    [path] = Path("home/indexes").glob("*.sqlite")
    return path


def execute(statement):
    with closing(sqlite3.connect(stored())) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ([["POLLUTION"]], [CARS[0]]),
        ([["cafe"]], [CARS[2]]),
        ([["zoo", "traffic"], ["children"]], [CARS[3], ZOOS[1]]),
        ([["saved species"]], [ZOOS[0]]),
        ([["species save"]], []),
        ([["zoo"], []], []),
        ([["zoo"], ["?"]], []),
        ([["", "cars"]], [CARS[0]]),
        ([["cars OR zoos"]], []),
        ([['cars" OR "zoos']], []),
        ([["pol*"]], []),
        ([["text:cars"]], []),
        ([['"cars\0\ud83d']], [CARS[0]]),
    ],
)
def test_queries(groups, expected):
    index = open_index(["notes"])
    assert [quote.text for quote in index.search(groups, 9)] == expected
    assert index.count(groups) == len(expected)


def test_any_phrase_is_a_query():
    index = open_index(["notes"])
    phrases = st.lists(st.sampled_from([*'"()*^:-+{}, ', "NEAR", "NOT", "zoos", "\u0301", "²"])).map("".join)

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=60,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(st.lists(phrases | st.text(max_size=5), max_size=2), min_size=1, max_size=2))
    def check(groups):
        assert index.count(groups) == len(index.search(groups, 9)) <= 4

    birth = index._birth
    check()
    assert index._birth == birth  # bad syntax would have passed for damage
    assert index.count([[f"word{number}" for number in range(2000)] + ["zoo"]]) == 2


def test_the_best_come_first_and_ties_go_by_content():
    write("a.txt", "Tax cuts are said to help all of us in the end. Tax hurts. Tax helps. Tax, tax, tax.")
    index = open_index(["a.txt", "notes"])
    best = [quote.text for quote in index.search([["tax"]], 3)]
    assert best == ["Tax, tax, tax.", "Tax helps.", "Tax hurts."]
    assert [quote.text for quote in index.search([["tax"]], 2)] == best[:2]
    assert index.search([["tax"]], 0) == []


def test_citations_and_neighbours():
    records = [{"id": "x", "sentences": CARS[:2]}, {"text": " ".join(CARS[2:])}]
    write("r.jsonl", "\n".join(map(json.dumps, records)))
    write("p.pdf", by_hand(PICTURE, rows(ZOOS[0]), rows(ZOOS[1])))
    index = open_index(["r.jsonl", Path("p.pdf")])
    quotes = sorted(index.search(EVERYTHING, 9), key=lambda quote: quote.id)
    assert [(quote.text, quote.source, quote.page) for quote in quotes] == [
        (ZOOS[0], "p.pdf", 2),
        (ZOOS[1], "p.pdf", 3),
        *((text, "r.jsonl#x", None) for text in CARS[:2]),
        *((text, "r.jsonl#2", None) for text in CARS[2:]),
    ]
    assert quotes[3].id == quotes[2].id + 1
    assert len({quote.document for quote in quotes}) == 3
    assert index.around(quotes[3], 5) == index.around(quotes[2], 1) == quotes[2:4]
    assert index.around(quotes[3], 0) == [quotes[3]]


def test_a_corpus_is_loaded_once(monkeypatch):
    corpus = load_corpus("sample")
    assert {(quote.source, quote.text) for quote in found("sample")} == {
        (f"sample#{text.id}", sentence) for text in corpus.texts for sentence in text.sentences
    }
    monkeypatch.setattr(sources, "load_corpus", None)
    assert open_index(["sample"]).census == Census(1, 0, (), (), 333)


def test_the_census_is_the_same_when_nothing_is_read_again(settled, monkeypatch):
    write("notes/scan.pdf", by_hand(PICTURE))
    write("notes/blank.txt", "")
    write("notes/cut.pdf", b"%PDF-1.4\n1 0 obj")
    write("notes/some.jsonl", '{"text": "It is fine."}\n{"text": 3}\noops\n')
    first = open_index(["notes"]).census
    skipped = (
        (str(Path("notes/cut.pdf")), "this PDF is damaged; download or export it again"),
        (
            str(Path("notes/some.jsonl")),
            'line 2: "text" must be a string or a list, not 3 (and 1 more); the rest was read',
        ),
    )
    empty = (str(Path("notes/blank.txt")), str(Path("notes/scan.pdf")))
    assert first == Census(3, 3, skipped, empty, 7)
    before = stored().read_bytes()
    monkeypatch.setattr(sources, "read_documents", None)
    monkeypatch.setattr(sources.Source, "digest", None)
    assert open_index(["notes"]).census == Census(3, 0, skipped, empty, 7)
    assert stored().read_bytes() == before


@pytest.mark.parametrize("name", ["gone", "", "x" * 5000, "nul\0", "notes/cars.txt/x"], ids=range(5))
def test_a_source_that_does_not_exist(name):
    with pytest.raises(InputError, match="is not a file, a folder or a corpus name"):
        open_index(["notes", name])


def test_files_change_appear_and_vanish():
    open_index(["notes"])
    write("notes/zoos.md", "Zoos cage animals.")
    write("notes/new.txt", "Bees dance.")
    Path("notes/cars.txt").unlink()
    assert open_index(["notes"]).census == Census(2, 2, (), (), 2)
    assert texts() == ["Bees dance.", "Zoos cage animals."]


def test_an_edit_that_keeps_the_size_and_the_date():
    open_index(["notes"])
    status = Path("notes/zoos.md").stat()
    write("notes/zoos.md", " ".join(ZOOS).replace("save", "harm"))
    os.utime("notes/zoos.md", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert texts(groups=[["species"]]) == ["Zoos harm species."]


def test_an_edit_within_one_tick_of_a_coarse_clock(monkeypatch):
    monkeypatch.setattr(sources, "_stamp", lambda status: "never changes")
    monkeypatch.setattr(sources.time, "time_ns", lambda: Path("notes/zoos.md").stat().st_mtime_ns)
    open_index(["notes"])
    write("notes/zoos.md", " ".join(ZOOS).replace("save", "harm"))
    assert texts(groups=[["species"]]) == ["Zoos harm species."]


def test_a_touched_file_is_not_read_again_but_a_new_reader_reads_all(monkeypatch):
    open_index(["notes"])
    os.utime("notes/cars.txt", (1, 1))
    assert open_index(["notes"]).census.fresh == 0
    monkeypatch.setattr(sources, "_code", lambda part: "later")
    assert open_index(["notes"]).census == Census(2, 2, (), (), 6)


@pytest.mark.parametrize("obstacle", ["extra", "permission"])
def test_a_file_is_tried_again_if_the_fault_was_not_its_own(obstacle, settled, monkeypatch):
    def deny(*_, **__):
        raise PermissionError

    write("p.pdf", by_hand(rows(*ZOOS)))
    with monkeypatch.context() as patch:
        if obstacle == "extra":
            patch.setitem(sys.modules, "pypdfium2", None)
        else:
            patch.setattr(sources.Source, "digest", deny)
        [(name, cause)] = open_index(["p.pdf"]).census.skipped
    assert name == "p.pdf"
    assert cause.startswith("reading PDFs needs pypdfium2" if obstacle == "extra" else "permission")
    assert open_index(["p.pdf"]).census == Census(1, 1, (), (), 2)


def test_results_do_not_depend_on_history_or_other_sources(monkeypatch):
    groups = [["zoo", "car", "children"]]
    write("more.txt", "Zoos are zoos. " * 3)
    write("notes/a.txt", "Zoos are old. " * 9)
    assert len(found("notes", "more.txt", groups=groups)) == 16
    write("notes/a.txt", "Cars are fast. Zoos save species.")
    open_index(["notes"])
    write("notes/0.txt", "Zoos save species.")
    updated = found(groups=groups)
    monkeypatch.setenv("ORDERING_HOME", "another")
    assert updated == found(groups=groups)
    assert updated[0].text == ZOOS[1]


def test_one_source_more_or_fewer_does_not_read_the_others_again():
    write("more.txt", "Bees dance.")
    open_index(["notes"])
    assert open_index(["notes", "more.txt"]).census == Census(3, 1, (), (), 7)
    assert open_index(["notes/cars.txt"]).census == Census(1, 0, (), (), 4)
    assert texts("notes/cars.txt") == sorted(CARS)


def test_overlapping_sources_count_once_from_any_folder(monkeypatch):
    alone = found("notes")
    assert found(Path("notes/cars.txt").absolute(), "notes/", "./notes") == alone
    monkeypatch.chdir("notes")
    assert open_index(["."]).census == Census(2, 0, (), (), 6)
    assert {quote.source for quote in found(".")} == {"cars.txt", "zoos.md"}


def test_the_index_is_not_its_own_source():
    open_index(["."])
    assert open_index(["."]).census == Census(2, 0, (), (), 6)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such files")
def test_odd_files():
    write(os.fsdecode(b"notes/caf\xe9.txt"), "Bees dance.")
    os.mkfifo("notes/pipe")
    Path("notes/link-to-the-cars.txt").symlink_to("cars.txt")
    index = open_index(["notes", "notes/pipe"])
    assert [name for name, _ in index.census.skipped] == ["notes/pipe"]
    assert index.census.sentences == 7
    assert index.search([["bee"]], 1)[0].source == "notes/caf\ufffd.txt"


def test_an_interrupted_build_resumes(monkeypatch):
    def interrupted(path, *_):
        yield from read_documents(path)
        if path.name == "zoos.md":
            raise KeyboardInterrupt

    read_documents = sources.read_documents
    with monkeypatch.context() as patch:
        patch.setattr(index_store, "_SECONDS_BETWEEN_COMMITS", 0)
        patch.setattr(sources, "read_documents", interrupted)
        with pytest.raises(KeyboardInterrupt):
            open_index(["notes"])
    assert open_index(["notes"]).census == Census(2, 1, (), (), 6)
    assert texts() == sorted(CARS + ZOOS)


def test_two_runs_build_it_once():
    for number in range(200):
        write(f"notes/{number}.txt", "Bees dance.")
    code = (
        "from ordering.speeches.index import open_index;"
        "index = open_index(['notes']); print(index.census.fresh, index.count([['bee']]))"
    )
    runs = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    assert sorted(run.communicate()[0] for run in runs) == ["0 200\n", "202 200\n"]


def test_an_open_index_survives_an_update_by_another_run():
    index = open_index(["notes"])
    [old] = index.search([["species"]], 9)
    write("notes/zoos.md", "Zoos cage animals. It is sad.")
    write("notes/new.txt", "Zoos smell.")
    open_index(["notes"])
    assert index.around(old, 1) == [old]
    assert [quote.text for quote in index.search([["zoo"]], 9)] == ["Zoos cage animals."]


@pytest.mark.parametrize(
    "damage",
    [
        lambda: stored().write_bytes(b"not a database" * 99),
        lambda: stored().write_bytes(stored().read_bytes()[:9000]),
        lambda: stored().write_bytes(stored().read_bytes().replace(b"Zoos save", b"Zoos harm")),
        lambda: stored().write_bytes(stored().read_bytes().replace(b"Zoos save", b"Zoos \xff\xff\xff\xff")),
        lambda: execute("DROP TABLE sentences"),
        lambda: execute("DELETE FROM sentences_content"),
    ],
    ids=["overwritten", "cut", "altered", "garbled", "dropped", "emptied"],
)
@pytest.mark.parametrize("while_open", [False, True])
def test_a_damaged_index_is_rebuilt(damage, while_open, caplog):
    index = open_index(["notes"])
    damage()
    index = index if while_open else open_index(["notes"])
    assert [quote.text for quote in index.search([["zoo"]], 9)] == ZOOS
    [message] = caplog.messages
    assert "is damaged" in message


def test_a_newer_format_is_refused_and_left_alone():
    open_index(["notes"])
    execute("PRAGMA user_version = 3")
    before = stored().read_bytes()
    with pytest.raises(ResourceError, match=r"speech index .* has format 3.* reads format 2. Upgrade"):
        open_index(["notes"])
    assert stored().read_bytes() == before


FORMAT_1 = """
    PRAGMA user_version = 1;
    CREATE TABLE birth (mark BLOB NOT NULL);
    INSERT INTO birth VALUES (x'00112233445566778899aabbccddeeff');
    CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL UNIQUE,
        stamp TEXT, digest TEXT, sentences INTEGER NOT NULL DEFAULT 0, fault TEXT
    );
    INSERT INTO files VALUES (7, CAST('sample' AS BLOB), 'unchanged', NULL, 1, NULL);
    CREATE VIRTUAL TABLE sentences USING fts5(
        text, document UNINDEXED, label UNINDEXED, page UNINDEXED, checksum UNINDEXED,
        tokenize = 'porter unicode61 remove_diacritics 2'
    );
    INSERT INTO sentences (rowid, text, document, label, page, checksum)
    VALUES (30064771072, 'Bees dance.', 0, 'hive', 3, 3461050007);
"""


FORMAT_2 = f"""
    {FORMAT_1}
    PRAGMA user_version = 2;
    CREATE TABLE settings (id INTEGER PRIMARY KEY, setting TEXT NOT NULL);
    INSERT INTO settings VALUES (30064771072, '[2, "line 5", true, "Hives", ["against", ""], null]');
    UPDATE sentences SET checksum = 4137582796;
"""


@pytest.mark.parametrize(("script", "place"), [(FORMAT_1, None), (FORMAT_2, "line 5")], ids=["1", "2"])
def test_an_index_of_each_format_opens_in_every_later_release(script, place, monkeypatch, caplog):
    write("home/indexes/6c93b0ef7ca047af.sqlite", "")
    with closing(sqlite3.connect(stored())) as connection:
        connection.executescript(script)
    monkeypatch.setattr(sources, "_corpus", lambda name: sources.Source(name, name, "unchanged"))
    [quote] = found("sample", groups=[["dancing"]])
    assert (quote.text, quote.source, quote.page) == ("Bees dance.", "sample#hive", 3)
    assert quote.setting.place == place
    assert caplog.messages == []


def test_the_example_sources_need_no_extra(monkeypatch):
    for library in ("lxml", "docx", "pypdfium2"):
        monkeypatch.setitem(sys.modules, library, None)
    index = open_index([ROOT / "examples" / "sources"])
    assert index.census == Census(8, 8, (), (), 169)
    assert min(index.count([["smoking"]]), index.count([["gambling"]])) > 40
