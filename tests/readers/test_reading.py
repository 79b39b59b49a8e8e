import io
import json
import re
import subprocess
import sys
from types import ModuleType

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ordering
from ordering.errors import BadRecord, InputError
from ordering.readers import registry
from ordering.readers.blocks import Block
from ordering.readers.language import looks_english
from ordering.readers.texts import read_folder
from tests.needs import ROOT
from tests.readers.helpers import A, B, D, E, quoted, read, records, texts

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
KINDS = st.sampled_from(["auto", "auto", "auto", "lines", "prose", "jsonl", "csv"])
PIECES = [
    *(
        piece.encode()
        for piece in [A, B, "word", "Word", "Dr.", "- ", "1. ", "a) ", "•", "\u200b", "\ufeff", "。"]
    ),
    *(bytes([byte]) for byte in b' \n\n\n\r\t,;|".:{}[]\x00\x81\xff\xfe'),
    *(
        b"id",
        b"text",
        b"sentence",
        b"s1,s2",
        b"id,sentence\n",
        b"sep=",
        b"```",
        b"---",
        b"PK\x03\x04",
        b"\xff\xfe",
    ),
    *(b'{"sentences": ["A.", "B."]', b'"text":', b'{"id": 1,', b'"first":', b"null", b"1e999", b"\\ud83d"),
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("text"), inner),
    max_leaves=6,
)
KEYS = st.sampled_from(
    ["id", "motion", "sentences", "text", "Text", "first", "last", "before", "chains", "top"]
)


def check(found):
    assert found
    for record in found:
        assert record.line >= 1
        if isinstance(record, BadRecord):
            assert json.dumps([record.id, record.error], ensure_ascii=False).encode()
        else:
            assert len(record.sentences) == len(record.items)
            assert json.dumps(record.sentences, ensure_ascii=False).encode()
            assert record.fields or all(sentence.strip() for sentence in record.sentences)


@settings(seeded, max_examples=1500)
@given(
    st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=20).map(b"".join),
    KINDS,
    st.booleans(),
)
def test_any_bytes_end_in_records_or_a_clean_error(data, kind, one_text):
    try:
        reading = read(data, kind=kind, one_text=one_text)
    except InputError as error:
        message = str(error)
    else:
        return check(list(reading))
    assert message.startswith(("input: ", "input, line "))
    return None


@settings(seeded, max_examples=200)
@given(st.lists(st.dictionaries(KEYS, JSON, max_size=4), min_size=1, max_size=3))
def test_any_json_objects_give_one_answer_each(rows):
    found = records("\n".join(map(json.dumps, rows)))
    check(found)
    assert [record.line for record in found] == list(range(1, len(rows) + 1))


@settings(seeded, max_examples=400)
@given(
    st.lists(st.sampled_from([A, B, "the", "word", "Name", "Dr. X", "中文。", "👩\u200d🔧", "so-", "”"])),
    st.randoms(use_true_random=False),
    st.sampled_from(["auto", "lines", "prose"]),
)
def test_plain_text_loses_and_adds_nothing_but_white_space(words, random, kind):
    data = D + "".join(random.choice([" ", " ", "\n", "\n", "\n\n", "\n  "]) + word for word in words)
    try:
        found = texts(data, kind=kind)
    except InputError:
        found = texts(data, kind="prose" if kind == "auto" else kind)
    assert "".join("".join(sentence.split()) for text in found for sentence in text) == "".join(data.split())


@pytest.mark.parametrize("data", ["", " \r\n\n", "\ufeff", "[]", "[\n]\n", "id,sentence\n", ",,\n"])
def test_empty_input(data):
    with pytest.raises(InputError, match=r"^notes.csv: there are no sentences"):
        read(data, "notes.csv")


def test_paths_and_markup_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match=r"^gone: there is no such file"):
        ordering.read(tmp_path / "gone", name="gone")
    with pytest.raises(InputError, match=r"^here: this is a folder"):
        ordering.read(tmp_path, name="here")
    with pytest.raises(InputError, match="this is XML"):
        read('<?xml version="1.0"?>\n<note>Hello.</note>')


def test_a_stream_is_left_open():
    stream = io.BytesIO(A.encode())
    assert len(list(ordering.read(stream, name="input"))) == 1
    assert not stream.closed


def test_a_bad_record_is_raised_with_its_place_unless_it_is_asked_for(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(json.dumps([A, B]) + "\noops\n")
    reading = ordering.read(path)
    assert next(reading).sentences == (A, B)
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: not valid JSON"):
        next(reading)
    assert [type(each) for each in ordering.read(str(path), errors="return")] == [ordering.Record, BadRecord]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (io.StringIO(A), {}, "a path or a stream of bytes, not StringIO"),
        ([A, B], {}, "a path or a stream of bytes, not list"),
        (io.BytesIO(b"A."), {"input": "xml"}, "choose from auto, lines"),
        (io.BytesIO(b"A."), {"errors": "ignore"}, 'must be "raise" or "return"'),
        (io.BytesIO(b"A."), {"encoding": "klingon"}, "unknown encoding 'klingon'"),
        (io.BytesIO(b"A."), {"encoding": "base64"}, "unknown encoding 'base64'"),
    ],
)
def test_bad_arguments(source, options, cause):
    with pytest.raises(InputError, match=cause):
        ordering.read(source, **options)


def test_one_module_and_one_line_give_every_command_a_new_format(tmp_path, monkeypatch):
    reader = ModuleType("ordering.readers.formats.slashes")
    reader.read_blocks = lambda file: [
        Block(part, 1, "item", False) for part in file.data().decode().split("/")
    ]
    monkeypatch.setitem(sys.modules, reader.__name__, reader)
    added = registry.Format("slashes", "a slashed list", "slashes", (".slashes",))
    monkeypatch.setattr(registry, "FORMATS", [added, *registry.FORMATS])

    assert quoted(tmp_path, "a.slashes", f"{D}/{E}") == [D, E]
    assert [record.sentences for record in ordering.read(tmp_path / "a.slashes")] == [(D, E)]
    assert [record.sentences for _, record in read_folder(tmp_path)] == [(D, E)]


def test_a_folder(tmp_path):
    files = {
        "b.txt": f"{A}\n{B}",
        "a/z.jsonl": json.dumps({"sentences": [D, E]}) + "\noops",
        "c.pdf": "%PDF-1.4",
        **dict.fromkeys([".hidden", ".git/config", "~$b.docx", "Thumbs.db"], D),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    found = [
        (
            path.relative_to(tmp_path).as_posix(),
            record.line,
            getattr(record, "error", None) or record.sentences,
        )
        for path, record in read_folder(tmp_path)
    ]
    assert found == [
        ("a/z.jsonl", 1, (D, E)),
        ("a/z.jsonl", 2, "not valid JSON at column 1: expecting value"),
        ("b.txt", 1, (A, B)),
        ("c.pdf", 1, "this PDF is damaged; download or export it again"),
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_links_in_a_folder(tmp_path):
    (tmp_path / "a.txt").write_text(D)
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    (tmp_path / "loop").symlink_to(tmp_path)
    found = [(path.name, isinstance(record, BadRecord)) for path, record in read_folder(tmp_path)]
    assert found == [("a.txt", False), ("broken", True)]


def test_an_empty_or_missing_folder(tmp_path):
    with pytest.raises(InputError, match="no files"):
        read_folder(tmp_path)
    with pytest.raises(InputError, match="no such folder"):
        read_folder(tmp_path / "gone")


def test_the_bundled_files_are_read_and_look_english():
    counts = {
        "examples/gambling.txt": 1,
        "examples/paragraphs.jsonl": 4,
        "ordering/corpora/data/sample.jsonl": 64,
        "ordering/corpora/data/sample-news.jsonl": 50,
    }
    for name, count in counts.items():
        found = list(ordering.read(ROOT / name, name=name))
        assert len(found) == count
        assert all(looks_english([sentence]) for record in found for sentence in record.sentences)


def test_reading_lines_loads_no_heavy_library():
    code = (
        "import io, sys; import ordering;"
        "list(ordering.read(io.BytesIO(b'One.\\nTwo.'), name='x'));"
        "print(sorted({'numpy', 'nltk', 'docx', 'sentencex', 'markdown_it', 'lxml', 'pypdfium2'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_examples_in_the_manual():
    page = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", page.partition("## Word")[0], re.DOTALL))
    sizes = {kind: [len(record.sentences) for record in records(data)] for kind, data in examples.items()}
    assert sizes == {"text": [3, 2], "json": [2, 2, 2], "csv": [2]}
