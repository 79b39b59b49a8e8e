"""How the four programs start, and the one way they fail: a message on stderr and a non-zero exit."""

import gc
import io
import math
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

from wrappers.common.errors import ToolFailed

T = TypeVar("T")


class Refused(ToolFailed):
    """A flag, data file or model that a program cannot use. The message says where and why."""


def shown(raw: bytes) -> str:
    """Return bytes from a user's file, quoted and cut short for a message."""
    text = raw[:60].decode("utf-8", errors="backslashreplace")
    return repr(text + "..." if len(raw) > 60 else text)


def number_or_nan(text: str | bytes | float) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def parse_file(path: Path, parse: Callable[[bytes], T]) -> T:
    """Return `parse` of the file's bytes. Its refusal is given the path."""
    try:
        return parse(path.read_bytes())
    except Refused as error:
        raise Refused(f"{path}: {error}") from None


def exit_status(program: Callable[[Sequence[str]], None], arguments: Sequence[str]) -> int:
    try:
        program(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except Refused as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory; use fewer rows or a larger machine"
    else:
        return 0
    print(f"ERROR: {message}", file=sys.stderr)
    return 1


def warn(message: str) -> None:
    print(f"WARNING: {message}", file=sys.stderr)


def launch(program: Callable[[Sequence[str]], None]) -> NoReturn:
    """Run as a process. Programs import numpy only after this, so that the settings below apply."""
    # Threads gain little on these shapes, and would make the sums depend on the number of cores.
    for library in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ[f"{library}_THREADS"] = "1"
    # Once it has freed a block this large, glibc stops returning each temporary array to the kernel.
    bytes(1 << 24)
    gc.disable()  # the programs make no cycles, and collecting slows both the imports and the exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n", line_buffering=True)
    status = exit_status(program, sys.argv[1:])
    gc.freeze()
    sys.exit(status)
