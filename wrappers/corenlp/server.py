"""One JVM running CoreNLP: on loopback, on a free port, and never outliving us."""

import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wrappers.common.errors import ToolFailed, ToolNotFound, ToolTimeout

_log = logging.getLogger(__name__)
_LAUNCHER = Path(__file__).with_name("Launcher.java")
_SECONDS_TO_START = 180
_OUT_OF_MEMORY = 3  # the exit status that ExitOnOutOfMemoryError gives
_JVM_OPTIONS = (
    "-XX:+ExitOnOutOfMemoryError",  # else the server stays up and never answers
    "-XX:+UseSerialGC",  # the least work for a small heap
    "-Xmn128m",  # a request's garbage dies young, so the rest of the heap is left to the models
    "-XX:-UsePerfData",  # its file would outlive a killed JVM
    "-Dsun.net.httpserver.nodelay=true",  # else each reply on a kept connection waits for a delayed ACK
    "-Djava.net.preferIPv4Stack=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",  # lower-casing differs in some locales, such as Turkish
    "-Duser.country=US",
)


class Server:
    """Starting takes a few seconds. The models are loaded by the first request."""

    def __init__(self, java: Path, jars: Sequence[Path], *, heap: str, threads: int) -> None:
        self._heap = heap
        self._folder = Path(tempfile.mkdtemp(prefix="corenlp-"))  # readable by this user alone
        command = [str(java), f"-Xmx{heap}", *_JVM_OPTIONS, f"-Djava.io.tmpdir={self._folder}"]
        command += ["-cp", os.pathsep.join(map(str, jars)), str(_LAUNCHER)]
        command += ["-threads", str(threads), "-quiet", "true"]
        _log.debug("Starting %s", command)
        try:
            self._process = _spawn(command, self._folder / "server.log")
        except OSError as error:
            shutil.rmtree(self._folder, ignore_errors=True)
            raise ToolNotFound(f"{java} cannot be started: {error.strerror}") from error
        self.stop = weakref.finalize(self, _stop, self._process, self._folder, os.getpid())
        try:
            self.url = self._await_address()
        except BaseException:
            self.stop()
            raise

    @property
    def pid(self) -> int:
        return self._process.pid

    def has_ended(self, *, within: float = 0) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(within)
        return self._process.returncode is not None

    def ran_out_of_memory(self) -> bool:
        return self._process.returncode == _OUT_OF_MEMORY

    def failure(self, what_happened: str) -> ToolFailed:
        """Return an error that gives the cause, as far as the exit status and the log tell it."""
        status = self._process.returncode
        if self.ran_out_of_memory():
            return ToolFailed(
                f"CoreNLP ran out of memory with a heap of {self._heap}. "
                "Set ORDERING_CORENLP_HEAP to a larger size."
            )
        if status is not None and status < 0:
            what_happened += f": it was killed by signal {-status}, which can mean that memory is short"
        elif status is not None:
            what_happened += f": it exited with status {status}"
        return ToolFailed(
            f"CoreNLP {what_happened}. If a jar is damaged, `ordering tools install` replaces it."
            + self._last_words()
        )

    def _await_address(self) -> str:
        address = self._folder / "address"
        deadline = time.monotonic() + _SECONDS_TO_START
        while not address.exists():
            if self.has_ended(within=0.05):
                raise self.failure("did not start")
            if time.monotonic() > deadline:
                raise ToolTimeout(f"CoreNLP had not started after {_SECONDS_TO_START} s.{self._last_words()}")
        return address.read_text(encoding="ascii")

    def _last_words(self) -> str:
        """Return the end of the log, without the stack frames that would crowd out the cause."""
        try:
            lines = (self._folder / "server.log").read_text(encoding="utf-8", errors="replace").splitlines()
        except OSError:
            return ""
        telling = [line[:300] for line in lines if line.strip() and not _is_stack_frame(line)]
        return "\n  ".join([" Its last words:", *telling[-6:]]) if telling else ""


def _is_stack_frame(line: str) -> bool:
    return re.match(r"\s+(\.\.\. \d+ more|(at )?\S+\(.*\)$)", line) is not None


def _spawn(command: list[str], log: Path) -> subprocess.Popen[bytes]:
    """Start the JVM in its own process group, so that Ctrl-C reaches us alone and is not taken for a crash."""
    with log.open("wb") as output:
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            return subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, creationflags=flags
            )
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output, process_group=0)


def _stop(process: subprocess.Popen[bytes], folder: Path, owner: int) -> None:
    if os.getpid() != owner:  # a forked copy of the owner must leave its server alone
        return
    if process.stdin:
        process.stdin.close()  # ends the JVM even where `java` is a script that started it
    process.kill()
    process.wait()
    shutil.rmtree(folder, ignore_errors=True)
