"""Real programs that misbehave. Each ends in the right result or one message, and leaves nothing behind."""

import asyncio
import os
import signal
import struct
import subprocess
import sys

import numpy as np
import pytest

from tests.needs import ROOT
from tests.wrappers.support import (
    all_dead,
    eventually,
    hang,
    posix_only,
    rows_of,
    toolchain_with,
    write_program,
)
from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound, ToolTimeout
from wrappers.common.scratch import scratch_folder
from wrappers.drivers.conformance import check_classifier, check_ranker
from wrappers.drivers.kept_files import KeptFiles
from wrappers.drivers.toolchain import find_classifier, find_ranker

pytestmark = posix_only

ROWS = rows_of([[1], [0]], 1)
# The header of a 64-bit ELF executable for Itanium, which no emulator claims.
FOREIGN_BINARY = (b"\x7fELF\2\1\1".ljust(16, b"\0") + struct.pack("<HHI", 2, 50, 1)).ljust(256, b"\0")
RANK_MODEL = "SVM-light Version V6.20\n0\n3\n1\n1\n1\nempty#\n2\n2\n2\n0\n1 1:0.5 #\n"
CLASS_MODEL = "@classias\tlinear\tbinary\n0.5\tf0\n"
CONVERGED = "echo L-BFGS resulted in convergence"


def writes(text, name="model.txt"):
    return f"printf %s '{text}' > {name}"


def fit(program, folder, model, **options):
    if program == "classias-train":
        find_classifier(folder, **options).fit(ROWS, np.array([True, False]), model)
    else:
        find_ranker(folder, **options).fit(
            ROWS, np.array([1.0, 0]), np.array([0, 0]), model, cost=0.5, loss=1
        )


@pytest.fixture
def old_model(tmp_path):
    """A model and its log, which must be the only files in their folder afterwards, and unchanged."""
    folder = tmp_path / "models"
    folder.mkdir()
    files = {"m": RANK_MODEL, "m.log": "the old log"}
    for name, text in files.items():
        (folder / name).write_text(text)
    yield folder / "m"
    assert {path.name: path.read_text() for path in folder.iterdir()} == files


@pytest.mark.parametrize(
    ("program", "script", "message"),
    [
        ("svm_rank_learn", "echo usage: ...; read key; exit 0", "status 0 but wrote no model.*\n  usage"),
        ("classias-train", CONVERGED, "status 0 but wrote no model"),
        ("svm_rank_learn", ": > model.txt", "wrote no model"),
        ("svm_rank_learn", writes(RANK_MODEL[:-4]), "stopped in the middle of a line"),
        ("svm_rank_learn", writes(RANK_MODEL.replace("0.5", "nan")), "unusable model.*not a finite number"),
        ("svm_rank_learn", writes(RANK_MODEL.replace("1:", "7:")), "more than the 1 features"),
        ("svm_rank_learn", writes(RANK_MODEL) + "; echo no memory; exit 1", "status 1.*\n  no memory"),
        ("svm_rank_learn", r"printf '\377\376\n' | tee model.txt", "not an SVM-rank model.*\n  \ufffd\ufffd"),
        ("svm_rank_learn", 'echo "0 qid:2" >> features.txt; exec "$REAL" "$@"', "read 3 of its 2 rows"),
        ("classias-train", 'echo -1 >> features.txt; exec "$REAL" "$@"', "read 3 of its 2 rows"),
        ("classias-train", writes("@classias\tlinear\tmulti\tdense\n"), "only binary models"),
        ("classias-train", writes(CLASS_MODEL), "did not say that its optimiser converged"),
        (
            "classias-train",
            writes(CLASS_MODEL) + "; echo 'L-BFGS terminated with error code (-997)'",
            r"did not converge \(L-BFGS error -997\)",
        ),
        ("svm_rank_learn", 'ulimit -f 0; exec "$REAL" "$@"', "File too large"),
    ],
)
def test_a_trainer_that_fails_leaves_the_old_model(tmp_path, old_model, program, script, message):
    with pytest.raises(ToolFailed, match=f"(?s)^{program} .*{message}.*ordering tools check"):
        fit(program, toolchain_with(tmp_path, program, script), old_model)


@pytest.mark.parametrize(
    ("program", "script", "message"),
    [
        ("svm_rank_classify", "true", "status 0 but wrote no predictions"),
        ("svm_rank_classify", writes("0.5\n", "$3"), "wrote 1 predictions for 2 rows"),
        ("svm_rank_classify", writes("1\n2\n3\n", "$3"), "wrote 3 predictions for 2 rows"),
        ("svm_rank_classify", writes("0.5\n0.2", "$3"), "stopped in the middle of a line"),
        ("svm_rank_classify", writes("0.5\n-nan\n", "$3"), "not finite, for row 1"),
        ("svm_rank_classify", r"printf '1\n\351\n' > $3", "not a number"),
        ("classias-tag", 'head -1 | "$REAL" "$@"', "wrote 1 predictions for 2 rows"),
        ("classias-tag", 'exec "$REAL" -m model.txt', "not a number"),
        ("classias-tag", "exec yes +1:0.5", "printed more than 800 bytes"),
    ],
)
def test_predictions_are_never_taken_on_trust(tmp_path, program, script, message):
    find, text = (find_classifier, CLASS_MODEL) if program == "classias-tag" else (find_ranker, RANK_MODEL)
    (tmp_path / "m").write_text(text)
    with pytest.raises(ToolFailed, match=f"^{program} .*{message}"):
        find(toolchain_with(tmp_path, program, script)).score(ROWS, tmp_path / "m")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("solver_type L2R_LR\nnr_class 2\nlabel 1 -1\nnr_feature 2\nbias -1\nw\n0.5 \n", "1 weights for 2"),
        ("solver_type L2R_LR\nnr_class 2\nlabel 1 -1\nnr_feature 1\nbias -1\nw\nnan \n", "not finite"),
        (
            "solver_type L2R_LR\nnr_class 2\nlabel 3 4\nnr_feature 1\nbias -1\nw\n1 \n",
            "not a LIBLINEAR model",
        ),
    ],
)
def test_a_liblinear_model_is_checked_too(tmp_path, old_model, monkeypatch, text, message):
    for name in ("liblinear-train", "liblinear-predict"):
        write_program(tmp_path / "bin" / name, writes(text))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    with pytest.raises(ToolFailed, match=f"liblinear-train wrote an unusable model.*{message}"):
        fit("svm_rank_learn", "liblinear", old_model)


def test_a_binary_for_another_processor(tmp_path, old_model):
    with pytest.raises(ToolNotFound, match="svm_rank_learn cannot be started: it is not a program for this"):
        fit("svm_rank_learn", toolchain_with(tmp_path, "svm_rank_learn", FOREIGN_BINARY), old_model)


def test_a_hang(tmp_path, old_model, monkeypatch):
    folder = toolchain_with(tmp_path, "svm_rank_learn", writes(RANK_MODEL) + "; " + hang(tmp_path / "pids"))
    monkeypatch.setenv("ORDERING_TOOL_TIMEOUT", "1.5")
    with pytest.raises(ToolTimeout, match=r"(?s)still running after 1\.5 s.*ORDERING_TOOL_TIMEOUT"):
        fit("svm_rank_learn", folder, old_model)
    assert all_dead(tmp_path / "pids")
    monkeypatch.setenv("ORDERING_TOOL_TIMEOUT", "soon")
    with pytest.raises(ToolError, match="number of seconds above 0, not 'soon'"):
        fit("svm_rank_learn", folder, old_model)


def test_a_flood_of_bytes_that_are_not_utf8_inside_an_event_loop(tmp_path):
    script = rf"head -c 20000000 /dev/zero | LC_ALL=C tr '\0' '\351'; {writes(CLASS_MODEL)}; {CONVERGED}"

    async def notebook_cell():
        fit("classias-train", toolchain_with(tmp_path, "classias-train", script), tmp_path / "m")

    asyncio.run(notebook_cell())
    assert (tmp_path / "m").read_text() == CLASS_MODEL
    assert (tmp_path / "m.log").stat().st_size < 5 << 20


def test_a_failed_step_keeps_its_files_when_asked(tmp_path, old_model):
    folder = toolchain_with(tmp_path, "svm_rank_learn", "echo no; exit 4")
    with pytest.raises(ToolFailed, match=r"Its files are in .*001-fit-m"):
        fit("svm_rank_learn", folder, old_model, keep=KeptFiles(tmp_path / "kept"))
    assert (tmp_path / "kept/001-fit-m/features.txt").read_bytes() == b"1 qid:1 1:1\n0 qid:1\n"
    assert subprocess.run([tmp_path / "kept/commands.sh"], capture_output=True).returncode == 4


def test_places_that_cannot_be_written(tmp_path, old_model):
    with pytest.raises(ToolFailed, match="name a file in a folder that exists"):
        fit("classias-train", "builtin", tmp_path / "absent" / "m")
    with pytest.raises(ToolFailed, match=r"cannot be written \(File exists"):
        fit("classias-train", "builtin", old_model, keep=KeptFiles(old_model))


CALLER = """
import resource, signal, sys, threading, time
from pathlib import Path
import numpy as np
from wrappers.common.errors import ToolError
from wrappers.drivers.interface import Rows
from wrappers.drivers.toolchain import find_classifier

signal.signal(signal.SIGINT, signal.default_int_handler)
how, folder, model = sys.argv[1:]
rows = Rows(["x"], np.ones((5000, 1), np.float32))

def fit():
    find_classifier(folder).fit(rows, np.arange(5000) % 2 == 0, Path(model))

if how == "worker":
    threading.Thread(target=fit, daemon=True).start()
    time.sleep(120)
if how == "small disk":
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
try:
    fit()
except ToolError as error:
    print(error)
"""


def test_a_disk_too_small_for_the_feature_file(old_model):
    command = [sys.executable, "-B", "-c", CALLER, "small disk", "builtin", old_model]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("the files for classias-train cannot be written (File too large")
    assert "TMPDIR" in done.stdout


@pytest.mark.parametrize(("how", "number"), [("main", "SIGINT"), ("worker", "SIGINT"), ("main", "SIGKILL")])
def test_an_interrupted_run(tmp_path, old_model, scratch, how, number):
    folder = toolchain_with(tmp_path, "classias-train", writes(CLASS_MODEL) + "; " + hang(tmp_path / "pids"))
    command = [sys.executable, "-c", CALLER, how, folder, old_model]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL) as caller:
        assert eventually((tmp_path / "pids").exists)
        caller.send_signal(getattr(signal, number))
    assert caller.returncode == -getattr(signal, number)
    assert all_dead(tmp_path / "pids")
    assert eventually(lambda: not list(scratch.iterdir()))


def test_the_next_run_removes_the_folder_of_a_killed_one_but_not_of_a_live_one(scratch):
    def run(last_words):
        script = f"import os, wrappers.common.scratch as s\nwith s.scratch_folder() as folder: {last_words}"
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)

    with scratch_folder() as live:
        run("os._exit(0)")
        folders = list(scratch.iterdir())
        assert len(folders) == 2
        for folder in folders:
            os.utime(folder, (0, 0))
        run("pass")
        assert list(scratch.iterdir()) == [live]


@pytest.mark.parametrize(
    ("program", "script", "passed"),
    [
        ("svm_rank_learn", '"$REAL" -c "$(awk "BEGIN { print $2 / 2 }")" $3 $4 $5 $6', [0, 0, 0, 0]),
        ("svm_rank_learn", '"$REAL" $1 $2 $5 $6', [1, 1, 0, 1]),
        ("classias-train", '"$REAL" -p c2=0.5 "$@"', [0, 1, 0]),
        ("classias-train", '"$REAL" -b 0 "$@"', [1, 0, 1]),
        ("classias-tag", '"$REAL" "$@" -p', [0, 0, 0]),
        ("classias-train", "exit 1", [0, 0, 0]),
    ],
)
def test_a_program_with_the_wrong_objective_does_not_conform(tmp_path, program, script, passed):
    folder = toolchain_with(tmp_path, program, script)
    checks = (
        check_ranker(find_ranker(folder)) if "rank" in program else check_classifier(find_classifier(folder))
    )
    assert [check.passed for check in checks] == passed, checks
