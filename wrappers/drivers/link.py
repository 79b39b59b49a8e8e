"""Offers our four programs under the originals' names, for other people's scripts."""

import os
import shlex
import sys
from pathlib import Path

from wrappers.common.errors import ToolFailed
from wrappers.common.files import replacing
from wrappers.drivers.toolchain import PROGRAM_NAMES, builtin_program

_MARK = "Written by `ordering tools link`, which may replace it."


def link_programs(folder: Path | str) -> list[Path]:
    """Write the four programs into `folder`. If any name is taken by a file that is not ours, write none."""
    folder = Path(folder).expanduser().absolute()
    suffix = ".cmd" if sys.platform == "win32" else ""
    paths = [folder / f"{name}{suffix}" for name in PROGRAM_NAMES]
    try:
        rivals = [folder / f"{name}.exe" for name in PROGRAM_NAMES if suffix]
        if taken := [path.name for path in paths + rivals if _is_foreign(path)]:
            raise ToolFailed(
                f"{folder} already holds {', '.join(taken)}, which this command did not write. "
                "Nothing was changed; choose another folder."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for name, path in zip(PROGRAM_NAMES, paths, strict=True):
            with replacing(path) as temporary:
                temporary.write_bytes(os.fsencode(_script(name)))
                temporary.chmod(0o755)
    except OSError as error:
        raise ToolFailed(f"the programs cannot be written into {folder}: {error.strerror}") from error
    return paths


def _is_foreign(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return path.is_symlink() or path.exists()
    with path.open("rb") as stream:
        return _MARK.encode() not in stream.read(100)


def _script(name: str) -> str:
    program = builtin_program(name)
    if sys.platform == "win32":
        settings = "".join(f'set "{key}={value}"\r\n' for key, value in program.env.items())
        command = " ".join(f'"{word}"' for word in program.command)
        return f"@echo off\r\nrem {_MARK}\r\nsetlocal\r\n{settings}{command} %*\r\n"
    settings = "".join(f"export {key}={shlex.quote(value)}\n" for key, value in program.env.items())
    return f'#!/bin/sh\n# {_MARK}\n{settings}exec {shlex.join(program.command)} "$@"\n'
