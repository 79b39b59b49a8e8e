"""Input past a limit is refused before it is taken in."""

import io
import json
import zipfile

import pytest

import ordering
from ordering import BadRecord, InputError, limits
from ordering.readers import folders
from ordering.readers.formats import word
from ordering.search.matrix import parse_matrix
from tests.readers.helpers import A, B, read, texts
from tests.readers.writing import rich_text, run, word_file, zipped


class Endless(io.RawIOBase):
    def __init__(self, start, chunk):
        self.next, self.chunk, self.given = start, chunk, 0

    def read(self, size=-1):
        data, self.next = self.next, self.chunk
        self.given += len(data)
        return data


def test_a_long_line_costs_json_lines_one_record():
    long = json.dumps({"id": 7, "text": "é" * (limits.MAX_LINE_BYTES // 2)}, ensure_ascii=False)
    bad, good = texts(f"{long}\n{json.dumps([A, B])}")
    assert (bad, good) == (BadRecord(7, 1, "the line is longer than 20 MB, which is the limit"), [A, B])


def test_a_json_array_may_be_one_longer_line():
    assert texts(json.dumps([{"sentences": [A, B], "data": "x" * limits.MAX_LINE_BYTES}])) == [[A, B]]


@pytest.mark.parametrize("start", [b"It rained.\n", b"It", b"<html>", b"%PDF-1.4", b'[{"text":\n'])
def test_an_endless_stream_is_refused(start):
    stream = Endless(start, b"x" * 1_000_000)
    with pytest.raises(InputError, match="larger than 250 MB"):
        ordering.read(stream)
    assert stream.given < limits.MAX_FILE_BYTES + 2_000_000


def test_a_large_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "a.csv").open("wb") as stream:
        stream.write(b"sentence\n")
        stream.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match=r"a\.csv: it is larger than 250 MB"):
        ordering.read(tmp_path / "a.csv")


def test_archives():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "x")
        archive.infolist()[0].file_size = 2_000_000_000
    with pytest.raises(InputError, match="unpacks to 2,000 MB; the limit is 100 MB"):
        read(stream.getvalue())
    with pytest.raises(InputError, match="over 10,000 files"):
        read(zipped({f"word/{number}": "" for number in range(10_001)}))


def test_a_lack_of_memory_is_not_called_damage(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(word, "joined", fail)
    with pytest.raises(InputError, match="too large for the memory"):
        read(word_file(f"<w:p>{run(A)}</w:p>"))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", f"{A}\n\n{'>' * 300} {B}"),
        ("a.html", "<div>" * 3000 + A),
        ("a.docx", word_file("<w:sdt>" * 300 + "</w:sdt>" * 300)),
        ("a.rtf", rich_text("{" * 200 + A + "}" * 200)),
    ],
    ids=["md", "html", "docx", "rtf"],
)
def test_nesting(name, data):
    with pytest.raises(InputError, match="nested"):
        read(data, name)


def test_files_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 2)
    for name in "abc":
        (tmp_path / name).write_text(A)
    with pytest.raises(InputError, match="over 2 files"):
        ordering.speech("Ban cars", "for", [tmp_path], extractor="patterns")


def test_pins_top_and_matrices():
    with pytest.raises(InputError, match="the pins name 100,002 sentences; the limit is 100,000"):
        ordering.order([A, B], before=[(0, 1)] * 50_001)
    with pytest.raises(InputError, match="top must be a whole number from 1 to 100000"):
        ordering.order([A, B], top=100_001)
    with pytest.raises(InputError, match="n is 2001; the limit is 2,000 rows"):
        parse_matrix("2001\nnot read", "m")


def test_only_the_first_few_of_many_conflicts_are_named():
    pairs = [(a, b) for a in range(100) for b in range(100) if a != b]
    with pytest.raises(InputError) as caught:
        ordering.order([f"It is {number}." for number in range(100)], before=pairs)
    assert str(caught.value).count("contradict") == 5
