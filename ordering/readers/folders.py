"""Find the files under a folder. Paths are strings, since `Path` is too slow for thousands of them."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ordering.errors import InputError
from ordering.limits import MAX_FILES, MAX_NESTING

NOT_A_FILE = "this is a broken link or is not a regular file; remove it"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


class Entry(NamedTuple):
    path: str  # starts with the folder's path as it was given
    real: str  # absolute, with links followed
    fault: str | None = None  # why it cannot be opened


def walk(folder: Path) -> Iterator[Entry]:
    """Yield every file in order of path, and any folder that cannot be listed. Hidden files are ignored."""
    return _walk(str(folder), os.path.realpath(folder), set(), 0)


def within_limit(entries: Iterable[Entry], name: str) -> list[Entry]:
    if len(listed := list(islice(entries, MAX_FILES + 1))) > MAX_FILES:
        raise InputError(f"{name}: there are over {MAX_FILES:,} files, which is the limit; name fewer")
    return listed


def os_cause(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file; check the path"
    if isinstance(error, PermissionError):
        return (
            "permission to read it was denied; change its permissions, or close the program that has it open"
        )
    return f"it cannot be read: {error.strerror or error}"


def _walk(folder: str, real_folder: str, seen: set[str], depth: int) -> Iterator[Entry]:
    if real_folder in seen:  # a link back to a folder that has been read
        return
    if depth > MAX_NESTING:
        yield Entry(folder, real_folder, f"it lies over {MAX_NESTING} folders deep, which is the limit")
        return
    seen.add(real_folder)
    try:
        with os.scandir(folder) as listing:
            members = sorted(listing, key=lambda member: member.name)
    except OSError as error:
        yield Entry(folder, real_folder, os_cause(error))
        return
    for member in members:
        name = member.name
        if name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES:  # ~$ is Word's lock file
            continue
        path = name if folder == os.curdir else member.path
        real = real_folder.rstrip(os.sep) + os.sep + name
        try:
            if member.is_symlink():
                real = os.path.realpath(real)
            if member.is_dir():
                yield from _walk(path, real, seen, depth + 1)
            else:  # opening a named pipe would wait for ever
                yield Entry(path, real, None if member.is_file() else NOT_A_FILE)
        except OSError as error:
            yield Entry(path, real, os_cause(error))
