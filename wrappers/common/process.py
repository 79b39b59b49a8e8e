"""The one place that runs a short-lived program.

subprocess-tee ignores time limits and stops reading at odd output, so it runs `supervisor.py`, which runs
the program.
"""

import errno
import logging
import os
import shlex
import signal
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, CompletedProcess

from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound, ToolTimeout

_SUPERVISOR = Path(__file__).absolute().with_name("supervisor.py")
_READ_BYTES = 8192
_QUOTED_LINES = 6
_QUOTED_CHARACTERS = 600
_WHY_NOT_STARTED = {
    errno.ENOENT: "it, or the interpreter or loader that it names, was not found. Check the path",
    errno.ENOEXEC: "it is not a program for this processor and system. Build it on this machine",
    errno.EACCES: "it is not executable. Allow that with chmod +x",
}
_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Usage:
    """What a finished program cost; None where the platform does not say."""

    cpu_seconds: float | None
    peak_bytes: int | None


def run_tool(
    command: Sequence[str | Path],
    *,
    log: Path,
    timeout: float,
    cwd: Path | None = None,
    stdin: Path | None = None,
    stdout: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdout_limit: int = sys.maxsize,
    scratch: Path | None = None,
) -> Usage:
    """Run a program to its end, without a shell, or raise a `ToolError` that quotes its last words.

    Its stderr goes to `log`, and so does its stdout unless `stdout` names a file, which may take up to
    `stdout_limit` bytes. `env` adds to our environment. If we die or are interrupted, the program and its
    children are killed and the folder `scratch` is removed.
    """
    if isinstance(command, str) or not command:
        raise TypeError("the command must be a list: the program, then its arguments")
    words = [str(word) for word in command]
    name = _program_name(words)
    if cwd is not None and not cwd.is_dir():
        raise ToolFailed(f"{name} cannot run in {cwd}, which is not a folder")
    _logger.debug("running %s", shlex.join(words))
    settings = [timeout, log, cwd, stdin, stdout, stdout_limit, scratch]
    arguments = ["" if setting is None else str(setting) for setting in settings] + words
    try:
        done = _run_supervisor(arguments, {**os.environ, **(env or {})}, name)
    except OSError as error:
        raise ToolNotFound(f"{name} cannot be started: {error.strerror}") from error
    if not done.stdout:
        raise ToolFailed(
            f"{name} was stopped, because the process that watched it was killed. {last_words(log)}"
        )
    kind, cpu, peak, detail = (done.stdout.strip() + " ").split(" ", 3)
    if (kind, detail.strip()) != ("exit", "0"):
        raise _failure(words, kind, detail.strip(), log, timeout)
    return Usage(None, None) if cpu == "-" else Usage(float(cpu), int(peak))


def last_words(log: Path) -> str:
    """Return the end of a log as a sentence to finish an error message with, safe to print."""
    try:
        with log.open("rb") as stream:
            stream.seek(max(0, log.stat().st_size - _READ_BYTES))
            text = stream.read(_READ_BYTES).decode("utf-8", "replace")
    except OSError:
        text = ""
    lines = ["".join(c if c.isprintable() else " " for c in line).strip() for line in text.splitlines()]
    quoted = "\n  ".join([line for line in lines if line][-_QUOTED_LINES:])[-_QUOTED_CHARACTERS:]
    return f"Its last words:\n  {quoted}" if quoted else "It printed nothing."


def _program_name(words: Sequence[str]) -> str:
    if words[0] == sys.executable and "-m" in words[1:-1]:
        return words[words.index("-m") + 1]
    return Path(words[0]).name


class _DebugLines:
    """The stream that subprocess-tee prints the program's lines to."""

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, text: str) -> None:
        if text.strip():
            _logger.debug("%s: %s", self._name, text)


def _run_supervisor(arguments: list[str], env: dict[str, str], name: str) -> CompletedProcess[str]:
    """Run the supervisor through subprocess-tee, in a thread of its own since that starts an event loop."""
    import subprocess_tee

    # -I keeps the working folder and this package off the module path; -S starts faster.
    command = [sys.executable, "-I", "-S", str(_SUPERVISOR), *arguments]
    listening, lifeline = os.pipe()
    result: Future[CompletedProcess[str]] = Future()
    finished = threading.Event()

    def run() -> None:
        try:
            lines = _DebugLines(name)
            result.set_result(
                subprocess_tee.run(command, stdin=listening, stdout=DEVNULL, stderr=lines, env=env)
            )
        except Exception as error:
            result.set_exception(error)
        finally:
            finished.set()

    try:
        threading.Thread(target=run, name=f"run {name}", daemon=True).start()
        while not finished.wait(0.5):  # on Windows, an endless wait would not notice Ctrl-C
            pass
    finally:
        os.write(lifeline, b".")  # closing it says nothing while a forked copy of us holds it too
        os.close(lifeline)
        finished.wait(10)  # after an interruption: until the program is dead
        os.close(listening)
    return result.result()


def _failure(words: Sequence[str], kind: str, detail: str, log: Path, timeout: float) -> ToolError:
    name = _program_name(words)
    if kind == "unstartable":
        why = _WHY_NOT_STARTED.get(int(detail)) or os.strerror(int(detail))
        return ToolNotFound(f"{words[0]} cannot be started: {why}.")
    if kind == "timeout":
        return ToolTimeout(f"{name} was still running after {timeout:g} s and was killed. {last_words(log)}")
    if kind == "unwritable":
        return ToolFailed(f"{name} was stopped: its files in {log.parent} cannot be used ({detail}).")
    if kind == "flood":
        return ToolFailed(f"{name} printed more than {int(detail):,} bytes and was killed. {last_words(log)}")
    if kind != "exit":
        return ToolFailed(f"{name} was interrupted.")
    return ToolFailed(f"{name} {_ending(int(detail))}. {last_words(log)}")


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    hint = ", which often means that memory ran out" if status == -9 else ""
    return f"died of signal {-status} ({signal.strsignal(-status)}){hint}"
