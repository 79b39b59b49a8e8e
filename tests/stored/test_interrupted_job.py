"""A job that was interrupted under format 1 is resumed."""

import shutil
from pathlib import Path

import pytest

from tests.cli.running import parsed, refusal, run

STORED = Path(__file__).parent
JOB = ("order", "--model", STORED / "0.1.0" / "lite", "--motion", "Ban cars", "--last", 2, "--top", 2)


@pytest.fixture
def restore(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name: shutil.copytree(STORED / "interrupted-job-1" / name, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(("name", "status"), [("clean", 0), ("with-failures", 1)])
def test_it_keeps_what_was_done_and_does_the_rest(restore, name, status):
    restore(name)
    done = Path("out.jsonl.partial").read_text(encoding="utf-8")
    resumed = run(*JOB, "in.jsonl", "-o", "out.jsonl", "--resume", status=status)
    assert "Resuming after 4 texts" in resumed.stderr
    output = Path("out.jsonl").read_text(encoding="utf-8")
    assert output.startswith(done)
    afresh = parsed(run(*JOB, "in.jsonl", status=status).stdout)
    assert [line.get("order") for line in parsed(output)] == [line.get("order") for line in afresh]


def test_a_changed_input_is_still_noticed(restore):
    restore("clean")
    Path("in.jsonl").write_bytes(Path("in.jsonl").read_bytes().replace(b"loud", b"slow"))
    assert "has changed" in refusal(*JOB, "in.jsonl", "-o", "out.jsonl", "--resume")
