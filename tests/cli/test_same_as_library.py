"""The command and the library give the same answers to the same records."""

import json
import random
from pathlib import Path

import pytest

import ordering
from tests.cli.running import as_lines, parsed, run

SENTENCES = [
    *(
        "Cars are loud.",
        "So ban them.",
        "They also smell.",
        "However, Dr. Lee needs one.",
        "Buses are cheap.",
    ),
    *("The café’s terrace is empty", "- a marker", " padded ", "two\nlines", ""),
]
WRONG = [None, True, -1, 9, 1.0, 1.5, "1", [], [0], [[0]], [[0, 0]], {}, float("nan")]


def random_record(generator):
    choose = generator.choice
    sentences = generator.choices(SENTENCES, k=choose([0, 1, 2, 3, 3, 4, 4, 5, 6]))
    places = generator.sample(range(max(len(sentences), 2)), 2)
    key, text = choose(
        [
            *((key, sentences) for key in ("sentences", "sentences", "Sentences", "body")),
            ("sentences", [{choose(["text", "Text"]): each, "n": n} for n, each in enumerate(sentences)]),
            ("text", choose([" ", "\n", "\n\n"]).join(sentences)),
            (choose(["text", "TEXT"]), "\n".join(f"- {each}" for each in sentences)),
        ]
    )
    options = {
        choose(["motion", "Motion"]): choose(["Ban cars", " "]),
        "first": places[0],
        "last": places[1],
        "before": [places],
        choose(["chains", "chain"]): [places[::-1]],
        "top": choose([1, 2, 4]),
        "explain": choose([True, False]),
    }
    chosen = {name: value for name, value in options.items() if generator.random() < 0.25}
    return {key: text} | {
        name: choose(WRONG) if generator.random() < 0.2 else chosen[name] for name in chosen
    }


GENERATOR = random.Random(0)
RECORDS = [random_record(GENERATOR) for _ in range(400)]


@pytest.mark.parametrize(
    ("command", "call", "options"),
    [
        (["order"], "order_many", {}),
        (["order", "--top", 3, "--explain", "--jobs", 2], "order_many", {"top": 3, "explain": True}),
        (["score"], "score_many", {}),
    ],
)
def test_random_records(command, call, options):
    Path("in.jsonl").write_text(as_lines(RECORDS))
    printed = parsed(run(*command, "in.jsonl", status=1).stdout)
    assert 40 < sum("error" in line for line in printed) < 200
    for texts in (RECORDS, ordering.read("in.jsonl", errors="return")):
        answers = getattr(ordering.load(), call)(texts, errors="return", **options)
        for line, answer in zip(printed, answers, strict=True):
            if isinstance(answer, ordering.InputError):
                assert line["error"] == getattr(answer, "error", str(answer))
            else:
                expected = json.loads(json.dumps(answer.to_dict()))
                assert {key: line[key] for key in expected} == expected


@pytest.mark.parametrize(
    "record", [{"text": "- Cars are loud\n- So ban them"}, {"Sentences": ["So ban them", "Cars are loud"]}]
)
def test_list_markers_and_capitalised_keys(record):
    [line] = parsed(run("order", given=as_lines([record])).stdout)
    [result] = ordering.load().order_many([record])
    assert sorted(line["sentences"]) == sorted(result.sentences) == ["Cars are loud", "So ban them"]


def test_a_records_own_top_and_explain_overrule_the_flags():
    three = {"sentences": SENTENCES[:3]}
    records = [three, three | {"top": 1, "explain": True}, three | {"top": 4}]
    lines = parsed(run("order", "--top", 2, given=as_lines(records)).stdout)
    found = [(len(line.get("alternatives", [])), "explanation" in line) for line in lines]
    assert found == [(1, False), (0, True), (3, False)]


def test_a_misspelt_option_is_reported_by_both(caplog):
    record = {"sentences": SENTENCES[:3], "chain": [[0, 1]]}
    warning = 'the key "chain" is not an option; did you mean "chains"?'
    assert run("order", given=as_lines([record])).stderr == f"warning: standard input, line 1: {warning}\n"
    list(ordering.load().order_many([record]))
    assert caplog.messages == [warning]


def test_a_named_encoding():
    sentences = ["The bridge in Łódź was closed.", "So the traffic went round it."]
    Path("in.txt").write_text("\n".join(sentences), encoding="cp1250")
    assert "--encoding" in run("order", "in.txt").stderr
    named = run("order", "in.txt", "--encoding", "cp1250")
    assert (sorted(named.stdout.splitlines()), named.stderr) == (sorted(sentences), "")
    assert [list(each.sentences) for each in ordering.read("in.txt", encoding="cp1250")] == [sentences]
