from dataclasses import replace
from pathlib import Path

import pytest

from ordering.cli.reproduce import reproduce
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.reproduction import run
from ordering.reproduction.expected import check, read_expected, record
from ordering.reproduction.findings import Figure, Findings, Omission
from ordering.reproduction.run import results_folder
from ordering.reproduction.study import Plan
from ordering.reproduction.yanase2015 import characteristics
from tests.features.sentences import tagged


def findings(tau, items=100, digest="abc"):
    rows = [Figure("5", "Proposed", "tau", tau), Figure("3", "Both", "items", items)]
    return Findings("paper", "A paper", data={"corpus": digest}, rows=rows)


@pytest.fixture
def recorded(tmp_path):
    path = tmp_path / "expected.json"
    path.write_text("{}")
    record(findings(0.0), path)
    return read_expected(path)["paper"]


@pytest.mark.parametrize(
    ("tau", "status"),
    [(0, "ok"), (0.009, "ok"), (-0.009, "ok"), (0.011, "miss"), (-0.011, "miss"), (float("nan"), "miss")],
)
def test_a_figure_misses_in_either_direction(recorded, tau, status):
    found = findings(tau)
    assert check(found, recorded)
    assert (found.rows[0].status, found.rows[0].expected, found.rows[0].tolerance) == (status, 0, 0.01)
    assert len(found.misses) == (status == "miss")


def test_counts_must_match_exactly(recorded):
    found = findings(0, items=101)
    check(found, recorded)
    assert [figure.metric for figure in found.misses] == ["items"]


def test_other_data_is_unchecked(recorded):
    found = findings(0.9, digest="other")
    assert not check(found, recorded)
    assert {figure.status for figure in found.rows} == {"unchecked"}


def test_a_corpus_that_the_record_lacks_does_not_stop_the_check(recorded):
    found = findings(0.9)
    found.data["new"] = "def"
    assert check(found, recorded)
    assert len(found.misses) == 1
    del found.data["corpus"]
    assert not check(found, recorded)


def test_only_a_default_run_writes_to_the_default_folder(monkeypatch):
    monkeypatch.delenv("CORENLP_HOME", raising=False)

    def folder(plan, **choice):
        with Toolbox(ToolChoice(**choice)) as tools:
            return results_folder(Path("results"), plan, tools)

    assert folder(Plan()) == folder(Plan(full=True)) == Path("results")
    plans = [Plan(sample=True), Plan(seed=1), Plan(settings={"loss": "2"}), Plan(without=["overlap"])]
    others = {*map(folder, plans), folder(Plan(), corenlp="http://127.0.0.1:1")}  # only named, never asked
    assert [each.parent for each in others] == [Path("results")] * 5


@pytest.mark.parametrize(("swapped", "misses"), [([], ["5", "claims"]), (["liblinear"], ["5"])])
def test_swapped_tools_are_checked_but_for_the_table_of_few_texts(monkeypatch, tmp_path, swapped, misses):
    def fill_in(study):
        study.findings.data["corpus"], study.findings.signatures["yanase2015"] = "abc", "signed"
        for table in ("5", "claims"):
            study.table(table, "A title").add("Ranking", "first", 0.5)

    rows = [Figure(table, "Ranking", "first", 0.4, tolerance=0.01) for table in ("5", "claims")]
    monkeypatch.setattr(run, "read_expected", lambda: {"yanase2015": replace(findings(0), rows=rows)})
    monkeypatch.setattr(run.yanase2015, "reproduce", fill_in)
    monkeypatch.setattr(run, "_swapped", lambda _: swapped)
    monkeypatch.setattr(run, "_store_once", lambda *_: None)
    found, _ = run.reproduce("yanase2015", Plan(), Toolbox(ToolChoice()), tmp_path)
    assert [figure.table for figure in found.misses] == misses
    assert len(found.tables["claims"].notes) == len(swapped)


def test_table_1_worked_by_hand():
    first = [
        tagged("Tax/NN the/DT rich/JJ ./."),
        tagged("The/DT tax/NN ,/, the/DT law/NN ./."),
        tagged("Rich/NNP/rich/PERSON sings/VBZ ./."),
    ]
    second = [tagged("It/PRP rains/VBZ a/DT lot/NN"), tagged("It/PRP pours/VBZ a/DT lot/NN")]
    # Neighbours share 2, 0 and 3 words; the one other pair shares 1; one sentence of five has an entity.
    assert characteristics([first, second]) == [[[2, 0], [3]], [[1], []], [[0, 0, 1], [0, 0]]]


@pytest.mark.parametrize(("tau", "status"), [(0.0, 0), (0.2, 1), (-0.2, 1)])
def test_a_miss_is_named_and_exits_1(recorded, monkeypatch, capsys, tmp_path, tau, status):
    found = findings(tau)
    found.omissions.append(Omission("model", "A row", "its base is missing"))  # which is no failure
    check(found, recorded)
    monkeypatch.setattr("ordering.reproduction.run.fetch_data", lambda *_: None)
    monkeypatch.setattr("ordering.reproduction.run.reproduce", lambda *_: (found, tmp_path))
    monkeypatch.setattr("ordering.reproduction.report.write.write_report", lambda folder: folder)
    assert reproduce.main(["yanase2015", "-o", str(tmp_path)], standalone_mode=False) == status
    miss = f"MISS: table 5, Proposed, tau: {tau:.4f}, expected 0.0000 ± 0.01"
    printed = capsys.readouterr().out
    assert printed.count(miss) == status
    assert "LEFT OUT. A row could not be made: its base is missing" in printed
