"""The bulk readers against Python's own reading of the same text, and against any bytes at all."""

import math
import re
import struct

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.compat.helpers import run
from wrappers.compat import classias_data, classias_model, rank_data, rank_model
from wrappers.compat.classias_options import Separators
from wrappers.compat.failure import Refused
from wrappers.compat.name_table import NameTable
from wrappers.compat.scan import Text

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
RANK_MODEL = rank_model.format_model(
    rank_model.RankModel(np.array([1, 3]), np.array([0.5, -2.0])), 3, 1, (3, 1, 1, 1, "empty")
)
CLASS_MODEL = b"@classias\tlinear\tbinary\n0.5\t__BIAS__\n-2\ta\n"

numbers = st.builds(
    lambda value, style: (style % value).encode(),
    st.floats(-1e30, 1e30) | st.floats(-100, 100),
    st.sampled_from(["%r", "%.6f", "%g", "%.16g", "%+.3f", "%.18e", "%d", "%012.2f"]),
)


def soup(*pieces):
    return st.lists(st.sampled_from(pieces) | st.binary(max_size=1), max_size=25).map(b"".join)


@st.composite
def damaged(draw, text):
    at = draw(st.integers(0, len(text)))
    patch = draw(soup(b"nan", b"1e999", b":", b" ", b"\n", b"#", b"-", b"9", b"\t", b"qid:", b".", b"0"))
    return text[:at] + patch[: draw(st.integers(0, 6))] + text[at + draw(st.integers(0, 3)) :]


def scanned(fields, reader):
    text = Text(b" ".join(fields) + b"\n")
    ends = text.raw.index(b"\n") + np.cumsum([len(field) + 1 for field in fields])
    return reader(text, ends - [len(field) for field in fields], ends)


def test_decimals_round_exactly_as_float_does():
    rng = np.random.default_rng(0)
    fields = [b"9007199254740993", b"4503599627370497.5", b"-0", b".5", b"5.", b"+1234567.", b".12345678"]
    for value, length, dot in zip(
        *rng.integers(1, [[10**18], [19], [19]], (3, 50_000)).tolist(), strict=True
    ):
        digits = (b"%018d" % value)[-length:]
        fields.append(b"-"[: value % 2] + digits[: dot - 1] + b"." + digits[dot - 1 :])
    values, understood = scanned(fields, Text.decimals)
    assert understood.all()
    assert values.tobytes() == struct.pack(f"{len(fields)}d", *map(float, fields))


@seeded
@given(st.lists(soup(b"0", b"9", b"12345678", b".", b"-", b"+", b"e", b"/", b":"), min_size=1))
def test_the_scanner_claims_only_what_it_reads_right(fields):
    for field, value, understood in zip(fields, *scanned(fields, Text.decimals), strict=True):
        assert not understood or value == float(field)
    integers, _ = scanned(fields, lambda text, starts, _: text.integers(starts))
    assert integers.tolist() == [int(re.match(rb"\d{0,18}", field)[0] or 0) for field in fields]


rank_rows = st.lists(
    st.tuples(
        numbers, st.integers(0, 10**12), st.dictionaries(st.integers(1, 99_999_999), numbers, max_size=4)
    ),
    min_size=1,
    max_size=5,
).map(lambda rows: sorted(rows, key=lambda row: row[1]))


@seeded
@given(
    rank_rows,
    st.sampled_from([b" ", b"\t", b"  ", b" \v"]),
    st.sampled_from([b"\n", b"\r\n", b" \n", b"# 1:2\n", b"\n# x\n#\n"]),
)
def test_ranking_rows_come_back_as_written(rows, blank, end):
    text = b"".join(
        blank.join([target, b"qid:%d" % qid, *(b"%d:%s" % item for item in sorted(features.items()))]) + end
        for target, qid, features in rows
    )
    entries = [item for _, _, features in rows for item in sorted(features.items())]
    for found in (rank_data.parse_in_bulk(text), rank_data.parse_by_line(text)):
        assert found.targets.tolist() == [float(row[0]) for row in rows]
        assert found.qids.tolist() == [row[1] for row in rows]
        assert found.features.counts.tolist() == [len(row[2]) for row in rows]
        assert found.features.columns.tolist() == [index for index, _ in entries]
        assert found.features.values.tolist() == [float(np.float32(float(value))) for _, value in entries]


ALIGNED = (
    b"2 qid:9 9:0.500000 10:1.250000\n-1.5 qid:9 9:0.000001 10:9.999999\n0 qid:10 9:0.123456 10:0.000000\n"
)
TABLE = b"2 qid:9 9:0.5 10:-1 \r\n-1.5 qid:9 9:1e-06 10:12.25 \r\n0 qid:10 9:0.123456 10:0 \r\n"


@pytest.mark.parametrize(
    ("text", "slower", "values"),
    [
        (ALIGNED, "find_table", [0.5, 1.25, 1e-6, 9.999999, 0.123456, 0]),
        (TABLE, "_any_rows", [0.5, -1, 1e-6, 12.25, 0.123456, 0]),
    ],
)
def test_dense_rows_take_the_quick_ways(monkeypatch, text, slower, values):
    monkeypatch.delattr(rank_data, slower)
    rows = rank_data.parse_in_bulk(text)
    assert (rows.targets.tolist(), rows.qids.tolist()) == ([2, -1.5, 0], [9, 9, 10])
    assert (rows.features.counts.tolist(), rows.features.columns.tolist()) == ([2] * 3, [9, 10] * 3)
    assert rows.features.values.tolist() == np.float32(values).tolist()


@pytest.mark.parametrize(
    "text", [ALIGNED, ALIGNED.replace(b"-1.5", b"-15"), TABLE], ids=["aligned", "whole targets", "table"]
)
def test_no_single_changed_byte_of_a_dense_file_is_misread(text):
    for at in range(len(text) - 1):
        for byte in (b"", b" ", b"\n", b":", b"-", b".", b"0", b"/", b"\xb5"):
            for changed in (text[:at] + byte + text[at + 1 :], text[:at] + byte + text[at:]):
                assert_read_alike(changed)


@settings(seeded, max_examples=400)
@given(
    st.one_of(
        map(
            damaged,
            [b"2 qid:1 1:0.5 3:1\n1 qid:1\n0 qid:2 2:-1.25 #c\n", b"1 1:1 2:2\n0 3:4\n", ALIGNED, TABLE],
        )
    )
)
def test_the_bulk_reader_accepts_nothing_that_the_plain_one_reads_otherwise(text):
    assert_read_alike(text.removesuffix(b"\n") + b"\n")


def assert_read_alike(text):
    if (bulk := rank_data.parse_in_bulk(text)) is not None:
        plain = rank_data.parse_by_line(text)
        for ours, right in zip([*bulk[:2], *bulk.features], [*plain[:2], *plain.features], strict=True):
            assert ours.tolist() == right.tolist()


def test_rare_ranking_syntax():
    rows = rank_data.parse_by_line(b" 0x10 cost:2 +1:1e-1 sid:3\n-1 2:1 qid:7\n")
    assert (rows.targets.tolist(), rows.qids.tolist()) == ([16, -1], [0, 7])
    assert rows.features.columns.tolist() == [1, 2]


def test_errors_name_the_line_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr("wrappers.compat.streams.CHUNK_BYTES", 1)
    (tmp_path / "r").write_bytes(b"\xef\xbb\xbf#c\n1 qid:2 1:1\n#c\n0 qid:1 1:1\n")
    assert "line 4: qid 1 follows qid 2" in run("svm_rank_learn", "-c", 1, tmp_path / "r", tmp_path / "m").err
    assert "stdin, line 5: " in run("classias-train", "-tb", stdin=b"#c\n\n+1 a\n\n2 b\n").err


names = st.builds(
    lambda stem, tail: stem + tail.translate(None, b" \n\r"),
    st.sampled_from([b"a", b"pos:NN", b"#", b"12345678", b"x" * 63, b"x" * 70]),
    st.binary(max_size=2),
)
class_rows = st.lists(
    st.tuples(
        st.sampled_from([b"+1", b"1", b"-1"]),
        st.none() | numbers,
        st.lists(
            st.tuples(names, st.none() | numbers).filter(lambda f: f[1] or b":" not in f[0]), max_size=5
        ),
    ),
    min_size=1,
    max_size=6,
)


@seeded
@given(class_rows, st.sampled_from([b" ", b"  "]), st.sampled_from([b"\n", b"\r\n", b" \n\n#a:1\n"]))
def test_classias_rows_come_back_as_written(tmp_path, monkeypatch, rows, blank, end):
    monkeypatch.setattr("wrappers.compat.streams.CHUNK_BYTES", 40)
    monkeypatch.setattr("wrappers.compat.name_table._SLOT_BITS", 1)  # so that names collide
    lines = [[(label, weight), *features] for label, weight, features in rows]
    (tmp_path / "d").write_bytes(
        b"".join(blank.join(b":".join(filter(None, token)) for token in line) + end for line in lines)
    )
    table = NameTable()
    parts = list(classias_data.read_rows(str(tmp_path / "d"), Separators(), table))
    known = list(table.numbers)
    entries = [(name, float(value or 1)) for row in rows for name, value in row[2]]
    assert known == list(dict.fromkeys(name for name, _ in entries))
    assert [(known[k], v) for p in parts for k, v in zip(*p.features[1:], strict=True)] == entries
    assert [found for p in parts for found in zip(p.labels, p.weights, p.features.counts, strict=True)] == [
        (int(label), float(weight or 1), len(features)) for label, weight, features in rows
    ]


@pytest.mark.parametrize(
    ("field", "value"),
    [(b"NN", 0), (b"", 0), (b"1e2x", 100), (b"1e", 1), (b"-.5.5", -0.5), (b"0x10", 16), (b"info", math.inf)],
)
def test_a_classias_value_is_its_longest_numeric_prefix(field, value):
    assert classias_data.number_prefix(field) == value


@seeded
@given(st.dictionaries(st.integers(1, 99_999_999), st.floats(-1e30, 1e30).filter(bool)))
def test_ranking_models_come_back_as_written(weights):
    indices = sorted(weights)
    model = rank_model.RankModel(np.array(indices, np.int64), np.array([weights[k] for k in indices]))
    found = rank_model.parse_model(rank_model.format_model(model, 0, 0, (3, 1, 1, 1, "empty")))
    assert found.indices.tolist() == indices
    assert found.weights.tolist() == [float(f"{weights[k]:.8g}") for k in indices]


@seeded
@given(st.dictionaries(names, st.floats(-1e30, 1e30).filter(bool)))
def test_classias_models_come_back_as_written(weights):
    found = classias_model.parse_model(classias_model.format_model(weights))
    assert list(found.items()) == [(name, float(f"{weight:g}")) for name, weight in weights.items()]


def test_a_ranking_model_sums_its_vectors_and_has_a_threshold(tmp_path):
    text = RANK_MODEL.replace(b"2 # number of s", b"3 # s").replace(b"0 # threshold", b"0.25 # ")
    (tmp_path / "m").write_bytes(text + b"-2 qid:0 1:1 99999999:4 #\n")
    (tmp_path / "d").write_bytes(b"0 1:1 2:7 3:1\n0 99999999:1\n")
    assert run("svm_rank_classify", tmp_path / "d", tmp_path / "m", tmp_path / "p").status == 0
    assert (tmp_path / "p").read_bytes() == b"-3.75000000\n-8.25000000\n"


def test_a_ranking_model_cut_anywhere_is_refused():
    for end in range(len(RANK_MODEL) - 1):
        with pytest.raises(Refused):
            rank_model.parse_model(RANK_MODEL[:end])


def assert_clean(ran):
    assert ran.status in (0, 1)
    assert ran.err.count("ERROR: ") == ran.status


@pytest.mark.filterwarnings("error")
@seeded
@given(st.binary() | damaged(b"2 qid:1 1:0.5 3:1\n1 qid:1 2:1\n"), st.just(RANK_MODEL) | damaged(RANK_MODEL))
def test_any_bytes_give_the_ranker_a_result_or_one_error(tmp_path, data, model):
    (tmp_path / "d").write_bytes(data)
    (tmp_path / "m").write_bytes(model)
    assert_clean(run("svm_rank_classify", tmp_path / "d", tmp_path / "m", tmp_path / "p"))
    assert_clean(ran := run("svm_rank_learn", "-c", 1, tmp_path / "d", tmp_path / "m"))
    assert ran.status or np.isfinite(rank_model.parse_model((tmp_path / "m").read_bytes()).weights).all()


@pytest.mark.filterwarnings("error")
@seeded
@given(st.binary() | damaged(b"+1:2 a:0.5 b\n-1 a:1 c:3\n"), st.just(CLASS_MODEL) | damaged(CLASS_MODEL))
def test_any_bytes_give_the_classifier_a_result_or_one_error(tmp_path, data, model):
    (tmp_path / "m").write_bytes(model)
    assert_clean(run("classias-tag", "-pkm", tmp_path / "m", stdin=data))
    assert_clean(ran := run("classias-train", "-tb", "-m", tmp_path / "m", stdin=data))
    assert ran.status or all(
        map(math.isfinite, classias_model.parse_model((tmp_path / "m").read_bytes()).values())
    )
