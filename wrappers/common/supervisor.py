"""Runs one program for `process.run_tool`, and makes sure that it never outlives its caller.

    supervisor.py SECONDS LOG CWD STDIN STDOUT STDOUT_LIMIT SCRATCH PROGRAM [ARGUMENT]...

An empty argument means none. The caller holds our stdin open and silent while it wants the result. Our stderr
carries short UTF-8 lines of the program's output, and our stdout one line: `OUTCOME CPU BYTES DETAIL`.
This file runs as an isolated script and imports little, all from the standard library, to start quickly.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from io import FileIO

LOG_HEAD_BYTES = 4 << 20
LOG_TAIL_BYTES = 64 << 10
FLOOD_BYTES = 1 << 30
FORWARDED_LINES = 2000
FORWARDED_LINE_BYTES = 500
_BLOCK_BYTES = 1 << 16


class _Outcome:
    """The first of the events that can end a run."""

    def __init__(self) -> None:
        self.known = threading.Event()
        self.events: list[tuple[str, str]] = []

    def add(self, kind: str, detail: object = "") -> None:
        self.events.append((kind, str(detail)))
        self.known.set()

    def watch(self, task: Callable[[], object]) -> threading.Thread:
        def guarded() -> None:
            try:
                task()
            except OSError as error:
                self.add("unwritable", error.strerror)

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread


class _Log:
    """Keeps the start and the end of the output on disk, and forwards its first lines."""

    def __init__(self, file: FileIO) -> None:
        self._file = file
        self._seen = 0
        self._tail = b""
        self._unfinished_line = b""
        self._lines_left = FORWARDED_LINES

    def write(self, block: bytes) -> None:
        room = max(0, LOG_HEAD_BYTES - self._seen)
        _write_all(self._file, block[:room])
        self._tail = (self._tail + block[room:])[-LOG_TAIL_BYTES:]
        self._seen += len(block)
        self._forward(block[:room])

    def finish(self) -> None:
        if self._unfinished_line:
            self._forward(b"\n")
        if left_out := max(0, self._seen - LOG_HEAD_BYTES - len(self._tail)):
            _write_all(self._file, b"\n[%d bytes left out]\n" % left_out)
        _write_all(self._file, self._tail)

    def _forward(self, block: bytes) -> None:
        if not self._lines_left:
            return
        *lines, rest = (self._unfinished_line + block).split(b"\n")
        self._unfinished_line = rest[:FORWARDED_LINE_BYTES]
        for line in lines[: self._lines_left]:
            _say(2, line[:FORWARDED_LINE_BYTES].decode("utf-8", "replace"))
            self._lines_left -= 1


def _write_all(file: FileIO, block: bytes) -> None:
    while block:
        block = block[file.write(block) :]


def _say(descriptor: int, line: str) -> None:
    with suppress(OSError):  # the caller may be gone
        os.write(descriptor, line.encode("utf-8", "replace") + b"\n")


def _copy(source: int, write: Callable[[bytes], None], limit: int, outcome: _Outcome) -> None:
    seen = 0
    while block := os.read(source, _BLOCK_BYTES):
        seen += len(block)
        if seen > limit:
            outcome.add("flood", limit)
            return
        write(block)


def _leave_callers_group(outcome: _Outcome) -> None:
    """Split in two, so that no single signal can leave the program running.

    The half that returns leads a new process group, which the program joins. The other stays in the caller's
    group, where Ctrl-C and a kill of that whole group reach it. Each kills the new group when the other ends.
    """
    if sys.platform == "win32":
        return
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    caller = os.getppid()
    listening, speaking = os.pipe()
    if leader := os.fork():
        outcome.watch(lambda: _exit_with(caller))
        os.waitpid(leader, 0)
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
        os._exit(0)
    os.setsid()
    os.close(speaking)
    outcome.watch(lambda: outcome.add("interrupted", os.read(listening, 1).decode()))


def _exit_with(caller: int) -> None:
    """Exit when the caller dies. Watching stdin is not enough, as a forked copy of the caller holds it open."""
    while os.getppid() == caller:
        time.sleep(0.5)
    os._exit(1)


def _kill(child: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32" and child.poll() is None:
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(child.pid)], capture_output=True, check=False)
    child.kill()
    child.wait()


def _usage() -> str:
    if sys.platform == "win32":
        return "- -"
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return f"{usage.ru_utime + usage.ru_stime} {usage.ru_maxrss * (1 if sys.platform == 'darwin' else 1024)}"


def _supervise(arguments: list[str], outcome: _Outcome, files: ExitStack) -> None:
    seconds, log_path, cwd, stdin, stdout, stdout_limit, _, *command = arguments
    log = _Log(files.enter_context(FileIO(log_path, "w")))
    source = files.enter_context(FileIO(stdin or os.devnull))
    result = files.enter_context(FileIO(stdout or os.devnull, "w"))
    (log_out, log_in), (result_out, result_in) = os.pipe(), os.pipe()
    try:
        child = subprocess.Popen(
            command, cwd=cwd or None, stdin=source, stdout=result_in if stdout else log_in, stderr=log_in
        )
    except OSError as error:
        outcome.add("unstartable", error.errno)
        return
    os.close(log_in)
    os.close(result_in)
    copiers = [
        outcome.watch(lambda: _copy(log_out, log.write, FLOOD_BYTES, outcome)),
        outcome.watch(lambda: _copy(result_out, lambda b: _write_all(result, b), int(stdout_limit), outcome)),
    ]
    outcome.watch(lambda: outcome.add("exit", child.wait()))
    if not outcome.known.wait(min(float(seconds), threading.TIMEOUT_MAX)):
        outcome.add("timeout")
    _kill(child)
    # A process that the program left behind may hold the pipes open for ever.
    deadline = time.monotonic() + 2
    if sys.platform != "win32":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(0, signal.SIGTERM)
    for copier in copiers:
        copier.join(max(0.0, deadline - time.monotonic()))
    log.finish()


def main(arguments: list[str]) -> None:
    outcome = _Outcome()
    _leave_callers_group(outcome)
    outcome.watch(lambda: outcome.add("abandoned", os.read(0, 1).decode()))
    try:
        with ExitStack() as files:
            _supervise(arguments, outcome, files)
    except OSError as error:
        outcome.add("unwritable", f"{error.strerror}: {error.filename}" if error.filename else error.strerror)
    # Output that was lost matters more than the exit status, whichever came first.
    kind, detail = outcome.events[0]
    if kind == "exit":
        kind, detail = next((e for e in outcome.events if e[0] in ("unwritable", "flood")), (kind, detail))
    if (scratch := arguments[6]) and kind in ("abandoned", "interrupted"):
        import shutil

        shutil.rmtree(scratch, ignore_errors=True)
    _say(1, f"{kind} {_usage()} {detail}")
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)  # without waiting for the threads that watch the pipes


if __name__ == "__main__":
    main(sys.argv[1:])
