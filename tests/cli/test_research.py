"""`ordering train`, `export`, `evaluate` and `tools`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ordering
from tests.cli.running import ALPHABETICAL, as_lines, parsed, refusal, run
from tests.methods.simple import alphabetical_texts
from tests.needs import ROOT, need

EXAMPLE = "examples.own_method:PointingBack"


def systems(*arguments):
    return json.loads(run("evaluate", *arguments, "--json").stdout)["systems"]


def test_the_example_method_beats_random_without_java(monkeypatch):
    monkeypatch.chdir(ROOT)
    done = run(
        "evaluate",
        "sample",
        "--method",
        EXAMPLE,
        "--method",
        "random",
        PYTHONPATH=None,
        PATH="",
        JAVA_HOME=None,
    )
    _, difference = (line.split() for line in done.stdout.splitlines() if line.startswith("τ"))
    assert float(difference[3].rstrip("]")) < 0  # the upper end of random's τ minus the example's


WATCHING_NUMPY = """
import os, sys
from ordering.cli.main import main

def watch(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        print(os.environ.get("OPENBLAS_NUM_THREADS"), flush=True)
        os._exit(0)

os.environ.pop("OPENBLAS_NUM_THREADS", None)
sys.addaudithook(watch)
main()
"""


@pytest.mark.parametrize("command", ["evaluate sample --method random", "reproduce --sample"])
def test_blas_is_limited_to_one_thread_before_numpy_loads(command):
    program = [sys.executable, "-c", WATCHING_NUMPY, *command.split()]
    assert subprocess.run(program, cwd=ROOT, capture_output=True, text=True, check=True).stdout == "1\n"


def test_the_example_method_is_trained_loaded_and_used():
    assert "Chance" in run("train", "sample", "--method", EXAMPLE, "-o", "mine").stdout
    sentences = ["So they keep all of it.", "Banks never lose a penny."]
    assert run("order", "--model", "mine", given="\n".join(sentences)).stdout.splitlines() == sentences[::-1]
    assert ordering.load("mine").order(sentences).order == [1, 0]


def test_training_on_a_folder_reports_a_held_out_score_beside_chance():
    Path("texts").mkdir()
    for number, text in enumerate(alphabetical_texts(25, 4)):
        Path("texts", f"{number}.txt").write_text("\n".join(text))
    header, _, model, chance, *_ = run(
        "train", "texts", "--method", ALPHABETICAL, "-o", "model"
    ).stdout.splitlines()
    assert header.startswith("5 held-out texts")
    assert model.split()[2:] == ["1.000", "100.0%", "100.0%", "100.0%"]
    assert chance.split()[1:] == ["0.000", "25.0%", "4.2%", "25.0%"]


def test_exported_folds_come_back_as_predictions():
    run("export", "sample", "--by", "motion", "-o", "folds")
    run("order", "folds/test.jsonl", "-o", "ordered.jsonl")
    answers = parsed(Path("folds/answers.jsonl").read_text())
    Path("reversed.jsonl").write_text(as_lines(each | {"order": each["order"][::-1]} for each in answers))
    files = [f"--predictions={name}" for name in ("folds/answers.jsonl", "reversed.jsonl", "ordered.jsonl")]
    lite, perfect, backwards, ordered = systems("sample", "--by", "motion", "--model", "lite", *files)
    assert (perfect["metrics"]["tau"]["value"], backwards["metrics"]["tau"]["value"]) == (1, -1)
    assert perfect["differences"]["tau"]["value"] == pytest.approx(1 - lite["metrics"]["tau"]["value"])
    assert ordered["metrics"] == lite["metrics"]

    Path("short.jsonl").write_text(as_lines(answers[1:]))
    assert "missing 1 of the" in refusal(
        "evaluate", "sample", "--by", "motion", "--predictions", "short.jsonl"
    )
    Path("twice.jsonl").write_text(as_lines([answers[0] | {"order": [0, 0]}]))
    assert "line 1: the order [0, 0] is not a permutation" in refusal(
        "evaluate", "sample", "--predictions", "twice.jsonl"
    )


def test_a_bad_training_record_is_named_by_file_and_line():
    Path("texts.jsonl").write_text(as_lines([{"sentences": ["One.", "Two."]}, {"sentences": 3}]))
    assert "texts.jsonl, line 2" in refusal("train", "texts.jsonl", "--method", "random", "-o", "model")
    assert not Path("model").exists()


def test_tools_says_what_is_missing_and_how_to_get_it(home):
    printed = run("tools", PATH="", JAVA_HOME=None, CORENLP_HOME=None).stdout
    rows = {
        line.split()[1]: line for line in printed.splitlines() if line.startswith(("  found", "  missing"))
    }
    for name, advice in (
        ("Java", "Install a JDK"),
        ("CoreNLP", "ordering tools install"),
        ("debatabase", "ORDERING_DATA"),
        ("tan2013", "ordering reproduce tan2013"),
    ):
        assert rows[name].startswith("  missing")
        assert advice in rows[name]
    assert rows["lite"].startswith("  found")
    assert not list(home.iterdir())


def test_linked_programs_pass_the_check_as_a_swapped_toolchain():
    linked = {Path(line).stem for line in run("tools", "link", "programs").stdout.splitlines()}
    assert linked == {"classias-train", "classias-tag", "svm_rank_learn", "svm_rank_classify"}
    printed = run("tools", "check", "--ranker", "programs", "--classifier", "programs").stdout
    assert printed.count(", conforms\n") == 2


def test_compare_shows_that_liblinear_reaches_our_objective(annotations, home):
    need(shutil.which("liblinear-train"), "LIBLINEAR is not installed")
    annotations(home)
    printed = run(
        "tools", "compare", "sample", "--ranker=liblinear", "--classifier=liblinear", "--set=cost=0.01"
    ).stdout
    rows = {row[0]: row[1:3] for row in map(str.split, printed.splitlines()[2:4])}
    assert rows.keys() == {"classifier", "ranker"}
    for ours, theirs in rows.values():
        assert float(theirs) == pytest.approx(float(ours), rel=0.01)
