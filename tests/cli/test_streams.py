"""`ordering order` on pipes, in several processes, and into files."""

import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count
from pathlib import Path

import pytest

import ordering
from ordering.batch.batching import batches
from ordering.corpora.registry import load_corpus
from tests.batch.methods import ExpectsMotion
from tests.cli.running import PATIENCE, as_lines, parsed, refusal, run, running, send, wait_until
from tests.needs import ROOT

RECORDS = [{"id": number, "sentences": [f"Then it was {number}.", "It was dark."]} for number in range(6)]
posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


def answer_to(process, record):
    send(process, [record])
    pool = ThreadPoolExecutor(1)
    return json.loads(pool.submit(process.stdout.readline).result(PATIENCE))


def test_two_jobs_equal_one():
    records = [{"id": text.id, "sentences": text.sentences} for text in load_corpus("sample").texts[:20]]
    records += [{"id": number, "sentences": ["It is alone."] * (number % 100 > 0)} for number in range(600)]
    Path("in.jsonl").write_text(as_lines(records))
    one, two = (run("order", "in.jsonl", "--jobs", jobs, status=1) for jobs in (1, 2))
    assert [each["id"] for each in parsed(one.stdout)] == [each["id"] for each in records]
    assert (two.stdout, two.stderr) == (one.stdout, one.stderr)


def test_a_missing_motion_gets_one_warning_however_many_jobs():
    ordering.train([RECORDS[0]["sentences"]], ExpectsMotion, "model", held_out=False).close()
    (warning,) = run("order", "--model=model", "--jobs=2", given=as_lines(RECORDS * 50)).stderr.splitlines()
    assert warning.startswith("warning: ")
    assert "compares sentences with the motion" in warning


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_each_answer_is_flushed_while_the_pipe_is_open_and_ctrl_c_ends_quietly(alphabetical, jobs):
    with running("order", *alphabetical, "--jobs", jobs) as process:
        for record in RECORDS[:2]:
            assert answer_to(process, record)["sentences"] == sorted(record["sentences"])
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert process.stderr.read().strip() == ""  # which ends only once every worker has


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(alphabetical, jobs):
    with running("order", *alphabetical, "--jobs", jobs) as process:
        answer_to(process, RECORDS[0])
        process.stdout.close()
        send(process, RECORDS[1:])
        assert process.wait(PATIENCE) == 141
        assert process.stderr.read() == ""


@posix
def test_the_output_never_replaces_the_input(alphabetical):
    source = Path("in.jsonl.partial")
    source.write_text(as_lines(RECORDS))
    Path("link").symlink_to(source)
    assert "would replace the input" in refusal("order", *alphabetical, source, "-o", "link")
    assert "would replace the input" in refusal("order", *alphabetical, source, "-o", "in.jsonl")
    with source.open() as redirected:
        assert "would replace the input" in refusal("order", *alphabetical, "-o", source, given=redirected)
    assert source.read_text() == as_lines(RECORDS)


@posix
@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("<&-", 2, "error: standard input is closed; name a file\n"),
        ("in.txt >&-", 2, "error: standard output is closed; send it to a file\n"),
        ("in.txt >> in.txt", 2, "error: the output goes into the input, in.txt; send it to another file\n"),
        ("in.txt -o out.txt <&- >&- 2>&- && cmp in.txt out.txt", 0, ""),
    ],
)
def test_odd_redirections(alphabetical, words, status, message):
    Path("in.txt").write_text("It was dark.\nThen it rained.\n")
    shell = ["sh", "-c", f'"$0" -m ordering order "$@" {words}', sys.executable, *alphabetical]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(shell, capture_output=True, text=True, env=environment, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (status, message)
    assert Path("in.txt").read_text() == "It was dark.\nThen it rained.\n"


def test_a_deeply_nested_value_costs_only_its_record(alphabetical):
    lines = [
        f'{{"{key}": {"[" * depth}{"]" * depth}, "sentences": ["It is alone."]}}\n'
        for key in ("id", "mine")
        for depth in (*range(900, 1000), 101, 100)
    ]
    run("order", *alphabetical, "-o", "out.jsonl", given="".join(lines), status=1)
    assert ["error" in each for each in parsed(Path("out.jsonl").read_text())] == ([True] * 101 + [False]) * 2


def test_a_refused_input_leaves_an_earlier_output_alone(alphabetical):
    Path("out.txt").write_text("earlier")
    refusal("order", *alphabetical, "--first", 9, "-o", "out.txt", given="It was dark.\nThen it rained.\n")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.txt": "earlier"}


def test_a_killed_job_is_resumed_where_it_stopped(alphabetical):
    records = [RECORDS[0], {"id": "bad"}, *RECORDS[1:]]
    job = ("order", *alphabetical, "-o", "out.jsonl")
    partial, notes = Path("out.jsonl.partial"), Path("out.jsonl.partial.json")
    with running(*job) as process:
        send(process, records[:3])
        wait_until(lambda: notes.exists() and json.loads(notes.read_bytes())["records"] == 3)
    assert not Path("out.jsonl").exists()
    with partial.open("a") as torn:
        torn.write('{"id": 2, "sente')

    assert "has changed" in refusal(*job, "--resume", given=as_lines(records[::-1]))
    assert "another model, version or options" in refusal(
        *job, "--resume", "--top=2", given=as_lines(records)
    )
    resumed = run(*job, "--resume", given=as_lines(records), status=1)
    assert resumed.stderr == "Resuming after 3 texts\n1 of 7 texts failed\n"
    assert [path.name for path in Path().iterdir()] == ["out.jsonl"]
    assert (
        Path("out.jsonl").read_text() == run("order", *alphabetical, given=as_lines(records), status=1).stdout
    )


def test_heavy_items_make_small_batches_and_little_is_read_ahead():
    drawn = count()
    found = batches(drawn, 8, weight=lambda number: 4 if number < 40 else 0)
    taken = [next(found) for _ in range(60)]
    assert all(len(batch) <= (2 if batch[-1] < 40 else 8) for batch in taken)
    assert next(drawn) <= taken[-1][-1] + 10


def test_a_steady_trickle_does_not_hold_a_batch_back():
    answered = threading.Event()

    def trickle():
        for number in range(2000):
            yield number
            answered.wait(0.002)

    found = batches(trickle(), 2000)
    first = next(found)
    answered.set()
    assert len(first) < 2000
    assert [*first, *chain.from_iterable(found)] == list(range(2000))
