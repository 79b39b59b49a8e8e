import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from ordering.corpora import sources
from ordering.corpora.cache import cleaned
from ordering.corpora.corpus import Text
from ordering.corpora.registry import CORPUS_NAMES, FAMILIES, load_corpus, sources_of
from ordering.corpora.sources import Source, locate, locate_all, missing
from ordering.errors import InputError, ResourceError
from tests.corpora.archives import prose, write_zip
from wrappers.common.files import cache_home


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The address of a loopback server that has words.txt, and a web page named page.zip."""
    served = tmp_path / "served"
    served.mkdir()
    (served / "words.txt").write_text("served")
    (served / "page.zip").write_text("<html>Please log in</html>")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_the_data_folder_beats_the_cache_which_beats_the_address(data, server):
    source = Source("Words", "lists/words.txt", f"{server}/words.txt", hashlib.sha256(b"served").hexdigest())
    assert missing([source, source]) == [source]
    cached = locate(source)
    assert (cached, cached.read_text()) == (cache_home() / "data" / "lists" / "words.txt", "served")
    cached.write_text("cached")
    assert locate(source).read_text() == "cached"
    (data / "lists").mkdir()
    (data / "lists" / "words.txt").write_text("named")
    assert locate(source).read_text() == "named"
    assert missing([source]) == []


def test_one_error_names_all_that_cannot_be_had(data, server):
    wanted = {
        Source("Gone", "gone.txt", f"{server}/gone.txt"): "404",
        Source("Changed", "words.txt", f"{server}/words.txt", "0" * 64): "SHA256",
        Source("Page", "page.zip", f"{server}/page.zip"): "not a zip archive",
        Source("Form", "form.txt", f"{server}/form", by_hand="Ask at"): "Ask at",
    }
    with pytest.raises(ResourceError) as caught:
        locate_all(list(wanted))
    *lines, last = str(caught.value).splitlines()
    for line, (source, cause) in zip(lines, wanted.items(), strict=True):
        for part in (source.title, source.address, cause, str(cache_home() / "data" / source.file)):
            assert part in line
    assert "need no download" in last
    assert missing(wanted) == list(wanted)


def test_a_mistyped_data_folder_is_named(data):
    data.rmdir()
    with pytest.raises(ResourceError, match=r"ORDERING_DATA names .*, which is not a folder"):
        locate(Source("Form", "form.txt", "the office", by_hand="Ask at"))


@pytest.mark.usefixtures("no_downloads")
@pytest.mark.parametrize("name", ["debatabase", "bbc", "reuters", "earthquakes"])
@pytest.mark.parametrize("damage", ["not an archive", "cut short", "another archive"])
def test_a_damaged_archive_is_named(data, name, damage):
    path = data / sources_of(name)[0].file
    write_zip(path, {"other.txt": "Something else."})
    whole = path.read_bytes()
    path.write_bytes({"not an archive": b"text", "cut short": whole[:-30], "another archive": whole}[damage])
    with pytest.raises(ResourceError, match=rf"{path.name} is damaged.*Remove it.*http"):
        load_corpus(name)


@pytest.mark.usefixtures("no_downloads")
def test_an_archive_without_usable_text_is_refused(data):
    write_zip(data / sources.BBC.file, {"bbc/tech/001.txt": "Headline\n\n" + " ".join(prose("ferry", 2))})
    with pytest.raises(ResourceError, match="holds no usable text for bbc"):
        load_corpus("bbc")


@pytest.fixture
def counted(data):
    """A corpus loader, and the list of the contents that it had to clean."""
    (data / "x.txt").write_text("One.")
    readings = []

    def read():
        readings.append((data / "x.txt").read_text())
        return {"x": [Text("1", (readings[-1], "Café."), "Motion", "Title", "pro", "group")]}

    return partial(cleaned, "x", Source("X", "x.txt", "the office", by_hand="Ask at"), read), readings


def test_cleaning_is_repeated_only_for_another_archive_or_a_damaged_copy(data, counted):
    load, readings = counted
    assert load() == load()
    (data / "x.txt").write_text("Two.")
    load()
    (cache_home() / "corpora" / "x.json").write_text('{"format": 1, "ke')
    assert load().texts[0].sentences == ("Two.", "Café.")
    assert readings == ["One.", "Two.", "Two."]


def test_a_cache_that_cannot_be_written_is_only_a_warning(counted, caplog):
    cache_home().write_text("a file, not a folder")
    assert len(counted[0]().texts) == 1
    assert "Cannot keep the cleaned corpus" in caplog.text


@pytest.mark.usefixtures("no_downloads")
def test_describing_downloads_nothing(data):
    (data / sources.BBC.file).touch()
    rows = {name: row for row in FAMILIES for name in row.names}
    assert tuple(rows) == CORPUS_NAMES
    assert (rows["bbc"].found, rows["bbc"].location, rows["bbc"].how_to_get) == (
        True,
        data / sources.BBC.file,
        None,
    )
    assert (rows["reuters"].found, rows["sample"].found) == (False, True)
    assert sources.REUTERS.address in rows["reuters"].how_to_get


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no corpus named 'bcc'.*debatabase"):
        load_corpus("bcc")


@pytest.mark.usefixtures("data", "no_downloads")
def test_the_samples_need_no_files():
    speeches = load_corpus("sample").texts
    assert len(speeches) >= 60
    assert len({text.group for text in speeches}) == len({text.motion for text in speeches}) >= 15
    assert {(text.motion, text.group) for text in load_corpus("sample-news").texts} == {(None, None)}
