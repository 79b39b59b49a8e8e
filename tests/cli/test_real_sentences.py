"""`insert`, and the flags for blocks, paragraphs and topics."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import PATIENCE, as_lines, parsed, refusal, run
from tests.methods.test_real_sentences import ANTS, BEES, CATS, DOGS, PIANO, RIVER


def text(*lines):
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_insert_adds_a_position_to_each_record(alphabetical, jobs):
    records = [
        {"id": 1, "sentences": [{"text": ANTS, "page": 2}, CATS], "new": {"text": BEES}},
        {"sentences": [ANTS]},
    ]
    good, bad = parsed(run("insert", *alphabetical, "--jobs", jobs, given=as_lines(records), status=1).stdout)
    assert {key: good[key] for key in (*records[0], "position")} == records[0] | {"position": 1}
    assert '"new"' in bad["error"]


def test_insert_into_plain_text(alphabetical):
    assert run("insert", *alphabetical, "--new", BEES, given=text(ANTS, CATS)).stdout == text(
        ANTS, BEES, CATS
    )
    assert "--new" in refusal("insert", *alphabetical, given=text(ANTS, CATS))


def test_a_block(alphabetical):
    given = text(DOGS, CATS, BEES, ANTS)
    assert run("order", *alphabetical, "--block", "2,3", given=given).stdout == text(ANTS, CATS, BEES, DOGS)
    assert "numbered 1 to 4" in refusal("order", *alphabetical, "--block", "2,5", given=given)


def test_paragraphs_move_whole(alphabetical):
    done = run("order", *alphabetical, "--paragraphs", given=text(DOGS, CATS, "", BEES, ANTS))
    assert done.stdout == text(BEES, ANTS, "", DOGS, CATS)


def test_paragraphs_refuses_to_lose_a_records_keys(alphabetical):
    records = as_lines([{"id": 1, "sentences": [ANTS, BEES]}, {"id": 2, "sentences": [CATS, DOGS]}])
    assert "line 1: --paragraphs" in refusal("order", *alphabetical, "--paragraphs", given=records)


def test_a_table_may_give_sources(alphabetical):
    Path("in.csv").write_text(text("Text,Source,Position", f"{ANTS},x,2", f"{BEES},x,1", f"{CATS},,"))
    assert run("order", *alphabetical, "in.csv").stdout == text(BEES, ANTS, CATS)


def test_a_pile_comes_back_as_paragraphs(alphabetical):
    pile = text(*sorted(RIVER + PIANO))
    assert run("order", *alphabetical, "--group", given=pile).stdout == text(*RIVER, "", *PIANO)
    assert "--top" in refusal("order", "--group", "--top", 2, given=pile)


def test_a_terminal_hears_of_accurate_once():
    Path("in.txt").write_text(text(ANTS, BEES))

    def messages():
        ours, theirs = pty.openpty()
        command = [sys.executable, "-m", "ordering", "order", "in.txt"]
        subprocess.run(command, stderr=theirs, stdout=subprocess.DEVNULL, check=True, timeout=PATIENCE)
        heard = os.read(ours, 4096).decode()
        os.close(ours), os.close(theirs)
        return heard

    assert run("order", "in.txt").stderr == ""
    assert ["--model accurate" in messages() for _ in range(2)] == [True, False]


def test_a_job_that_the_released_default_model_began_is_resumed():
    stored = Path(__file__).parents[1] / "stored" / "interrupted-job-1" / "clean"
    for path in stored.iterdir():
        Path(path.name).write_bytes(path.read_bytes())
    notes = json.loads(Path("out.jsonl.partial.json").read_bytes())
    released = "debatabase@c5105eb00050+debatabase-rebuttals@0300873ac3fe"
    notes["job"] = notes["job"].replace("texts@1cd9b47465f8", released)
    Path("out.jsonl.partial.json").write_text(json.dumps(notes))
    job = ("order", "in.jsonl", "--motion", "Ban cars", "--last", 2, "-o", "out.jsonl", "--resume")
    assert "another model, version or options" in refusal(*job)
    assert "Resuming after 4 texts" in run(*job, "--top", 2).stderr
    assert Path("out.jsonl").read_bytes().startswith((stored / "out.jsonl.partial").read_bytes())
