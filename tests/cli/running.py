"""Runs the command line as a real process."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.needs import ROOT

ALPHABETICAL = "tests.methods.simple:Alphabetical"
PATIENCE = 300  # seconds; only so that a fault fails instead of hanging


def _options(variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"} | variables
    environment.pop("PYTHONUNBUFFERED", None)
    return {
        "env": {name: value for name, value in environment.items() if value is not None},
        "encoding": "utf-8",
    }


def _command(arguments):
    return [sys.executable, "-m", "ordering", *map(str, arguments)]


def run(*arguments, given="", status=0, **variables):
    """`given` is standard input: text, or an open file. A variable of None is unset."""
    source = {"input": given} if isinstance(given, str) else {"stdin": given}
    done = subprocess.run(
        _command(arguments), capture_output=True, timeout=PATIENCE, **source, **_options(variables)
    )
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments, status=2, **options):
    """The one message of a command that fails without printing a result."""
    done = run(*arguments, status=status, **options)
    assert done.stdout == ""
    assert done.stderr.lower().count("error: ") == 1, done.stderr
    assert "unexpected" not in done.stderr
    return done.stderr


@contextmanager
def running(*arguments, **variables):
    """A process with all three pipes, in a group of its own."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        _command(arguments), start_new_session=True, **pipes, **_options(variables)
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def send(process, records):
    process.stdin.write(as_lines(records))
    process.stdin.flush()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def as_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def parsed(output):
    return [json.loads(line) for line in output.splitlines()]
