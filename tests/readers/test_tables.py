import csv
import io

import pytest

from ordering.errors import InputError
from tests.readers.helpers import A, B, C, D, E, read, records, texts

Q = '"No," he said; "never."'
LONG = [["id", "motion", "sentence"], ["a", "Ban", A], ["b", "", D], ["a", "Ban", Q], ["b", "", E]]
WIDE = [["ID", "Sentence 2", "Sentence 10", "Sentence 1", "Motion"], ["a", Q, "", A, "Ban"], ["b", "", E, D]]


def saved(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("rows", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ["table.csv", "standard input"])
@pytest.mark.parametrize(
    "change",
    [
        lambda rows: rows,
        lambda rows: [["Sentences", "", ""], [], *rows],
        lambda rows: [row for filled in rows for row in (filled, ["", "", ""], [])],
        lambda rows: [["", *row, ""] for row in rows],
        lambda rows: [*rows[:2], rows[0], *rows[2:]],
    ],
    ids=["clean", "title", "empty rows", "empty columns", "repeated header"],
)
def test_tables_as_people_save_them(rows, separator, name, change):
    reading = read(saved(change(rows), delimiter=separator), name)
    assert reading.format == "csv"
    assert [(r.id, r.motion, r.sentences, r.fields) for r in reading] == [
        ("a", "Ban", (A, Q), {"id": "a", "motion": "Ban"}),
        ("b", None, (D, E), {"id": "b"}),
    ]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (f"sep=#\nid#sentence\n1#{A}\n1#{B}", [[A, B]]),
        (f'id, sentence\n1, {D}\n1, "{A}" \n', [[D, A]]),
        (f'id\tsentence\n1\t{Q}\n1\t"Unclosed mark.\n1\t{B}', [[Q, '"Unclosed mark.', B]]),
        (f'id,sentence\n1,"Zoos save\r\nspecies."\n1,{E}', [[D, E]]),
        (f"id;sentence\n1;{A}\n;{B}\n2;{D}\n;{E}", [[A, B], [D, E]]),
        (f"id;sentence\n1;{A}\n2;{B}\n3;{C}", [[A, B, C]]),
        (f"id;doc_id;text\n1;x;{A}\n2;x;{B}\n3;y;{D}", [[A, B], [D]]),
        (f"motion;sentence\nx;{A}\nx;{B}\ny;{D}", [[A, B], [D]]),
        (f"id;text\n1;{A} {B}\n2;{D} {E}", [[A, B], [D, E]]),
        (f"id;sentence\n1;{A} {B}\n1;{D} {E}", [[f"{A} {B}", f"{D} {E}"]]),
        (f'Sentence\n{A}\n{Q}\n"{A}"', [[A, Q, A]]),
        (f"| id | sentence |\n|---|---|\n| 1 | {A} |\n| 1 | {B} |", [[A, B]]),
    ],
    ids=range(12),
)
@pytest.mark.parametrize("name", ["table.csv", "standard input"])
def test_layouts(data, expected, name):
    assert texts(data, name) == expected


def test_a_single_column_needs_no_header():
    assert texts(saved([[Q], [A], [B]]), "table.csv") == [[Q, A, B]]


def test_a_long_cell_is_read():
    long = "word " * 40_000 + "end."
    assert texts(saved([["sentence"], [long], [A]]), kind="csv") == [[long, A]]


def test_one_text_ignores_the_ids():
    assert texts(saved(LONG), one_text=True) == [[A, D, Q, E]]


def test_description_and_line_numbers():
    data = f'Export\nid,sentence\n1,"Two\nlines."\n1,{B}\n2,{D}'
    assert read(data).description == 'read as a table with its header on line 2, rows grouped by "id"'
    assert [record.line for record in records(data)] == [3, 6]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"b,,{A}".encode(), "put double quotes around a sentence that contains ','"),
        (b"b,,", "no sentences"),
        (b"b,Ban,One.\nb,Allow,Two.", "different motions"),
        (b"b,,Bad \x81.", "save the file as UTF-8"),
    ],
)
def test_a_bad_row_costs_only_its_text(rows, cause):
    good, bad = texts(f"id,motion,sentence\na,,{D}\na,,{E}\n".encode() + rows)
    assert (good, bad.id, bad.line) == ([D, E], "b", 4)
    assert cause in bad.error


@pytest.mark.parametrize("data", [f"id,claim\n1,{D}", f"claim\n{D}", f"{A}\n{B}", f"1;{D}\n1;{E}", f"1|{D}"])
def test_a_table_without_a_known_column_is_refused(data):
    with pytest.raises(InputError, match=r'table.csv, line 1: .*named "sentence".*--input lines'):
        read(data, "table.csv")


def test_two_lone_quotation_marks_do_not_merge_rows(caplog):
    sentences = ['"It is too long, she said.', D, 'It came to 12"', E]
    assert texts("id\tsentence\n" + "\n".join(f"a\t{each}" for each in sentences), "a.tsv") == [sentences]
    assert not caplog.messages
    # Between commas, the same is a valid cell of three lines.
    texts("id,sentence\n" + "\n".join(f"a,{each}" for each in sentences), "a.csv")
    assert "a.csv, line 2: quotation marks make 3 lines one cell" in caplog.text


@pytest.mark.parametrize(
    "day", ["1970-01-02", "1970/01/02", "02.01.1970", "2 Jan 1970", "January 2, 1970", "1/2/1970"]
)
def test_a_date_is_read_unless_it_is_ambiguous(day, caplog):
    [record] = records(f"sentence;date\n{A};{day}\n{B};1970-01-01", "a.csv")
    expected = (None, True) if day == "1/2/1970" else (86400, False)
    assert (record._origins[0].time, "is ignored" in caplog.text) == expected
