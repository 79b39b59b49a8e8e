import io
import json
import textwrap

import docx
import pytest

from ordering.errors import BadRecord, InputError
from tests.readers.helpers import A, B, C, D, E, documents, quoted

LONG = "The council in New York voted on Tuesday to close Fifth Avenue to all cars, as Dr. Example had urged."
NOTES = ["cars pollute the air in towns", "buses carry far more people", "trams cost less to run"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"The case against cars\n\n{A} {B}\n\n12\n\nZoos\n----\n{D}", [A, B, D]),
        (f"Why we should ban all the cars in town\n{D}\n\n{A} {LONG}", [D, A, LONG]),
        (f"The Long Case Against Private Cars\n{A}", [A]),
        (f"Should cars go?\n\n{A}\n\nWho would miss them?\n\n{B}", [A, "Who would miss them?", B]),
        (f"# It is a heading.\n{A}", [A]),
        (f"1. The case against all cars\n\n{A}\n\n2. The case for some zoos\n\n{D}", [A, D]),
        (f"{A} {B}\n- {D} {E}\n- {NOTES[0]}", [A, B, D, E, NOTES[0]]),
        (f"{A} {B}\n{D} {E}\n{C}", [A, B, D, E, C]),
        ("\n".join(["Cars", *NOTES]), NOTES),
        ("\n\n".join(NOTES), NOTES),
        (f"{A}\nKind     Count    Share\nBus      12       40\n{B}", [A, B]),
        (f"{A} {LONG[:43]}\n\n7\n\f\n{LONG[44:]}", [A, LONG]),
        (f"Text\n{A}\n{B}", [A, B]),
        (f'{A}\n{{"text": "x"}}\n\n{B}', [A, B]),
    ],
)
def test_plain_text(text, expected, tmp_path):
    assert quoted(tmp_path, "a.txt", text) == expected


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_wrapping_at_any_width_is_undone(name, tmp_path):
    sentences = [LONG, A, "It is a well-known plan.", B, C, LONG]
    for width in range(28, 110):
        assert quoted(tmp_path, name, textwrap.fill(" ".join(sentences), width)) == sentences, width


def test_there_is_no_limit(tmp_path):
    sentences = [D] * 1000 + ["It goes " + "on and " * 1000 + "on."]
    assert quoted(tmp_path, "a.txt", " ".join(sentences)) == sentences


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.jsonl", "a.csv", "a.pdf", "a.docx"])
def test_an_empty_file_holds_no_text(name, tmp_path):
    assert documents(tmp_path, name, "") == []


def cited(found):
    return [
        each.line
        if isinstance(each, BadRecord)
        else (each.id, [sentence.text for sentence in each.sentences])
        for each in found
    ]


def test_json_records(tmp_path):
    records = [
        {"ID": 7, "Text": f"Cars\n\n{A} {B}", "first": "Ann", "motion": 3},
        {"sentences": [f"{D} {E}", " ", {"text": C}]},
        {"id": "blank", "text": ""},
        {"id": "b", "text": None, "body": "no stop"},
        {"title": D},
    ]
    found = documents(tmp_path, "a.jsonl", "\n".join(map(json.dumps, records)))
    assert cited(found) == [("7", [A, B]), ("2", [f"{D} {E}", C]), ("b", ["no stop"]), 5]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (f"id;sentence\na;{A}\nb;{D}\na;{B}", [("a", [A, B]), ("b", [D])]),
        (f"Title\nid;text\n1;{A}\n2;{D} {E}", [("1", [A]), ("2", [D, E])]),
        (f"year;Content\n1990;{A}\n\n1991;{D}", [("2", [A]), ("4", [D])]),
        (f"id;text\n1;{A};{B}\n2;{D}", [2, ("2", [D])]),
    ],
)
def test_each_row_or_id_of_a_table_is_a_document(table, expected, tmp_path):
    assert cited(documents(tmp_path, "a.csv", table)) == expected


@pytest.mark.parametrize("data", [f'```json\n{{"id": "a", "text": "{D}"}}\n```', f"id\ttext\na\t{D}"])
def test_records_are_known_by_their_look(data, tmp_path):
    assert cited(documents(tmp_path, "a.txt", data)) == [("a", [D])]


def test_bad_bytes_cost_only_their_own_paragraph(tmp_path):
    assert cited(documents(tmp_path, "a.txt", f"{A}\n\n{B}\nIt is \0 bad.\n\n{D}")) == [3, (None, [A, D])]


def test_word(tmp_path):
    document = docx.Document()
    document.add_heading("Should cars go?")
    paragraph = document.add_paragraph(A)
    paragraph.add_run("12").font.superscript = True
    paragraph.add_run(f" {B}")
    document.add_paragraph("It is a caption.", "Caption")
    document.add_table(1, 2).cell(0, 1).text = "It is a cell."
    document.add_table(1, 1).cell(0, 0).text = C
    document.add_paragraph(f"{D} {E}", "List Bullet")
    document.sections[0].footer.paragraphs[0].text = "It is the footer."
    document.save(stream := io.BytesIO())
    assert quoted(tmp_path, "a.docx", stream.getvalue()) == [A, B, C, D, E]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.js", "// It is a comment.", "holds code or markup"),
        ("a.txt", "<?xml version='1.0'?>", "this is XML"),
        ("a.docx", A, r"not a \.docx file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password-protected Office file"),
        ("a.csv", "year,count\n1990,3", "name the column, or name the file .txt"),
    ],
)
def test_refusals(name, data, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        documents(tmp_path, name, data)
