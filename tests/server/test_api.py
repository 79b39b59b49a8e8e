"""The routes. Programs are written against these paths and keys, so they are added to and never changed."""

import base64
import io
import json
import re

import pytest
from docx import Document

from tests.cli.running import as_lines, parsed, run
from tests.server.serving import answer_of, serving
from tests.speeches.speeches import HARMS

RECORDS = [
    {"id": 7, "sentences": ["So ban them.", "Cars are loud.", "They also smell."], "mine": {"a": [1]}},
    {"Text": "So it matters. Sleep is good.", "top": 2, "explain": True, "first": 1},
    {"id": "bad", "sentences": "One string."},
    {"sentences": [{"text": "Step 3: Pour.", "n": 3}, "Step 1: Boil."], "new": "Step 2: Add tea."},
    {"id": 8, "sentences": ["\ud83d is half a face."]},
    [["Too deep."]],
    None,
    ["A bare list.", "It is a record too."],
]
SPEECH = {
    "motion": "THW ban gambling",
    "side": "for",
    "extractor": "patterns",
    "sources": [{"name": "notes.txt", "text": "\n".join(HARMS)}],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def server(folder):
    with serving(ORDERING_HOME=str(folder / "home"), TMPDIR=str(folder)) as found:
        yield found


@pytest.mark.parametrize(("path", "command"), [(f"/v1/{name}", [name]) for name in ("order", "score", "insert")]
                         + [("/v1/order?group=true", ["order", "--group"])])  # fmt: skip
def test_a_list_gets_what_the_command_prints_and_so_does_each_record(server, path, command):
    printed = parsed(run(*command, "--input", "jsonl", given=as_lines(RECORDS), status=1).stdout)
    assert server.call(path, RECORDS).json == printed
    for record, expected in zip(RECORDS, printed, strict=True):
        if record == [["Too deep."]]:  # alone, it is a list of one record
            continue
        alone = server.call(path, json.dumps(record).encode())
        assert alone.status == (422 if "error" in expected else 200)
        assert alone.json["error"] == expected["error"] if "error" in expected else alone.json == expected


@pytest.mark.parametrize(
    ("path", "body", "status", "field"),
    [
        ("/v1/order", b"{", 400, "body"),
        ("/v1/order", b"\xff", 400, "body"),
        ("/v1/order", b"[" * 100_000, 400, "body"),
        ("/v1/order", 5, 422, "body"),
        ("/v1/order", {"sentences": []}, 422, "sentences"),
        ("/v1/order", {"sentences": ["A.", 5]}, 422, "sentences[1]"),
        ("/v1/order", {"text": ["A."]}, 422, "text"),
        ("/v1/order", {"sentences": ["A."], "motion": 5}, 422, "motion"),
        ("/v1/order", {"sentences": ["A."], "last": 4}, 422, "last"),
        ("/v1/order", {"sentences": ["A.", "B."], "chains": [[0, 9]]}, 422, "chains"),
        ("/v1/order", {"sentences": ["A."] * 301}, 422, "sentences"),
        ("/v1/order", [["A."]] * 1001, 413, "body"),
        ("/v1/order?group=perhaps", {"sentences": ["A."]}, 422, "group"),
        ("/v1/order?model=ordering/data/lite", {"sentences": ["A."]}, 422, "model"),
        ("/v1/order?model=tests.methods.simple:Alphabetical", {"sentences": ["A."]}, 422, "model"),
        ("/v1/insert", {"sentences": ["A."]}, 422, "new"),
        ("/v1/read", {"name": "a.txt"}, 422, "file"),
        ("/v1/read", {"base64": "***"}, 422, "base64"),
        ("/v1/read", {"path": "README.md"}, 422, "path"),
        ("/v1/speech", SPEECH | {"side": "pro"}, 422, "side"),
        ("/v1/speech", SPEECH | {"minutes": 90}, 422, "minutes"),
        ("/v1/speech", SPEECH | {"motion": "THW"}, 422, "motion"),
        ("/v1/speech", SPEECH | {"sources": ["examples/sources"]}, 422, "sources[0]"),
        ("/v1/speech", SPEECH | {"model": "ordering/data/lite"}, 422, "model"),
        ("/v1/speech", SPEECH | {"values": "values.toml"}, 422, "values"),
        ("/v1/speech", SPEECH | {"corenlp": "http://127.0.0.1:1"}, 422, "corenlp"),
        ("/v1/export", {"draft": {"format": 2}, "format": "text"}, 422, "draft"),
        ("/v1/export", {"draft": {}, "format": "pdf"}, 422, "format"),
        ("/v1/order", None, 405, None),
        ("/v1/nothing", None, 404, None),
        ("/../app.py", None, 404, None),
    ],
    ids=lambda each: str(each)[:40],
)
def test_an_error_is_json_that_names_the_field(server, path, body, status, field):
    answer = server.call(path, body)
    assert (answer.status, answer.json["field"]) == (status, field)
    assert answer.json["error"]


def test_too_large_a_body_is_refused_whether_or_not_it_says_its_size(server):
    announced = server.call("/v1/order", b"", **{"Content-Length": "5000001"})
    assert (announced.status, "5 MB" in announced.json["error"]) == (413, True)
    chunk = b"%x\r\n%s\r\n" % (5_000_001, b" " * 5_000_001)
    assert answer_of(server.send("/v1/order", chunk, **{"Transfer-Encoding": "chunked"})).status == 413


def test_a_file_is_read_as_the_command_reads_it(server):
    document = Document()
    document.add_heading("Cars")
    document.add_paragraph("Cars are loud. So ban them.")
    document.save(stream := io.BytesIO())
    found = server.call(
        "/v1/read", {"name": "a.docx", "base64": base64.b64encode(stream.getvalue()).decode()}
    ).json
    assert found["texts"] == [{"sentences": ["Cars are loud.", "So ban them."], "motion": None}]
    assert [(each["kind"], each["text"]) for each in found["omitted"]] == [("heading", "Cars")]
    assert found["warnings"][0].startswith("a.docx")
    assert server.call("/v1/read", {"text": "Cars are loud. So ban them."}).json["texts"] == found["texts"]


def test_pasted_text_gets_the_readers_warnings(server):
    text = (
        "One is here. Two is there.\nThree is near. Four is far.\nFive is up. Six is down.\n\nSeven is alone."
    )
    assert any(
        "a text of its own" in each for each in server.call("/v1/read", {"text": text}).json["warnings"]
    )
    assert server.call("/v1/read", {"text": "One is here."}).json["warnings"] == []


def test_a_speech_is_the_commands_and_its_sources_are_not_kept(server, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("\n".join(HARMS))
    options = ("--side", "for", "--extractor", "patterns", "--sources", "notes.txt")
    printed = run("speech", SPEECH["motion"], *options, "--format", "jsonl", ORDERING_HOME="home").stdout
    found = server.call("/v1/speech", SPEECH).json
    assert found["paragraphs"] == parsed(printed) != []
    assert [path for path in folder.rglob("*") if path.is_file()] == []
    assert server.call("/v1/export", {"draft": found["draft"], "format": "jsonl"}).body.decode() == printed
    word = server.call("/v1/export", {"draft": found["draft"], "format": "docx"})
    assert HARMS[0] in "".join(each.text for each in Document(io.BytesIO(word.body)).paragraphs)


def test_an_uploads_name_is_only_a_label(server):
    names = ["../../notes.txt", "C:\\mine\\notes.txt", "sample", ".."]
    sources = [{"name": name, "text": text} for name, text in zip(names, HARMS, strict=True)]
    found = server.call("/v1/speech", SPEECH | {"sources": sources, "paragraphs": 9}).json
    cited = {
        each["text"]: each["source"] for paragraph in found["paragraphs"] for each in paragraph["sentences"]
    }
    assert [cited[text] for text in HARMS] == ["notes.txt", "notes (2).txt", "sample", "_."]


def test_the_description_covers_every_route_and_refers_to_nothing_missing(server):
    answer = server.call("/openapi.json")
    routes = ("order", "score", "insert", "read", "speech", "export", "models", "models/{name}")
    assert set(answer.json["paths"]) == {"/healthz", *(f"/v1/{each}" for each in routes)}
    named = set(re.findall(r"#/components/schemas/(\w+)", answer.body.decode()))
    assert {"Record", "Error"} <= named <= set(answer.json["components"]["schemas"])


def test_the_models_are_listed(server):
    found = server.call("/v1/models").json
    assert found["default"] == "lite"
    assert {each["name"]: each["state"] for each in found["models"]} == {
        "lite": "ready",
        "neural": "available",
        "accurate": "available",
    }
