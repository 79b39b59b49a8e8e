"""`ordering reproduce` when no corpus can be had: the whole pipeline runs on the sample, and says so."""

import io
import json
import logging
import sys
from contextlib import redirect_stdout
from types import SimpleNamespace

import numpy as np
import pytest

import ordering
from ordering.cli import main
from ordering.corpora.microtexts import read_arguments
from ordering.corpora.registry import load_corpus
from ordering.evaluation import folds
from ordering.permutations import kendall_tau
from ordering.reproduction import yanase2015_microtexts
from tests.methods.homes import home_in
from wrappers.common import downloads
from wrappers.common.errors import ToolNotFound


def offline(url, target, **_):
    raise ToolNotFound(f"cannot download {url}: there is no network")


@pytest.fixture(scope="module")
def cache(annotations, tmp_path_factory):
    """Shared, so that a second run finds its folds finished."""
    folder = tmp_path_factory.mktemp("shared-home")
    annotations(folder)
    return folder


@pytest.fixture(scope="module")
def done(cache, tmp_path_factory):
    return reproduce(cache, tmp_path_factory.mktemp("reproduce"))


def reproduce(cache, folder, *flags):
    printed, messages = io.StringIO(), io.StringIO()
    with home_in(cache) as home, pytest.MonkeyPatch.context() as patch, redirect_stdout(printed):
        patch.setattr(downloads, "download", offline)
        patch.setattr(folds, "_DEFAULT_FOLDS", 2)  # this and the fixed cost only save time
        patch.setattr(
            sys,
            "argv",
            ["ordering", "reproduce", "yanase2015", "--set=cost=0.01", f"-o{folder / 'out'}", *flags],
        )
        patch.setattr(logging.getLogger("ordering"), "handlers", [logging.StreamHandler(messages)])
        status = main._run()
    (results,) = (folder / "out").iterdir()
    stored = json.loads((results / "yanase2015.json").read_bytes())
    return SimpleNamespace(
        status=status,
        out=printed.getvalue(),
        err=messages.getvalue(),
        home=home,
        results=results,
        stored=stored,
    )


def test_it_says_so_at_once_and_again_at_the_end_and_exits_3(done):
    assert done.status == 3
    assert "Traceback" not in done.err
    before, after = done.err.split("error: ")
    for message in (before, after):
        assert "set ORDERING_DATA to a folder that holds arguana-counterargs-corpus.zip" in message
    assert (
        done.out.index("SAMPLE")
        < done.out.index("Table 1")
        < done.out.index("Table 5")
        < done.out.rindex("SAMPLE")
    )


def test_the_default_results_and_model_are_left_alone(done):
    assert done.results.name.startswith("sample")
    assert not (done.home / "models").exists()
    assert (done.results / "yanase2015-model" / "model.json").is_file()


def test_the_rows_have_the_promised_keys_and_the_papers_figures(done):
    rows = done.stored["rows"]
    assert all(
        row.keys() >= {"table", "row", "metric", "value", "paper", "expected", "tolerance"} for row in rows
    )
    assert {row["status"] for row in rows} == {"unchecked"}
    paper = {(row["table"], row["row"], row["metric"]): row["paper"] for row in rows}
    names = ("Random", "Ranking", "Proposed")
    assert [paper["4", name, "first"] for name in names] == [0.179, 0.233, 0.426]
    assert [paper["5", name, "tau"] for name in names] == [-6.92e-4, 6.22e-2, 1.17e-1]
    assert [paper["5", name, "spearman"] for name in names] == [-1.91e-3, 7.89e-2, 1.44e-1]
    assert [paper["5", name, "continuity"] for name in names] == [5.92e-2, 7.13e-2, 8.36e-2]


def test_table_5_follows_from_the_predictions_and_evaluate_reads_them_alike(done):
    path = done.results / "yanase2015.predictions.jsonl"
    predictions = [json.loads(line) for line in path.read_text().splitlines()]
    evaluated = {each.name: each for each in ordering.evaluate("sample", predictions=[path], folds=2)}
    rows = [row for row in done.stored["rows"] if (row["table"], row["metric"]) == ("5", "tau")]
    assert len(rows) == len(evaluated) == 10
    for row in rows:
        own = [each for each in predictions if each["method"] == row["method"]]
        assert sorted(each["id"] for each in own) == sorted(text.id for text in load_corpus("sample").texts)
        assert row["value"] == pytest.approx(np.mean([kendall_tau(each["order"]) for each in own]))
        assert row["value"] == pytest.approx(evaluated[row["method"]].metrics["tau"].value)


def column(done, table, metric):
    rows = (row for row in done.stored["rows"] if (row["table"], row["metric"]) == (table, metric))
    return {row["row"]: row["value"] for row in rows}


def orders(done, method):
    lines = (done.results / "yanase2015.predictions.jsonl").read_text().splitlines()
    return [each for each in map(json.loads, lines) if each["method"] == method]


def test_table_6_and_chance_as_counted_by_hand_from_the_samples_roles(done):
    assert list(column(done, "6", "claim").values()) == pytest.approx(np.array([7, 1, 0, 0, 1]) / 9)
    assert list(column(done, "6", "support").values()) == pytest.approx(np.array([1, 7, 8, 7, 8]) / 31)
    found = column(done, "claims", "claim_first")
    assert found["Chance"] == pytest.approx((1 / 6 + 2 / 6 + 1 / 4 + 5 / 5) / 8)
    assert found["The writer’s first sentence"] == 7 / 8
    assert found.keys() >= {"Ranking", "Proposed", "lite"}


def test_the_error_analysis_follows_from_the_predictions(done):
    predictions = orders(done, "yanase2015:cost=0.01")
    openings = np.array([each["order"][0] for each in predictions])
    lasts = np.array([len(each["order"]) - 1 for each in predictions])
    wrong, taken = openings > 0, openings == lasts
    assert taken.any()
    for metric, scores in {
        "last": taken,
        "last_of_errors": taken[wrong],
        "by_chance": 1 / lasts[wrong],
    }.items():
        assert column(done, "conclusions", metric)["Proposed"] == pytest.approx(scores.mean())
    # Step 1 is fitted again for this table, on the sample's first fold, and must choose as it did before.
    tested = np.array([each["fold"] == 0 for each in predictions])
    assert column(done, "weights", "first")["Proposed"] == pytest.approx((~wrong)[tested].mean())
    assert column(done, "weights", "last")["Proposed"] == pytest.approx(taken[tested].mean())
    positive = column(done, "weights", "first_positive")
    assert positive["Proposed, classes balanced"] > positive["Proposed"]


def test_without_the_microtexts_the_other_tables_are_made_and_it_exits_3(done, tmp_path, monkeypatch):
    monkeypatch.setattr(yanase2015_microtexts, "read_sample_arguments", read_arguments)
    again = reproduce(done.home, tmp_path, "--sample")
    assert again.status == 3
    assert again.stored["rows"] == [row for row in done.stored["rows"] if row["table"] not in ("6", "claims")]
    assert len(again.stored["claims"]) == len(done.stored["claims"]) - 3
    reports = [(again.results / name).read_text(encoding="utf-8") for name in ("report.html", "report.md")]
    for text in (*again.err.split("error: "), again.out, *reports):
        assert "Table 6 and the table of claims found could not be made" in text
        assert "a folder that holds arg-microtexts-part2.zip" in text
