"""Problems, misbehaving programs and process checks shared by these tests."""

import os
import shutil
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests.needs import need
from wrappers.drivers.interface import Indicators, Rows
from wrappers.drivers.link import link_programs

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses shell scripts and signals")

# The originals may not be shipped, so they join the tests only when ORDERING_ORIGINALS names their folder.
CHOICES = ["builtin", "liblinear", *filter(None, [os.environ.get("ORDERING_ORIGINALS")])]


def need_liblinear():
    need(shutil.which("liblinear-train"), "LIBLINEAR is not installed")


def rows_of(matrix, dense_count, names=None):
    """Columns from `dense_count` on must be 0 or 1, and become indicators."""
    matrix = np.asarray(matrix, dtype=np.float32)
    owners, columns = np.nonzero(matrix[:, dense_count:])
    indicators = Indicators(np.searchsorted(owners, np.arange(len(matrix) + 1)), columns.astype(np.int32))
    names = names or [f"f{place}" for place in range(matrix.shape[1])]
    return Rows(names, matrix[:, :dense_count], indicators)


def problem(count=60, seed=0):
    """The full matrix, the same as rows, targets with ties, and groups of uneven size in no order."""
    random = np.random.default_rng(seed)
    dense = random.normal(size=(count, 3)).round(3)
    matrix = np.hstack([dense, random.random((count, 5)) < 0.3]).astype(np.float32)
    targets = np.round(matrix @ [1, -1, 0, 1, 0, -2, 0, 1] / 2 + random.normal(size=count))
    groups = random.permutation(count)[np.cumsum(random.random(count) < 0.15) % count]
    return matrix.astype(np.float64), rows_of(matrix, 3), targets, groups


def all_pairs(targets, groups):
    return np.argwhere((groups[:, None] == groups) & (targets[:, None] > targets))


def write_program(path, content):
    """Bytes are the whole file; text is the body of a shell script."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else f"#!/bin/sh\n{content}\n".encode())
    path.chmod(0o755)
    return path


def toolchain_with(tmp_path, name, content):
    """A folder of our programs with one replaced. A script reaches the real one as "$REAL"."""
    link_programs(tmp_path / "real")
    link_programs(tmp_path / "programs")
    if isinstance(content, str):
        content = f"REAL='{tmp_path / 'real' / name}'\n{content}"
    return write_program(tmp_path / "programs" / name, content).parent


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return met


def hang(pid_file):
    """A script that ignores polite signals, starts a child, records both ids and waits."""
    record = f"echo $$ $! > '{pid_file}.new'; mv '{pid_file}.new' '{pid_file}'"
    return f"trap '' INT TERM HUP; sleep 120 & {record}; wait"


def all_dead(pid_file):
    return eventually(lambda: not any(map(_is_running, pid_file.read_text().split())))


def _is_running(pid):
    try:
        os.kill(int(pid), 0)
        # An orphan stays a zombie in a container whose first process collects none.
        return sys.platform != "linux" or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False
