"""Beside the original programs, if ORDERING_ORIGINALS names their folder, and beside LIBLINEAR."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks.dense_ranking import write_dense_file
from benchmarks.learners import measure
from tests.compat import helpers
from tests.compat.helpers import succeed
from tests.needs import need

ORIGINALS = os.environ.get("ORDERING_ORIGINALS") and Path(os.environ["ORDERING_ORIGINALS"]).absolute()
# Never required: SVM-rank may not be redistributed, so no CI can have it.
with_originals = pytest.mark.skipif(not ORIGINALS, reason="ORDERING_ORIGINALS does not name the originals")


def original(program, *arguments, stdin=b""):
    command = [ORIGINALS / program, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, check=True, timeout=60).stdout


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    x = (rng.normal(size=(240, 6)) * (rng.random((240, 6)) < 0.8)).round(4)
    targets = np.round(x @ rng.normal(size=6) + rng.normal(size=240))
    Path("rank.dat").write_bytes(helpers.rank_text(x, targets, np.arange(240) // 8))
    lines = [
        f"{1 if target > 0 else -1} word={k % 9} " + " ".join(f"f{j}:{v}" for j, v in enumerate(row))
        for k, (target, row) in enumerate(zip(targets, x, strict=True))
    ]
    Path("class.txt").write_text("\n".join(["# a comment", "", *lines, ""]), newline="\n")


def lines_like(pattern, log):
    return re.findall(rb"^(?:%s).*" % pattern, log, re.MULTILINE)


@with_originals
@pytest.mark.parametrize("loss", [1, 2])
def test_ranking_models_travel_both_ways(loss):
    x, targets, qids = helpers.read_rank(Path("rank.dat"))
    logs, objectives = [], []
    for trainer in (succeed, original):
        log = trainer("svm_rank_learn", "-c", 20, "-l", loss, "rank.dat", "m")
        logs.append(lines_like(b"Training set|NOTE", log))
        weights = helpers.rank_weights(Path("m"), 6)
        objectives.append(helpers.rank_objective(weights, x, *helpers.listed_pairs(targets, qids, 20, loss)))
        ours = succeed("svm_rank_classify", "rank.dat", "m", "ours")
        theirs = original("svm_rank_classify", "rank.dat", "m", "theirs")
        assert Path("ours").read_bytes() == Path("theirs").read_bytes()
        assert set(ours.splitlines()) <= set(theirs.splitlines())
    assert logs[0] == logs[1]
    assert objectives[0] <= objectives[1]


@with_originals
@pytest.mark.parametrize("flags", ["-p", "-wr", "-f", "-fk", "-kt", "-qt", "-qk", "-a"])
def test_classias_models_travel_both_ways(flags):
    data = Path("class.txt").read_bytes() + b"+1:3 f1: f2:1e1x f3:0x10 pos:NN __BIAS__:2 :4\n"
    for trainer in (succeed, original):
        trainer("classias-train", "-tb", "-m", "m", "class.txt")
        command = ["classias-tag", "-m", "m", flags]
        assert succeed(*command, stdin=data) == original(*command, stdin=data)


@with_originals
@pytest.mark.parametrize("flags", ["-g3 -e2", "-g4 -x", "-g2 -e1 -b0 -pc1=1"])
def test_classias_logs_agree(flags):
    found = []
    for trainer in (succeed, original):
        log = trainer("classias-train", "-tb", *flags.split(), "class.txt")
        endings = re.findall(rb"(Accuracy.*\nMicro.*)\n\nL-BFGS", log)
        assert endings
        found.append([*lines_like(b"Number of|=====", log), *endings])
    assert found[0] == found[1]


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmark needs POSIX")
@pytest.mark.parametrize("peer", ["liblinear", pytest.param("originals", marks=with_originals)])
def test_the_benchmark_gives_both_sides_the_same_problem(peer):
    need(peer == "originals" or shutil.which("liblinear-train"), "LIBLINEAR is not installed")
    folder = ORIGINALS if peer == "originals" else None
    write_dense_file(dense := Path("dense.dat"), texts=8)
    rows = measure(Path("rank.dat"), Path("class.txt"), folder, dense_file=dense, repeats=1, most_pairs=300)
    assert len(rows) == 14
    objectives = [row for row in rows if row.measure.endswith("objective")]
    ratios = [row.ours / row.peer for row in objectives]
    # On the dense file LIBLINEAR stops far short of the optimum.
    assert (0.99 if folder else 0.5) < ratios.pop(2) < 1.01
    assert ratios == pytest.approx([1] * 3, abs=0.01)
    assert [row.met for row in objectives] == [True if folder else None] * 4
