"""What a researcher takes from `ordering evaluate`: pooled scores, repairs, and the files for a paper."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import ordering
from ordering.corpora.user_texts import open_corpus
from ordering.evaluation.export import export
from ordering.evaluation.folds import make_split
from ordering.evaluation.runs import presented
from tests.cli.running import ALPHABETICAL, as_lines, parsed, refusal, run
from tests.methods.simple import alphabetical_texts
from tests.needs import need

TEXTS = [["A.", "B."], ["C.", "D.", "E.", "F."]]
REFRAIN = [["Row on.", f"Verse {number}.", "Row on.", "The end."] for number in range(8)]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts.jsonl").write_text(as_lines({"id": at, "sentences": text} for at, text in enumerate(TEXTS)))


def scored(texts, answers, **options):
    Path("mine.jsonl").write_text(as_lines({"id": at, **answer} for at, answer in enumerate(answers)))
    return ordering.evaluate(texts, predictions=["mine.jsonl"], folds=2, **options)[0]


def true(*orders):
    return [{"order": order, "positions": "true"} for order in orders]


def test_pooled_metrics_weigh_long_texts_more():
    found = scored(TEXTS, true([1, 0], [0, 3, 1, 2]), by_length=True)
    means = {"tau": (-1 + 1 / 3) / 2, "position": 1 / 8, "first": 1 / 2, "last": 0}
    pooled = {
        "pooled_position": 1 / 6,
        "lcs": 4 / 6,
        "rouge_s": 4 / 7,
        "displacement": 6 / 6,
        "within_1": 5 / 6,
    }
    assert {name: found.metrics[name].value for name in means | pooled} == pytest.approx(means | pooled)
    bands = {name: (part.texts, part.metrics["lcs"].value) for name, part in found.by_length.items()}
    assert bands == {"2 sentences": (1, 1 / 2), "4 sentences": (1, 3 / 4)}


def test_identical_sentences_are_interchangeable():
    shown = [presented(text) for text in open_corpus(REFRAIN).texts]
    for answers in (
        true(*[[2, 1, 0, 3]] * 8),
        [{"order": [each.index(place) for place in (2, 1, 0, 3)]} for each in shown],
        [{"sentences": text} for text in REFRAIN],
    ):
        assert scored(REFRAIN, answers).metrics["perfect"].value == 1
    assert scored(REFRAIN, true(*[[2, 0, 1, 3]] * 8)).metrics["tau"].value == pytest.approx(2 / 3)


def test_a_method_is_not_marked_down_for_copies_either():
    texts = [["A chorus.", "A chorus.", f"Verse {number}."] for number in range(8)]
    (found,) = ordering.evaluate(texts, methods=[ALPHABETICAL], folds=2, shuffles=5)
    assert (found.metrics["tau"].value, found.metrics["discrimination"].value) == (1, 1)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ({"order": [2, 2, 9, -1, "one", 0]}, [2, 0]),
        ({"order": [3, 2, 1, 0, 0]}, [3, 2, 1, 0]),
        ({"order": "I cannot tell."}, []),
        ({"error": "it timed out"}, []),
    ],
)
def test_a_repair_keeps_first_mentions_and_adds_the_rest_as_shown(answer, kept):
    answers = [{"order": [0, 1]}, answer]
    with pytest.raises(ordering.InputError, match=r"line 2: .*--invalid repair"):
        scored(TEXTS, answers)
    found = scored(TEXTS, answers, invalid="repair", per_text=True)
    shown = presented(open_corpus(TEXTS).texts[1])
    (row,) = (row for row in found.per_text if row["invalid"])
    assert row["order"] == [shown[index] for index in (*kept, *sorted({0, 1, 2, 3} - {*kept}))]
    assert found.invalid == 1
    assert found.signature.endswith("|invalid:repair")


def test_a_reworded_sentence_counts_as_left_out():
    answers = [{"sentences": ["B.", "A!"]}, {"sentences": ["C.", "D.", "F.", "F.", "Here is the order."]}]
    rows = scored(TEXTS, answers, invalid="repair", per_text=True).per_text
    assert sorted(row["order"] for row in rows) == [[0, 1, 3, 2], [1, 0]]


@pytest.mark.parametrize("answer", [{"order": []}, {"order": [], "positions": "true"}, {"sentences": []}])
def test_a_repair_does_not_know_the_true_order(answer):
    tau = scored(alphabetical_texts(300), [answer] * 300, invalid="repair").metrics["tau"]
    assert tau.low < 0 < tau.high


def test_orders_that_count_from_1_are_a_mistake_not_answers_to_repair():
    with pytest.raises(ordering.InputError, match="2 of the 2 orders count from 1"):
        scored(TEXTS, [{"order": [1, 2]}, {"order": [1, 2, 3, 4]}], invalid="repair")


HOSTILE = r"my_system & 5% \input{x}"


def with_files():
    answers = [
        {"id": 0, "method": HOSTILE, "order": [0, 0]},
        {"id": 1, "method": HOSTILE, "sentences": TEXTS[1][::-1]},
    ]
    Path("mine.jsonl").write_text(as_lines(answers))
    return run(
        *("evaluate", "texts.jsonl", "--folds", 2, "--model", ALPHABETICAL, "--predictions", "mine.jsonl"),
        *("--invalid", "repair", "--by-length", "--per-text", "each.jsonl", "--latex", "table.tex"),
    ).stdout


def test_the_command_prints_lengths_and_repairs_and_writes_each_texts_scores():
    lines = [" ".join(line.split()) for line in with_files().splitlines()]
    assert "Not permutations 0 (0.0%) 1 (50.0%)" in lines
    assert "4 sentences 1 1.000 [1.000, 1.000] -1.000 [-1.000, -1.000]" in lines
    rows = {(row["method"], row["id"]): row for row in parsed(Path("each.jsonl").read_text())}
    assert len(rows) == 4
    assert rows[HOSTILE, "1"].items() >= {"length": 4, "tau": -1, "displacement": 2, "invalid": False}.items()
    again = run("evaluate", "texts.jsonl", "--folds", 2, "--predictions", "each.jsonl", "--json").stdout
    assert json.loads(again)["systems"][0].keys() == {
        "name",
        "signature",
        "texts",
        "metrics",
        "differences",
        "invalid",
    }


def test_the_latex_table_compiles():
    with_files()
    assert (
        r"Alphabetical & 1.000 & 100.0 & 100.0 & 100.0 & 100.0 & 100.0 & 100.0 & 0.000 & 0 \\"
        in Path("table.tex").read_text()
    )
    need(shutil.which("pdflatex"), "LaTeX is not installed")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{table}\end{document}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"], capture_output=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stdout[-1000:]


@pytest.mark.parametrize(
    ("path", "cause"), [("texts.jsonl", "also an input"), ("no/each.jsonl", "does not exist")]
)
def test_an_output_that_would_be_lost_or_replace_an_input_is_refused_at_once(path, cause):
    assert cause in refusal("evaluate", "texts.jsonl", "--folds", 2, "--model", "lite", "--per-text", path)


def test_export_keeps_a_development_split_apart_from_training_and_testing():
    splits = {"train": frozenset("012"), "validation": frozenset("34"), "test": frozenset("5")}
    corpus = replace(open_corpus(alphabetical_texts(6)), splits=splits)
    export(corpus, make_split(corpus), 0, Path("out"))
    written = parsed(Path("out/validation.jsonl").read_text())
    assert [each["sentences"] for each in written] == alphabetical_texts(6)[3:5]
    export(corpus, make_split(corpus, only="validation"), 0, Path("out"))
    assert not Path("out/validation.jsonl").exists()  # it would hold the test texts in their true order
