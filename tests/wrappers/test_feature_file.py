from urllib.parse import unquote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.wrappers.support import rows_of
from wrappers.drivers.classias import escape
from wrappers.drivers.feature_file import Layout, numbered, write_rows
from wrappers.drivers.interface import Rows

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def plainly(value):
    return f"{value:.6f}".rstrip("0").rstrip(".")


def test_a_case_written_by_hand():
    matrix = [
        [0.5, -12.25, 0, 1, 1],
        [-4e-7, 0, 0, 0, 0],
        [1 / 3, 100, -1, 0, 1],
        [9.9999995, 1e-6, 0.1001, 0, 0],
    ]
    layout = Layout(["a", "bb", "c", "a_rather_long_label", "e"], 3)
    assert layout.lines(rows_of(matrix, 3), np.array([b"+1", b"-1", b"3 qid:12345", b"0"])) == (
        b"+1 a:0.5 bb:-12.25 a_rather_long_label:1 e:1\n"
        b"-1\n"
        b"3 qid:12345 a:0.333333 bb:100 c:-1 e:1\n"
        b"0 a:9.999999 bb:0.000001 c:0.1001\n"
    )


@seeded
@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1, max_size=12))
def test_any_single_precision_value_reads_back(values):
    rows = Rows(numbered(len(values)), np.array([values], dtype=np.float32))
    line = Layout(rows.names, len(values)).lines(rows, np.array([b"0"])).decode("ascii")
    written = dict(cell.split(":") for cell in line.split()[1:])
    for label, value in zip(rows.names, values, strict=True):
        if abs(value) < 2**53:
            assert written.get(label, "0") == (plainly(value) if abs(value) > 5e-7 else "0")
        else:
            assert np.float32(written[label]) == value


@pytest.mark.parametrize(("dense_count", "order"), [(0, "C"), (40, "C"), (40, "F"), (90, "F")])
def test_many_chunks_equal_a_plain_loop(tmp_path, dense_count, order):
    random = np.random.default_rng(1)
    matrix = (random.random((1700, 90)) < 0.6).astype(np.float32)
    matrix[:, :dense_count] *= random.normal(scale=20, size=(1700, dense_count)).round(4)
    matrix[[0, 900, -1]] = 0
    rows = rows_of(np.asarray(matrix, order=order), dense_count)
    write_rows(tmp_path / "rows", rows, np.arange(1700).astype("S"), numbered(90))
    expected = [
        " ".join([str(number), *(f"{place}:{plainly(value)}" for place, value in enumerate(row, 1) if value)])
        for number, row in enumerate(matrix.tolist())
    ]
    assert (tmp_path / "rows").read_bytes().decode("ascii").split("\n") == [*expected, ""]


@seeded
@given(st.text(st.characters(), min_size=1) | st.sampled_from(["__BIAS__", "%5F_BIAS__", "%", "\ud83d"]))
def test_names_are_escaped_reversibly(name):
    escaped = escape(name)
    assert unquote(escaped, errors="surrogatepass") == name
    assert all("!" <= character <= "~" and character not in ":#@" for character in escaped)
    assert escaped not in ("__BIAS__", escape(""))
