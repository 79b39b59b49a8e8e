"""A job that was interrupted under format 1 is resumed."""

import json
import shutil
from pathlib import Path

import pytest

from ordering.batch.jobs import Job
from ordering.batch.resumable_output import OutputFile, job_identity
from ordering.errors import InputError
from ordering.storage.model_folder import find_model, read_manifest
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


@pytest.mark.parametrize(
    ("name", "former"),
    [
        ("lite", "0.1.0|method:lite|data:debatabase@c5105eb00050+debatabase-rebuttals@0300873ac3fe|seed:0"),
        *(
            (
                "accurate",
                f"{each}|method:accurate:epochs=0.4|data:mix@82457105f23b|seed:0|base:d24c30ec|split:without-validation",
            )
            for each in ("0.3.0", "0.4.0")
        ),
    ],
)
def test_a_job_of_a_former_bundled_model_goes_on_with_its_successor_only(restore, caplog, name, former):
    restore("clean")

    def resume(model):
        begun = {"job": job_identity(f"version:{former}", Job(), True)}
        Path("out.jsonl.partial.json").write_text(json.dumps(begun), encoding="utf-8")
        job = job_identity(read_manifest(find_model(model)).signature, Job(), True)
        OutputFile(Path("out.jsonl"), Path("in.jsonl"), job).resume(iter([]))

    resume(name)
    assert "better weights" in caplog.text
    with pytest.raises(InputError, match="another model"):
        resume("neural")
