from datetime import datetime

import pytest

from ordering.errors import InputError
from tests.readers.helpers import A, B, D, E, quoted, read, records, texts
from tests.readers.writing import workbook

ROWS = [["id", "motion", "sentence"], [1, "Ban", A], [2.0, None, D], [1, "Ban", B], [2, None, E]]


def test_a_sheet_is_read_as_its_csv(tmp_path):
    data = workbook([["Our sentences"], [], *([None, *row] for row in ROWS)])
    assert read(data, kind="csv").format == "xlsx"
    assert [(each.id, each.motion, each.sentences, each.line) for each in records(data)] == [
        ("1", "Ban", (A, B), 4),
        ("2", None, (D, E), 5),
    ]
    assert quoted(tmp_path, "a.xlsx", data) == [A, B, D, E]


def test_every_visible_sheet_with_sentences_is_read():
    def change(book):
        book.worksheets[3].sheet_state = "hidden"
        book.worksheets[0].row_dimensions[3].hidden = True
        book.worksheets[0].cell(1_048_576, 16_384).number_format = "0"
        book.worksheets[0]["A5"] = "=A2"

    sheets = (
        [["sentence"], [A], ["It is filtered out."], [B]],
        [["year", "count"], [1990, 3]],
        [[D], [E]],
        ROWS,
    )
    reading = read(workbook(*sheets, change=change))
    assert [list(record.sentences) for record in reading] == [[A, B], [D, E]]
    assert sorted(each.kind for each in reading.omitted) == ["hidden passage", "sheet", "sheet", "table cell"]


def test_a_date_is_read_as_a_date():
    [record] = records(workbook([["sentence", "date"], [A, datetime(1970, 1, 3)], [B, datetime(1970, 1, 2)]]))
    assert [each.time for each in record._origins] == [2 * 86400, 86400]


def test_a_workbook_without_a_known_column_is_refused():
    with pytest.raises(InputError, match='named "sentence"'):
        texts(workbook([["year", "claim"], [1990, A]]))
