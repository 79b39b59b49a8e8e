import asyncio
import logging
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.needs import ROOT, need
from tests.wrappers.support import all_dead, eventually, hang, posix_only
from wrappers.common import supervisor
from wrappers.common.errors import ToolFailed, ToolNotFound, ToolTimeout
from wrappers.common.process import run_tool

pytestmark = posix_only


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


def shell(script, log, timeout=60, **options):
    return run_tool(["sh", "-c", script], log=log, timeout=timeout, **options)


def test_arguments_reach_the_program_unchanged(log):
    run_tool(["printf", "[%s]", "a b", "$HOME *", "", "'é\"", Path("x/y")], log=log, timeout=60)
    assert log.read_text(encoding="utf-8") == "[a b][$HOME *][]['é\"][x/y]"


def test_a_string_is_not_a_command(log):
    with pytest.raises(TypeError, match="must be a list"):
        run_tool("echo hello", log=log, timeout=60)


def test_the_log_holds_both_streams_byte_for_byte_and_nothing_is_printed(log, capfd):
    shell(r"printf 'caf\351\t\r\n'; printf 'after\0' >&2", log)
    assert log.read_bytes() == b"caf\xe9\t\r\nafter\0"
    assert capfd.readouterr() == ("", "")


def test_files_folder_and_environment(tmp_path, log, monkeypatch):
    monkeypatch.setenv("OURS", "kept")
    (tmp_path / "in").write_bytes(b"a\t\n\xff")
    files = {"stdin": tmp_path / "in", "stdout": tmp_path / "out"}
    shell("cat; echo $OURS $ADDED $(ls in) >&2", log, cwd=tmp_path, env={"ADDED": "new"}, **files)
    assert (tmp_path / "out").read_bytes() == b"a\t\n\xff"
    assert log.read_text() == "kept new in\n"


def test_a_program_that_waits_for_a_key_gets_the_end_of_input(log):
    shell("read key || echo nothing", log)
    assert log.read_text() == "nothing\n"


def test_usage_is_the_programs_own(log):
    burn = "import time\nblock = b'x' * 60_000_000\nwhile time.process_time() < 0.1: pass"
    usage = run_tool([sys.executable, "-S", "-c", burn], log=log, timeout=60)
    assert usage.cpu_seconds >= 0.09
    assert 60e6 < usage.peak_bytes < 100e6
    assert shell("true", log).peak_bytes < 30e6


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (r"printf 'bad \351\033[2J\n'; exit 3", "sh exited with status 3. Its last words:\n  bad \ufffd [2J"),
        ("ulimit -c 0; kill -SEGV $$", "sh died of signal 11"),
        ("kill -KILL $$", "memory ran out. It printed nothing."),
    ],
)
def test_a_failure_names_the_program_and_quotes_it(log, script, message):
    with pytest.raises(ToolFailed) as caught:
        shell(script, log)
    assert message in str(caught.value)


def test_programs_that_cannot_start(tmp_path, log):
    with pytest.raises(ToolNotFound, match=r"absent cannot be started.*not found"):
        run_tool([tmp_path / "absent"], log=log, timeout=60)
    (tmp_path / "plain").touch()
    with pytest.raises(ToolNotFound, match=r"chmod \+x"):
        run_tool([tmp_path / "plain"], log=log, timeout=60)
    with pytest.raises(ToolFailed, match="absent, which is not a folder"):
        shell("true", log, cwd=tmp_path / "absent")


def test_a_hang_is_killed_with_its_children(tmp_path, log):
    with pytest.raises(ToolTimeout, match=r"sh was still running after 1\.5 s.*\n  thinking"):
        shell("echo thinking; " + hang(tmp_path / "pids"), log, timeout=1.5)
    assert all_dead(tmp_path / "pids")


@pytest.mark.parametrize("trap", ["", "trap '' TERM; "])
def test_a_child_left_behind_neither_blocks_nor_survives(tmp_path, log, trap):
    shell(f"{trap}sleep 120 & echo $! > '{tmp_path}/pids'; echo done", log)
    assert log.read_text() == "done\n"
    assert all_dead(tmp_path / "pids")


def test_a_line_of_30_megabytes_is_cut_and_what_follows_is_kept(log):
    shell(r"printf '\351'; head -c 30000000 /dev/zero; echo the end", log)
    text = log.read_bytes()
    left_out = 30_000_009 - supervisor.LOG_HEAD_BYTES - supervisor.LOG_TAIL_BYTES
    head, _, tail = text.partition(b"\n[%d bytes left out]\n" % left_out)
    assert head == b"\xe9" + bytes(supervisor.LOG_HEAD_BYTES - 1)
    assert tail == bytes(supervisor.LOG_TAIL_BYTES - 8) + b"the end\n"


def test_an_endless_flood_is_stopped(log):
    with pytest.raises(ToolFailed, match="yes printed more than 1,073,741,824 bytes") as caught:
        run_tool(["yes", "again"], log=log, timeout=300)
    assert len(str(caught.value)) < 200
    assert log.stat().st_size < 5 << 20


def test_debug_logging_shows_a_bounded_number_of_bounded_lines(log, caplog):
    with caplog.at_level(logging.DEBUG, logger="wrappers.common.process"):
        shell(r"printf 'caf\351\n%0900d\n' 0; seq 5000", log)
    lines = [line for line in caplog.messages if line.startswith("sh: ")]
    assert lines[:3] == ["sh: caf\ufffd", "sh: " + "0" * supervisor.FORWARDED_LINE_BYTES, "sh: 1"]
    assert len(lines) == supervisor.FORWARDED_LINES


def test_a_full_disk_is_an_error_although_the_program_exits_with_0(log):
    full = Path("/dev/full")
    need(full.exists(), "this system has no /dev/full")
    with pytest.raises(ToolFailed, match="No space left on device"):
        shell("echo result", log, stdout=full)
    with pytest.raises(ToolFailed, match="No space left on device"):
        shell("echo log line", full)


def test_threads_and_event_loops_leak_nothing(tmp_path):
    def echo(number):
        shell(f"echo {number}", tmp_path / str(number))
        return int((tmp_path / str(number)).read_text())

    async def inside_a_loop():
        return echo(99)

    assert asyncio.run(inside_a_loop()) == 99
    open_files = len(list(Path("/dev/fd").iterdir()))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(echo, range(8))) == list(range(8))
    assert len(list(Path("/dev/fd").iterdir())) <= open_files


CALLER = """
import os, signal, sys, threading, time
from pathlib import Path
from wrappers.common.process import run_tool

signal.signal(signal.SIGINT, signal.default_int_handler)
place, script, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])

def run():
    run_tool(["sh", "-c", script], log=folder / "log", timeout=120, scratch=folder / "scratch")

def fork_when_running():
    while not (folder / "pids").exists():
        time.sleep(0.01)
    if os.fork() == 0:
        (folder / "ready").touch()
        time.sleep(120)

if place == "forked":
    threading.Thread(target=fork_when_running, daemon=True).start()
else:
    (folder / "ready").touch()
if place.endswith("worker"):
    threading.Thread(target=run, daemon=place == "daemon worker").start()
    time.sleep(120)
try:
    run()
except KeyboardInterrupt:
    time.sleep(120)  # as a notebook lives on
"""


@pytest.mark.parametrize(
    ("place", "send", "number"),
    [
        ("main", "kill", "SIGINT"),
        ("main", "kill", "SIGTERM"),
        ("main", "kill", "SIGKILL"),
        ("main", "killpg", "SIGKILL"),
        ("daemon worker", "kill", "SIGINT"),
        ("worker", "killpg", "SIGINT"),
        ("forked", "kill", "SIGINT"),
        ("forked", "kill", "SIGKILL"),
    ],
)
def test_the_program_dies_with_its_caller(tmp_path, place, send, number):
    (tmp_path / "scratch").mkdir()
    command = [sys.executable, "-c", CALLER, place, hang(tmp_path / "pids"), tmp_path]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, stderr=subprocess.DEVNULL) as caller:
        try:
            assert eventually(lambda: (tmp_path / "pids").exists() and (tmp_path / "ready").exists())
            getattr(os, send)(caller.pid, getattr(signal, number))
            assert all_dead(tmp_path / "pids")
            assert eventually(lambda: not (tmp_path / "scratch").exists())
        finally:
            with suppress(OSError):
                os.killpg(caller.pid, signal.SIGKILL)


def test_the_program_dies_with_its_supervisor(tmp_path, log):
    with pytest.raises(ToolFailed, match="the process that watched it was killed"):
        shell(f"sleep 120 & echo $$ $! > '{tmp_path}/pids'; kill -KILL $PPID; wait", log)
    assert all_dead(tmp_path / "pids")
