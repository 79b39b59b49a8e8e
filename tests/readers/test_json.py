import json
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import ordering
from ordering.errors import BadRecord, InputError
from ordering.record import Record
from tests.readers.helpers import A, B, C, D, E, read, records, texts

ROWS = [{"id": 1, "motion": "Ban cars", "sentences": [A, B]}, {"id": "z", "sentences": [D, E], "tag": [1]}]
ONE, TWO = (json.dumps(row, ensure_ascii=False) for row in ROWS)


@pytest.mark.parametrize(
    "data",
    [
        f"{ONE}\n{TWO}\n",
        f"\n {ONE} \r\n\r\n{TWO}",
        f"{ONE},\n{TWO},\n",
        f"{ONE}{TWO}",
        f"\ufeff{ONE}\n\ufeff{TWO}\n",
        f"```json\n{ONE}\n{TWO}\n```\n",
        f"{ONE}\n{TWO}\n".encode("utf-16"),
        f"{ONE}\n{TWO}\n".encode("cp1252"),
        f"{ONE}\n{TWO}".replace('"id"', '"ID"').replace('"sentences"', '"Sentences"'),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps(ROWS, indent=0),
        f"[{ONE},\n {TWO},\n]",
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
    ids=range(14),
)
def test_every_layout_gives_the_same_records(data):
    found = records(data)
    assert read(data).format == "jsonl"
    assert [(r.id, r.motion, r.sentences) for r in found] == [(1, "Ban cars", (A, B)), ("z", None, (D, E))]
    assert [list(r.fields.items()) for r in found] == [list(row.items()) for row in ROWS]


def test_pins_and_sentence_objects():
    items = [{"Text": f" 1. {A}", "source": 7}, B, B]
    row = {"sentences": items, "first": 0, "last": 2.0, "before": [[1, 2]], "chains": [[0, 1, 2]], "id": None}
    sentences = (f" 1. {A}", B, B)
    expected = Record(sentences, tuple(items), 2, None, None, 0, 2, ((1, 2),), ((0, 1, 2),), row)
    assert records("\n" + json.dumps(row)) == [expected]


def test_missing_values_from_data_frames():
    [record] = records('{"sentences": null, "text": "Go home.", "motion": NaN, "first": NaN, "chains": null}')
    assert (record.sentences, record.motion, record.first, record.chains) == (("Go home.",), None, None, ())


@pytest.mark.parametrize(
    "text", [f"{A} {B} {C}", f"{A}\r\n\r\n{B} {C}", f"{A} {B}\n{C}", f"- {A}\n- {B}\n- {C}"], ids=range(4)
)
def test_text_is_split(text):
    assert texts(json.dumps({"text": text})) == [[A, B, C]]


def test_bare_lists_of_sentences():
    assert texts(json.dumps([A, B], indent=1)) == [[A, B]]
    assert texts(json.dumps([[A, B], [D, E]])) == [[A, B], [D, E]]
    assert texts(f"{json.dumps([A, B])}\n{json.dumps([D, E])}") == [[A, B], [D, E]]


@pytest.mark.parametrize(
    ("line", "id", "cause"),
    [
        (b"not json", None, "not valid JSON at column 1"),
        (b'{"id": 7, "sentences": ["A', 7, "column 25: unterminated string"),
        (b'{"id": 7, "sentences": [', 7, "not valid JSON"),
        (b'{"id": 7, "sentences": ["A."]} and more', 7, "extra data"),
        (b"{'id': 7}", None, "double quotes"),
        (b"42", None, "must be an object"),
        (b'{"id": 7, "body": "A."}', 7, 'needs "sentences" or "text"; its keys are ["id", "body"]'),
        (b'{"id": 7, "sentences": "A. B."}', 7, 'put prose under "text"'),
        (b'{"id": 7, "text": ["A."]}', 7, 'put a list under "sentences"'),
        (b'{"id": 7, "sentences": ["A.", null]}', 7, "sentences[1] must be a string"),
        (b'{"id": 7, "sentences": ["A."], "sentences": ["B."]}', 7, '"sentences" is given twice'),
        (b'{"id": 7, "sentences": ["A."], "motion": 3}', 7, '"motion" must be a string'),
        (b'{"id": 7, "sentences": ["A.", "B."], "first": true}', 7, '"first" must be a sentence\'s number'),
        (b'{"id": 7, "sentences": ["A.", "B."], "before": [0, 1]}', 7, "list of pairs"),
        (b'{"id": 7, "sentences": ["A.", "B."], "before": [[0]]}', 7, "list of pairs"),
        (b'{"id": 7, "sentences": ["Cut \\ud83d"]}', 7, "half of a character"),
        (b'{"id": "k", "sentences": ["Bad \x81."]}', "k", "save the file as UTF-8"),
        (b'{"id": 7, "sentences": ["A\x00."]}', 7, "NUL"),
        pytest.param(b'{"x": ' + b"[" * 100_000, None, "nested too deeply", id="deep"),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_record_costs_only_itself(line, id, cause, place):
    lines = [ONE.encode(), TWO.encode()]
    lines.insert(place, line)
    found = texts(b"\n".join(lines))
    bad = found.pop(place)
    assert (bad.id, bad.line) == (id, place + 1)
    assert cause in bad.error
    assert found == [[A, B], [D, E]]


@pytest.mark.parametrize(
    ("key", "meant"), [("chain", "chains"), ("frist", "first"), ("Moton", "motion"), ("explian", "explain")]
)
def test_a_misspelt_option_gets_one_warning(key, meant, caplog):
    assert texts(f"{json.dumps({'sentences': [A, B], key: 1})}\n" * 2) == [[A, B]] * 2
    assert caplog.messages == [f'input, line 1: the key "{key}" is not an option; did you mean "{meant}"?']


@pytest.mark.parametrize(
    "key", ["emotion", "stop", "topic", "title", "label", "last_name", "source", "model"]
)
def test_an_ordinary_key_gets_none(key, caplog):
    assert texts(json.dumps({"sentences": [A, B], key: 1})) == [[A, B]]
    assert caplog.messages == []


def test_top_and_explain_that_are_a_users_own_data_are_kept_with_a_warning(caplog):
    [record] = records(json.dumps({"sentences": [A], "top": "left", "explain": "why"}))
    assert (record.top, record.explain, record.fields["top"]) == (None, None, "left")
    assert ['"top" is ignored' in caplog.text, '"explain" is ignored' in caplog.text] == [True, True]


def test_a_broken_element_of_an_array_costs_only_itself():
    data = json.dumps([ROWS[0], {"id": 5, "sentences": [{"text": "BAD"}, {"text": C}]}, ROWS[1]], indent=2)
    error = "not valid JSON at line 14, column 17: expecting value"
    assert texts(data.replace('"BAD"', "BAD")) == [[A, B], BadRecord(5, 10, error), [D, E]]


def test_an_array_that_was_cut_short_says_so():
    assert "cut short" in texts(f"[{ONE}, {TWO}")[2].error
    assert "nothing after it was read" in texts(f"[{ONE}, {{oops}}, {TWO}]")[1].error


def test_one_text_is_refused():
    with pytest.raises(InputError, match="drop --one-text"):
        read(ONE, one_text=True)


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8", "\r"), ("utf-16-le", "\r\n")])
def test_a_pipe_yields_each_record_before_the_next_is_written(encoding, end):
    outlet, inlet = os.pipe()
    with os.fdopen(outlet, "rb") as source, ThreadPoolExecutor(1) as pool, os.fdopen(inlet, "wb", 0) as sink:
        sink.write(f"{ONE}{end}".encode(encoding))
        found = pool.submit(ordering.read, source, name="pipe", errors="return").result(60)
        assert pool.submit(next, found).result(60).id == 1
        for line, id in [('{"id": 2, "sentences": [', 2), (TWO, "z")]:
            sink.write(f"{line}{end}".encode(encoding))
            assert pool.submit(next, found).result(60).id == id


def test_ten_times_the_input_takes_the_same_memory(tmp_path):
    def peak(count):
        path = tmp_path / "big.jsonl"
        path.write_text(f"{ONE}\n" * count, encoding="utf-8")
        tracemalloc.start()
        try:
            assert sum(1 for _ in ordering.read(path, name="big")) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(20_000) < 1.5 * peak(2_000)
